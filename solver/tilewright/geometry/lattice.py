"""What a lattice provides. All that follows from it is worked out elsewhere, once."""

from typing import Literal, NamedTuple, Protocol

from .shapes import Part, Place
from .symmetry import Symmetry

Turn = Literal["free", "rotate", "fixed"]

Point = tuple[float, float]
"""Down and across, in a drawing's plane. Neighbouring squares' centres are 1 apart."""


class Side(NamedTuple):
    """What holds `mask` of a place touches what holds `facing` of the place one `step` away."""

    mask: int
    step: Place
    facing: int


class Lattice(Protocol):
    """A *cell* is the least that a piece can cover. A place has one, or several."""

    @property
    def name(self) -> str:
        """As a file's `grid` key spells it."""

    @property
    def cells(self) -> tuple[int, ...]:
        """The mask of each cell of one place."""

    @property
    def sides(self) -> tuple[Side, ...]: ...

    @property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The identity first. Checkpoints number them, so their order must never change."""

    @property
    def sweeps(self) -> tuple[Symmetry, ...]:
        """The turns of a board whose reading order is worth sweeping in."""

    def __hash__(self) -> int: ...

    def turns(self, turn: Turn) -> tuple[Symmetry, ...]:
        """The symmetries that a piece may be laid by."""

    def polygon(self, part: Part) -> tuple[Point, ...]:
        """The corners of a part, clockwise."""
