"""Lower bounds for a count in progress, since a frontier finds no tiling until it ends.

The bound is the solutions that backtracking has reached, or else the distinct ones that differently
seeded searches have found. Either is usually far below the count. On a tightly constrained puzzle
backtracking may finish first, and then its count is exact.
"""

from contextlib import suppress
from dataclasses import replace

from ...answers import Budget
from ..cover import Cover, OutOfTimeError
from ..find.backtracking import Backtracker
from ..find.portfolio import Finder
from ..find.resumable import EXHAUSTED

_MOST_PLACEMENTS_TO_BACKTRACK = 1_000_000


class LowerBound:
    """At least `found` solutions exist, and exactly so many if it `is_complete`."""

    def __init__(self, cover: Cover) -> None:
        self._cover = cover
        self._search: Backtracker | None = None
        self._finder: Finder | None = None
        self._finders = 0
        self._samples: set[frozenset[int]] = set()
        self.is_complete = False

    @property
    def found(self) -> int:
        return max(self._search.solutions if self._search else 0, len(self._samples))

    def backtrack(self, steps: int) -> None:
        if self._cover.placements <= _MOST_PLACEMENTS_TO_BACKTRACK and not self.is_complete:
            self._search = self._search or Backtracker(self._cover)
            self.is_complete = self._search.run(steps, pause_at_solutions=False) == EXHAUSTED

    def sample(self, budget: Budget) -> None:
        """Look for one more cover with a new seed, for puzzles where backtracking finds none."""
        if self._finder is None:
            self._finders += 1
            self._finder = Finder(self._cover, replace(budget, seed=budget.seed + self._finders))
        with suppress(OutOfTimeError):
            placements = self._finder.run(budget.quiet()).placements
            self._finder = None
            if placements is None:
                self.is_complete = True
            else:
                self._samples.add(frozenset(placements))
