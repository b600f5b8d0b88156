"""Simulated annealing with restarts, which finds high-scoring layouts.

A run cools geometrically within one frame. Each round of runs is twice as long as the last, and
keeps to fewer of the best frames, until runs reach their full length and every frame is tried
again. See Kirkpatrick, Gelatt and Vecchi, "Optimization by Simulated Annealing" (1983).

Limits: it proves nothing, and a frame must fit one 64-bit word, which is 16 tiles.
"""

from __future__ import annotations

from functools import partial
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from ....answers import Budget
from ....jobs import run_jobs
from .encoding import Encoding
from .kernels.anneal import Chain, anneal
from .problem import Found, Frame, Problem

_SHORTEST_RUN = 10_000
_LONGEST_RUN = 2_560_000
_STAGES = 100
"""Temperatures in a run. The budget is polled between them."""
_HOTTEST = 0.3
"""The first temperature, as a share of the best card's points. The last one is in points."""
_COLDEST = 0.2
_FEWEST_RUNS = 2


class AnnealingRun(NamedTuple):
    frame: Frame
    steps: int
    seed: int


class Annealer:
    """Each call of `search` carries on where the last one stopped."""

    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._found = dict.fromkeys(self._problem.frames, Found(-1, ()))
        self._rounds = 0
        self._runs = 0
        self._steps = 0

    @property
    def best(self) -> Found:
        return max(self._found.values(), key=lambda found: found.rank)

    def search(self, budget: Budget, enough: int, steps: float) -> Found:
        """Anneal until a layout has the rank `enough`, or about `steps` are taken in all."""
        while self.best.rank < enough and self._steps < steps and not budget.expired:
            self._run_round(budget, enough)
            budget.report("Annealing")
        return self.best

    def _run_round(self, budget: Budget, enough: int) -> None:
        runs, results = self._next_round(budget), {}
        job = partial(run_once, self._problem, enough=enough)
        for index, found in run_jobs(job, runs, budget, patience=0):
            results[index] = found
            if found.rank >= enough or budget.expired:
                break
        for index, found in sorted(results.items()):
            if found.rank > self._found[runs[index].frame].rank:
                self._found[runs[index].frame] = found

    def _next_round(self, budget: Budget) -> list[AnnealingRun]:
        frames = sorted(self._found, key=lambda frame: -self._found[frame].rank)
        steps = min(_SHORTEST_RUN << self._rounds, _LONGEST_RUN)
        if steps < _LONGEST_RUN:
            number = max(2 * len(frames) // (self._rounds + 2), _FEWEST_RUNS, budget.threads)
        else:
            number = max(len(frames), _FEWEST_RUNS, budget.threads)
        seeds = range(self._runs, self._runs + number)
        self._rounds += 1
        self._runs += number
        self._steps += number * steps
        chosen = zip(islice(cycle(frames), number), seeds, strict=True)
        return [AnnealingRun(frame, steps, budget.seed << 32 | seed) for frame, seed in chosen]


def run_once(problem: Problem, run: AnnealingRun, budget: Budget, enough: float = np.inf) -> Found:
    """Cool once, from hot to cold. With no time at all it still returns a layout."""
    encoding = Encoding(problem, run.frame)
    board, scoring = encoding.board, encoding.scoring
    start = encoding.encode(problem.plain_layout(run.frame))
    chain = Chain(start, start.copy(), start.copy(), np.array([run.seed], np.uint64))
    stakes = [card.points for card in problem.position.cards]
    stakes += [achievement.points // 2 for achievement in problem.position.achievements]
    rank = -1
    for temperature in np.geomspace(_HOTTEST * max([4, *stakes]), _COLDEST, _STAGES):
        rank = anneal(board, scoring, chain, temperature, run.steps // _STAGES, rank)
        if rank >= enough or budget.expired:
            break
    return Found(rank, encoding.decode(chain.best))
