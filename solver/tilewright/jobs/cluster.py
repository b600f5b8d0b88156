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

_HOST = "127.0.0.1"
_CONNECT_SECONDS = 5
_POLL_SECONDS = 0.02
_GRACE_SECONDS = 1.0


@dataclass(frozen=True)
class Cluster:
    client: Any
    shares_memory: bool
    """Its workers are all on this machine, and so divide the memory allowed."""

    @property
    def workers(self) -> int:
        """How many tasks it can run at once, just now."""
        threads: int = sum(self.client.nthreads().values())
        return max(threads, 1)

    def run(
        self, job: Callable[[Any, Budget], Any], tasks: Sequence[Any], budget: Budget
    ) -> Iterator[tuple[int, Any]]:
        """Dask runs a lost worker's task again, and each result is fetched once."""
        import distributed

        to_send = list(enumerate(tasks))[::-1]
        running: dict[Any, int] = {}
        try:
            while (to_send or running) and not _is_overdue(budget):
                # A task is sent only when a worker is free, so that it knows the time left.
                while to_send and len(running) < (workers := self.workers):
                    index, task = to_send.pop()
                    memory = budget.memory // workers if self.shares_memory else budget.memory
                    order = partial(_do, job, task, budget.remaining, budget.seed, memory)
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


def _do(job: Callable[..., Any], task: Any, seconds: float, seed: int, memory: int) -> Any:
    """A budget holds this process's clock and events, so the worker makes its own."""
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


def local_cluster(workers: int) -> Any:
    import distributed

    # The dashboard listens even when it is switched off, so every address is given.
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host=_HOST,
        dashboard_address=f"{_HOST}:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=0,
        silence_logs=logging.CRITICAL,
    )
