"""What the searches of the portfolio have in common."""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

from ..cover import Cover

PAUSED, FOUND, EXHAUSTED = range(3)
"""Why a kernel has returned."""

SLICE = 1 << 18
"""The steps between two looks at the clock."""

MILLISECOND = 1e6
"""The work that takes about a millisecond. `Search` says what work is."""

_Result = TypeVar("_Result")
Search = Generator[float, None, _Result]
"""It yields wherever it may pause, with the *work* that it has done since it last did.

Work is an estimate of nanoseconds that is made from steps, and so is the same on every machine.
"""


class Found(NamedTuple):
    placements: list[int] | None
    """None is a proof that there is no cover."""
    method: str
    steps: int = 0
    """Those of all the beams, if it was a beam that answered."""


def mean_size(cover: Cover) -> float:
    """The cells in a placement, on which the work of most steps depends."""
    return len(cover.cells) / (cover.placements or 1)
