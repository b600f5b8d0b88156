"""Counting a cover's solutions exactly: on threads or a cluster, with checkpoints."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..answers import Budget
from ..jobs import Cluster, run_jobs
from .census import Census
from .checkpoint import Checkpoint, Saved
from .cover import Cover
from .frontier import Part
from .scout import Scout
from .sweep import Sweep
from .symmetry import Automorphism, confined_sweep

_STEPS = 1 << 19
_FIRST_LOOK_STEPS = 1 << 16
_LAST_LOOK_STEPS = 1 << 22
_STEPS_PER_SCOUTING = 1 << 23
"""This leaves the scout a few percent of the time."""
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
    scout = Scout(cover)
    if at_most and not checkpoint:
        scout.backtrack(_FIRST_LOOK_STEPS)
        if scout.is_complete or scout.found >= at_most:
            return Tally(scout.found, scout.is_complete, "most-constrained")
    saved = checkpoint.restore(stage, cover) if checkpoint else None
    if saved is None:
        sweep = confined_sweep(cover, symmetries)
        saved = Saved(sweep, [Part.whole(sweep)], 0)
    census = Census(saved.sweep, saved.parts, budget.memory, budget.threads, saved.found)
    write = partial(checkpoint.save, stage) if checkpoint else None
    count = _Count(census, scout, budget, at_most, write)
    with closing(census):
        count.save()
        count.run_here(budget.share(spread.lead_in_seconds) if spread else budget)
        if spread:
            count.run_on_cluster(spread)
        return count.finish()


class _Count:
    def __init__(
        self,
        census: Census,
        scout: Scout,
        budget: Budget,
        at_most: int | None,
        write: Callable[[Saved], None] | None,
    ) -> None:
        self._census = census
        self._scout = scout
        self._budget = budget
        self._at_most = at_most
        self._write = write
        self._fraction_at_start = census.fraction
        self._save_at = 0.0

    def run_here(self, budget: Budget) -> None:
        census = self._census
        interval = _STEPS if self._at_most else _STEPS_PER_SCOUTING * budget.threads
        scout_at = interval
        with ThreadPoolExecutor(max(budget.threads - 1, 1)) as pool:
            while not (self._is_over or budget.expired):
                census.advance(_STEPS, pool)
                self._note_progress()
                if census.steps >= scout_at and not census.is_complete:
                    scout_at = census.steps + interval
                    self._scout.backtrack(_STEPS)
                    if self._at_most and budget.elapsed > _SECONDS_BEFORE_SAMPLING:
                        self._scout.sample(budget.share(_SAMPLING_SECONDS))

    def run_on_cluster(self, spread: Spread) -> None:
        """A part leaves the census only as its result comes in, so it is counted exactly once."""
        census, waiting = self._census, self._census.set_aside()
        job = partial(_count_part, census.sweep, spread.task_seconds)
        while not (self._is_over or self._budget.expired):
            workers = spread.cluster.workers
            _split_until(waiting, workers, census.sweep.key_words)
            batch = waiting[-_TASKS_PER_WORKER * workers :]
            for index, (found, left) in run_jobs(job, batch, self._budget, spread.cluster):
                census.found += found
                _replace(waiting, batch[index], left)
                self._note_progress()

    def finish(self) -> Tally:
        census, scout = self._census, self._scout
        if not self._is_over:
            scout.backtrack(_LAST_LOOK_STEPS)
        self.save()
        if scout.is_complete:
            return Tally(scout.found, True, "most-constrained", census.steps)
        return Tally(max(census.found, scout.found), census.is_complete, "frontier", census.steps)

    def save(self) -> None:
        """The next save is put off for so long that saving takes little of the time."""
        if self._write is None:
            return
        census, began = self._census, self._budget.elapsed
        if self._scout.is_complete:
            self._write(Saved(census.sweep, [], self._scout.found))
        else:
            self._write(Saved(census.sweep, census.set_aside(), census.found))
        now = self._budget.elapsed
        self._save_at = now + max(_SECONDS_BETWEEN_SAVES, _WORK_PER_SAVE * (now - began))

    @property
    def _is_over(self) -> bool:
        census, scout = self._census, self._scout
        has_enough = self._at_most is not None and max(census.found, scout.found) >= self._at_most
        return census.is_complete or scout.is_complete or has_enough or census.is_out_of_memory

    def _note_progress(self) -> None:
        if self._budget.on_progress:
            self._budget.report("Counting", self._census.fraction, since=self._fraction_at_start)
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
    census = Census(sweep, [part], budget.memory)
    while not (census.is_complete or census.is_out_of_memory or budget.expired):
        census.advance(_STEPS)
    return census.found, census.set_aside()
