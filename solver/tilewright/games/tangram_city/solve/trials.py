"""Attempts on chains, side by side.

Each has a search of its own, and counts only once it is asked for. So what is learnt does not
depend on the number of threads, nor on which is the quicker.
"""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

from ....answers import Budget
from .chains import Chain, Ending
from .problem import Problem
from .searcher import Attempt, Searcher

MOST_AT_ONCE = 16
_WORK_FOR_A_STATE = 256
"""A search meets at most about one state that is worth remembering in this much work."""


class Trial(NamedTuple):
    ending: Ending
    chain: Chain
    effort: int


class Trials:
    def __init__(self, problem: Problem, budget: Budget, states: int) -> None:
        self._problem, self._states = problem, states
        self._budget = replace(budget, memory=budget.memory // MOST_AT_ONCE)
        self._pool: ThreadPoolExecutor | None = None
        self._begun: dict[Trial, tuple[Future[Attempt], threading.Event]] = {}
        self._made: dict[tuple[bytes, int, int], Attempt] = {}
        self.work = 0

    def begin(self, trial: Trial) -> None:
        """Make a start on a trial that may be asked for, if there are threads for that."""
        if self._budget.threads > 1 and trial not in self._begun:
            self._pool = self._pool or ThreadPoolExecutor(self._budget.threads)
            stop = threading.Event()
            self._begun[trial] = (
                self._pool.submit(self._make, trial, self._budget.until(stop)),
                stop,
            )

    def attempt(self, trial: Trial) -> Attempt:
        """Different chains may demand the same thing, which is searched for once."""
        ending, chain, effort = trial
        demand = ending.deadline(self._problem, chain).tobytes(), ending.tolerance, effort
        if demand not in self._made:
            begun = self._begun.get(trial)
            self._made[demand] = begun[0].result() if begun else self._make(trial, self._budget)
            self.work += self._made[demand].work
        return self._made[demand]

    def drop(self, trial: Trial) -> None:
        if trial in self._begun:
            future, stop = self._begun.pop(trial)
            future.cancel()
            stop.set()

    def close(self) -> None:
        """Drop all that were begun, and wait for their threads to end."""
        for trial in list(self._begun):
            self.drop(trial)
        if self._pool:
            self._pool.shutdown()
            self._pool = None

    def _make(self, trial: Trial, budget: Budget) -> Attempt:
        ending, chain, effort = trial
        # A longer trial should not begin by repeating a shorter one.
        budget = replace(budget, seed=budget.seed ^ effort)
        searcher = Searcher(self._problem, budget, min(self._states, effort // _WORK_FOR_A_STATE))
        return searcher.attempt(ending.deadline(self._problem, chain), ending.tolerance, effort)
