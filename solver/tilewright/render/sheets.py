"""Scenes set out on A4 pages, to print. Lengths are millimetres from a page's top left corner."""

import io
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..answers import printable
from ..input import InputError
from ..scene import Scene
from .composite import Composite
from .palette import INK, MUTED, Palette
from .picture import draw_panel, house_style
from .picture.panels import MARGIN

_PAGE_WIDTH, _PAGE_HEIGHT = 210, 297
_LEFT, _TOP = 15, 24
_WIDTH, _HEIGHT = 180, 243
"""Of the printed area, which also fits US Letter."""
_GAP = 8
_LINE, _LETTER = 4, 1.65
_HEADING = 6
_SQUARES = (8, 7, 6, 5.5, 5, 4.5, 4)
_MOST_PANELS_IN_A_COLUMN = 3
_RULER = 50
_INCH = 25.4


class Item(NamedTuple):
    heading: str
    scene: Scene
    pitch: float | None = None
    """A square's side, if it must print at true size."""


class Section(NamedTuple):
    """It starts on a new page."""

    title: str
    items: Sequence[Item]
    columns: int = 2
    """An item too large for a column takes the page's width."""


class _Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def sheet_bytes(sections: Sequence[Section]) -> bytes:
    """A PDF."""
    content = io.BytesIO()
    undated = dict.fromkeys(("Creator", "Producer", "CreationDate"))
    with house_style(), PdfPages(content, metadata=undated) as pdf:
        for section in sections:
            blocks = [_Block(item, section.columns) for item in section.items]
            for placed in _paginated(blocks):
                page = _Page(section.title, pdf.get_pagecount() + 1)
                for block, box in placed:
                    block.draw(page, _LEFT + box.left, _TOP + box.top)
                if any(block.item.pitch for block, _ in placed):
                    page.ruler()
                pdf.savefig(page.figure)
    return content.getvalue()


class _Page:
    def __init__(self, title: str, number: int) -> None:
        self.figure = Figure((_PAGE_WIDTH / _INCH, _PAGE_HEIGHT / _INCH))
        self.write(_LEFT, _TOP - 7, printable(title)[:60], size=14, weight="bold")
        self.write(_LEFT + _WIDTH, _TOP - 7, str(number), color=MUTED, ha="right")

    def write(self, left: float, baseline: float, text: str, **style: Any) -> None:
        style = {"size": 8} | style
        self.figure.text(left / _PAGE_WIDTH, 1 - baseline / _PAGE_HEIGHT, text, **style)

    def panel(self, composite: Composite, palette: Palette, box: _Box) -> None:
        corner = box.left / _PAGE_WIDTH, 1 - (box.top + box.height) / _PAGE_HEIGHT
        axes = self.figure.add_axes((*corner, box.width / _PAGE_WIDTH, box.height / _PAGE_HEIGHT))
        draw_panel(axes, composite, palette)

    def ruler(self) -> None:
        baseline = _TOP + _HEIGHT + 4
        ends = _LEFT / _PAGE_WIDTH, (_LEFT + _RULER) / _PAGE_WIDTH
        level = 1 - (baseline - 1) / _PAGE_HEIGHT
        self.figure.add_artist(Line2D(ends, (level, level), color=INK, marker="|", linewidth=0.8))
        advice = f"Print at 100%, not to fit the page: this line must measure {_RULER} mm."
        self.write(_LEFT + _RULER + 3, baseline, advice, color=MUTED)


class _Block:
    """An item, measured: a heading, its panels in rows, and then its words."""

    def __init__(self, item: Item, columns: int) -> None:
        self.item = item
        self.column = (_WIDTH + _GAP) // columns - _GAP
        self.panels = [Composite(panel) for panel in item.scene.panels]
        self.is_captioned = len(self.panels) > 1
        for square, width, height in self.scales():
            self.arrange(square, width)
            if self.width <= width and self.height <= height:
                return
        if item.pitch:
            cause = f"at {item.pitch:g} mm a square, {item.heading} is past the limit of the page"
            raise InputError(cause, "Use a smaller pitch.")

    def scales(self) -> Iterator[tuple[float, float, float]]:
        """The sides of a square to try, in turn, each with the room that it must then fit."""
        if self.item.pitch:
            yield from ((self.item.pitch, width, _HEIGHT) for width in (self.column, _WIDTH))
            return
        half_page = (_HEIGHT - _GAP) / 2
        if len(self.panels) <= _MOST_PANELS_IN_A_COLUMN:
            yield from ((side, self.column, half_page) for side in _SQUARES)
        yield from ((side, _WIDTH, half_page) for side in _SQUARES[_SQUARES.index(6) :])
        yield from ((_SQUARES[-1] * 0.85**step, _WIDTH, _HEIGHT) for step in range(25))

    def arrange(self, square: float, width: float) -> None:
        self.sizes = [
            ((right - left + 2 * MARGIN) * square, (bottom - top + 2 * MARGIN) * square)
            for top, left, bottom, right in (composite.bounds for composite in self.panels)
        ]
        slots = [
            (
                max(wide, _LETTER * max(map(len, self.labels(composite)), default=0)),
                high + _LINE * len(self.labels(composite)),
            )
            for composite, (wide, high) in zip(self.panels, self.sizes, strict=True)
        ]
        self.slots = list(_shelved(slots, width, across=2 * square, down=_LINE))
        self.words_top = _HEADING + max((box.top + box.height for box in self.slots), default=0)
        self.width = max([width, *(box.width for box in self.slots)])
        self.lines = [
            line for text in self.words() for line in textwrap.wrap(text, int(width / _LETTER))
        ]
        self.height = self.words_top + _LINE * len(self.lines)

    def labels(self, composite: Composite) -> list[str]:
        texts = (composite.panel.title, composite.panel.caption) if self.is_captioned else ()
        labels = [textwrap.shorten(printable(text), 40, placeholder="…") for text in texts if text]
        return [" ".join(labels)] if 0 < sum(map(len, labels)) <= 6 else labels

    def words(self) -> Iterator[str]:
        scene = self.item.scene
        if not self.is_captioned:
            yield from (printable(panel.caption) for panel in scene.panels)
        for row in scene.table.rows if scene.table else ():
            cells = zip(scene.table.headings if scene.table else (), row, strict=False)
            yield printable(
                ", ".join(f"{heading} {cell}".strip() for heading, cell in cells if cell)
            )
        yield from map(printable, scene.notes)

    def draw(self, page: _Page, left: float, top: float) -> None:
        page.write(left, top + 4, printable(self.item.heading), size=10, weight="bold")
        palette = Palette(self.panels)
        for composite, slot, size in zip(self.panels, self.slots, self.sizes, strict=True):
            box = _Box(left + slot.left, top + _HEADING + slot.top, *size)
            page.panel(composite, palette, box)
            for number, label in enumerate(self.labels(composite), 1):
                page.write(box.left, box.top + box.height + number * _LINE - 1, label)
        for number, line in enumerate(self.lines, 1):
            page.write(left, top + self.words_top + number * _LINE, line)


def _shelved(
    sizes: Sequence[tuple[float, float]], width: float, across: float, down: float
) -> Iterator[_Box]:
    """Boxes in rows, like words in a paragraph, with these gaps."""
    left = top = bottom = 0.0
    for wide, high in sizes:
        if left and left + wide > width:
            left, top = 0, bottom + down
        yield _Box(left, top, wide, high)
        left, bottom = left + wide + across, max(bottom, top + high)


def _paginated(blocks: Sequence[_Block]) -> list[list[tuple[_Block, _Box]]]:
    boxes = list(_shelved([(block.width, block.height) for block in blocks], _WIDTH, _GAP, _GAP))
    bottoms: dict[float, float] = {}
    for box in boxes:
        bottoms[box.top] = max(bottoms.get(box.top, 0), box.top + box.height)
    pages: list[list[tuple[_Block, _Box]]] = [[]]
    page_top = 0.0
    for block, box in zip(blocks, boxes, strict=True):
        if box.top > page_top and bottoms[box.top] - page_top > _HEIGHT:
            pages.append([])
            page_top = box.top
        pages[-1].append((block, box._replace(top=box.top - page_top)))
    return pages
