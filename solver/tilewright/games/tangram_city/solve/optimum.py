"""The best plan for a known order, and its proof.

A tile need only have been dealt by the round whose rectangle uses it. So a plan is a *chain* of
rectangles, one for each round, and an ending; the exact search says whether it can be built.
Chains are tried from the highest total down. Each is first tested in short *runs* of neighbouring
rounds, since one impossible run rules out every chain that has it.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, islice

import numpy as np

from ....answers import Budget
from ....bitboard.compiled.bits import Ints
from .chains import ENDINGS, Chain, Chains, Ending, Ledger
from .kernels.board import replay
from .kernels.frames import DEAD, FOUND, PAUSED, UNBALANCED
from .problem import Problem, lead_of
from .rectangles import Room
from .searcher import MOST_STATES, Searcher

_FIRST_EFFORT = 4
"""The short runs for one attempt in the first sweep. Each later sweep has three times more."""
_ATTEMPTS_IN_A_SWEEP = 1000
_LISTING_WORK = 3000
_TRIES_IN_A_DIVE = 12
_GOOD_SHARE = 0.9


class _InterruptedError(Exception):
    """The sweep has used its work, or the time is up."""


class Optimiser:
    """Holds the best `moves` so far, their `value` over the rounds ahead, and a proven `bound`."""

    def __init__(
        self,
        problem: Problem,
        budget: Budget,
        rounds: Sequence[int],
        endings: Sequence[Ending] = ENDINGS,
        states: int = MOST_STATES,
    ) -> None:
        """Only the rectangles of `rounds` score."""
        self._problem, self._budget, self._rounds, self._endings = problem, budget, rounds, endings
        self._searcher, self._room = Searcher(problem, budget, states), Room.of(problem)
        self._ledger = Ledger(problem, endings)
        self._attempts: dict[tuple[bytes, int], int] = {}
        self._effort = _FIRST_EFFORT * self._searcher.short_run
        self._listing_work, self._last_work = 0, 0.0
        self.area_limits = [self._room.limit(round_) for round_ in rounds]
        self.moves = np.zeros((0, 3), np.int64)
        self.value = self._worth(self.moves)
        self.ceiling = max(self._ceiling(ending) for ending in endings)
        """What area alone allows."""
        self.bound = self.ceiling

    @property
    def work(self) -> int:
        return self._searcher.work + self._listing_work

    def run(self, work: float = math.inf) -> None:
        """Sweep with more and more effort, until the proof or the end of the work or the time."""
        while self.value < self.bound and self.work < work and not self._budget.expired:
            self._last_work = min(work, self.work + _ATTEMPTS_IN_A_SWEEP * self._effort)
            with suppress(_InterruptedError):
                if self.value < _GOOD_SHARE * self.bound:
                    self._dive()
                self._sweep()
            self._effort *= 3
            self._ledger.reopen()
            self._attempts.clear()

    def _dive(self) -> None:
        """A good plan at once: from the last round back, keep the largest rectangle that works."""
        endings = sorted(self._endings, key=self._ceiling, reverse=True)
        ending = next((each for each in endings if self._test(each, ()) == FOUND), Ending())
        chain: Chain = ()
        for round_ in reversed(self._open_rounds(ending)):
            outer = chain[0][1] if chain else -1
            nested = (each for each in self._room.rectangles(round_) if not each & ~outer)
            for rectangle in islice(nested, _TRIES_IN_A_DIVE):
                if self._test(ending, ((round_, rectangle), *chain)) == FOUND:
                    chain = ((round_, rectangle), *chain)
                    break

    def _sweep(self) -> None:
        total = self.bound
        while total > self.value:
            for ending in self._endings:
                if self.value < total <= self._ceiling(ending) and self._may_be(ending, ()):
                    self._try_chains(ending, total)
            total -= 1
            if not self._ledger.postponed:
                self.bound = max(total, self.value)

    def _try_chains(self, ending: Ending, total: int) -> None:
        rounds = self._open_rounds(ending)
        limits = tuple((round_, self._largest_alone(ending, round_)) for round_ in rounds)
        points = total - ending.bonus - sum(self.area_limits[len(rounds) :])
        for chain in Chains(self._room, self._ledger, ending, self._poll).worth(points, limits):
            self._settle(ending, chain)
            if self.value >= total:
                return

    def _open_rounds(self, ending: Ending) -> Sequence[int]:
        """Those that need a rectangle chosen: a full board has them all."""
        return self._rounds[:-1] if ending.is_full else self._rounds

    def _largest_alone(self, ending: Ending, round_: int) -> int:
        rectangles = self._room.rectangles(round_)
        possible = (each for each in rectangles if self._may_be(ending, ((round_, each),)))
        return next(possible, self._room.built).bit_count()

    def _settle(self, ending: Ending, chain: Chain) -> None:
        """Build the chain, or rule out or postpone the shortest run of it that will do."""
        spans = sorted(combinations(range(len(chain) + 1), 2), key=lambda span: span[1] - span[0])
        runs = [chain[first:end] for first, end in spans] or [chain]
        if all(self._may_be(ending, run) for run in runs) and self._test(ending, chain) == PAUSED:
            undecided = next(run for run in runs if self._test(ending, run) == PAUSED)
            self._ledger.postponed.add((ending, undecided))

    def _may_be(self, ending: Ending, chain: Chain) -> bool:
        return self._test(ending, chain) not in (DEAD, UNBALANCED)

    def _test(self, ending: Ending, chain: Chain) -> int:
        if (verdict := self._ledger.verdicts.get((ending, chain))) is None:
            verdict = self._attempt(ending, chain, self._effort)
            # Without the ending to distract it, the search may yet refute the rectangles.
            if verdict == PAUSED and self._attempt(Ending(), chain, self._effort // 4) == DEAD:
                ending, verdict = Ending(), DEAD
            self._ledger.record(ending, chain, verdict)
        return verdict

    def _attempt(self, ending: Ending, chain: Chain, work: int) -> int:
        """Different chains may ask for the same thing, which is searched for once."""
        self._poll()
        deadline = ending.deadline(self._problem, chain)
        demand = deadline.tobytes(), ending.tolerance
        if demand not in self._attempts:
            self._attempts[demand], moves = self._searcher.attempt(deadline, ending.tolerance, work)
            if self._attempts[demand] == FOUND and (value := self._worth(moves)) > self.value:
                self.moves, self.value = moves, value
            self._budget.report(f"Searching: within {self.bound - self.value} of the best possible")
        return self._attempts[demand]

    def _poll(self) -> None:
        self._listing_work += _LISTING_WORK
        if self.work >= self._last_work or self._budget.expired:
            raise _InterruptedError

    def _ceiling(self, ending: Ending) -> int:
        if ending.is_full and not self._room.allows(self._room.unbuilt, self._problem.rounds - 1):
            return 0
        return ending.bonus + sum(self.area_limits)

    def _worth(self, moves: Ints) -> int:
        problem, state = self._problem, self._problem.state.copy()
        sizes = replay(problem.kit.placements, state, moves, problem.rounds)
        is_full, gap = not problem.empty_halves(state).any(), abs(lead_of(state))
        met = (each for each in self._endings if each.is_full <= is_full and gap <= each.tolerance)
        return int(sum(sizes[round_] for round_ in self._rounds)) + max(each.bonus for each in met)
