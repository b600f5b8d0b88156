"""Dask distributed: one that is started here, or one that is already running."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..answers import Budget, off_the_clock
from ..input import InputError
from .local import local_cluster

_CONNECT_SECONDS = 5
_POLL_SECONDS = 0.02
_GRACE_SECONDS = 0.5
"""The time allowed past the limit, for running tasks to return what they have."""


@dataclass(frozen=True)
class Cluster:
    client: Any
    shares_memory: bool
    """Whether all workers are on this machine, and so divide the memory allowed."""

    @property
    def workers(self) -> int:
        """How many tasks it can run at once, just now."""
        return max(self._threads, 1)

    @property
    def _threads(self) -> int:
        return sum(self.client.nthreads().values())

    def run(
        self, job: Callable[[Any, Budget], Any], tasks: Sequence[Any], budget: Budget
    ) -> Iterator[tuple[int, Any]]:
        """Each task's index and result, once only, even if Dask reruns a lost worker's task."""
        import distributed

        to_send = list(enumerate(tasks))[::-1]
        running: dict[Any, int] = {}
        had_workers = True
        try:
            while (running or (to_send and not budget.expired)) and not _is_overdue(budget):
                threads = self._threads
                if had_workers and not threads:
                    self._say_it_is_empty()
                had_workers = threads > 0
                # An empty cluster is sent a task too, which makes an adaptive one start a worker.
                workers = max(threads, 1)
                # A task is sent only when a worker is free, so that it knows the time left.
                while to_send and len(running) < workers and not budget.expired:
                    index, task = to_send.pop()
                    memory = budget.memory // workers if self.shares_memory else budget.memory
                    order = partial(_run_task, job, task, budget.remaining, budget.seed, memory)
                    running[self.client.submit(order, pure=False)] = index
                time.sleep(_POLL_SECONDS)
                for future in [future for future in running if future.done()]:
                    try:
                        result = future.result(_CONNECT_SECONDS)
                    except TimeoutError:
                        continue  # its worker died holding the result, and it is being run again
                    yield running.pop(future), result
        except (distributed.KilledWorker, distributed.CancelledError, OSError) as error:
            raise InputError(f"the cluster failed: {error}", "Check its logs.") from None
        finally:
            for future in running:
                future.release()

    def _say_it_is_empty(self) -> None:
        address = self.client.scheduler.address
        logging.getLogger("tilewright").warning(
            f"The cluster has no workers. Waiting for one: start it with `dask worker {address}`."
        )


def _run_task(job: Callable[..., Any], task: Any, seconds: float, seed: int, memory: int) -> Any:
    """Run a task on a worker, with a new budget: clocks and events cannot be sent."""
    return job(task, Budget(seconds, seed=seed, memory=memory))


def _is_overdue(budget: Budget) -> bool:
    return budget.is_stopped or budget.elapsed > budget.time_limit + _GRACE_SECONDS


@contextmanager
def connected(address: str, local_workers: int) -> Iterator[Cluster]:
    """The cluster at `address`, or for `"local"` a new one on this machine."""
    with ExitStack() as stack:
        with off_the_clock():
            try:
                import distributed
            except ImportError:
                cure = 'Install it from the checkout: pip install ".[cluster]".'
                raise InputError("a cluster needs Dask distributed", cure) from None
            is_local = address.casefold() == "local"
            target = stack.enter_context(local_cluster(local_workers)) if is_local else address
            try:
                client = distributed.Client(target, timeout=_CONNECT_SECONDS, set_as_default=False)
            except (OSError, ValueError):
                cure = "Give 'local', or the address that `dask scheduler` prints."
                raise InputError(f"no Dask scheduler answers at {address!r}", cure) from None
            stack.enter_context(client)
        yield Cluster(client, is_local)
