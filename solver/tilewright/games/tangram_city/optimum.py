"""The best plan for a known order, and its proof.

A tile need only have been dealt by the round whose rectangle uses it. So a plan is a *chain* of
rectangles, one for each round, and an ending; the exact search says whether it can be built.
Chains are tried from the highest total down. Each is first tested in short runs of neighbouring
rounds, since one impossible run rules out every chain that has it.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from ...answers import Budget
from ...bitboard.bits import Ints
from .builder import ANY_BALANCE, MOST_STATES, Builder
from .kernels.board import replay
from .kernels.frames import DEAD, FOUND, NEVER, PAUSED, UNBALANCED
from .pieces import BALANCE_BONUSES, PLANNING_BONUS
from .rectangles import Squares, numbers_in, rectangles_by_size, squares_of, symmetries_of
from .site import Site, lead_of

Chain = tuple[tuple[int, Squares], ...]
"""Rounds, each with a rectangle that is to be built by its end."""

_FIRST_EFFORT = 400_000
_ATTEMPTS_IN_A_SWEEP = 1000


class Ending(NamedTuple):
    is_full: bool = False
    tolerance: int = ANY_BALANCE

    @property
    def bonus(self) -> int:
        return PLANNING_BONUS * self.is_full + BALANCE_BONUSES.get(self.tolerance, 0)

    def deadline(self, site: Site) -> Ints:
        """For each square, the round by which the ending needs it."""
        return np.full(site.stock.squares, site.rounds - 1 if self.is_full else NEVER, np.int64)


ENDINGS = tuple(
    Ending(is_full, tolerance)
    for is_full in (True, False)
    for tolerance in (*BALANCE_BONUSES, ANY_BALANCE)
)


class _InterruptedError(Exception):
    """The sweep has used its work, or the time is up."""


class Optimiser:
    """Holds the best `moves` so far, their `value` over the rounds ahead, and a proven `bound`."""

    def __init__(
        self,
        site: Site,
        budget: Budget,
        rounds: Sequence[int],
        endings: Sequence[Ending] = ENDINGS,
        states: int = MOST_STATES,
    ) -> None:
        """Only the rectangles of `rounds` score."""
        self._site, self._budget, self._rounds, self._endings = site, budget, rounds, endings
        self._builder = Builder(site, budget, states)
        self._by_size = rectangles_by_size(site.stock)
        self._dealt = [site.area_dealt_by(round_) for round_ in range(site.rounds)]
        halves = site.empty_halves()
        self._unbuilt, self._empty = (squares_of(np.flatnonzero(halves > n)) for n in (0, 1))
        everything = (each for group in self._by_size.values() for each in group)
        self._built = next((each for each in everything if not each & self._unbuilt), 0)
        self._images = [_imaging(symmetry) for symmetry in symmetries_of(site)]
        self._verdicts: dict[tuple[Ending, Chain], int] = {}
        self._tried: set[tuple[Ending, Chain]] = set()
        self._postponed: set[tuple[Ending, Chain]] = set()
        self._barren: set[tuple[Ending, Chain, int]] = set()
        self._effort, self._last_work = _FIRST_EFFORT, 0.0
        self.moves = np.zeros((0, 3), np.int64)
        self.value = self._worth(self.moves)
        self.ceiling = self.bound = max(self._ceiling(ending) for ending in endings)
        """What area alone allows."""

    def run(self, work: float = np.inf) -> None:
        """Sweep with more and more effort, until the proof or the end of the work or time."""
        for sweep in count():
            if self.value >= self.bound or self._budget.expired or self._builder.work >= work:
                return
            self._effort = _FIRST_EFFORT * 3**sweep
            self._last_work = min(work, self._builder.work + _ATTEMPTS_IN_A_SWEEP * self._effort)
            self._tried.clear()
            self._postponed.clear()
            self._barren.clear()
            try:
                self._dive()
                self._sweep()
            except _InterruptedError:
                continue

    def _dive(self) -> None:
        """A good plan at once: from the last round back, keep the largest rectangle that works."""
        endings = sorted(self._endings, key=self._ceiling, reverse=True)
        ending = next((each for each in endings if self._test(each, ()) == FOUND), Ending())
        chain: Chain = ()
        for round_ in reversed(self._rounds):
            outer = chain[0][1] if chain else -1
            fitting = (each for each in self._rectangles(round_) if not each & ~outer)
            for _, rectangle in zip(range(12), fitting, strict=False):
                if self._test(ending, ((round_, rectangle), *chain)) == FOUND:
                    chain = ((round_, rectangle), *chain)
                    break

    def _sweep(self) -> None:
        total = self.bound
        while total > self.value:
            for ending in self._endings:
                if total <= self._ceiling(ending) and self._test(ending, ()) in (FOUND, PAUSED):
                    self._try_chains(ending, total)
            total -= 1
            if not self._postponed:
                self.bound = max(total, self.value)

    def _try_chains(self, ending: Ending, total: int) -> None:
        sizes = tuple(self._largest_size(ending, round_) for round_ in self._rounds)
        for chain in self._chains(ending, (), 0, total - ending.bonus, sizes):
            self._settle(ending, chain)
            if self.value >= total:
                return

    def _largest_size(self, ending: Ending, round_: int) -> int:
        """Of a round's rectangles that are not impossible even alone."""
        possible = (
            rectangle.bit_count()
            for rectangle in self._rectangles(round_)
            if self._test(ending, ((round_, rectangle),)) in (FOUND, PAUSED)
        )
        return next(possible, self._built.bit_count())

    def _chains(
        self, ending: Ending, chain: Chain, due: Squares, points: int, sizes: tuple[int, ...]
    ) -> Iterator[Chain]:
        """Every way to finish `chain` for just `points` more, with no run that is ruled out."""
        if not sizes:
            yield chain
            return
        self._check_budget()
        for longer in self._longer(ending, chain, due, points, sizes):
            rectangle = longer[-1][1]
            rest = points - rectangle.bit_count(), sizes[1:]
            if self._may_go_on(ending, longer[-1:], *rest):
                for whole in self._chains(ending, longer, due | rectangle, *rest):
                    yield whole
                    if self._is_out(ending, longer):
                        break

    def _may_go_on(self, ending: Ending, last: Chain, points: int, sizes: tuple[int, ...]) -> bool:
        """Looks only at neighbouring rounds, so that a no holds for every chain that ends so."""
        if not sizes:
            return True
        if (ending, last, points) in self._barren:
            return False
        self._check_budget()
        for pair in self._longer(ending, last, last[0][1], points, sizes):
            if self._may_go_on(ending, pair[1:], points - pair[1][1].bit_count(), sizes[1:]):
                return True
        self._barren.add((ending, last, points))
        return False

    def _longer(
        self, ending: Ending, chain: Chain, due: Squares, points: int, sizes: tuple[int, ...]
    ) -> Iterator[Chain]:
        round_ = self._rounds[-len(sizes)]
        last = chain[-1][1] if chain else self._built
        least = max(points - sum(sizes[1:]), last.bit_count())
        for size in range(min(sizes[0], points // len(sizes)), least - 1, -1):
            # A round that does no better than the last may as well score the same rectangle.
            for rectangle in self._by_size.get(size, ()) if size > last.bit_count() else (last,):
                longer = (*chain, (round_, rectangle))
                if self._fits(due | rectangle, round_) and not self._is_out(ending, longer):
                    yield longer

    def _is_out(self, ending: Ending, chain: Chain) -> bool:
        """Does the chain end in a run that is impossible, or too hard for this sweep?"""
        runs = ((ending, chain[first:]) for first in range(len(chain)))
        return any(
            self._verdicts.get(run, FOUND) != FOUND or run in self._postponed for run in runs
        )

    def _settle(self, ending: Ending, chain: Chain) -> None:
        """Build the chain, or rule out or postpone the shortest run of it that will do."""
        if ending.is_full:
            chain = chain[:-1]  # a full board has every rectangle
        spans = sorted(combinations(range(len(chain) + 1), 2), key=lambda span: span[1] - span[0])
        undecided = []
        for run in [chain[first:end] for first, end in spans] or [chain]:
            verdict = self._test(ending, run)
            if verdict in (DEAD, UNBALANCED):
                return
            if verdict == PAUSED:
                undecided.append(run)
        if verdict == PAUSED:
            self._postponed.add((ending, undecided[0]))

    def _test(self, ending: Ending, chain: Chain) -> int:
        if (ending, chain) in self._verdicts or (ending, chain) in self._tried:
            return self._verdicts.get((ending, chain), PAUSED)
        self._check_budget()
        deadline = ending.deadline(self._site)
        for round_, rectangle in reversed(chain):
            deadline[numbers_in(rectangle)] = round_
        verdict, moves = self._builder.attempt(deadline, ending.tolerance, self._effort)
        if verdict == FOUND and (value := self._worth(moves)) > self.value:
            self.moves, self.value = moves, value
        # Without the ending to distract it, the search may yet refute the rectangles.
        if verdict == PAUSED and ending != Ending() and self._test(Ending(), chain) == DEAD:
            verdict = DEAD
        self._record(ending, chain, verdict)
        self._budget.report(f"Searching: {self.bound - self.value} points between plan and bound")
        return verdict

    def _record(self, ending: Ending, chain: Chain, verdict: int) -> None:
        endings = [ending]
        if verdict == DEAD:
            endings = [each for each in self._endings if each.is_full >= ending.is_full]
        images = [tuple((at, image(each)) for at, each in chain) for image in self._images]
        for key in ((each, image) for each in endings for image in (chain, *images)):
            if verdict == PAUSED:
                self._tried.add(key)
            else:
                self._verdicts[key] = verdict

    def _check_budget(self) -> None:
        if self._budget.expired or self._builder.work >= self._last_work:
            raise _InterruptedError

    def _rectangles(self, round_: int) -> Iterator[Squares]:
        """Those that beat what is built and that a round's area allows, the largest first."""
        for size, group in self._by_size.items():
            if size > self._built.bit_count():
                yield from (rectangle for rectangle in group if self._fits(rectangle, round_))

    def _fits(self, squares: Squares, round_: int) -> bool:
        needed = (squares & self._unbuilt).bit_count() + (squares & self._empty).bit_count()
        return needed <= self._dealt[round_]

    def _ceiling(self, ending: Ending) -> int:
        if ending.is_full and not self._fits(self._unbuilt, self._site.rounds - 1):
            return 0
        return ending.bonus + sum(self.area_limits)

    @cached_property
    def area_limits(self) -> list[int]:
        """The largest rectangle that area alone allows in each round."""
        return [next(self._rectangles(at), self._built).bit_count() for at in self._rounds]

    def _worth(self, moves: Ints) -> int:
        site, state = self._site, self._site.state.copy()
        sizes = replay(site.stock.placements, state, moves, site.rounds)
        is_full, gap = not site.empty_halves(state).any(), abs(lead_of(state))
        earned = (e.bonus for e in self._endings if e.is_full <= is_full and gap <= e.tolerance)
        return int(sum(sizes[round_] for round_ in self._rounds)) + max(earned)


def _imaging(symmetry: list[int]):
    return cache(lambda squares: squares_of(symmetry[number] for number in numbers_in(squares)))
