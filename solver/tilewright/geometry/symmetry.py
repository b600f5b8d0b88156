"""The eight symmetries of the square grid, and the ways that a piece may lie."""

from functools import cache, lru_cache
from typing import Literal, NamedTuple

from .shapes import EAST, NORTH, SOUTH, WEST, Shape, Square

Turn = Literal["free", "rotate", "fixed"]

_QUARTER_TOWARDS = {(-1, 0): NORTH, (0, 1): EAST, (1, 0): SOUTH, (0, -1): WEST}


class Symmetry(NamedTuple):
    """Swap rows with columns or not, then multiply each by its sign."""

    transposes: bool
    row_sign: int
    column_sign: int

    @property
    def mirrors(self) -> bool:
        return self.transposes == (self.row_sign == self.column_sign)

    def square(self, row: int, column: int) -> Square:
        if self.transposes:
            row, column = column, row
        return row * self.row_sign, column * self.column_sign

    def quarters(self, mask: int) -> int:
        return _quarter_images(self)[mask]

    def __call__(self, shape: Shape) -> Shape:
        """The image of `shape`, turned about the square at the origin."""
        images = _quarter_images(self)
        parts = [(*self.square(row, column), images[mask]) for row, column, mask in shape.parts]
        return Shape(tuple(sorted(parts)))


IDENTITY = Symmetry(False, 1, 1)
MIRROR = Symmetry(False, 1, -1)
ROTATIONS = (IDENTITY, Symmetry(True, 1, -1), Symmetry(False, -1, -1), Symmetry(True, -1, 1))
"""By the number of clockwise quarter turns."""
REFLECTIONS = (MIRROR, Symmetry(False, -1, 1), Symmetry(True, 1, 1), Symmetry(True, -1, -1))
SYMMETRIES = ROTATIONS + REFLECTIONS

_ALLOWED: dict[Turn, tuple[Symmetry, ...]] = {
    "free": SYMMETRIES,
    "rotate": ROTATIONS,
    "fixed": (IDENTITY,),
}


@cache
def _quarter_images(symmetry: Symmetry) -> tuple[int, ...]:
    moves = [
        (quarter, _QUARTER_TOWARDS[symmetry.square(*direction)])
        for direction, quarter in _QUARTER_TOWARDS.items()
    ]
    return tuple(sum(image for quarter, image in moves if mask & quarter) for mask in range(16))


@lru_cache(maxsize=8192)
def orientations(shape: Shape, turn: Turn = "free") -> tuple[Shape, ...]:
    """The different ways that `shape` may lie, each at the origin, in sorted order."""
    return tuple(sorted({symmetry(shape).at_origin() for symmetry in _ALLOWED[turn]}))
