"""From a problem to the layouts that fit: which searches run, and which of their layouts count."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from ....answers import Budget
from ..position import EXACT, Ring
from .corners import CornerSearch, State, StoppedError
from .problem import ROUNDING, Layout, Problem
from .settling import settled
from .symmetries import PlacementIndex

__all__ = [
    "CornerSearch",
    "State",
    "StoppedError",
    "accepted",
    "each_layout",
    "is_near_miss",
    "searches",
]

_SLACKS = (1 / 20, 1 / 3, 1, 2)
"""In tolerances. A tight search is not misled by small true detail, and a loose one not by noise.
The last makes up for errors that add up from piece to piece until the layout is settled."""
_WIDER_SLACKS, _WIDEST = (4, 8), 0.15
"""A short edge that is a little off turns a long piece a long way off. These slacks allow for that,
up to this many units, past which nearly any move would pass."""
_CORNERS_PER_SIDE = 8
"""A layout has at most two corners for each side of a piece. The rest are for noise."""
_WORTH_SETTLING, _NEARLY_FULL = 0.9, 0.97
"""The shares that a layout must cover to be settled at all, and to get further tries."""
_ROUGH_SLACKS = (0.004, 0.012)
"""For a large set whose numbers are not exact. They find a layout, but may miss others."""
_FINE_SLACK = 1e-6
_LEEWAY = 1.5
"""In tolerances. Settling can stop short of a layout's least error, and this allows for that."""


def searches(problem: Problem, budget: Budget) -> Iterator[CornerSearch]:
    """Searches from the tightest slack to the loosest, skipping those with too many corners."""
    wider = [share for share in _WIDER_SLACKS if share * problem.tolerance <= _WIDEST]
    for share in (*_SLACKS, *wider):
        if budget.expired:
            raise StoppedError
        slack = share * problem.tolerance
        rings = problem.rings(slack)
        if _is_searchable(problem, rings):
            yield CornerSearch(problem, rings, slack, budget)


def accepted(problem: Problem, layout: Layout, slack: float) -> Layout | None:
    """The layout settled into place, if it can be made to fit."""
    if problem.is_within((*problem.laid, *layout), ROUNDING):
        return layout
    if problem.fit(layout).covered < _WORTH_SETTLING:
        return None
    even = settled(problem, layout, slack)
    if problem.fits(even):
        return even
    if problem.fits(layout):
        return layout
    if problem.fit(even).covered >= _NEARLY_FULL:
        for aim in ("sum", "worst"):
            if problem.fits(other := settled(problem, even, max(slack, problem.tolerance), aim)):
                return other
    return None


def each_layout(problem: Problem, budget: Budget, steps: float = math.inf) -> Iterator[Layout]:
    """Every layout, once, from searches of at most so many steps. Raises `StoppedError`."""
    found = _Found(problem, PlacementIndex(problem))
    if problem.is_large and _is_searchable(problem, problem.rings(_FINE_SLACK)):
        exact = _Found(problem, PlacementIndex(problem, is_exact=True))
        # A fine slack prunes best, and so finds a first layout soonest. A wider one misses none.
        yield from islice(exact.new_among(_compiled(problem, _FINE_SLACK, budget, steps)), 1)
        yield from exact.new_among(_compiled(problem, EXACT, budget, steps))
        if exact.keys or problem.tolerance == EXACT:
            return
        rough = (
            _compiled(problem, slack, budget, steps)
            for slack in _ROUGH_SLACKS
            if slack < problem.tolerance
        )
        yield from islice(found.new_among(chain.from_iterable(rough)), 1)
    # The first search that finds any may be so tight as to miss others, so the next one runs too.
    known = len(found.keys)
    for search in searches(problem, budget):
        is_last, search.steps_left = len(found.keys) > known, steps
        yield from found.new_among(
            (layout, search.slack) for layout in search.layouts(search.start)
        )
        if is_last:
            return
        steps = search.steps_left


def is_near_miss(problem: Problem, nearest: Layout, budget: Budget) -> bool:
    """Whether a layout so nearly fits that finding none proves nothing. Raises `StoppedError`."""
    if not problem.left or not problem.is_within(problem.laid, problem.tolerance):
        return False
    if problem.tolerance == EXACT or problem.fit(nearest).covered < _NEARLY_FULL:
        return False
    wider = Problem(replace(problem.position, tolerance=_LEEWAY * problem.tolerance))
    if accepted(wider, nearest, wider.tolerance) is not None:
        return True
    return next(each_layout(wider, budget), None) is not None


def _compiled(
    problem: Problem, slack: float, budget: Budget, steps: float
) -> Iterator[tuple[Layout, float]]:
    """The compiled search's layouts, each with the slack that it was found with."""
    from .exact import ExactSearch

    search = ExactSearch(problem, slack, budget)
    search.steps_left = steps
    return ((layout, slack) for layout in search.layouts())


def _is_searchable(problem: Problem, rings: Sequence[Ring]) -> bool:
    """Whether the figure has few enough corners, and the pieces that are laid fit so far."""
    sides = sum(len(piece.corners) * piece.copies for piece in problem.position.pieces)
    is_plain = sum(map(len, rings)) <= _CORNERS_PER_SIDE * sides
    return is_plain and problem.is_within(problem.laid, problem.tolerance)


class _Found:
    """The layouts that have been given so far."""

    def __init__(self, problem: Problem, index: PlacementIndex) -> None:
        self._problem, self._index = problem, index
        self.keys: set[frozenset[int]] = set()

    def new_among(self, candidates: Iterator[tuple[Layout, float]]) -> Iterator[Layout]:
        for rough, slack in candidates:
            if self._index.key(rough) in self.keys:
                continue
            layout = accepted(self._problem, rough, slack)
            if layout is not None and (key := self._index.key(layout)) not in self.keys:
                self.keys.add(key)
                yield layout
