"""The ways that shapes may lie."""

from collections.abc import Sequence
from functools import lru_cache

from .lattice import Lattice, Turn
from .shapes import Shape
from .squares import SQUARES
from .symmetry import turned_together


@lru_cache(maxsize=8192)
def orientations(
    shape: Shape, turn: Turn = "free", lattice: Lattice = SQUARES
) -> tuple[Shape, ...]:
    """The different ways that `shape` may lie, each at the origin, in sorted order."""
    return tuple(sorted({symmetry(shape).at_origin() for symmetry in lattice.turns(turn)}))


def canonical(
    shapes: Sequence[Shape], turn: Turn = "free", lattice: Lattice = SQUARES
) -> tuple[Shape, ...]:
    """A key that two lists of shapes share if one turn and shift maps one to the other."""
    return min(turned_together(symmetry, shapes) for symmetry in lattice.turns(turn))
