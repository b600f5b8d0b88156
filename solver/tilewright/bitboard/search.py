"""Find one cover, count them or list them, by whichever method suits."""

from collections.abc import Iterator
from typing import NamedTuple

from ..answers import Budget
from .constrained import EXHAUSTED, FOUND, ConstrainedSearch
from .cover import Cover, OutOfTimeError

_STEPS = 1 << 20


class Found(NamedTuple):
    placements: list[int] | None
    """None is a proof that there is no cover."""
    method: str


class Tally(NamedTuple):
    found: int
    is_complete: bool
    method: str


def find_cover(cover: Cover, budget: Budget) -> Found:
    """One cover, or the proof that there is none. Raises `OutOfTimeError`."""
    return Found(next(each_cover(cover, budget), None), "most-constrained")


def each_cover(cover: Cover, budget: Budget) -> Iterator[list[int]]:
    """Every cover once, in constant memory. Raises `OutOfTimeError`."""
    search = ConstrainedSearch(cover)
    while (outcome := search.run(_STEPS)) != EXHAUSTED:
        if outcome == FOUND:
            yield search.solution
        if budget.expired:
            raise OutOfTimeError


def count_covers(cover: Cover, budget: Budget, at_most: int | None = None) -> Tally:
    """It stops early when the budget runs out, or once it has found `at_most` or more."""
    search = ConstrainedSearch(cover)
    while search.run(_STEPS, False) != EXHAUSTED:
        if budget.expired or (at_most and search.solutions >= at_most):
            return Tally(search.solutions, False, "most-constrained")
    return Tally(search.solutions, True, "most-constrained")
