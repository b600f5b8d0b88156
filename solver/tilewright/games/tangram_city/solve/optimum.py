"""The best plan for a known order, and its proof.

A tile need only have been dealt by the round whose rectangle uses it. So a plan is a *chain* of
rectangles, one for each round, and an ending; the exact search says whether it can be built.
Chains are tried from the highest total down. The *inquiry* into each begins with a *glance* at its
*runs* of neighbouring rounds, since one impossible run rules out every chain that has it. A chain
that is still undecided gets a longer *trial*, and a longer one yet in each later *sweep*.
"""

import math
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice

import numpy as np

from ....answers import Budget
from ....compiled.bits import Ints
from .chains import ENDINGS, Chain, Chains, Ending, Ledger, runs_of
from .kernels.frames import DEAD, FOUND, UNBALANCED
from .problem import Problem, lead_of
from .rectangles import Room, largest_built
from .searcher import MOST_STATES, short_run
from .trials import MOST_AT_ONCE, Trial, Trials

Inquiry = Iterator[Trial]
"""The trials that one chain needs. Each is made before the next is chosen."""

_LONGEST_GLANCED_AT = 3
"""A glance seldom decides a longer run."""
_GLANCES_TO_WIDEN = 40
"""After each such amount of work, one more chain is inquired into at a time."""
_FIRST_EFFORT, _GROWTH = 128, 4
"""The short runs for a trial at the bound in the first sweep, and their growth with each sweep."""
_BELOW_THE_BOUND = 32
"""A trial of a lower total gets this much less: it can improve the plan, but proves nothing yet."""
_TRIALS_BELOW = 2
"""All the lower totals of a sweep together get the work of this many trials at the bound."""
_DEBT_FOR_A_TRIAL = 20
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
        self._trials, self._room = Trials(problem, budget, states), Room.of(problem)
        self._ledger = Ledger(problem, endings)
        self._debts: Counter[tuple[Ending, Chain]] = Counter()
        self._glance = short_run(problem)
        self._effort = _FIRST_EFFORT * self._glance
        self._other_work, self._last_work = 0, 0.0
        self.area_limits = [self._room.limit(round_) for round_ in rounds]
        self.moves = np.zeros((0, 3), np.int64)
        self.value = self._worth(self.moves)
        self.ceiling = max(self._ceiling(ending) for ending in endings)
        """What area alone allows."""
        self.bound = self.ceiling

    @property
    def work(self) -> int:
        return self._trials.work + self._other_work

    def run(self, work: float = math.inf) -> None:
        """Sweep with more and more effort, until the proof or the end of the work or the time."""
        while self.value < self.bound and self.work < work and not self._budget.expired:
            self._last_work = work
            with suppress(_InterruptedError), closing(self._trials):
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
                if self.value < total <= self._ceiling(ending):
                    self._try_chains(ending, total, effort)
            total -= 1
            if self._ledger.is_any_postponed():
                effort = self._effort // _BELOW_THE_BOUND
                self._last_work = min(self._last_work, self.work + _TRIALS_BELOW * self._effort)
            else:
                self.bound = max(total, self.value)

    def _try_chains(self, ending: Ending, total: int, effort: int) -> None:
        """Build a chain that is worth `total`, or else rule out or postpone every one."""
        if not self._may_be(ending, (), effort):
            return
        rounds = self._open_rounds(ending)
        limits = tuple((round_, self._largest_alone(ending, round_)) for round_ in rounds)
        points = total - ending.bonus - sum(self.area_limits[len(rounds) :])
        chains = Chains(self._room, self._ledger, ending, self._poll).worth(points, limits)
        self._follow((self._inquiry(ending, chain, effort) for chain in chains), total)

    def _open_rounds(self, ending: Ending) -> Sequence[int]:
        """Those that need a rectangle chosen: a full board has them all."""
        return self._rounds[:-1] if ending.is_full else self._rounds

    def _largest_alone(self, ending: Ending, round_: int) -> int:
        rectangles = self._room.rectangles(round_)
        possible = (each for each in rectangles if self._may_be(ending, ((round_, each),)))
        return next(possible, self._room.built).bit_count()

    def _inquiry(self, ending: Ending, chain: Chain, effort: int) -> Inquiry:
        ledger = self._ledger
        for run in runs_of(chain, _LONGEST_GLANCED_AT):
            if ledger.is_worth_trying(ending, run, self._glance):
                if ledger.is_refuted(ending, chain):
                    return
                yield Trial(ending, run, self._glance)
        if ledger.is_refuted(ending, chain):
            return
        yield Trial(ending, chain, effort)
        # To refute a run is harder, but spares all its chains. So it is tried as they prove costly.
        for run in ledger.undecided_runs(ending, chain):
            owed = self._debts[ending, run] // _DEBT_FOR_A_TRIAL
            if owed > self._glance and ledger.is_worth_trying(ending, run, owed // 2):
                yield Trial(ending, run, owed)
        ledger.postpone_if_undecided(ending, chain)

    def _follow(self, inquiries: Iterator[Inquiry], total: int) -> None:
        """Let them take turns until one builds `total`. An easy deal gets only one at a time."""
        waiting: deque[tuple[Trial, Inquiry]] = deque()
        while self.value < total:
            width = min(1 + self.work // (_GLANCES_TO_WIDEN * self._glance), MOST_AT_ONCE)
            inquiry = next(inquiries, None) if len(waiting) < width else None
            if inquiry is None:
                if not waiting:
                    return
                trial, inquiry = waiting.popleft()
                self._make(trial)
            if following := next(inquiry, None):
                waiting.append((following, inquiry))
                if width > 1 and self._ledger.is_worth_trying(*following):
                    self._trials.begin(following)

    def _may_be(self, ending: Ending, chain: Chain, effort: int = 0) -> bool:
        return self._test(ending, chain, effort) not in (DEAD, UNBALANCED)

    def _test(self, ending: Ending, chain: Chain, effort: int = 0) -> int:
        self._make(Trial(ending, chain, max(effort, self._glance)))
        return self._ledger.verdict(ending, chain)

    def _make(self, trial: Trial) -> None:
        """Record its verdict, and keep its plan if that is the best yet."""
        ending, chain, effort = trial
        if self._ledger.is_worth_trying(*trial):
            self._poll()
            verdict, moves, work = self._trials.attempt(trial)
            self._ledger.record(ending, chain, verdict, effort)
            if verdict == FOUND and (value := self._worth(moves)) > self.value:
                self.moves, self.value = moves, value
            if effort > self._glance:
                for run in runs_of(chain, len(chain) - 1):
                    self._debts[ending, run] += work
            self._budget.report(f"Searching: within {self.bound - self.value} of the best possible")
        self._trials.drop(trial)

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
