"""The cover: the title, some of the pieces, and what is inside."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from ...scene import Panel, Scene
from .contents import Contents, Rank
from .grids import draw_pips
from .paper import ASIDE, BODY, BOLD, FOOT, SIDE, SUBTITLE, TITLE, Page
from .strips import Picture, draw_all, height_of, panel_rows

_TINT = "#f5f1e8"
_INSET = 12
_MOST_PIECES = 12
_LINE = 8.5
_LIST_WIDTH = 116


class Listing(NamedTuple):
    """A line of the contents."""

    name: str
    page: int
    numbers: str = ""
    rank: Rank | None = None


def draw_cover(page: Page, contents: Contents, listings: Sequence[Listing]) -> None:
    paper, middle = page.paper, page.paper.width / 2
    list_top = paper.height - FOOT - _LINE * len(listings)
    tint_bottom = list_top - 12
    page.box(SIDE, SIDE, paper.body_width, tint_bottom - SIDE, _TINT)
    width, down = paper.body_width - 2 * _INSET, SIDE + 14.0
    font = TITLE if TITLE.width(contents.title) <= 1.7 * width else TITLE._replace(size=28)
    for line in font.wrapped(contents.title, width, most=3):
        down += 1.12 * font.height
        page.write(middle, down, line, font, "center")
    page.write(middle, down + 12, SUBTITLE.shortened(contents.subtitle, width), SUBTITLE, "center")
    _draw_pieces(page, contents, down + 25, width, tint_bottom - _INSET - down - 25)
    for number, listing in enumerate(listings):
        _draw_listing(page, listing, middle - _LIST_WIDTH / 2, list_top + number * _LINE)


def _draw_pieces(page: Page, contents: Contents, top: float, width: float, height: float) -> None:
    in_turn = zip_longest(*(_plain(chapter.pieces) for chapter in contents.chapters))
    panels = islice(filter(None, chain.from_iterable(in_turn)), _MOST_PIECES)
    picture = Picture(Scene(panels=tuple(panels)))
    scale = min(14.0, picture.largest_scale(width, height))
    while height_of(rows := list(panel_rows(picture, scale, width, gap=scale))) > height:
        scale *= 0.95
    draw_all(rows, page, SIDE + _INSET, top + (height - height_of(rows)) / 2)


def _plain(pieces: Scene) -> list[Panel]:
    """The scene with no words. Of a solid, only the perspective view is kept."""
    solids = {panel.title for panel in pieces.panels if panel.is_perspective}
    return [
        replace(panel, title="", caption="", rulers=None)
        for panel in pieces.panels
        if panel.is_perspective or panel.title not in solids
    ]


def _draw_listing(page: Page, listing: Listing, left: float, top: float) -> None:
    baseline, right = top + 5.5, left + _LIST_WIDTH
    page.write(left, baseline, listing.name, BOLD if listing.numbers else BODY)
    if listing.rank:
        draw_pips(listing.rank, page, left + 48, baseline - 1.3)
    page.write(left + 62, baseline, listing.numbers, BODY)
    page.write(right, baseline, f"page {listing.page}", ASIDE, "right")
    page.line((left, top + _LINE), (right, top + _LINE))
