"""Running an exact count: within a budget, on threads or a cluster, with checkpoints.

`methods` picks the frontier or the depth-first count, and this module advances it in slices.
Between slices it reports progress, saves, and gives a turn to `LowerBound`, so that a count which
is cut short still has an "at least". On a cluster, the open parts are shared out as tasks.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext
from dataclasses import dataclass
from functools import partial

from ...answers import Budget
from ...jobs import Cluster, run_jobs
from ..cover import Cover
from ..sweep.frontier import Part
from ..sweep.plan import Sweep, can_plan
from ..symmetry import Automorphism
from .checkpoint import Checkpoint, Saved
from .depth_first import DepthFirstCount
from .lower_bound import LowerBound
from .methods import METHODS, CountMethod, plan_count
from .tally import Tally

_WHOLE = "all"
"""The stage that is nearly all of a question's work, and so the one whose fraction is shown."""
_STEPS = 1 << 19
_FIRST_LOOK_STEPS = 1 << 16
_LAST_LOOK_STEPS = 1 << 22
_STEPS_BETWEEN_BOUNDS = 1 << 23
"""This leaves the lower bound's search a few percent of the time."""
_SECONDS_BEFORE_REFUTING = 0.3
_SECONDS_BEFORE_SAMPLING = 0.3
_SAMPLING_SECONDS = 0.03
_SECONDS_TO_SEEK_ONE = 5.0
_SECONDS_BEFORE_FRACTION = 0.5
_LEAST_FRACTION = 0.001
_SECONDS_BETWEEN_SAVES = 1.0
_WORK_TO_SAVING_RATIO = 10
_TASKS_PER_WORKER = 4
_REFUTED = Tally(0, True, "refuted")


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
    stage: str = _WHOLE,
    spread: Spread | None = None,
    is_refuted: Callable[[], bool] | None = None,
) -> Tally:
    """Count the solutions, until the budget runs out or `at_most` or more are found.

    `symmetries` are all of the cover's but the identity; they only save time. `stage` names this
    count within the checkpoint. `is_refuted` looks for some other proof that there is no cover.
    It is asked once the count proves long, and perhaps again.
    """
    if cover.lacks_a_piece:
        return Tally(0, True, "most-constrained")
    lower_bound = LowerBound(cover)
    if at_most and not checkpoint:
        lower_bound.backtrack(_FIRST_LOOK_STEPS)
        if lower_bound.is_complete or lower_bound.found >= at_most:
            return Tally(lower_bound.found, lower_bound.is_complete, "most-constrained")
    saved = checkpoint.restore(stage, cover) if checkpoint else None
    if saved is None:
        if is_refuted and _is_slow_to_plan(cover, budget) and is_refuted():
            return _REFUTED
        if not can_plan(cover, budget):
            return Tally(lower_bound.found, False, "frontier")
        saved = Saved(*plan_count(cover, symmetries), found=0)
    method, sweep, parts, found = saved
    search = METHODS[method](sweep, parts, budget.memory, budget.threads, found)
    write = partial(checkpoint.save, stage) if checkpoint else None
    count = _Run(search, lower_bound, budget, at_most, write, stage == _WHOLE)
    with closing(search):
        count.save()
        if is_refuted:
            count.run_here(budget.share(0 if spread else _SECONDS_BEFORE_REFUTING))
            if count.may_end_at_zero and is_refuted():
                return _REFUTED
        count.run_here(budget.share(spread.lead_in_seconds) if spread else budget)
        if spread:
            count.run_on_cluster(spread)
        return count.finish()


def _is_slow_to_plan(cover: Cover, budget: Budget) -> bool:
    return not can_plan(cover, budget.share(_SECONDS_BEFORE_REFUTING))


class _Run:
    def __init__(
        self,
        search: CountMethod,
        lower_bound: LowerBound,
        budget: Budget,
        at_most: int | None,
        write: Callable[[Saved], None] | None,
        is_whole: bool,
    ) -> None:
        self._search = search
        self._lower_bound = lower_bound
        self._budget = budget
        self._at_most = at_most
        self._write = write
        self._is_whole = is_whole
        self._fraction = self._fraction_at_start = search.fraction
        self._save_at = 0.0

    def run_here(self, budget: Budget) -> None:
        search = self._search
        interval = _STEPS if self._at_most else _STEPS_BETWEEN_BOUNDS * budget.threads
        bound_at = interval
        helpers = budget.threads - 1
        with ThreadPoolExecutor(helpers) if helpers else nullcontext() as pool:
            while not (self._is_over or budget.expired):
                search.advance(_STEPS, pool)
                self._note_progress()
                if search.steps >= bound_at and not search.is_complete:
                    bound_at = search.steps + interval
                    self._raise_lower_bound(budget)

    def _raise_lower_bound(self, budget: Budget) -> None:
        """Give the lower bound a turn, unless a depth-first count is finding tilings itself."""
        if isinstance(self._search, DepthFirstCount) and self._search.found:
            return
        self._lower_bound.backtrack(_STEPS)
        wants_one = not self._found and budget.elapsed < _SECONDS_TO_SEEK_ONE
        if (self._at_most or wants_one) and budget.elapsed > _SECONDS_BEFORE_SAMPLING:
            self._lower_bound.sample(budget.share(_SAMPLING_SECONDS))
        is_late = budget.remaining < min(budget.elapsed, _SECONDS_TO_SEEK_ONE)
        if is_late and budget is self._budget and not (self._found or self._search.fraction):
            self._lower_bound.sample(budget)  # too late to finish, so try for "at least 1"

    def run_on_cluster(self, spread: Spread) -> None:
        """Count the parts as tasks. Each stays listed until its result is in, so none is lost."""
        search, waiting = self._search, self._search.set_aside()
        job = partial(_count_part, search.method, search.sweep, spread.task_seconds)
        while not (self._is_over or self._budget.expired):
            workers = spread.cluster.workers
            _split_until(waiting, workers, search.sweep.key_words)
            batch = waiting[-_TASKS_PER_WORKER * workers :]
            for index, (found, left) in run_jobs(job, batch, self._budget, spread.cluster):
                search.found += found
                _replace(waiting, batch[index], left)
                self._note_progress()

    def finish(self) -> Tally:
        search, lower_bound = self._search, self._lower_bound
        if not self._is_over:
            lower_bound.backtrack(_LAST_LOOK_STEPS)
        self.save()
        if lower_bound.is_complete:
            return Tally(lower_bound.found, True, "most-constrained", search.steps)
        return Tally(self._found, search.is_complete, search.method, search.steps)

    def save(self) -> None:
        """Save, and put off the next save for long enough that saving takes little of the time."""
        if self._write is None:
            return
        search, began = self._search, self._budget.elapsed
        if self._lower_bound.is_complete:
            self._write(Saved(search.method, search.sweep, [], self._lower_bound.found))
        else:
            self._write(Saved(search.method, search.sweep, search.set_aside(), search.found))
        now = self._budget.elapsed
        self._save_at = now + max(_SECONDS_BETWEEN_SAVES, _WORK_TO_SAVING_RATIO * (now - began))

    @property
    def _found(self) -> int:
        return max(self._search.found, self._lower_bound.found)

    @property
    def may_end_at_zero(self) -> bool:
        return not (self._found or self._is_complete)

    @property
    def _is_complete(self) -> bool:
        return self._search.is_complete or self._lower_bound.is_complete

    @property
    def _is_over(self) -> bool:
        has_enough = self._at_most is not None and self._found >= self._at_most
        return self._is_complete or has_enough or self._search.is_out_of_memory

    def _note_progress(self) -> None:
        budget = self._budget
        if budget.on_progress:
            self._fraction = max(self._fraction, self._search.fraction)
            is_shown = (
                self._fraction >= _LEAST_FRACTION and budget.elapsed >= _SECONDS_BEFORE_FRACTION
            )
            fraction = self._fraction if is_shown and self._is_whole else None
            budget.report("Counting", fraction, since=self._fraction_at_start)
        if self._write and self._budget.elapsed >= self._save_at:
            self.save()


def _split_until(parts: list[Part], wanted: int, key_words: int) -> None:
    while len(parts) < wanted and (largest := max(parts, key=lambda part: part.states)).states > 1:
        _replace(parts, largest, list(largest.split(2, key_words)))


def _replace(parts: list[Part], old: Part, new: list[Part]) -> None:
    parts[:] = [part for part in parts if part is not old] + new


def _count_part(
    method: str, sweep: Sweep, seconds: float, part: Part, budget: Budget
) -> tuple[int, list[Part]]:
    """A worker's task: what it finds in the time, and what is left."""
    budget = budget.share(seconds)
    search = METHODS[method](sweep, [part], budget.memory)
    while not (search.is_complete or search.is_out_of_memory or budget.expired):
        search.advance(_STEPS)
    return search.found, search.set_aside()
