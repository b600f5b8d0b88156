"""The lattice of hexagons. They stand two columns apart, and each row is shifted by one."""

import math
from collections.abc import Sequence

from .lattice import Lattice, Point, Side
from .shapes import WHOLE, Part, Place, Shape
from .symmetry import Symmetry, powers

SIXTH_TURN = (0.5, 0.5), (-1.5, 0.5)
"""Clockwise, where a row is √3 times as high as a column is wide."""

_ROTATIONS = powers(Symmetry(SIXTH_TURN))
_MIRROR = Symmetry(((1, 0), (0, -1)), mirrors=True)
_STEPS = (-1, -1), (-1, 1), (0, 2), (1, 1), (1, -1), (0, -2)
_CORNERS = (-2, 0), (-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1)
"""The corners, in thirds of a row and in columns: integers, so that neighbours' agree."""
_THIRD_OF_A_ROW = math.sqrt(3) / 6


class _Hexagons(Lattice):
    name = "hexagons"
    sides = tuple(Side(WHOLE, step, WHOLE) for step in _STEPS)
    symmetries = _ROTATIONS + tuple(map(_MIRROR.then, _ROTATIONS))
    sweeps = _ROTATIONS

    def polygon(self, part: Part) -> tuple[Point, ...]:
        row, column, _ = part
        return tuple(
            ((3 * row + down) * _THIRD_OF_A_ROW, (column + across) / 2) for down, across in _CORNERS
        )

    def whole(self, place: Place, beside: Part) -> Part | None:
        return None if (sum(place) - sum(beside[:2])) % 2 else (*place, WHOLE)

    def box(self, size: Sequence[int]) -> Shape:
        """A parallelogram."""
        return Shape.from_squares((row, row + 2 * n) for row, n in Shape.box(*size).squares)


HEXAGONS: Lattice = _Hexagons()
