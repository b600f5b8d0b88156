"""A scene's title, panels, legend, table and notes, one under another."""

import io
import os
import textwrap
from collections.abc import Iterator
from functools import cache
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import TextIO

from rich import box, table
from rich.cells import cell_len
from rich.color import ColorSystem
from rich.console import Console
from rich.style import Style
from rich.text import Text

from ...answers import printable
from ...scene import Scene, Table
from ..composite import composites_of
from ..palette import Palette
from ..rows import in_columns, in_rows
from ..text import in_ascii
from .canvas import Glyph
from .panels import Drawing, Terminal, draw_all

_PIPED_WIDTH = 100
_GAP = 3
_LEAST_CAPTION_WIDTH = 28

Line = tuple[str, int]
"""Text, perhaps with escape codes, and the columns that it takes."""


def show(scene: Scene, stream: TextIO) -> None:
    stream.write(_Page(scene, Console(file=stream)).text())
    stream.flush()


class _Page:
    def __init__(self, scene: Scene, console: Console) -> None:
        self.scene = scene
        self.is_piped = not console.is_terminal
        self.terminal = Terminal(
            width=_PIPED_WIDTH if self.is_piped else console.width,
            has_colour=console.color_system not in (None, "windows") and not os.getenv("NO_COLOR"),
            has_unicode=console.encoding.startswith("utf"),
        )
        is_true = console.color_system == "truecolor"
        self.colours = ColorSystem.TRUECOLOR if is_true else ColorSystem.EIGHT_BIT
        panels = [p for p in scene.panels if self.terminal.has_colour or not p.is_perspective]
        self.columns = scene.columns
        if self.columns and not self.terminal.has_colour:
            self.columns -= sum(panel.is_perspective for panel in scene.panels[: self.columns])
        composite = composites_of(panels)
        self.palette = Palette(composite)
        self.drawings = draw_all(composite, self.palette, self.terminal)

    def text(self) -> str:
        scene = self.scene
        sections = [
            [self.bold(scene.title)] if scene.title else [],
            *self.rows_of_panels(),
            list(self.legend()),
            self.table(scene.table) if scene.table else [],
            list(self.notes()),
        ]
        text = "\n".join("".join(f"{line.rstrip()}\n" for line in s) for s in sections if s)
        return text if self.terminal.has_unicode else in_ascii(text)

    def notes(self) -> Iterator[str]:
        """The notes, wrapped only on a terminal: in a pipe, `grep` needs whole sentences."""
        for line in map(printable, "\n".join(self.scene.notes).splitlines()):
            if self.is_piped:
                yield line
            else:
                yield from textwrap.wrap(line, self.terminal.width, break_long_words=False)

    def bold(self, text: str) -> str:
        text = self.terminal.spelt(text)
        return f"\x1b[1m{text}\x1b[0m" if self.terminal.has_colour else text

    def rows_of_panels(self) -> Iterator[list[str]]:
        panels = [drawing.panel for drawing in self.drawings]
        for line in in_columns(panels, self.columns or len(panels)):
            own = [self.drawings[at] for at in line]
            widths = [self.width_of(drawing) + _GAP for drawing in own]
            for row in in_rows([panels[at] for at in line], widths, self.terminal.width + _GAP):
                yield self.side_by_side([own[at] for at in row])

    def width_of(self, drawing: Drawing) -> int:
        panel = drawing.panel
        words = max(
            cell_len(self.terminal.spelt(t)) for t in (panel.title, panel.caption, drawing.key)
        )
        most = self.terminal.width if len(self.drawings) == 1 else _LEAST_CAPTION_WIDTH
        return max(*map(len, drawing.lines), min(words, most))

    def side_by_side(self, row: list[Drawing]) -> list[str]:
        widths = [self.width_of(drawing) for drawing in row]
        if widths[0] > self.terminal.width and not self.is_piped:
            return self.in_strips(row[0])
        bands = zip(*map(self.bands, row, widths), strict=True)
        return [
            "".join(
                text + " " * (width + _GAP - used)
                for (text, used), width in zip(lines, widths, strict=True)
            )
            for band in bands
            for lines in zip_longest(*band, fillvalue=("", 0))
        ]

    def in_strips(self, drawing: Drawing) -> list[str]:
        """A drawing that is wider than the terminal, cut so that its lines do not wrap."""
        width = self.terminal.width
        title, _, caption = self.bands(drawing, width)
        strips = [
            line
            for start in range(0, len(drawing.lines[0]) - 1, width)
            for line in [
                "",
                *(self.styled(glyphs[start : start + width]) for glyphs in drawing.lines),
            ]
        ]
        return [text for text, _ in title] + strips[1:] + [text for text, _ in caption]

    def bands(self, drawing: Drawing, width: int) -> tuple[list[Line], list[Line], list[Line]]:
        """A panel's title, drawing and caption."""

        def wrapped(text: str) -> list[str]:
            parts = map(self.terminal.spelt, text.split("\n"))
            return [line for part in parts for line in textwrap.wrap(part, width)]

        below = wrapped(drawing.key) + wrapped(drawing.panel.caption)
        return (
            [(self.bold(line), cell_len(line)) for line in wrapped(drawing.panel.title)],
            [(self.styled(glyphs), len(glyphs)) for glyphs in drawing.lines],
            [(line, cell_len(line)) for line in below],
        )

    def styled(self, glyphs: list[Glyph]) -> str:
        return "".join(
            _style(ink, paper, self.colours).render(
                "".join(glyph.char for glyph in run), color_system=self.colours
            )
            for (ink, paper), run in groupby(glyphs, attrgetter("ink", "paper"))
        )

    def legend(self) -> Iterator[str]:
        line, used = "", 0
        for name, colour in self.scene.legend:
            if self.terminal.has_colour:
                sample, width = self.styled([Glyph(" ", None, self.palette[colour])] * 2), 2
            elif letters := self.letters_of(colour):
                sample, width = f"{letters}:", len(letters) + 1
            else:
                continue
            name = self.terminal.spelt(name)
            width += 1 + cell_len(name)
            if line and used + width > self.terminal.width:
                yield line
                line, used = "", 0
            line, used = f"{line}{sample} {name}{' ' * _GAP}", used + width + _GAP
        if line:
            yield line

    def letters_of(self, colour: object) -> str:
        """The letters that stand for a colour, and for no other."""
        own, others = set[str](), set[str]()
        for drawing in self.drawings:
            for patch, letter in zip(drawing.panel.patches, drawing.letters, strict=True):
                if patch.style not in ("outline", "faint"):
                    (own if patch.colour == colour else others).add(letter)
        return "" if own & others else ",".join(sorted(own))

    def table(self, source: Table) -> list[str]:
        grid = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for number, heading in enumerate(source.headings):
            grid.add_column(
                Text(self.terminal.spelt(heading)),
                justify="right" if source.is_numeric(number) else "left",
                overflow="fold",
            )
        for row in source.rows:
            grid.add_row(*(Text(self.terminal.spelt(text)) for text in row))
        width = 10_000 if self.is_piped else self.terminal.width
        written = io.StringIO()
        Console(file=written, width=width, color_system=None).print(grid)
        return written.getvalue().splitlines()


@cache
def _style(ink: str | None, paper: str | None, colours: ColorSystem) -> Style:
    """A `Style` remembers its escape codes, so each colour system needs its own."""
    return Style(color=ink, bgcolor=paper)
