"""A piece's shape: drawn in marks, drawn all in one letter, or listed cell by cell."""

from collections.abc import Sequence

from ..answers import place_in_words
from ..geometry import (
    DOWN,
    HALF_SQUARES,
    HEXAGONS,
    SQUARES,
    TRIANGLES,
    UP,
    WHOLE,
    Lattice,
    Place,
    Shape,
    orientations,
    regions,
)
from .drawings import RawDrawing, check_box, read_in_letter, read_places, read_shape, sole_letter
from .errors import InputError, at_key
from .notices import notice

_NAMES_OF_SHAPES = "FIJLNOPSTUVWYZ"
_HALF_LETTERS = "pqbd"


def read_shape_or_cells(
    drawing: RawDrawing | None,
    cells: Sequence[Place] | None,
    lattice: Lattice = SQUARES,
    board: Shape | None = None,
) -> Shape | None:
    """A piece's shape, from whichever of the keys `shape` and `cells` its table has."""
    if drawing is not None and cells is not None:
        raise InputError("both 'shape' and 'cells' are given", "Keep one.")
    if cells is not None:
        with at_key("cells"):
            return _read_cells(cells, lattice, board)
    with at_key("shape"):
        return None if drawing is None else read_piece(drawing, lattice, board)


def read_piece(raw: RawDrawing, lattice: Lattice = SQUARES, board: Shape | None = None) -> Shape:
    """A piece's shape, where it stands in its drawing. Only triangles need the `board`."""
    if not (letter := sole_letter(raw, lattice)):
        shape = read_shape(raw, lattice)
        if lattice is HALF_SQUARES and len(shape.parts) > 1 and (half := sole_letter(raw)):
            notice(f"Reading each {half!r} as a half-square. Draw a whole square as '#'.")
        if raw in ([1, 1], [1, 1, 1]):
            notice(f"Reading {raw} as a size, of one cell. Draw a row of cells as '##'.")
        return shape
    shape = read_in_letter(raw, letter, lattice)
    if len(shape.parts) == 1 and letter.upper() in _NAMES_OF_SHAPES:
        notice(f"Reading the shape {letter!r} as one cell. For the piece of that name, draw it.")
    elif letter in _HALF_LETTERS and lattice is SQUARES:
        notice(f"Reading each {letter!r} as a whole square. Draw half-squares as ◤ ◥ ◣ ◢.")
    return _triangles(shape.places, board) if lattice is TRIANGLES else shape


def _read_cells(cells: Sequence[Place], lattice: Lattice, board: Shape | None) -> Shape:
    """Listed cells, moved to the origin. On a solid, cells that give no layer lie in one."""
    if not cells:
        raise InputError("the piece is empty", "List at least one cell, as [row, column].")
    if lattice.axes == 3 and all(len(cell) == 2 for cell in cells):
        cells = [(0, *cell) for cell in cells]
    shape = read_places(cells, lattice.box((1, 1)), lattice)
    check_box(shape.size, lattice)
    if lattice is HEXAGONS:
        _check_in_step(cells)
    return (_triangles(cells, board) if lattice is TRIANGLES else shape).at_origin()


def _check_in_step(cells: Sequence[Place]) -> None:
    for cell in cells:
        if HEXAGONS.whole(cell, (*cells[0], WHOLE)) is None:
            cure = "Hexagons stand two columns apart, and each row is shifted by one."
            raise InputError(f"the cell at {place_in_words(cell)} is out of step", cure)


def _triangles(places: Sequence[Place], board: Shape | None) -> Shape:
    """Triangles at these places. They point as the board's do, unless that leaves them apart."""
    usual = read_places(places, board or Shape(((0, 0, UP),)), TRIANGLES)
    other = Shape.of((*part[:-1], DOWN if part[-1] == UP else UP) for part in usual.parts)
    is_joined = len(regions(usual, TRIANGLES)) == 1
    shape = other if not is_joined and len(regions(other, TRIANGLES)) == 1 else usual
    if other.at_origin() not in orientations(usual, "rotate", TRIANGLES):
        *place, mask = shape.parts[0]
        way = "up" if mask == UP else "down"
        notice(
            f"Reading a piece's triangle at {place_in_words(tuple(place))} as pointing {way}. "
            "For the other way, draw its shape in '^' and 'v'."
        )
    return shape
