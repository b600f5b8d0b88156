"""Figures from pictures, by extension. Their libraries are imported only when one is read.

    pixels → grounds → blots and groups → readings → judging → snapping → an exact outline

`finding` leads the way through those steps, and `pages` turns what it finds into positions.
"""

from ....answers import off_the_clock
from ....input.pictures import PHOTOGRAPHS, Page, Picture, needing_extra, read_pixels

_LONGEST_SIDE = 2048
"""Enough for a page of a few dozen figures."""
_DRAWN_SIDE = 1400


def _read_svg(content: bytes, problem: int | None) -> Page:
    with needing_extra(), off_the_clock():
        from ....input.svg import draw_svg
    return _read(draw_svg(content, _DRAWN_SIDE))


def _read_pixels(content: bytes, problem: int | None) -> Page:
    return _read(read_pixels(content, _LONGEST_SIDE))


def _read(picture: Picture) -> Page:
    with needing_extra(), off_the_clock():
        from .pages import read_page
    return read_page(picture)


READERS = {".svg": _read_svg, **dict.fromkeys(PHOTOGRAPHS, _read_pixels)}
