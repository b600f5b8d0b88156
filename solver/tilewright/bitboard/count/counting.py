"""Counting a cover's solutions exactly: on threads or a cluster, with checkpoints."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ...answers import Budget
from ...jobs import Cluster, run_jobs
from ..cover import Cover
from ..sweep.frontier import Part
from ..sweep.frontier_count import FrontierCount
from ..sweep.plan import Sweep
from ..symmetry import Automorphism, confined_sweep
from .checkpoint import Checkpoint, Saved
from .lower_bound import LowerBound

_STEPS = 1 << 19
_FIRST_LOOK_STEPS = 1 << 16
_LAST_LOOK_STEPS = 1 << 22
_STEPS_BETWEEN_SEARCHES = 1 << 23
"""This leaves the lower bound's search a few percent of the time."""
_SECONDS_BEFORE_SAMPLING = 0.3
_SAMPLING_SECONDS = 0.03
_SECONDS_BETWEEN_SAVES = 1.0
_WORK_PER_SAVE = 10
_TASKS_PER_WORKER = 4


class Tally(NamedTuple):
    found: int
    """The count if it is complete, and otherwise a lower bound."""
    is_complete: bool
    method: str
    steps: int = 0


@dataclass(frozen=True)
class Spread:
    """How a count is shared out over a cluster."""

    cluster: Cluster
    lead_in_seconds: float = 0.25
    """Spent here first, since a small frontier is quicker to finish than to send."""
    task_seconds: float = 20.0


def count_covers(
    cover: Cover,
    budget: Budget,
    at_most: int | None = None,
    *,
    symmetries: Sequence[Automorphism] = (),
    checkpoint: Checkpoint | None = None,
    stage: str = "all",
    spread: Spread | None = None,
) -> Tally:
    """It stops early when the budget runs out, or once it has found `at_most` or more.

    `symmetries` are all of the cover's but the identity; they only save time. `stage` names this
    count within the checkpoint.
    """
    lower_bound = LowerBound(cover)
    if at_most and not checkpoint:
        lower_bound.backtrack(_FIRST_LOOK_STEPS)
        if lower_bound.is_complete or lower_bound.found >= at_most:
            return Tally(lower_bound.found, lower_bound.is_complete, "most-constrained")
    saved = checkpoint.restore(stage, cover) if checkpoint else None
    if saved is None:
        sweep = confined_sweep(cover, symmetries)
        saved = Saved(sweep, [Part.whole(sweep)], 0)
    frontier = FrontierCount(saved.sweep, saved.parts, budget.memory, budget.threads, saved.found)
    write = partial(checkpoint.save, stage) if checkpoint else None
    count = _Count(frontier, lower_bound, budget, at_most, write)
    with closing(frontier):
        count.save()
        count.run_here(budget.share(spread.lead_in_seconds) if spread else budget)
        if spread:
            count.run_on_cluster(spread)
        return count.finish()


class _Count:
    def __init__(
        self,
        frontier: FrontierCount,
        lower_bound: LowerBound,
        budget: Budget,
        at_most: int | None,
        write: Callable[[Saved], None] | None,
    ) -> None:
        self._frontier = frontier
        self._lower_bound = lower_bound
        self._budget = budget
        self._at_most = at_most
        self._write = write
        self._fraction_at_start = frontier.fraction
        self._save_at = 0.0

    def run_here(self, budget: Budget) -> None:
        frontier = self._frontier
        interval = _STEPS if self._at_most else _STEPS_BETWEEN_SEARCHES * budget.threads
        search_at = interval
        with ThreadPoolExecutor(max(budget.threads - 1, 1)) as pool:
            while not (self._is_over or budget.expired):
                frontier.advance(_STEPS, pool)
                self._note_progress()
                if frontier.steps >= search_at and not frontier.is_complete:
                    search_at = frontier.steps + interval
                    self._lower_bound.backtrack(_STEPS)
                    if self._at_most and budget.elapsed > _SECONDS_BEFORE_SAMPLING:
                        self._lower_bound.sample(budget.share(_SAMPLING_SECONDS))

    def run_on_cluster(self, spread: Spread) -> None:
        """A part leaves the count only as its result comes in, so it is counted exactly once."""
        frontier, waiting = self._frontier, self._frontier.set_aside()
        job = partial(_count_part, frontier.sweep, spread.task_seconds)
        while not (self._is_over or self._budget.expired):
            workers = spread.cluster.workers
            _split_until(waiting, workers, frontier.sweep.key_words)
            batch = waiting[-_TASKS_PER_WORKER * workers :]
            for index, (found, left) in run_jobs(job, batch, self._budget, spread.cluster):
                frontier.found += found
                _replace(waiting, batch[index], left)
                self._note_progress()

    def finish(self) -> Tally:
        frontier, lower_bound = self._frontier, self._lower_bound
        if not self._is_over:
            lower_bound.backtrack(_LAST_LOOK_STEPS)
        self.save()
        if lower_bound.is_complete:
            return Tally(lower_bound.found, True, "most-constrained", frontier.steps)
        return Tally(self._found, frontier.is_complete, "frontier", frontier.steps)

    def save(self) -> None:
        """The next save is put off for so long that saving takes little of the time."""
        if self._write is None:
            return
        frontier, began = self._frontier, self._budget.elapsed
        if self._lower_bound.is_complete:
            self._write(Saved(frontier.sweep, [], self._lower_bound.found))
        else:
            self._write(Saved(frontier.sweep, frontier.set_aside(), frontier.found))
        now = self._budget.elapsed
        self._save_at = now + max(_SECONDS_BETWEEN_SAVES, _WORK_PER_SAVE * (now - began))

    @property
    def _found(self) -> int:
        return max(self._frontier.found, self._lower_bound.found)

    @property
    def _is_over(self) -> bool:
        is_complete = self._frontier.is_complete or self._lower_bound.is_complete
        has_enough = self._at_most is not None and self._found >= self._at_most
        return is_complete or has_enough or self._frontier.is_out_of_memory

    def _note_progress(self) -> None:
        if self._budget.on_progress:
            self._budget.report("Counting", self._frontier.fraction, since=self._fraction_at_start)
        if self._write and self._budget.elapsed >= self._save_at:
            self.save()


def _split_until(parts: list[Part], wanted: int, key_words: int) -> None:
    while len(parts) < wanted and (largest := max(parts, key=lambda part: part.states)).states > 1:
        _replace(parts, largest, list(largest.split(2, key_words)))


def _replace(parts: list[Part], old: Part, new: list[Part]) -> None:
    parts[:] = [part for part in parts if part is not old] + new


def _count_part(sweep: Sweep, seconds: float, part: Part, budget: Budget) -> tuple[int, list[Part]]:
    """A worker's task: what it finds in the time, and what is left."""
    budget = budget.share(seconds)
    frontier = FrontierCount(sweep, [part], budget.memory)
    while not (frontier.is_complete or frontier.is_out_of_memory or budget.expired):
        frontier.advance(_STEPS)
    return frontier.found, frontier.set_aside()
