"""Independent jobs, with each result delivered exactly once."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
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
    *,
    patience: float = 0.5,
    known_long: int = 0,
) -> Generator[tuple[int, Result], None, None]:
    """Each task's index and result, as they finish. Closing the iterator stops the rest.

    Each task gets one thread and what is left of the time. On threads, every task is run even once
    the budget has expired. A cluster cannot be told to hurry, so there the tasks still out by then
    are given up.

    Threads help a job that spends its time in kernels or in CP-SAT. Short jobs are mostly Python,
    and only slow each other. So more threads join in while jobs take over `patience` seconds.
    The first `known_long` tasks need not prove themselves: the others start beside them at once.
    """
    if isinstance(cluster, str):
        with connected(cluster, budget.threads) as opened:
            yield from opened.run(job, tasks, budget)
    elif cluster is not None:
        yield from cluster.run(job, tasks, budget)
    else:
        yield from _on_threads(job, tasks, budget, patience, known_long)


def _on_threads(
    job: Job[Task, Result], tasks: Sequence[Task], budget: Budget, patience: float, known_long: int
) -> Iterator[tuple[int, Result]]:
    abandoned = threading.Event()
    inner = replace(budget.until(abandoned).quiet(), threads=1)
    if budget.threads == 1 or len(tasks) == 1:
        for index, task in enumerate(tasks):
            yield index, job(task, inner)
        return
    waiting, width = deque(enumerate(tasks)), 1 if patience else budget.threads
    running: dict[Future[Result], tuple[int, float]] = {}
    pool = ThreadPoolExecutor(budget.threads)

    def has_room() -> bool:
        unproven = sum(index >= known_long for index, _ in running.values())
        return unproven < width and len(running) < budget.threads

    try:
        while waiting or running:
            while waiting and has_room():
                index, task = waiting.popleft()
                running[pool.submit(job, task, inner)] = index, budget.elapsed
            finished, _ = wait(running, patience or None, FIRST_COMPLETED)
            began = min(running[future][1] for future in finished or running)
            if budget.elapsed - began >= patience:
                width = min(2 * width, budget.threads)
            elif finished:
                width = max(width // 2, 1)
            for future in finished:
                yield running.pop(future)[0], future.result()
    finally:
        abandoned.set()
        pool.shutdown(cancel_futures=True)
