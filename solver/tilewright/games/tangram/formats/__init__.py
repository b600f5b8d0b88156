"""Figures from pictures, by extension. Their libraries are imported only when one is read."""

from ....answers import Json
from ....input import InputError
from ....input.pictures import needing_extra


def _read_svg(content: bytes, problem: int | None) -> Json:
    _check_is_first(problem)
    with needing_extra():
        from .svg import read_svg
    return read_svg(content)


def _read_pixels(content: bytes, problem: int | None) -> Json:
    _check_is_first(problem)
    with needing_extra():
        from .tracing import read_picture
    return read_picture(content)


def _check_is_first(problem: int | None) -> None:
    if problem not in (None, 1):
        raise InputError("a picture holds one figure", "Leave out --problem.")


READERS = {".svg": _read_svg, ".png": _read_pixels, ".jpg": _read_pixels, ".jpeg": _read_pixels}
