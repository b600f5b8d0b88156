"""The lattice of cubes. A place is a layer, counted from the bottom, a row and a column."""

from collections.abc import Sequence
from itertools import combinations, permutations, product
from math import prod

from .lattice import Lattice, Point, Side
from .shapes import WHOLE, Part
from .squares import SQUARES
from .symmetry import Symmetry

_AXES = range(3)
_STEPS = (-1, 0, 0), (0, -1, 0), (0, 0, -1), (0, 0, 1), (0, 1, 0), (1, 0, 0)


def _symmetry(order: Sequence[int], signs: Sequence[int] = (1, 1, 1)) -> Symmetry:
    """The symmetry that puts the axes in this order, and reverses those with a negative sign."""
    matrix = tuple(tuple(signs[row] * (order[row] == axis) for axis in _AXES) for row in _AXES)
    swaps = sum(first > second for first, second in combinations(order, 2))
    return Symmetry(matrix, mirrors=prod(signs) * (-1) ** swaps < 0)


_SYMMETRIES = [
    _symmetry(order, signs) for order in permutations(_AXES) for signs in product((1, -1), repeat=3)
]


class _Cubes(Lattice):
    name = "cubes"
    axes = 3
    sides = tuple(Side(WHOLE, step, WHOLE) for step in _STEPS)
    symmetries = tuple(sorted(_SYMMETRIES, key=lambda symmetry: symmetry.mirrors))
    sweeps = tuple(map(_symmetry, permutations(_AXES)))

    def polygon(self, part: Part) -> tuple[Point, ...]:
        return SQUARES.polygon(part[1:])


CUBES: Lattice = _Cubes()
