"""Subproblems, solved speculatively on a pool of threads.

Each has a search and a seed of its own, and its result counts only once the optimiser asks for it.
So the outcome depends neither on the number of threads nor on their timing.
"""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

from ....answers import Budget
from .chains import Chain, Ending
from .problem import Problem
from .searcher import Searcher, SearchResult

MOST_AT_ONCE = 16
_WORK_FOR_A_STATE = 256
"""A search meets at most about one state that is worth remembering in this much work."""


class Subproblem(NamedTuple):
    """The question whether a chain can be built with an ending, and the work allowed for it."""

    ending: Ending
    chain: Chain
    effort: int


class SubproblemPool:
    def __init__(self, problem: Problem, budget: Budget, states: int) -> None:
        self._problem, self._states = problem, states
        self._budget = replace(budget, memory=budget.memory // MOST_AT_ONCE)
        self._threads: ThreadPoolExecutor | None = None
        self._started: dict[Subproblem, tuple[Future[SearchResult], threading.Event]] = {}
        self._results: dict[tuple[bytes, int, int], SearchResult] = {}
        self.work = 0

    def start(self, subproblem: Subproblem) -> None:
        """Start on a subproblem that may be asked for later, if there are threads for that."""
        if self._budget.threads > 1 and subproblem not in self._started:
            self._threads = self._threads or ThreadPoolExecutor(self._budget.threads)
            stop = threading.Event()
            future = self._threads.submit(self._search, subproblem, self._budget.until(stop))
            self._started[subproblem] = future, stop

    def solve(self, subproblem: Subproblem) -> SearchResult:
        """The result of a subproblem. Chains that give the same deadlines share one search."""
        ending, chain, effort = subproblem
        demand = ending.deadline(self._problem, chain).tobytes(), ending.tolerance, effort
        if demand not in self._results:
            started = self._started.get(subproblem)
            result = started[0].result() if started else self._search(subproblem, self._budget)
            self._results[demand] = result
            self.work += result.work
        return self._results[demand]

    def cancel(self, subproblem: Subproblem) -> None:
        if subproblem in self._started:
            future, stop = self._started.pop(subproblem)
            future.cancel()
            stop.set()

    def close(self) -> None:
        """Cancel all that were started, and wait for their threads to end."""
        for subproblem in list(self._started):
            self.cancel(subproblem)
        if self._threads:
            self._threads.shutdown()
            self._threads = None

    def _search(self, subproblem: Subproblem, budget: Budget) -> SearchResult:
        ending, chain, effort = subproblem
        # The seed varies with the effort, so that a retry does not repeat the shorter search.
        budget = replace(budget, seed=budget.seed ^ effort)
        searcher = Searcher(self._problem, budget, min(self._states, effort // _WORK_FOR_A_STATE))
        return searcher.attempt(ending.deadline(self._problem, chain), ending.tolerance, effort)
