"""Pictures and words as strips: each as wide as its column, to be set one under another."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from ...geometry import Point
from ...scene import Panel, Polygon, Scene, Table
from ..composite import Composite, composites_of
from ..palette import INK, Palette
from ..picture.fonts import Font
from .paper import ASIDE, SMALL, Page

_LABEL_WIDTH = 30
"""The width that a label may take even where its panel is narrower."""
_MOST_LABEL_LINES = 8
_TRAY_SCALE = 2.5
_TRAY_GAP = 2.5
_TRAY_HEIGHT = 24


class Strip(NamedTuple):
    height: float
    draw: Callable[[Page, float, float], None] | None = None
    """Draws the strip, given its top left corner. None makes the strip a blank space."""


class Picture:
    """A scene, ready to be set at any scale."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.panels = composites_of(scene.panels)
        self.palette = Palette(self.panels)
        boxes = [composite.bounds for composite in self.panels]
        self.sizes = [(right - left, bottom - top) for top, left, bottom, right in boxes]
        self.width = max((wide for wide, _ in self.sizes), default=0)
        self.height = max((high for _, high in self.sizes), default=0)
        """The width of the widest panel and the height of the tallest, in the scene's units."""

    def largest_scale(self, width: float, height: float) -> float:
        """The largest scale at which each panel fits this width and height."""
        return min(width / self.width, height / self.height) if self.panels else float("inf")

    def sideways(self) -> "Picture":
        return Picture(replace(self.scene, panels=tuple(map(_sideways, self.scene.panels))))


class _Slot(NamedTuple):
    """A panel with its labels under it."""

    composite: Composite
    width: float
    height: float
    labels: list[tuple[str, Font]]

    @property
    def room(self) -> float:
        return max([self.width, *(font.width(text) for text, font in self.labels)])


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def draw_all(strips: Iterable[Strip], page: Page, left: float, top: float) -> None:
    for strip in strips:
        if strip.draw:
            strip.draw(page, left, top)
        top += strip.height


def scene_strips(picture: Picture, scale: float, width: float, gap: float) -> Iterator[Strip]:
    """The panels in centred rows, then the legend, the table and the notes."""
    scene = picture.scene
    yield from panel_rows(picture, scale, width, gap)
    if scene.legend or scene.table or scene.notes:
        yield Strip(2.5)
    for row in rows_of([6 + SMALL.width(name) + 2 for name, _ in scene.legend], width, 0):
        swatches = [(scene.legend[at][0], picture.palette[scene.legend[at][1]]) for at in row]
        yield Strip(SMALL.leading + 0.5, partial(_draw_legend, swatches, width))
    if scene.table:
        yield from _table(scene.table, width)
    for note in scene.notes:
        yield from paragraph(note, SMALL, width)


def panel_rows(picture: Picture, scale: float, width: float, gap: float) -> Iterator[Strip]:
    slots = list(_slots(picture, scale, width if len(picture.panels) == 1 else _LABEL_WIDTH))
    for number, row in enumerate(_even_rows([slot.room for slot in slots], width, gap)):
        if number:
            yield Strip(0.75 * gap)
        own = [slots[at] for at in row]
        indent = (width - sum(slot.room + gap for slot in own) + gap) / 2
        yield _row(own, scale, picture.palette, indent, gap)


def tray_strips(tray: Picture, width: float) -> Iterator[Strip]:
    """Small pictures. With a title, they are a row of a list."""
    title = tray.scene.title
    indent = SMALL.width(title) + 4 if title else 0
    scale = min(_TRAY_SCALE, tray.largest_scale(width - indent, _TRAY_HEIGHT))
    rows = list(panel_rows(tray, scale, width - indent, _TRAY_GAP * (1.6 if title else 1)))

    def draw(page: Page, left: float, top: float) -> None:
        if title:
            page.line((left, top - 1.2), (left + width, top - 1.2))
            page.write(left, top + height_of(rows) / 2 + 1, title, ASIDE)
        draw_all(rows, page, left + indent, top)

    yield Strip(height_of(rows), draw)
    yield Strip(2.4)


def paragraph(text: str, font: Font, width: float) -> Iterator[Strip]:
    for part in text.split("\n"):
        for line in font.wrapped(part, width):
            yield Strip(font.leading, partial(_draw_cells, [(0, line)], font))


def _slots(picture: Picture, scale: float, label_width: float) -> Iterator[_Slot]:
    for composite, (wide, high) in zip(picture.panels, picture.sizes, strict=True):
        labels = [
            (line, font)
            for text, font in ((composite.panel.title, SMALL), (composite.panel.caption, ASIDE))
            for part in text.split("\n")
            for line in font.wrapped(part, max(wide * scale, label_width), _MOST_LABEL_LINES)
        ]
        yield _Slot(composite, wide * scale, high * scale, labels)


def _row(
    slots: Sequence[_Slot], scale: float, palette: Palette, indent: float, gap: float
) -> Strip:
    tallest, lines = max(slot.height for slot in slots), max(len(slot.labels) for slot in slots)

    def draw(page: Page, left: float, top: float) -> None:
        left += indent
        for slot in slots:
            middle, down = left + slot.room / 2, top + (tallest - slot.height) / 2
            page.panel(middle - slot.width / 2, down, scale, slot.composite, palette)
            for number, (text, font) in enumerate(slot.labels, 1):
                page.write(middle, top + tallest + number * font.leading, text, font, "center")
            left += slot.room + gap

    return Strip(tallest + lines * SMALL.leading + bool(lines), draw)


def rows_of(widths: Sequence[float], width: float, gap: float) -> list[list[int]]:
    """The items' indices, row by row, when they are set like words in a paragraph."""
    rows: list[list[int]] = []
    left = float("inf")
    for number, wide in enumerate(widths):
        if left + wide > width:
            rows.append([])
            left = 0
        rows[-1].append(number)
        left += wide + gap
    return rows


def _even_rows(widths: Sequence[float], width: float, gap: float) -> list[list[int]]:
    """The fewest rows, made as narrow as they can be, so that the last is not nearly empty."""
    rows = rows_of(widths, width, gap)
    while 1 < len(rows) < len(widths):
        width *= 0.95
        if len(narrower := rows_of(widths, width, gap)) > len(rows):
            break
        rows = narrower
    return rows


def _table(table: Table, width: float) -> Iterator[Strip]:
    columns = range(len(table.headings))
    rows = [table.headings, *table.rows]
    wanted = [3 + max(SMALL.width(row[at]) for row in rows if at < len(row)) for at in columns]
    # Only the widest columns give way.
    most = width
    while sum(min(wide, most) for wide in wanted) > width:
        most *= 0.95
    widths = [min(wide, most) for wide in wanted]
    lefts = list(accumulate(widths, initial=0.0))
    for number, row in enumerate(rows):
        font = SMALL if number else ASIDE
        cells = [font.wrapped(text, wide - 2) for text, wide in zip(row, widths, strict=False)]
        for line in range(max(map(len, cells), default=0)):
            texts = [(lefts[at], cell[line]) for at, cell in enumerate(cells) if line < len(cell)]
            yield Strip(font.leading, partial(_draw_cells, texts, font))
    yield Strip(2)


def _draw_cells(
    cells: Sequence[tuple[float, str]], font: Font, page: Page, left: float, top: float
) -> None:
    for indent, text in cells:
        page.write(left + indent, top + font.height, text, font)


def _draw_legend(
    swatches: Sequence[tuple[str, str]], width: float, page: Page, left: float, top: float
) -> None:
    for name, colour in swatches:
        page.disc(left + 1.5, top + 2.3, 1.4, colour, INK)
        page.write(left + 4, top + SMALL.height, SMALL.shortened(name, width - 4), SMALL)
        left += 8 + SMALL.width(name)


def _sideways(panel: Panel) -> Panel:
    """The panel after a quarter turn. Its words stay upright."""

    def turned(point: Point) -> Point:
        return -point[1], point[0]

    def all_turned(polygons: Sequence[Polygon]) -> tuple[Polygon, ...]:
        return tuple(tuple(map(turned, polygon)) for polygon in polygons)

    patches = (
        replace(patch, polygons=all_turned(patch.polygons), holes=all_turned(patch.holes))
        for patch in panel.patches
    )
    return replace(
        panel,
        patches=tuple(patches),
        marks=tuple(replace(mark, at=turned(mark.at)) for mark in panel.marks),
        arrows=tuple(replace(each, points=all_turned([each.points])[0]) for each in panel.arrows),
        rulers=None,
        frame=None,
    )
