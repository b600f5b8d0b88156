"""A scene's title, panels, legend, table and notes, set one under another. Lengths are points."""

import io
import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.transforms import Affine2D
from PIL import Image

from ...answers import printable
from ...scene import Colour, Scene, Table
from ..composite import Composite, composites_of
from ..palette import INK, MUTED, Palette
from ..rows import in_columns, runs_of
from .figures import figure_bytes, house_style
from .fonts import LONGEST_TEXT, Font
from .panels import MARGIN, draw_panel

_BORDER = 20
_GAP = 18
_USUAL_WIDTH = 760
_LEAST_TEXT_WIDTH = 330
_LEAST_CAPTION_WIDTH = 130
_SOURCE_SIDE = 400
_MOST_LINES = 40
_LONGEST_RUN = 6
"""The page is widened to keep up to this many levels of one drawing in a row."""
_DPI = 150
_MOST_PIXELS = 40e6
_LONGEST_SIDE = 30_000  # pixels

_TITLE = Font(15, weight="bold")
_HEADING = Font(10, weight="bold")
_BODY = Font(10)
_CAPTION = Font(9, colour=MUTED)


def picture_bytes(scene: Scene, format: str, title: str = "") -> bytes:
    """The same scene always gives the same bytes. `format` is "png", "svg" or "pdf"."""
    with house_style():
        figure = _Page(scene).figure
        inches = figure.get_size_inches()
        dpi = min(_DPI, math.sqrt(_MOST_PIXELS / math.prod(inches)), _LONGEST_SIDE / max(inches))
        return figure_bytes(figure, format, dpi, title)


class _Page:
    """A picture's page. All is placed from the top left, so its size can be settled last."""

    def __init__(self, scene: Scene) -> None:
        self.figure = Figure()
        self.panels = composites_of(scene.panels)
        self.palette = Palette(self.panels)
        self.unit = _unit_size(self.panels)
        self.down = self.width = 0.0
        self.to_inches = Affine2D()
        self.transform = self.to_inches + self.figure.dpi_scale_trans
        self.once_sized: list[Callable[[], None]] = []

        rows = self.rows_of_panels(scene.columns)
        widest = max((sum(self.slot(each) + _GAP for each in row) for row in rows), default=0)
        self.text_width = max(widest - _GAP, _LEAST_TEXT_WIDTH)
        self.paragraphs([scene.title], _TITLE)
        for row in rows:
            self.row(row)
        self.sources(scene.sources)
        self.legend(scene.legend)
        if scene.table:
            self.table(scene.table)
        self.paragraphs(scene.notes, _BODY)
        self.settle_size()

    def settle_size(self) -> None:
        width, height = self.width + 2 * _BORDER, max(self.down - _GAP, 0) + 2 * _BORDER
        self.figure.set_size_inches(width / 72, height / 72)
        self.to_inches.scale(1, -1).translate(_BORDER, height - _BORDER).scale(1 / 72)
        for step in self.once_sized:
            step()

    def write(self, left: float, top: float, lines: Sequence[str], font: Font) -> None:
        for number, line in enumerate(lines):
            self.figure.text(
                left,
                top + font.size + number * font.leading,
                line,
                color=font.colour,
                fontproperties=font.properties,
                transform=self.transform,
            )
            self.width = max(self.width, left + font.width(line))

    def box(self, left: float, top: float, width: float, height: float, **style: Any) -> None:
        box = Rectangle((left, top), width, height, transform=self.transform, **style)
        self.figure.add_artist(box)

    def paragraphs(self, texts: Sequence[str], font: Font) -> None:
        if lines := [line for text in texts for line in _lines(text, font, self.text_width)]:
            self.write(0, self.down, lines, font)
            self.down += len(lines) * font.leading + _GAP * 0.7

    def size(self, composite: Composite) -> tuple[float, float]:
        top, left, bottom, right = composite.bounds
        return (right - left + 2 * MARGIN) * self.unit, (bottom - top + 2 * MARGIN) * self.unit

    def slot(self, composite: Composite) -> float:
        """The width of a panel with its title and caption."""
        title, caption = (
            printable(text[:200]) for text in (composite.panel.title, composite.panel.caption)
        )
        words = max(_HEADING.width(title), _CAPTION.width(caption))
        most = _LEAST_TEXT_WIDTH if len(self.panels) == 1 else _LEAST_CAPTION_WIDTH
        return max(self.size(composite)[0], min(words, most))

    def rows_of_panels(self, columns: int | None) -> list[list[Composite]]:
        if not self.panels:
            return []
        panels = [composite.panel for composite in self.panels]
        if not columns:
            pitch = sum(self.slot(composite) + _GAP for composite in self.panels) / len(self.panels)
            most = max(int(_USUAL_WIDTH / pitch), math.isqrt(len(self.panels)), 1)
            columns = math.ceil(len(self.panels) / math.ceil(len(self.panels) / most))
            if (longest := max(map(len, runs_of(panels)))) > 1:
                columns = max(most, min(longest, _LONGEST_RUN))
        return [[self.panels[at] for at in row] for row in in_columns(panels, columns)]

    def row(self, row: list[Composite]) -> None:
        slots = [self.slot(composite) for composite in row]
        widths = [(composite.panel, slot) for composite, slot in zip(row, slots, strict=True)]
        titles = [_lines(panel.title, _HEADING, width) for panel, width in widths]
        captions = [_lines(panel.caption, _CAPTION, width) for panel, width in widths]
        top = self.down + max(map(len, titles)) * _HEADING.leading
        bottom = top + max(self.size(composite)[1] for composite in row)
        left, inset = 0.0, MARGIN * self.unit
        for composite, slot, title, caption in zip(row, slots, titles, captions, strict=True):
            self.write(left, self.down, title, _HEADING)
            self.once_sized.append(partial(self.panel, composite, left - inset, top))
            self.write(left, bottom, caption, _CAPTION)
            self.width = max(self.width, left + self.size(composite)[0] - 2 * inset)
            left += slot + _GAP
        self.down = bottom + max(map(len, captions)) * _CAPTION.leading + _GAP * 0.7

    def panel(self, composite: Composite, left: float, top: float) -> None:
        draw_panel(self.axes(left, top, *self.size(composite)), composite, self.palette)

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        to_figure = self.transform - self.figure.transFigure
        (x, y), (right, upper) = to_figure.transform([(left, top + height), (left + width, top)])
        return self.figure.add_axes((x, y, right - x, upper - y))

    def sources(self, jpegs: Sequence[bytes]) -> None:
        columns = max(math.isqrt(len(jpegs)), 2)
        for first in range(0, len(jpegs), columns):
            left = tallest = 0.0
            for jpeg in jpegs[first : first + columns]:
                image = Image.open(io.BytesIO(jpeg))
                width, height = (_SOURCE_SIDE * side / max(image.size) for side in image.size)
                self.once_sized.append(partial(self.source, image, left, self.down, width, height))
                self.width = max(self.width, left + width)
                left, tallest = left + width + _GAP, max(tallest, height)
            self.down += tallest + _GAP

    def source(self, image: Image.Image, *box: float) -> None:
        axes = self.axes(*box)
        axes.imshow(image, aspect="auto")
        axes.set(xticks=[], yticks=[])

    def legend(self, entries: Sequence[tuple[str, Colour]]) -> None:
        left = 0.0
        for name, colour in entries:
            width = 16 + _BODY.width(name := printable(name[:80]))
            if left and left + width > self.text_width:
                left, self.down = 0, self.down + _BODY.leading + 2
            fill = self.palette[colour]
            self.box(left, self.down + 1, 11, 11, facecolor=fill, edgecolor=INK, linewidth=0.7)
            self.write(left + 16, self.down, [name], _BODY)
            left += width + _GAP
        if entries:
            self.down += _BODY.leading + _GAP * 0.7

    def table(self, table: Table) -> None:
        fonts = [_HEADING, *[_BODY] * len(table.rows)]
        rows = [
            [_lines(text, font, _LEAST_TEXT_WIDTH) for text in row]
            for row, font in zip((table.headings, *table.rows), fonts, strict=True)
        ]
        widths = [0.0] * max(map(len, rows))
        for row, font in zip(rows, fonts, strict=True):
            for column, lines in enumerate(row):
                widths[column] = max([widths[column], *map(font.width, lines)])
        lefts = list(accumulate((width + _GAP for width in widths), initial=0.0))
        is_numeric = list(map(table.is_numeric, range(len(widths))))
        for row, font in zip(rows, fonts, strict=True):
            for column, lines in enumerate(row):
                spare = widths[column] - max(map(font.width, lines), default=0)
                self.write(lefts[column] + spare * is_numeric[column], self.down + 2, lines, font)
            self.down += max([1, *map(len, row)]) * font.leading + 3
            rule = INK if font is _HEADING else "#d9dbe0"
            self.box(0, self.down, lefts[-1] - _GAP, 0.6, facecolor=rule, linewidth=0)
        self.down += _GAP * 0.7


def _lines(text: str, font: Font, width: float) -> list[str]:
    lines = [line for part in text[:LONGEST_TEXT].split("\n") for line in font.wrapped(part, width)]
    return lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], "…"]


def _unit_size(panels: Sequence[Composite]) -> float:
    """One scale for all panels: generous for a small drawing, and never too fine to print."""
    sizes = [(b[2] - b[0], b[3] - b[1]) for b in (composite.bounds for composite in panels)]
    area = sum((rows + 1) * (columns + 1) for rows, columns in sizes) or 1
    least, most = (5, 54) if len(panels) == 1 else (12, 34)
    return max(least, min(most, math.sqrt(170_000 / area)))
