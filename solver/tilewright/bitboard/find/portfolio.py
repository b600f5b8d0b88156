"""Finding one cover, or proving that there is none, with an algorithm portfolio.

No one search suits every puzzle, so those that apply take turns (Gomes and Selman, "Algorithm
Portfolios", 2001). Each has a share of the work, and the next turn goes to the one that is furthest
behind its share, as in stride scheduling. A search that starts late is neither set up nor compiled
unless its turn comes.

Turns are measured in steps, not seconds, so a seed gives the same cover on any machine, unless a
search is left out for lack of time or memory. A proof that there is none needs a complete search to
finish, which on a wide board may never happen.

The shares, the starts and the thresholds here were chosen on the suite of `benchmarks/cliffs.py`.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...answers import Budget
from ..cover import Cover, OutOfTimeError
from ..sweep.plan import can_plan
from .backtracking import Backtracker
from .rectangles import Rectangles
from .resumable import EXHAUSTED, FOUND, MILLISECOND, SLICE, Found, Search, mean_size
from .searches import Searches

_MEDIUM_PIECE, LARGE_PIECE = 6, 12
"""In cells, for the mean of all placements."""
_MOST_CELLS_IF_SMALL, _MOST_PLACEMENTS_IF_SMALL = 1_000, 100_000
_MANY_KINDS, _MANY_CHOICES = 24, 24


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
        self._entrants = _entrants(cover, budget)
        self._work = 0.0

    def run(self, budget: Budget) -> Found:
        """Search on. After an `OutOfTimeError`, it may be run again to carry on."""
        if (found := self.run_until(math.inf, budget)) is None:
            raise OutOfTimeError
        return found

    def run_until(self, until: float, budget: Budget) -> Found | None:
        """As `run`, but None once the work in all has reached `until`, or all have given up."""
        while self._entrants and self._work < until:
            entrant = min(self._entrants, key=lambda entrant: entrant.due)
            try:
                work = next(entrant.search)
            except StopIteration as end:
                found: Found | None = end.value
                if found:
                    self._entrants.clear()
                    return found
                self._entrants.remove(entrant)
                continue
            entrant.due += work / entrant.share
            self._work += work
            if budget.expired:
                raise OutOfTimeError
            budget.report("Searching")
        return None


def _entrants(cover: Cover, budget: Budget) -> list[_Entrant]:
    """The searches that suit this cover, each with its share and its start in milliseconds."""
    if not (cover.required.any() or cover.least.any()):
        return [_Entrant(_known(Found([], "most-constrained")), share=1)]
    if cover.lacks_a_piece or not cover.placements or (cover.least > cover.most).any():
        return [_Entrant(_known(Found(None, "most-constrained")), share=1)]
    searches, entrants = Searches(cover, budget), []

    def enter(search: Search[Found | None], share: float, start: float = 0) -> None:
        entrants.append(_Entrant(search, share, start * MILLISECOND))

    has_single_copies, has_room = cover.copies.max() == 1, (cover.on_board & ~cover.required).any()
    if has_single_copies and has_room:
        enter(searches.pack(), share=1.5 if cover.required.any() else 8)
    backtracking, beam = _first_turns(cover)
    sweeping, late = 3 if backtracking < beam else 6, 0
    may_suit_skyline = mean_size(cover) >= _MEDIUM_PIECE and can_plan(cover, budget)
    if may_suit_skyline and (shapes := Rectangles.of(cover, budget.memory // 4)):
        enter(searches.fill_valleys(shapes), share=30)
        enter(searches.restart_valleys(shapes), share=10, start=1)
        backtracking, late = backtracking + 3, 100 if mean_size(cover) >= LARGE_PIECE else 3
    enter(searches.backtrack(), share=1, start=backtracking)
    enter(searches.widen_beams(), share=sweeping, start=late + beam)
    enter(searches.restart(), share=1, start=backtracking + 2)
    if has_single_copies:
        enter(searches.dive(), share=1.5, start=late + backtracking + 15)
    enter(searches.exhaust(is_narrow=True), share=2 * sweeping, start=late + 130)
    enter(searches.exhaust(is_narrow=False), share=sweeping / 3, start=late + 100)
    return entrants


def _first_turns(cover: Cover) -> tuple[float, float]:
    """When backtracking and the beam start. Whichever is likelier to succeed runs alone at first,
    which also spares a first run from compiling the other.
    """
    is_small = cover.on_board.sum() <= _MOST_CELLS_IF_SMALL
    if not is_small or cover.placements > _MOST_PLACEMENTS_IF_SMALL:
        return 2, 0
    if np.count_nonzero(cover.least) >= _MANY_KINDS and cover.required.any():
        choices = np.bincount(cover.cells, minlength=cover.grid.size)[cover.required]
        if choices.min() >= _MANY_CHOICES:
            return 20, 0
    return 0, 15


def _known(found: Found) -> Search[Found | None]:
    yield from ()
    return found
