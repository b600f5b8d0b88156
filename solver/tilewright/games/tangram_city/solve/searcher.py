"""Asking the exact search whether squares can be built in time, with a given amount of work."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ....answers import Budget
from ....compiled.bits import Ints
from ....compiled.memo import new_memo
from .kernels import frames
from .kernels.board import DEMAND, FOUNTAINS, SPENT
from .kernels.frames import (
    DEPTH,
    FOUND,
    HAS_BUILT,
    NEVER,
    PAUSED,
    UNPRICED,
    WORK,
    Goal,
    Market,
    Search,
)
from .kernels.narrowing import survey
from .kernels.search import advance
from .problem import Problem

ANY_BALANCE = 10**6
"""A tolerance that every board meets."""

_LEAST_RUN = 100_000
_SLICE = 3_000_000
_FIRST_BLAME = 10
_FEWEST_TO_PRICE = 100
"""With fewer live placements, a state is sooner searched than priced."""
MOST_STATES = 1 << 19


class Attempt(NamedTuple):
    verdict: int
    """`FOUND`, `DEAD`, `UNBALANCED`, or `PAUSED` if the work or the time ran out."""
    moves: Ints
    """When `FOUND`: a row of (placement, paint, round) for each piece laid."""
    work: int


def short_run(problem: Problem) -> int:
    """The work that is enough to build an easy board."""
    table = problem.kit.placements
    return _LEAST_RUN * max(1, len(table.kind) * len(table.area) // _LEAST_RUN)


class Searcher:
    """Remembers its dead ends from one attempt to the next.

    Work is counted in placements looked at, so that results do not depend on the machine.
    """

    def __init__(self, problem: Problem, budget: Budget, states: int = MOST_STATES) -> None:
        self._problem, self._budget = problem, budget
        self._demands: dict[bytes, int] = {}
        self._search = _new_search(problem, budget, states)
        self._market = _new_market(problem, len(self._search.states))

    @property
    def work(self) -> int:
        return int(self._search.counters[WORK])

    def attempt(
        self, deadline: Ints, tolerance: int, work: float, state: Ints | None = None
    ) -> Attempt:
        """Search from the problem's state, or from a later one, restarting less and less often."""
        problem, search = self._problem, self._search
        dealt = problem.dealt
        if tolerance == ANY_BALANCE:
            # Tiles that come after the last deadline cannot help.
            dealt = np.where(dealt <= deadline[deadline != NEVER].max(initial=-1), dealt, NEVER)
        goal = Goal(deadline, dealt, tolerance, problem.rationed, problem.ration)
        search.states[0] = problem.state if state is None else state
        demand = self._demands.setdefault(deadline.tobytes(), len(self._demands) + 1)
        search.states[0, DEMAND] = demand
        search.slack[0] = _slack(problem, goal, search.states[0])
        table = problem.kit.placements
        survey(table.parts, table.kind, deadline, dealt, search.due, search.waste)
        search.counters[HAS_BUILT] = False
        self._market.prices[0] = self._market.prices[-1] = 1
        verdict, start, end = PAUSED, self.work, self.work + work
        search.blame[:] = _FIRST_BLAME
        for run, priced_from in self._runs():
            if verdict != PAUSED or self.work >= end or self._budget.expired:
                break
            verdict = self._run(goal._replace(priced_from=priced_from), min(self.work + run, end))
        moves = search.frames[: search.counters[DEPTH] if verdict == FOUND else 0, :3]
        return Attempt(verdict, moves[moves[:, 0] >= 0], self.work - start)

    def _runs(self) -> Iterator[tuple[int, int]]:
        """The work for each run, and its `priced_from`. Easy boards need no prices."""
        run = short_run(self._problem)
        while True:
            yield run, UNPRICED
            yield 10 * run, _FEWEST_TO_PRICE
            run *= 2

    def _run(self, goal: Goal, end: float) -> int:
        table, search, market = self._problem.kit.placements, self._search, self._market
        restart = True
        while True:
            verdict = advance(
                table, goal, search, market, int(min(self.work + _SLICE, end)), restart
            )
            if verdict != PAUSED or self.work >= end or self._budget.expired:
                break
            restart = False
        if goal.priced_from != UNPRICED:
            market.prices[-1] = market.prices[0]
        return verdict


def _slack(problem: Problem, goal: Goal, state: Ints) -> Ints:
    areas, rounds = problem.kit.placements.area, np.arange(problem.rounds)
    dealt = np.where(state[SPENT] >> np.arange(len(areas)) & 1, NEVER, goal.dealt)
    fountains = np.cumsum(state[FOUNTAINS] >> rounds & 1)
    needed = problem.kit.empty_halves(state) @ (goal.deadline[:, None] <= rounds)
    slack: Ints = fountains + areas @ (dealt[:, None] <= rounds) - needed
    return slack


def _new_search(problem: Problem, budget: Budget, states: int) -> Search:
    table, squares = problem.kit.placements, problem.kit.squares
    placements, kinds, words = len(table.kind), len(table.area), len(problem.state)
    depths = kinds + int(problem.state[FOUNTAINS]).bit_count() + 3
    states = max(1, min(states, budget.memory // (16 * (words + 1))))
    search = Search(
        counters=np.zeros(3, np.int64),
        generator=np.array([budget.seed], np.uint64),
        memo=new_memo(1 << (states.bit_length() - 1), words),
        states=np.zeros((depths, words), np.int64),
        frames=np.zeros((depths, frames.FRAME_WORDS), np.int64),
        slack=np.zeros((depths, problem.rounds), np.int64),
        live=np.empty((depths, placements + 1), np.uint32),
        live_starts=np.zeros((depths, kinds + 1), np.int64),
        options=np.empty((depths, placements + 1), np.int64),
        due=np.zeros(placements, np.int64),
        waste=np.zeros(placements, np.int64),
        tally=np.zeros(16 * squares, np.int32),
        spare=np.zeros(problem.rounds, np.int64),
        blame=np.ones(squares + kinds, np.int64),
    )
    search.live[-1], search.live_starts[-1] = np.arange(placements + 1), table.starts
    return search


def _new_market(problem: Problem, depths: int) -> Market:
    table, parts = problem.kit.placements, 16 * problem.kit.squares
    return Market(
        prices=np.ones((depths, parts)),
        earlier=np.ones(parts),
        shares=np.zeros(len(table.kind)),
        best_share=np.zeros(len(table.area)),
        water=np.zeros(problem.rounds),
        dearest_half=np.zeros(problem.rounds),
        sums=np.zeros(16),
        users=np.empty(table.parts.size, np.uint32),
        firsts=np.zeros(parts, np.uint32),
        ends=np.zeros(parts, np.uint32),
    )
