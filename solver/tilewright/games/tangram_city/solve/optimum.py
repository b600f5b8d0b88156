"""The best plan for a known order, and its proof, by logic-based Benders decomposition.

A tile need only have been dealt by the round whose rectangle uses it. So a plan's score is fixed by
an *ending* and a *chain* of rectangles, one for each round. The master problem (`chains`) lists
those from the highest total down. The *subproblem* asks the exact search whether one can be built.
A refuted *subchain*, a stretch of neighbouring rounds, is a nogood for every chain that has it. See
Hooker and Ottosson, "Logic-based Benders decomposition", Mathematical Programming 96 (2003).

Short subchains are first *probed* with very little work. A subproblem that exceeds its work is
postponed to the next *pass*, which allows four times as much. The bound is the highest total that
is not yet refuted. Boards much larger than 7x7 get a plan and a bound, but seldom a proof.
"""

import math
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice

import numpy as np

from ....answers import Budget
from ....compiled.bits import Ints
from .chains import ENDINGS, Chain, Chains, Ending, NogoodStore, subchains_of
from .kernels.frames import DEAD, FOUND, UNBALANCED
from .problem import Problem, lead_of
from .rectangles import AreaBound, largest_built
from .searcher import MOST_STATES, probe_work
from .subproblems import MOST_AT_ONCE, Subproblem, SubproblemPool

Schedule = Iterator[Subproblem]
"""The subproblems for one chain. Each is solved before the next is chosen."""

_LONGEST_PROBED = 3
"""The most rounds in a probed subchain. A probe seldom decides a longer one."""
_PROBES_TO_WIDEN = 40
"""Each time that this many probes' work is done, one more chain may be under way at once."""
_FIRST_EFFORT, _GROWTH = 128, 4
"""A subproblem's work in the first pass, in probes, and the factor for each later pass."""
_BELOW_THE_BOUND = 32
"""The work is divided by this for totals below the bound, which cannot lower the bound yet."""
_EFFORTS_BELOW = 2
"""In a pass, all the totals below the bound share the work of this many subproblems."""
_SUBCHAIN_DIVISOR = 20
"""A subchain's own subproblem gets the work spent on chains that contain it, divided by this."""
_LISTING_WORK = 3000
"""The work that is counted for one step of listing chains."""
_TRIES_IN_A_DIVE = 12
_GOOD_SHARE = 0.9
"""A pass begins with a dive if the best plan is worth less than this share of the bound."""


class _InterruptedError(Exception):
    """The pass has used its work, or the time is up."""


class ChainOptimiser:
    """The search: its best `moves`, their `value` over the rounds ahead, and a proved `bound`."""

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
        self._pool, self._area = SubproblemPool(problem, budget, states), AreaBound.of(problem)
        self._nogoods = NogoodStore(problem, endings)
        self._work_spent: Counter[tuple[Ending, Chain]] = Counter()
        """For each subchain, the work spent on longer chains that contain it."""
        self._probe_work = probe_work(problem)
        self._effort = _FIRST_EFFORT * self._probe_work
        self._other_work, self._work_limit = 0, 0.0
        self.area_limits = [self._area.limit(round_) for round_ in rounds]
        self.moves = np.zeros((0, 3), np.int64)
        self.value = self._worth(self.moves)
        self.ceiling = max(self._ceiling(ending) for ending in endings)
        """What area alone allows."""
        self.bound = self.ceiling

    @property
    def work(self) -> int:
        return self._pool.work + self._other_work

    def narrow(self, floor: float, ceiling: float) -> None:
        """Seek only plans above `floor`, which `value` rises to. `ceiling` is taken as proved."""
        self.value, self.bound = int(max(self.value, floor)), int(min(self.bound, ceiling))

    def run(self, work: float = math.inf) -> None:
        """Make passes with more and more effort, until the proof or the end of the work or time."""
        while self.value < self.bound and self.work < work and not self._budget.expired:
            self._work_limit = work
            with suppress(_InterruptedError), closing(self._pool):
                if self.value < _GOOD_SHARE * self.bound:
                    self._dive()
                self._make_pass()
            if self.work < work:  # or else a later run goes on with this pass
                self._effort *= _GROWTH
            self._nogoods.postponed.clear()

    def _dive(self) -> None:
        """A primal heuristic: from the last round back, keep the largest rectangle that works."""
        endings = sorted(self._endings, key=self._ceiling, reverse=True)
        effort = self._effort // _BELOW_THE_BOUND
        possible = (each for each in endings if self._verdict(each, (), effort) == FOUND)
        ending = next(possible, Ending())
        chain: Chain = ()
        for round_ in reversed(self._open_rounds(ending)):
            outer = chain[0][1] if chain else -1
            nested = (each for each in self._area.rectangles(round_) if not each & ~outer)
            for rectangle in islice(nested, _TRIES_IN_A_DIVE):
                if self._verdict(ending, ((round_, rectangle), *chain), effort) == FOUND:
                    chain = ((round_, rectangle), *chain)
                    break

    def _make_pass(self) -> None:
        """Try each total from the bound down. The bound follows until a chain is postponed."""
        total, effort = self.bound, self._effort
        while total > self.value:
            for ending in self._endings:
                if self.value < total <= self._ceiling(ending):
                    self._try_chains(ending, total, effort)
            total -= 1
            if self._nogoods.is_any_postponed():
                effort = self._effort // _BELOW_THE_BOUND
                self._work_limit = min(self._work_limit, self.work + _EFFORTS_BELOW * self._effort)
            else:
                self.bound = max(total, self.value)

    def _try_chains(self, ending: Ending, total: int, effort: int) -> None:
        """Build a chain that is worth `total`, or else rule out or postpone every one."""
        if not self._may_be(ending, (), effort):
            return
        rounds = self._open_rounds(ending)
        limits = tuple((round_, self._largest_alone(ending, round_)) for round_ in rounds)
        points = total - ending.bonus - sum(self.area_limits[len(rounds) :])
        chains = Chains(self._area, self._nogoods, ending, self._poll).worth(points, limits)
        self._interleave((self._schedule(ending, chain, effort) for chain in chains), total)

    def _open_rounds(self, ending: Ending) -> Sequence[int]:
        """The rounds that need a rectangle chosen. A full board settles the last one."""
        return self._rounds[:-1] if ending.is_full else self._rounds

    def _largest_alone(self, ending: Ending, round_: int) -> int:
        """The size of the round's largest rectangle that a probe does not refute."""
        rectangles = self._area.rectangles(round_)
        possible = (each for each in rectangles if self._may_be(ending, ((round_, each),)))
        return next(possible, self._area.built).bit_count()

    def _schedule(self, ending: Ending, chain: Chain, effort: int) -> Schedule:
        """Probe the short subchains, try the chain, and then try its costliest subchains."""
        nogoods = self._nogoods
        for subchain in subchains_of(chain, _LONGEST_PROBED):
            if nogoods.is_worth_trying(ending, subchain, self._probe_work):
                if nogoods.is_refuted(ending, chain):
                    return
                yield Subproblem(ending, subchain, self._probe_work)
        if nogoods.is_refuted(ending, chain):
            return
        yield Subproblem(ending, chain, effort)
        # A subchain is harder to refute than a chain, but rules out many. So it gets work in
        # proportion to what its chains have cost.
        for subchain in nogoods.undecided_subchains(ending, chain):
            share = self._work_spent[ending, subchain] // _SUBCHAIN_DIVISOR
            if share > self._probe_work and nogoods.is_worth_trying(ending, subchain, share // 2):
                yield Subproblem(ending, subchain, share)
        nogoods.postpone_if_undecided(ending, chain)

    def _interleave(self, schedules: Iterator[Schedule], total: int) -> None:
        """Advance the schedules in rotation until a plan is worth `total`, or all have ended."""
        waiting: deque[tuple[Subproblem, Schedule]] = deque()
        while self.value < total:
            width = min(1 + self.work // (_PROBES_TO_WIDEN * self._probe_work), MOST_AT_ONCE)
            schedule = next(schedules, None) if len(waiting) < width else None
            if schedule is None:
                if not waiting:
                    return
                subproblem, schedule = waiting.popleft()
                self._solve(subproblem)
            if following := next(schedule, None):
                waiting.append((following, schedule))
                if width > 1 and self._nogoods.is_worth_trying(*following):
                    self._pool.start(following)

    def _may_be(self, ending: Ending, chain: Chain, effort: int = 0) -> bool:
        return self._verdict(ending, chain, effort) not in (DEAD, UNBALANCED)

    def _verdict(self, ending: Ending, chain: Chain, effort: int = 0) -> int:
        self._solve(Subproblem(ending, chain, max(effort, self._probe_work)))
        return self._nogoods.verdict(ending, chain)

    def _solve(self, subproblem: Subproblem) -> None:
        """Solve a subproblem, record its verdict, and keep its plan if that is the best yet."""
        ending, chain, effort = subproblem
        if self._nogoods.is_worth_trying(*subproblem):
            self._poll()
            verdict, moves, work = self._pool.solve(subproblem)
            self._nogoods.record(ending, chain, verdict, effort)
            if verdict == FOUND and (value := self._worth(moves)) > self.value:
                self.moves, self.value = moves, value
            if effort > self._probe_work:
                for subchain in subchains_of(chain, len(chain) - 1):
                    self._work_spent[ending, subchain] += work
            self._budget.report(f"Best so far: {self.value}, of at most {self.bound}")
        self._pool.cancel(subproblem)

    def _poll(self) -> None:
        self._other_work += _LISTING_WORK
        if self.work >= self._work_limit or self._budget.expired:
            raise _InterruptedError

    def _ceiling(self, ending: Ending) -> int:
        if ending.is_full and not self._area.allows(self._area.unbuilt, self._problem.rounds - 1):
            return 0
        return ending.bonus + sum(self.area_limits)

    def _worth(self, moves: Ints) -> int:
        """The points that some moves score over the rounds ahead, with the bonuses."""
        kit, state, sizes = self._problem.kit, self._problem.state.copy(), []
        for round_ in range(self._problem.rounds):
            kit.lay(state, moves[moves[:, 2] == round_])
            sizes.append(largest_built(kit, state))
        is_full, gap = not kit.empty_halves(state).any(), abs(lead_of(state))
        met = (each for each in self._endings if each.is_full <= is_full and gap <= each.tolerance)
        return sum(sizes[round_] for round_ in self._rounds) + max(each.bonus for each in met)
