"""Independent jobs, with each result delivered exactly once."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from typing import TypeVar

from ..answers import Budget
from .cluster import Cluster, connected

Task = TypeVar("Task")
Result = TypeVar("Result")
Job = Callable[[Task, Budget], Result]
"""Does one task, and returns soon after its budget expires. For a cluster, it must pickle."""


def run_jobs(
    job: Job[Task, Result],
    tasks: Sequence[Task],
    budget: Budget,
    cluster: str | Cluster | None = None,
) -> Iterator[tuple[int, Result]]:
    """Each task's index and result, as they finish. Closing the iterator stops the rest.

    Each task gets one thread and what is left of the time. On threads, which only help a job that
    spends its time in kernels or in CP-SAT, every task is run even once the budget has expired.
    A cluster cannot be told to hurry, so there the tasks still out by then are given up.
    """
    if isinstance(cluster, str):
        with connected(cluster, budget.threads) as opened:
            yield from opened.run(job, tasks, budget)
    elif cluster is not None:
        yield from cluster.run(job, tasks, budget)
    else:
        yield from _on_threads(job, tasks, budget)


def _on_threads(
    job: Job[Task, Result], tasks: Sequence[Task], budget: Budget
) -> Iterator[tuple[int, Result]]:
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
