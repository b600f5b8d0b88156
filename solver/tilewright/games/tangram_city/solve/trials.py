"""Long attempts, side by side.

Each has a search of its own and they are read in order, so that what is learnt from them does not
depend on the number of threads, nor on which is the quicker.
"""

import threading
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

from ....answers import Budget
from .chains import Chain, Ending
from .problem import Problem
from .searcher import Attempt, Searcher

_WORK_FOR_A_STATE = 256
"""A search meets at most about one state that is worth remembering in this much work."""


class Trial(NamedTuple):
    ending: Ending
    chain: Chain
    effort: int


def outcomes(
    problem: Problem, trials: Sequence[Trial], budget: Budget, states: int
) -> Generator[tuple[Trial, Attempt, int]]:
    """Each trial, what came of it, and its work. Closing this ends those that are under way."""
    stop = threading.Event()
    shared = replace(budget.until(stop), memory=budget.memory // max(len(trials), 1))

    def outcome(trial: Trial) -> tuple[Trial, Attempt, int]:
        ending, chain, effort = trial
        # A longer trial should not begin by repeating a shorter one.
        own = replace(shared, seed=budget.seed ^ effort)
        searcher = Searcher(problem, own, min(states, effort // _WORK_FOR_A_STATE))
        attempt = searcher.attempt(ending.deadline(problem, chain), ending.tolerance, effort)
        return trial, attempt, searcher.work

    if budget.threads == 1:
        yield from map(outcome, trials)
        return
    with ThreadPoolExecutor(budget.threads) as pool:
        try:
            yield from pool.map(outcome, trials)
        finally:
            stop.set()
