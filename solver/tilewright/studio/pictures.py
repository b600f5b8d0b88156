"""Positions from an uploaded picture: a tangram's figures, or a mosaic."""

from collections.abc import Sequence
from pathlib import PurePath

from ..answers import Json
from ..files import Puzzle, loads
from ..files.pages import PageError
from ..input import InputError
from ..input.notices import collected_notices
from ..input.pictures import PHOTOGRAPHS, read_pixels
from .answering import opened
from .photographs import Photographs

_LONGEST_UNASKED = 64
"""A picture with more cells along a side is seldom meant cell for pixel."""


def figures_in(content: bytes, name: str, photographs: Photographs) -> Json:
    """Every figure. Unless there is just one that is beyond doubt, also what was `seen`."""
    puzzles: Sequence[Puzzle]
    with collected_notices() as notices:
        try:
            puzzles = [loads(content, name=_as_picture(name))]
            seen, cause = puzzles[0].seen, None
        except PageError as error:
            puzzles, seen, cause = error.puzzles, error.seen, error.cause
    figures = list(map(opened, puzzles))
    is_plain = len(figures) == 1 and not notices and "doubt" not in figures[0]["tables"]
    return {
        "figures": figures,
        "cause": None if figures else cause,
        "notices": list(dict.fromkeys(notices)),
        "seen": None if is_plain else photographs.keep(seen)["photograph"],
    }


def mosaic_in(content: bytes, name: str, size: str | None, colours: int | None) -> Json:
    """The `mosaic`, or else the picture's `shape` if a size and colours must be chosen first."""
    name = _as_picture(name)
    if size:
        puzzle = loads(content, name=name, game="tiling", size=size, colours=colours)
        return {"mosaic": opened(puzzle)}
    try:
        mosaic = opened(loads(content, name=name, game="tiling"))
    except InputError:  # any other fault comes up again, here or once they are chosen
        shape = read_pixels(content, 1024).pixels.shape[:2]
        return {"shape": shape}
    rows = mosaic["tables"]["board"].split()
    shape = len(rows), max(map(len, rows))
    return {"mosaic": mosaic} if max(shape) <= _LONGEST_UNASKED else {"shape": shape}


def _as_picture(name: str) -> str:
    """A camera may give no extension. Which format a photograph has is told by its content."""
    return name if PurePath(name).suffix.lower() in (*PHOTOGRAPHS, ".svg") else f"{name}.jpg"
