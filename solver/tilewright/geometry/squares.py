"""The lattices of squares and of half-squares."""

from .lattice import Lattice, Point, Side
from .shapes import EAST, HALVES, NORTH, QUARTERS, SOUTH, WEST, WHOLE, Part, Shape
from .symmetry import Symmetry, powers


def _masks(*images: int) -> dict[int, int]:
    """The image of every mask, from those of the four quarters."""
    moves = list(zip(QUARTERS, images, strict=True))
    return {mask: sum(image for own, image in moves if mask & own) for mask in range(WHOLE + 1)}


ROTATIONS = powers(Symmetry(((0, 1), (-1, 0)), masks=_masks(EAST, SOUTH, WEST, NORTH)))
"""The rotations, indexed by their number of clockwise quarter turns."""
MIRROR = Symmetry(((1, 0), (0, -1)), mirrors=True, masks=_masks(NORTH, WEST, SOUTH, EAST))
_REFLECTIONS = tuple(MIRROR.then(ROTATIONS[turns]) for turns in (0, 2, 3, 1))

_EDGES = (
    Side(NORTH, (-1, 0), SOUTH),
    Side(EAST, (0, 1), WEST),
    Side(SOUTH, (1, 0), NORTH),
    Side(WEST, (0, -1), EAST),
)
_DIAGONALS = tuple(
    Side(quarter, (0, 0), ROTATIONS[turns].masks[quarter])
    for quarter in QUARTERS
    for turns in (1, 3)
)
_CORNERS = tuple(HALVES[corner] for corner in ("NW", "NE", "SE", "SW"))


class _Squares(Lattice):
    name = "squares"
    sides: tuple[Side, ...] = _EDGES
    symmetries = ROTATIONS + _REFLECTIONS
    sweeps = ROTATIONS[0], _REFLECTIONS[2]

    def polygon(self, part: Part) -> tuple[Point, ...]:
        row, column, mask = part
        top, left, bottom, right = row - 0.5, column - 0.5, row + 0.5, column + 0.5
        corners = (top, left), (top, right), (bottom, right), (bottom, left)
        if mask == WHOLE:
            return corners
        return tuple(corner for corner, half in zip(corners, _CORNERS, strict=True) if mask & half)


class _HalfSquares(_Squares):
    name = "half-squares"
    cells = QUARTERS
    sides = _EDGES + _DIAGONALS


SQUARES: Lattice = _Squares()
HALF_SQUARES: Lattice = _HalfSquares()


def square_lattice(*shapes: Shape) -> Lattice:
    """The coarser of the two that holds these shapes."""
    return HALF_SQUARES if any(shape.has_halves for shape in shapes) else SQUARES
