"""Finding one cover, or proving that there is none, with an algorithm portfolio.

No one search suits every puzzle, so those that apply take turns (Gomes and Selman, "Algorithm
Portfolios", 2001). Each has a share of the work, and the next turn goes to the one that is furthest
behind its share, as in stride scheduling. A search that starts late is neither set up nor compiled
unless its turn comes.

Turns are measured in steps, not seconds, so a seed always gives the same cover. A proof that there
is none needs a complete search to finish, which on a wide board may never happen.

The shares, the starts and the work of a step were chosen on the suite of `benchmarks/cliffs.py`.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...answers import Budget
from ..cover import Cover, OutOfTimeError
from ..sweep.plan import can_plan, narrowest_order, plan_sweep
from .backtracking import Backtracker
from .greedy import first_fit
from .overlaps import OverlapSearch
from .rectangles import Rectangles
from .resumable import EXHAUSTED, FOUND, PAUSED, SLICE, Found, Search
from .skyline import Skyline
from .sweeping import Sweeper

MILLISECOND = 1e6
"""Of work."""

_LARGE_PIECE = 6
_MOST_CELLS_TO_PROBE, _MOST_PLACEMENTS_TO_PROBE = 1_000, 100_000
_BYTES_PER_ENTRY = 32
_RESTART_GROWTH = 1.3
_SKYLINE_STEP, _OVERLAP_STEP = 5, 1
_SORTING_STEP = 40


def find_cover(cover: Cover, budget: Budget) -> Found:
    """One cover, or the proof that there is none. Raises `OutOfTimeError`."""
    return Finder(cover, budget).run(budget)


def each_cover(cover: Cover, budget: Budget) -> Iterator[list[int]]:
    """Every cover once, in constant memory. Raises `OutOfTimeError`."""
    search = Backtracker(cover)
    while (outcome := search.run(SLICE)) != EXHAUSTED:
        if outcome == FOUND:
            yield search.solution
        if budget.expired:
            raise OutOfTimeError


@dataclass
class _Entrant:
    search: Search[Found | None]
    """It returns None if it gives up."""
    share: float
    due: float = 0
    """Its start, plus its work so far divided by its share. The lowest goes next."""


class Finder:
    """`find_cover` in resumable form, for a caller with other things to try in between."""

    def __init__(self, cover: Cover, budget: Budget) -> None:
        self._entrants = _Searches(cover, budget).entrants()
        self._work = 0.0

    def run(self, budget: Budget) -> Found:
        """Search on. After an `OutOfTimeError`, it may be run again to carry on."""
        found = self.run_until(math.inf, budget)
        assert found
        return found

    def run_until(self, until: float, budget: Budget) -> Found | None:
        """As `run`, but None once the work in all has reached `until`."""
        while self._work < until:
            if not self._entrants:
                raise OutOfTimeError
            entrant = min(self._entrants, key=lambda entrant: entrant.due)
            try:
                work = next(entrant.search)
            except StopIteration as end:
                found: Found | None = end.value
                if found:
                    self._entrants.clear()
                    return found._replace(work=self._work)
                self._entrants.remove(entrant)
                continue
            entrant.due += work / entrant.share
            self._work += work
            if budget.expired:
                raise OutOfTimeError
            budget.report("Searching")
        return None


class _Searches:
    def __init__(self, cover: Cover, budget: Budget) -> None:
        self._cover = cover
        self._budget = budget

    def entrants(self) -> list[_Entrant]:
        cover = self._cover
        if not (cover.required.any() or cover.least.any()):
            return [_Entrant(_answer(Found([], "most-constrained")), 1)]
        if cover.lacks_a_piece or not cover.placements or (cover.least > cover.most).any():
            return [_Entrant(_answer(Found(None, "most-constrained")), 1)]
        is_small = cover.on_board.sum() <= _MOST_CELLS_TO_PROBE
        is_small &= cover.placements <= _MOST_PLACEMENTS_TO_PROBE
        has_room = (cover.on_board & ~cover.required).any()
        late = 10 * MILLISECOND
        entrants = []
        if has_room:
            entrants.append(_Entrant(self._pack(), 2))
        if len(cover.cells) >= _LARGE_PIECE * cover.placements:
            entrants.append(_Entrant(self._fill_valleys(), 8))
            entrants.append(_Entrant(self._restart_valleys(), 4, late))
        return [
            *entrants,
            _Entrant(self._backtrack(), 1, 0 if is_small else 3 * late),
            _Entrant(self._widen_beams(), 2, late if is_small else 0),
            _Entrant(self._restart(), 1, late if is_small else 3 * late),
            _Entrant(self._exhaust(), 2, 10 * late),
        ]

    def _random(self, stream: int) -> np.random.Generator:
        """Each search has its own numbers, so that its luck does not depend on the others."""
        return np.random.default_rng((self._budget.seed, stream))

    @property
    def _can_index(self) -> bool:
        """Whether the budget allows sorting the placements, which cannot pause."""
        cover, budget = self._cover, self._budget
        return can_plan(cover, budget) and _BYTES_PER_ENTRY * len(cover.cells) <= max(budget.memory, 1 << 24)

    def _pack(self) -> Search[Found | None]:
        cover, random = self._cover, self._random(1)
        if not can_plan(cover, self._budget):
            return None
        layout = yield from first_fit(cover, random)
        used = np.bincount(cover.piece[layout], cover.copies[layout], len(cover.least))
        is_empty = cover.required.copy()
        for placement in layout:
            is_empty[cover.cells_of(placement)] = False
        if (used >= cover.least).all() and not is_empty.any():
            return Found(layout, "greedy")
        yield 4 * MILLISECOND
        if cover.copies.max() > 1 or not self._can_index:
            return None
        search = OverlapSearch(cover, layout, random)
        while search.run(4 * SLICE) == PAUSED:
            yield 4 * SLICE * _OVERLAP_STEP
        return Found(search.solution, "local-search")

    @cached_property
    def _rectangles(self) -> Rectangles | None:
        is_in_time = can_plan(self._cover, self._budget)
        return Rectangles.of(self._cover, self._budget.memory // 4) if is_in_time else None

    def _fill_valleys(self) -> Search[Found | None]:
        if (shapes := self._rectangles) is None:
            return None
        order = np.lexsort((-shapes.width, -shapes.height * shapes.width))
        search = Skyline(self._cover, shapes, order, self._budget.memory // 8, False)
        while (outcome := search.run(SLICE)) == PAUSED:
            yield SLICE * _SKYLINE_STEP
        return Found(search.solution if outcome == FOUND else None, "skyline")

    def _restart_valleys(self) -> Search[Found | None]:
        if (shapes := self._rectangles) is None:
            return None
        random, slices = self._random(2), 1.0
        while True:
            order = np.argsort(-shapes.height * shapes.width * random.lognormal(0, 0.5, len(shapes.piece)))
            search = Skyline(self._cover, shapes, order, min(self._budget.memory // 8, 1 << 20), True)
            for _ in range(int(slices)):
                if (outcome := search.run(SLICE)) == FOUND:
                    return Found(search.solution, "skyline")
                yield SLICE * _SKYLINE_STEP
                if outcome == EXHAUSTED:
                    return None
            slices *= 1.02

    def _backtrack(self) -> Search[Found | None]:
        if not self._can_index:
            return None
        order = self._random(3).permutation(self._cover.placements) if self._budget.seed else None
        return (yield from self._spell(Backtracker(self._cover, order), math.inf))

    def _restart(self) -> Search[Found | None]:
        cover, random = self._cover, self._random(4)
        failures = Backtracker.no_failures(cover)
        setting_up = _SORTING_STEP * len(cover.cells)
        work = max(4 * setting_up, MILLISECOND)
        while self._can_index:
            search = Backtracker(cover, random.permutation(cover.placements), failures)
            yield setting_up
            if found := (yield from self._spell(search, work)):
                return found
            work *= _RESTART_GROWTH
        return None

    @staticmethod
    def _spell(search: Backtracker, work: float) -> Search[Found | None]:
        while (before := search.work) < work:
            if (outcome := search.run(SLICE // 2)) != PAUSED:
                return Found(search.solution if outcome == FOUND else None, "most-constrained")
            yield search.work - before
        return None

    @cached_property
    def _sweeper(self) -> Sweeper | None:
        cover = self._cover
        if not can_plan(cover, self._budget):
            return None
        sweep = plan_sweep(cover, *narrowest_order(cover))
        return Sweeper(sweep, self._random(5), self._budget.memory)

    def _widen_beams(self) -> Search[Found | None]:
        return self._sweeper and (yield from self._sweeper.widen_beams())

    def _exhaust(self) -> Search[Found | None]:
        return self._sweeper and (yield from self._sweeper.exhaust())


def _answer(found: Found) -> Search[Found | None]:
    yield from ()
    return found
