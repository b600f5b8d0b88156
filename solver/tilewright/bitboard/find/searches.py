"""The searches of the portfolio, each as a generator that sets itself up when it is first run.

A search returns None if it gives up. Some set-up cannot pause, such as sorting the placements, so a
search gives up if the budget lacks the time or the memory for it. The work of that set-up is
yielded before it is done, so that quicker searches have their turns first.
"""

import math
from functools import cached_property

import numpy as np

from ...answers import Budget
from ..cover import Cover
from ..sweep.plan import can_plan, narrowest_order, plan_sweep
from .backtracking import Backtracker
from .diving import Dive
from .greedy import first_fit
from .overlaps import OverlapSearch
from .rectangles import Rectangles
from .resumable import FOUND, MILLISECOND, PAUSED, SLICE, Found, Search
from .skyline import Skyline
from .sweeping import Sweeper

# These constants were chosen on the suite of `benchmarks/cliffs.py`.
_SKYLINE_STEP, _OVERLAP_STEP, _DIVE_STEP, _SHUFFLING_STEP, _LISTING_STEP = 5, 1, 3, 50, 10
"""The work of one step of each kind. Shuffling and listing take a step for each cell of each
placement."""
_RESTART_GROWTH, _SKYLINE_RESTART_GROWTH = 1.3, 1.02
_FORM_NOISE = 0.5
"""How far a restarted skyline strays from the order of size: the deviation of log area."""
_FEWEST_TO_TAKE_BACK, _TAKING_BACK_GROWTH = 4, 1.6
_ENDING_WORK = 5 * MILLISECOND

_BYTES_PER_CELL, _SMALL_BYTES = 64, 1 << 26
_MOST_CELLS_TO_LIST = 10_000_000
"""In all placements. Shuffling more would keep Ctrl-C waiting for over half a second."""
_RESTART_MEMO_BYTES = 1 << 20


class Searches:
    """Each search has its own random numbers, so that its luck does not depend on the others."""

    def __init__(self, cover: Cover, budget: Budget) -> None:
        self._cover = cover
        self._budget = budget
        self._listing = _LISTING_STEP * len(cover.cells)

    def pack(self) -> Search[Found | None]:
        """A greedy pass, and local search from wherever that ends."""
        cover, random = self._cover, self._random(1)
        if not can_plan(cover, self._budget):
            return None
        layout, is_whole = yield from first_fit(cover, random)
        if is_whole:
            return Found(layout, "greedy")
        # Backtracking may settle a small puzzle meanwhile, before more is compiled.
        yield self._listing + 4 * MILLISECOND
        if cover.least.sum() > cover.grid.size or not self._can_list():
            return None
        search = OverlapSearch(cover, layout, random)
        while search.run(4 * SLICE) == PAUSED:
            yield 4 * SLICE * _OVERLAP_STEP
        return Found(search.solution, "local-search")

    def fill_valleys(self, shapes: Rectangles) -> Search[Found | None]:
        """The complete skyline search, with the largest rectangles first."""
        order = np.lexsort((-shapes.width, -shapes.height * shapes.width))
        search = Skyline(self._cover, shapes, order, self._budget.memory // 8)
        while (outcome := search.run(SLICE)) == PAUSED:
            yield SLICE * _SKYLINE_STEP
        return Found(search.solution if outcome == FOUND else None, "skyline")

    def restart_valleys(self, shapes: Rectangles) -> Search[Found | None]:
        """Short skyline searches, with the rectangles only roughly in order of size."""
        random, areas, slices = self._random(2), shapes.height * shapes.width, 1.0
        memory = min(self._budget.memory // 8, _RESTART_MEMO_BYTES)
        while True:
            order = np.argsort(-areas * random.lognormal(0, _FORM_NOISE, len(areas)))
            search = Skyline(self._cover, shapes, order, memory, skips_valleys=True)
            for _ in range(int(slices)):
                if (outcome := search.run(SLICE)) != PAUSED:
                    return Found(search.solution, "skyline") if outcome == FOUND else None
                yield SLICE * _SKYLINE_STEP
            slices *= _SKYLINE_RESTART_GROWTH

    def backtrack(self) -> Search[Found | None]:
        """Backtracking that is never restarted."""
        yield self._listing
        if not self._can_list():
            return None
        order = self._random(3).permutation(self._cover.placements) if self._budget.seed else None
        return (yield from _backtrack_for(math.inf, Backtracker(self._cover, order)))

    def restart(self) -> Search[Found | None]:
        """Ever longer spells of backtracking in random orders, with dom/wdeg."""
        cover, random = self._cover, self._random(4)
        failures, setting_up = Backtracker.no_failures(cover), _SHUFFLING_STEP * len(cover.cells)
        work = max(4 * setting_up, MILLISECOND)
        while True:
            yield setting_up
            if not self._can_list():
                return None
            search = Backtracker(cover, random.permutation(cover.placements), failures)
            if found := (yield from _backtrack_for(work, search)):
                return found
            work *= _RESTART_GROWTH

    def dive(self) -> Search[Found | None]:
        """Dive again and again, and try to finish each dive by backtracking."""
        cover, random = self._cover, self._random(5)
        while True:
            yield self._listing
            if not self._can_list():
                return None
            dive, has_ended = Dive(cover, random), False
            while not has_ended:
                before, has_ended = dive.steps, dive.run(SLICE)
                yield _DIVE_STEP * (dive.steps - before)
            if found := (yield from self._finish(dive.path)):
                return found

    def widen_beams(self) -> Search[Found | None]:
        yield 2 * self._listing
        return (yield from self._sweeper.widen_beams()) if self._sweeper else None

    def exhaust(self, is_narrow: bool) -> Search[Found | None]:
        """The whole frontier, if it is of this kind. A narrow one is far likelier to end."""
        yield 2 * self._listing
        if not self._sweeper or self._sweeper.is_narrow != is_narrow:
            return None
        return (yield from self._sweeper.exhaust())

    def _finish(self, path: list[int]) -> Search[Found | None]:
        """Take back more and more of a path, until what is left is too much to search."""
        lifted = 0
        while lifted < len(path):
            kept = path[: len(path) - lifted]
            yield self._listing
            rest, numbers = self._cover.after(kept)
            search = Backtracker(rest, None, Backtracker.no_failures(rest))
            if (found := (yield from _backtrack_for(_ENDING_WORK, search))) is None:
                break
            if found.placements is not None:
                return Found(kept + numbers[found.placements].tolist(), "diving")
            lifted = max(int(lifted * _TAKING_BACK_GROWTH), _FEWEST_TO_TAKE_BACK)
        return None

    def _random(self, stream: int) -> np.random.Generator:
        return np.random.default_rng((self._budget.seed, stream))

    def _can_list(self) -> bool:
        """Whether the budget allows a list of the placements on each cell, for each search."""
        most = min((self._budget.memory + _SMALL_BYTES) // _BYTES_PER_CELL, _MOST_CELLS_TO_LIST)
        return len(self._cover.cells) <= most and can_plan(self._cover, self._budget)

    @cached_property
    def _sweeper(self) -> Sweeper | None:
        cover = self._cover
        if not can_plan(cover, self._budget):
            return None
        sweep = plan_sweep(cover, *narrowest_order(cover))
        return Sweeper(sweep, self._random(6), self._budget.memory)


def _backtrack_for(work: float, search: Backtracker) -> Search[Found | None]:
    while (before := search.work) < work:
        if (outcome := search.run(SLICE // 2)) != PAUSED:
            return Found(search.solution if outcome == FOUND else None, "most-constrained")
        yield search.work - before
    return None
