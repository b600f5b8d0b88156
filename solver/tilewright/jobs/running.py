"""Independent jobs, with each result delivered exactly once."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from typing import TypeVar

from ..answers import Budget

Task = TypeVar("Task")
Result = TypeVar("Result")
Job = Callable[[Task, Budget], Result]
"""Does one task, and returns soon after its budget expires. For a cluster, it must pickle."""


def run_jobs(
    job: Job[Task, Result], tasks: Sequence[Task], budget: Budget, cluster: str | None = None
) -> Iterator[tuple[int, Result]]:
    """Each task's index and result, as they finish. Closing the iterator stops the rest.

    Every task is run, even once the budget has expired. Each gets one thread and what is left of
    the time. Threads only help a job that spends its time in kernels or in CP-SAT.
    """
    abandoned = threading.Event()
    inner = replace(budget.until(abandoned).quiet(), threads=1)
    if budget.threads == 1 or len(tasks) == 1:
        for index, task in enumerate(tasks):
            yield index, job(task, inner)
        return
    pool = ThreadPoolExecutor(budget.threads)
    try:
        indices = {pool.submit(job, task, inner): index for index, task in enumerate(tasks)}
        for future in as_completed(indices):
            yield indices.pop(future), future.result()
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
