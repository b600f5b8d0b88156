"""The lattice of triangles. They point up and down in turn, and a part's mask says which."""

import math
from collections.abc import Sequence

from .hexagons import SIXTH_TURN
from .lattice import Lattice, Point, Side
from .shapes import WHOLE, Part, Place, Shape
from .symmetry import Symmetry, powers

UP, DOWN = WHOLE, WHOLE << 4
_OPPOSITE = {UP: DOWN, DOWN: UP}

# A triangle turns about its centre, which is a sixth of a row from its place, towards its base.
_ROTATIONS = powers(
    Symmetry(SIXTH_TURN, masks=_OPPOSITE, shifts={UP: (0.25, -0.25), DOWN: (-0.25, 0.25)})
)
_MIRROR = Symmetry(
    ((1, 0), (0, -1)), mirrors=True, masks={UP: UP, DOWN: DOWN}, shifts={UP: (0, 0), DOWN: (0, 0)}
)
_CORNERS = {UP: ((-1, 0), (1, 1), (1, -1)), DOWN: ((-1, -1), (-1, 1), (1, 0))}
"""In half rows, and columns: whole numbers, so that neighbours' corners are equal."""
_COLUMN = 0.75
"""The width of a column, chosen to give a triangle about the area of a square."""
_HALF_A_ROW = _COLUMN * math.sqrt(3) / 2


class _Triangles(Lattice):
    name = "triangles"
    cells = UP, DOWN
    sides = tuple(
        Side(mask, step, _OPPOSITE[mask])
        for mask, base in ((UP, (1, 0)), (DOWN, (-1, 0)))
        for step in ((0, -1), (0, 1), base)
    )
    symmetries = _ROTATIONS + tuple(map(_MIRROR.then, _ROTATIONS))
    sweeps = _ROTATIONS

    def polygon(self, part: Part) -> tuple[Point, ...]:
        row, column, mask = part
        return tuple(
            ((2 * row + down) * _HALF_A_ROW, (column + across) * _COLUMN)
            for down, across in _CORNERS[mask]
        )

    def whole(self, place: Place, beside: Part) -> Part:
        row, column, mask = beside
        return (*place, _OPPOSITE[mask] if (sum(place) - row - column) % 2 else mask)

    def box(self, size: Sequence[int]) -> Shape:
        """A parallelogram whose sides are so many edges long."""
        return Shape.of(
            (row, row + 2 * n + second, mask)
            for row, n in Shape.box(*size).squares
            for second, mask in enumerate((DOWN, UP))
        )


TRIANGLES: Lattice = _Triangles()
