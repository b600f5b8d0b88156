"""The driver of the exact search: can given squares be built by their deadlines, within some work?

It runs `kernels.search` with randomised restarts of growing length, since backtracking times are
heavy-tailed: see Gomes, Selman and Kautz, "Boosting combinatorial search through randomization",
AAAI 1998. Weights and nogoods outlast a restart. Plain runs, which soon build an easy board,
alternate with runs that use the Lagrangian bound, which refute a tight one.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ....answers import Budget
from ....compiled.bits import Ints
from ....compiled.memo import new_memo
from .kernels.board import DEMAND, FOUNTAINS, SPENT
from .kernels.frames import FOUND, NEVER, PAUSED, UNPRICED, Duals, Frame, Goal, Progress, Tree
from .kernels.propagation import tabulate_waste
from .kernels.search import advance
from .problem import Problem

ANY_BALANCE = 10**6
"""A tolerance that every board meets."""

_LEAST_RUN = 100_000
_SLICE = 3_000_000
_FIRST_WEIGHT = 10
_FEWEST_TO_PRICE = 100
"""With fewer live placements, searching a state is quicker than bounding it."""
MOST_STATES = 1 << 19


class SearchResult(NamedTuple):
    verdict: int
    """`FOUND`, `DEAD`, `UNBALANCED`, or `PAUSED` if the work or the time ran out."""
    moves: Ints
    """When `FOUND`: a row of (placement, paint, round) for each piece laid."""
    work: int


def probe_work(problem: Problem) -> int:
    """The work of a probe, which is enough to build an easy board."""
    table = problem.kit.placements
    return _LEAST_RUN * max(1, len(table.kind) * len(table.area) // _LEAST_RUN)


class Searcher:
    """A search that keeps its nogoods from one attempt to the next.

    Work is counted in placements looked at, so that results do not depend on the machine.
    """

    def __init__(self, problem: Problem, budget: Budget, states: int = MOST_STATES) -> None:
        self._problem, self._budget = problem, budget
        self._demands: dict[bytes, int] = {}
        self._tree = _new_tree(problem, budget, states)
        self._duals = _new_duals(problem, len(self._tree.states))

    @property
    def work(self) -> int:
        return int(self._tree.progress.work)

    def attempt(
        self, deadline: Ints, tolerance: int, work: float, state: Ints | None = None
    ) -> SearchResult:
        """Search from the problem's state, or from a later one, restarting less and less often."""
        problem, tree = self._problem, self._tree
        dealt = problem.dealt
        if tolerance == ANY_BALANCE:
            # Tiles that come after the last deadline cannot help.
            dealt = np.where(dealt <= deadline[deadline != NEVER].max(initial=-1), dealt, NEVER)
        goal = Goal(deadline, dealt, tolerance, problem.rationed, problem.ration)
        tree.states[0] = problem.state if state is None else state
        demand = self._demands.setdefault(deadline.tobytes(), len(self._demands) + 1)
        tree.states[0, DEMAND] = demand
        tree.slack[0] = _slack(problem, goal, tree.states[0])
        table = problem.kit.placements
        tabulate_waste(table.parts, table.kind, deadline, dealt, tree.due, tree.waste)
        tree.progress.has_built = False
        self._duals.prices[0] = self._duals.prices[-1] = 1
        verdict, start, end = PAUSED, self.work, self.work + work
        tree.weights[:] = _FIRST_WEIGHT
        for run, priced_from in self._runs():
            if verdict != PAUSED or self.work >= end or self._budget.expired:
                break
            verdict = self._run(goal._replace(priced_from=priced_from), min(self.work + run, end))
        path = tree.frames[: tree.progress.depth if verdict == FOUND else 0]
        moves = np.column_stack([path["placement"], path["paint"], path["round_"]])
        return SearchResult(verdict, moves[moves[:, 0] >= 0], self.work - start)

    def _runs(self) -> Iterator[tuple[int, int]]:
        """Each restart's work and `Goal.priced_from`."""
        run = probe_work(self._problem)
        while True:
            yield run, UNPRICED
            yield 10 * run, _FEWEST_TO_PRICE
            run *= 2

    def _run(self, goal: Goal, end: float) -> int:
        table, tree, duals = self._problem.kit.placements, self._tree, self._duals
        restart = True
        while True:
            verdict = advance(table, goal, tree, duals, int(min(self.work + _SLICE, end)), restart)
            if verdict != PAUSED or self.work >= end or self._budget.expired:
                break
            restart = False
        if goal.priced_from != UNPRICED:
            duals.prices[-1] = duals.prices[0]
        return verdict


def _slack(problem: Problem, goal: Goal, state: Ints) -> Ints:
    areas, rounds = problem.kit.placements.area, np.arange(problem.rounds)
    dealt = np.where(state[SPENT] >> np.arange(len(areas)) & 1, NEVER, goal.dealt)
    fountains = np.cumsum(state[FOUNTAINS] >> rounds & 1)
    needed = problem.kit.empty_halves(state) @ (goal.deadline[:, None] <= rounds)
    slack: Ints = fountains + areas @ (dealt[:, None] <= rounds) - needed
    return slack


def _new_tree(problem: Problem, budget: Budget, states: int) -> Tree:
    table, squares = problem.kit.placements, problem.kit.squares
    placements, kinds, words = len(table.kind), len(table.area), len(problem.state)
    depths = kinds + int(problem.state[FOUNTAINS]).bit_count() + 3
    states = max(1, min(states, budget.memory // (16 * (words + 1))))
    tree = Tree(
        progress=Progress(),
        generator=np.array([budget.seed], np.uint64),
        memo=new_memo(1 << (states.bit_length() - 1), words),
        states=np.zeros((depths, words), np.int64),
        frames=Frame.array(depths),
        slack=np.zeros((depths, problem.rounds), np.int64),
        live=np.empty((depths, placements + 1), np.uint32),
        live_starts=np.zeros((depths, kinds + 1), np.int64),
        options=np.empty((depths, placements + 1), np.int64),
        due=np.zeros(placements, np.int64),
        waste=np.zeros(placements, np.int64),
        tally=np.zeros(16 * squares, np.int32),
        spare=np.zeros(problem.rounds, np.int64),
        weights=np.ones(squares + kinds, np.int64),
    )
    tree.live[-1], tree.live_starts[-1] = np.arange(placements + 1), table.starts
    return tree


def _new_duals(problem: Problem, depths: int) -> Duals:
    table, parts = problem.kit.placements, 16 * problem.kit.squares
    return Duals(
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
