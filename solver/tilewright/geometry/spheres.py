"""The lattice of stacked spheres.

Each square layer rests in the hollows of the one below, half a step down and to the right. That is
the face-centred cubic lattice, so along the right axes it has the symmetries of a cube.
"""

import math

from .cubes import CUBES
from .lattice import Lattice, Point, Side
from .shapes import WHOLE, Part
from .symmetry import Symmetry

_TO_CUBIC = Symmetry(((1, 0, 0), (1, 1, 1), (0, -1, 1)))
_FROM_CUBIC = Symmetry(((1, 0, 0), (-0.5, 0.5, -0.5), (-0.5, 0.5, 0.5)))
_UPSIDE_DOWN = Symmetry(((-1, 0, 0), (1, 1, 0), (1, 0, 1)), mirrors=True)
_ONWARD = (0, 0, 1), (0, 1, 0), (1, -1, -1), (1, -1, 0), (1, 0, -1), (1, 0, 0)
_CIRCLE = [(-math.cos(n * math.pi / 16) / 2, math.sin(n * math.pi / 16) / 2) for n in range(32)]


def _from_cubic(symmetry: Symmetry) -> Symmetry:
    matrix = _TO_CUBIC.then(symmetry).then(_FROM_CUBIC).matrix
    return Symmetry(tuple(tuple(map(round, row)) for row in matrix), symmetry.mirrors)


class _Spheres(Lattice):
    name = "spheres"
    axes = 3
    sides = tuple(
        Side(WHOLE, tuple(sign * along for along in step), WHOLE)
        for step in _ONWARD
        for sign in (1, -1)
    )
    symmetries = tuple(map(_from_cubic, CUBES.symmetries))
    # Slice by slice: along each axis of the drawing, from the top, and along the cubic axes.
    sweeps = (*CUBES.sweeps, _UPSIDE_DOWN, *map(_from_cubic, CUBES.sweeps[2::2]))

    def polygon(self, part: Part) -> tuple[Point, ...]:
        layer, row, column, _ = part
        row_at, column_at = row + layer / 2, column + layer / 2
        return tuple((row_at + down, column_at + across) for down, across in _CIRCLE)


SPHERES: Lattice = _Spheres()
