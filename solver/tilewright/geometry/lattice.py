"""What a lattice provides. All that follows from it is worked out elsewhere, once."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .shapes import WHOLE, Part, Place, Shape
from .symmetry import Symmetry

Turn = Literal["free", "rotate", "fixed", "mirror"]
"""How a piece may turn. "free" lets a flat piece flip, but a solid one needs "mirror"."""

Point = tuple[float, float]
"""Down and across, in a drawing's plane. Neighbouring squares' centres are 1 apart."""


class Side(NamedTuple):
    """A side of a place: its `mask` touches the `facing` mask of the place one `step` away."""

    mask: int
    step: Place
    facing: int


class Lattice:
    """A *cell* is the least that a piece can cover. A place has one, or several.

    There is one object for each lattice, so `is` compares them.
    """

    name: str
    """As a file's `grid` key spells it."""
    axes: int = 2
    cells: tuple[int, ...] = (WHOLE,)
    """The mask of each cell of one place."""
    sides: tuple[Side, ...]
    symmetries: tuple[Symmetry, ...]
    """The identity, the other rotations, and then the reflections.

    Checkpoints number them, so their order must never change.
    """
    sweeps: tuple[Symmetry, ...]
    """The turns of a board whose reading order is worth sweeping in."""

    def polygon(self, part: Part) -> tuple[Point, ...]:
        """The corners of a part, clockwise. A solid's is seen from above, in its layer."""
        raise NotImplementedError

    def whole(self, place: Place, beside: Part) -> Part | None:
        """The part that fills a place, in a shape with the part `beside`; None if none can."""
        return (*place, WHOLE)

    def box(self, size: Sequence[int]) -> Shape:
        """What a size such as `6x10` stands for."""
        return Shape.box(*[1] * (self.axes - len(size)), *size)

    def turns(self, turn: Turn) -> tuple[Symmetry, ...]:
        """The symmetries that a piece may be laid by."""
        if turn == "fixed":
            return self.symmetries[:1]
        if turn == "mirror" or (turn == "free" and self.axes == 2):
            return self.symmetries
        return self.symmetries[: len(self.symmetries) // 2]

    def __repr__(self) -> str:
        return self.name.upper().replace("-", "_")

    def __reduce__(self) -> str:
        """Pickle and copy a lattice by its global name, so that `is` still compares lattices."""
        return repr(self)
