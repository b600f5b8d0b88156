"""The best plan for a known order, and its proof.

A tile need only have been dealt by the round whose rectangle uses it. So a plan is a *chain* of
rectangles, one for each round, and an ending; the exact search says whether it can be built.
Chains are tried from the highest total down. Each first gets a *glance* at its *runs* of
neighbouring rounds, since one impossible run rules out every chain that has it. A chain that is
still undecided gets a *trial*, which is a longer attempt, and a longer one in each later *sweep*.
"""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import islice

import numpy as np

from ....answers import Budget
from ....bitboard.compiled.bits import Ints
from .chains import ENDINGS, Chain, Chains, Ending, Ledger, runs_of
from .kernels.frames import DEAD, FOUND, UNBALANCED
from .problem import Problem, lead_of
from .rectangles import Room, largest_built
from .searcher import MOST_STATES, Attempt, Searcher
from .trials import Trial, outcomes

_GLANCE = 2
"""The short runs for the first look at a chain or a run."""
_FIRST_EFFORT, _GROWTH = 64, 4
"""The short runs for a trial at the bound in the first sweep, and their growth with each sweep."""
_BELOW_THE_BOUND = 32
"""A trial of a lower total gets this much less: it can improve the plan, but proves nothing yet."""
_TRIALS_BELOW = 2
"""All the lower totals of a sweep together get the work of this many trials at the bound."""
_BATCH = 8
"""The chains that are put on trial together, whatever the number of threads."""
_DEBT_FOR_A_TRIAL = 12
"""A run's trial gets one part in this many of the work that has gone on the chains that have it."""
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
        self._states = states
        self._attempts: dict[tuple[bytes, int, int], int] = {}
        self._debts: Counter[tuple[Ending, Chain]] = Counter()
        self._glance = _GLANCE * self._searcher.short_run
        self._effort = _FIRST_EFFORT * self._searcher.short_run
        self._other_work, self._last_work = 0, 0.0
        self.area_limits = [self._room.limit(round_) for round_ in rounds]
        self.moves = np.zeros((0, 3), np.int64)
        self.value = self._worth(self.moves)
        self.ceiling = max(self._ceiling(ending) for ending in endings)
        """What area alone allows."""
        self.bound = self.ceiling

    @property
    def work(self) -> int:
        return self._searcher.work + self._other_work

    def run(self, work: float = math.inf) -> None:
        """Sweep with more and more effort, until the proof or the end of the work or the time."""
        while self.value < self.bound and self.work < work and not self._budget.expired:
            self._last_work = work
            with suppress(_InterruptedError):
                if self.value < _GOOD_SHARE * self.bound:
                    self._dive()
                self._sweep()
            self._effort *= _GROWTH
            self._ledger.postponed.clear()

    def _dive(self) -> None:
        """A good plan at once: from the last round back, keep the largest rectangle that works."""
        endings = sorted(self._endings, key=self._ceiling, reverse=True)
        effort = self._effort // _BELOW_THE_BOUND
        possible = (each for each in endings if self._test(each, (), effort) == FOUND)
        ending = next(possible, Ending())
        chain: Chain = ()
        for round_ in reversed(self._open_rounds(ending)):
            outer = chain[0][1] if chain else -1
            nested = (each for each in self._room.rectangles(round_) if not each & ~outer)
            for rectangle in islice(nested, _TRIES_IN_A_DIVE):
                if self._test(ending, ((round_, rectangle), *chain), effort) == FOUND:
                    chain = ((round_, rectangle), *chain)
                    break

    def _sweep(self) -> None:
        total, effort = self.bound, self._effort
        while total > self.value:
            for ending in self._endings:
                if self.value < total <= self._ceiling(ending) and self._may_be(ending, ()):
                    self._try_chains(ending, total, effort)
            total -= 1
            if self._ledger.postponed:
                effort = self._effort // _BELOW_THE_BOUND
                self._last_work = min(self._last_work, self.work + _TRIALS_BELOW * self._effort)
            else:
                self.bound = max(total, self.value)

    def _try_chains(self, ending: Ending, total: int, effort: int) -> None:
        """Build a chain that is worth `total`, or else rule out or postpone every one."""
        rounds = self._open_rounds(ending)
        limits = tuple((round_, self._largest_alone(ending, round_)) for round_ in rounds)
        points = total - ending.bonus - sum(self.area_limits[len(rounds) :])
        batch: list[Chain] = []
        for chain in Chains(self._room, self._ledger, ending, self._poll).worth(points, limits):
            if all(self._may_be(ending, run) for run in runs_of(chain)):
                batch.append(chain)
            if len(batch) == _BATCH and self.value < total:
                self._settle(ending, batch, total, effort)
                batch.clear()
            if self.value >= total:
                return
        self._settle(ending, batch, total, effort)

    def _open_rounds(self, ending: Ending) -> Sequence[int]:
        """Those that need a rectangle chosen: a full board has them all."""
        return self._rounds[:-1] if ending.is_full else self._rounds

    def _largest_alone(self, ending: Ending, round_: int) -> int:
        rectangles = self._room.rectangles(round_)
        possible = (each for each in rectangles if self._may_be(ending, ((round_, each),)))
        return next(possible, self._room.built).bit_count()

    def _settle(self, ending: Ending, chains: list[Chain], total: int, effort: int) -> None:
        """Put the chains on trial, and postpone those that stay undecided."""
        ledger = self._ledger
        suspects = {run: None for chain in chains for run in ledger.undecided_runs(ending, chain)}
        trials = [Trial(ending, chain, effort) for chain in chains]
        # To refute a run is harder, but spares all its chains. So it is tried as they prove costly.
        for run in suspects:
            owed = self._debts[ending, run] // _DEBT_FOR_A_TRIAL
            if run not in chains and ledger.is_worth_trying(ending, run, owed // 2):
                trials.append(Trial(ending, run, owed))
        trials = [trial for trial in trials if ledger.is_worth_trying(*trial)]
        self._poll()
        with closing(outcomes(self._problem, trials, self._budget, self._states)) as results:
            for trial, attempt, work in results:
                self._other_work += work
                if trial.chain in chains:
                    for run in ledger.undecided_runs(ending, trial.chain):
                        self._debts[ending, run] += work
                ledger.record(ending, trial.chain, self._noted(attempt), trial.effort)
                if self.value >= total:
                    return
                self._poll()
        for chain in chains:
            ledger.postpone_if_undecided(ending, chain)

    def _may_be(self, ending: Ending, chain: Chain) -> bool:
        return self._test(ending, chain) not in (DEAD, UNBALANCED)

    def _test(self, ending: Ending, chain: Chain, effort: int = 0) -> int:
        effort = max(effort, self._glance)
        if self._ledger.is_worth_trying(ending, chain, effort):
            self._ledger.record(ending, chain, self._attempt(ending, chain, effort), effort)
        return self._ledger.verdicts[ending, chain]

    def _attempt(self, ending: Ending, chain: Chain, work: int) -> int:
        """Different chains may ask for the same thing, which is searched for once."""
        self._poll()
        deadline = ending.deadline(self._problem, chain)
        demand = deadline.tobytes(), ending.tolerance, work
        if demand not in self._attempts:
            attempt = self._searcher.attempt(deadline, ending.tolerance, work)
            self._attempts[demand] = self._noted(attempt)
        return self._attempts[demand]

    def _noted(self, attempt: Attempt) -> int:
        """Keep its plan if that is the best yet. Gives its verdict."""
        if attempt.verdict == FOUND and (value := self._worth(attempt.moves)) > self.value:
            self.moves, self.value = attempt.moves, value
        self._budget.report(f"Searching: within {self.bound - self.value} of the best possible")
        return attempt.verdict

    def _poll(self) -> None:
        self._other_work += _LISTING_WORK
        if self.work >= self._last_work or self._budget.expired:
            raise _InterruptedError

    def _ceiling(self, ending: Ending) -> int:
        if ending.is_full and not self._room.allows(self._room.unbuilt, self._problem.rounds - 1):
            return 0
        return ending.bonus + sum(self.area_limits)

    def _worth(self, moves: Ints) -> int:
        kit, state, sizes = self._problem.kit, self._problem.state.copy(), []
        for round_ in range(self._problem.rounds):
            kit.lay(state, moves[moves[:, 2] == round_])
            sizes.append(largest_built(kit, state))
        is_full, gap = not kit.empty_halves(state).any(), abs(lead_of(state))
        met = (each for each in self._endings if each.is_full <= is_full and gap <= each.tolerance)
        return sum(sizes[round_] for round_ in self._rounds) + max(each.bonus for each in met)
