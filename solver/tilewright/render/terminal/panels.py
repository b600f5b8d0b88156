"""One panel as lines of characters, no larger than its marks and arrows need."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from rich.cells import cell_len

from ...answers import printable
from ...geometry import Point
from ...scene import LETTER_WIDTH, Box, Patch, Rulers, box_round, middle_of
from ..composite import Composite
from ..outline import outline_of
from ..palette import Palette, ink_on
from ..raster import NOBODY
from ..text import in_ascii
from .canvas import Canvas, Cursor, Glyph, Zoom
from .colours import draw_colours, shaded, texture
from .letters import choose_letters, draw_rules, needs_rules
from .zooms import Spacing

_MOST_LABELS_IN_KEY = 40


@dataclass(frozen=True)
class Terminal:
    width: int
    has_colour: bool
    has_unicode: bool

    def spelt(self, text: str) -> str:
        return printable(text) if self.has_unicode else in_ascii(printable(text))


def draw_all(panels: list[Composite], palette: Palette, terminal: Terminal) -> list["Drawing"]:
    """Draw each panel. Those that show one board get one size."""
    spacings = list(map(Spacing, panels))
    zooms: dict[Box, list[Zoom]] = defaultdict(list)
    for spacing in spacings:
        zooms[spacing.composite.frame].append(_least_zoom(spacing, terminal))
    turns = count()
    return [
        Drawing(spacing, max(zooms[panel.frame]), choose_letters(panel, turns), palette, terminal)
        for panel, spacing in zip(panels, spacings, strict=True)
    ]


def _least_zoom(spacing: Spacing, terminal: Terminal) -> Zoom:
    composite, is_plain = spacing.composite, not terminal.has_colour
    fitting = spacing.zooms(terminal.width - _gutter(composite.panel.rulers), is_plain=is_plain)
    is_simple = composite.raster.is_squared or spacing.is_round
    is_simple &= not composite.panel.arrows and not any(m.is_spot for m in composite.panel.marks)
    if len(fitting) > 1 and (not is_simple or (is_plain and needs_rules(composite))):
        del fitting[0]
    roomy = (zoom for zoom in fitting if _marks_stand_apart(spacing, zoom, terminal))
    return next(roomy, fitting[-1])


def _gutter(rulers: Rulers | None) -> int:
    """The characters that the rows' numbers take."""
    return max((len(str(number)) + 1 for number, _ in rulers.rows), default=0) if rulers else 0


def _marks_stand_apart(spacing: Spacing, zoom: Zoom, terminal: Terminal) -> bool:
    """Whether the marks keep clear of each other, and of the cells beside their own."""
    canvas = Canvas(spacing.composite, zoom, spacing.anchor)
    taken: set[Cursor] = set()
    for mark in spacing.composite.panel.marks:
        if not mark.is_spot and (span := canvas.span(mark.at, terminal.spelt(mark.text))):
            fits_a_cell = len(span) * LETTER_WIDTH * mark.text_size <= 1.1
            room = zoom.characters - (not terminal.has_colour)
            if fits_a_cell and len(span) > room:
                return False
            span.append((span[-1][0], span[-1][1] + 1))
            if not taken.isdisjoint(span):
                return False
            taken.update(span)
    return True


class Drawing:
    def __init__(
        self, spacing: Spacing, zoom: Zoom, letters: list[str], palette: Palette, terminal: Terminal
    ) -> None:
        self._spacing, composite = spacing, spacing.composite
        self.panel = composite.panel
        self.letters = [terminal.spelt(letter)[:1] for letter in letters]
        self._composite, self._palette, self._terminal = composite, palette, terminal
        self._fills = shaded(composite, palette.fills(composite)) if terminal.has_colour else []
        self._unwritten: dict[str, list[str]] = defaultdict(list)
        self._canvas = Canvas(composite, zoom, spacing.anchor)
        self._draw_patches()
        self._draw_outlines()
        self._draw_arrows()
        self._draw_labels()
        self._draw_marks()
        self.lines = (
            self._with_rulers(self.panel.rulers) if self.panel.rulers else self._canvas.glyphs
        )

    @property
    def key(self) -> str:
        """What the letters stand for, where the labels found no room."""
        if sum(map(len, self._unwritten.values())) > _MOST_LABELS_IN_KEY:
            return ""
        return "; ".join(
            f"{','.join(dict.fromkeys(letters))}: {label}"
            for label, letters in self._unwritten.items()
        )

    def _with_rulers(self, rulers: Rulers) -> list[list[Glyph]]:
        """The drawing inside its rulers. A number that would touch the one before is left out."""
        canvas, gutter = self._canvas, _gutter(rulers)
        top, left, _, _ = self._composite.frame
        heading = ""
        for number, across in rulers.columns:
            if (start := gutter + canvas.cursor((top, across))[1]) > len(heading):
                heading = heading.ljust(start) + str(number)
        sides = {canvas.cursor((down, left))[0]: f"{number} " for number, down in rulers.rows}
        return [list(map(Glyph, heading.ljust(gutter + canvas.width)))] + [
            [*map(Glyph, sides.get(line, "").rjust(gutter)), *glyphs]
            for line, glyphs in enumerate(canvas.glyphs)
        ]

    def _draw_patches(self) -> None:
        canvas, terminal = self._canvas, self._terminal
        if terminal.has_colour:
            draw_colours(canvas, self._fills, unicode=terminal.has_unicode)
            glyphs = list(map(texture, self.panel.patches, self._fills))
        else:
            glyphs = list(map(Glyph, self.letters))
        for point, owner in self._spacing.letter_points(canvas):
            if owner != NOBODY and glyphs[owner].char != " ":
                line, at = canvas.cursor(point)
                if canvas.glyphs[line][at].ink is None:  # or it would bite into an edge
                    canvas.glyphs[line][at] = glyphs[owner]
        if canvas.zoom.is_ruled:
            draw_rules(canvas, self._composite)

    def _draw_outlines(self) -> None:
        for patch in self.panel.patches:
            if patch.style == "outline":
                for cursor, char in self._outline_marks(patch):
                    self._put(cursor, char)

    def _outline_marks(self, patch: Patch) -> Iterator[tuple[Cursor, str]]:
        """Brackets round each row of cells, or a dotted line round free polygons."""
        canvas = self._canvas
        if not self._spacing.has_cells:
            for ring in outline_of(patch).rings:
                yield from ((cursor, "*") for cursor in canvas.trace((*ring, ring[0])))
            return
        held: set[Cursor] = set()
        for polygon in patch.polygons:
            down, (_, left, _, right) = middle_of(polygon)[0], box_round(polygon)
            (line, start), (_, end) = canvas.cursor((down, left)), canvas.cursor((down, right))
            held.update((line, at) for at in range(start, end))
        for line, at in held:
            if (line, at - 1) not in held:
                yield (line, at), "["
            if (line, at + 1) not in held:
                yield (line, at + (not self._terminal.has_colour)), "]"

    def _draw_arrows(self) -> None:
        for arrow in self.panel.arrows:
            for cursor, char in self._canvas.trace(arrow.points).items():
                self._put(cursor, char)

    def _put(self, cursor: Cursor, char: str) -> None:
        paper = self._canvas.paper_at(cursor)
        self._canvas.put(cursor, char, paper and ink_on(paper))

    def _draw_labels(self) -> None:
        for index, patch in enumerate(self.panel.patches):
            for at in self._composite.label_points(index):
                self._draw_label(self._terminal.spelt(patch.label), at, index)

    def _draw_label(self, label: str, at: Point, index: int) -> None:
        canvas, letter = self._canvas, self.letters[index]
        if self._terminal.has_colour:
            if cell_len(label) > round(canvas.raster.room_at(at) * canvas.zoom.characters):
                self._unwritten[label].append(letter)
                label = letter
            canvas.write(at, label, ink_on(self._fills[index]), self._fills[index])
        elif label != letter and letter.strip():
            self._unwritten[label].append(letter)

    def _draw_marks(self) -> None:
        for mark in self.panel.marks:
            paper = self._canvas.paper_at(self._canvas.cursor(mark.at))
            if mark.colour is not None and self._terminal.has_colour:
                paper = self._palette[mark.colour]
            text = self._terminal.spelt(mark.text) or ("" if mark.colour is None else "•")
            self._canvas.write(mark.at, text, paper and ink_on(paper), paper)
