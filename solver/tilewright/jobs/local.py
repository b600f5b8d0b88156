"""A Dask cluster on this machine."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ..input import InputError

_HOST = "127.0.0.1"
_DASHBOARD = f"{_HOST}:0"
"""The dashboard listens even when it is switched off, so it is given an address too."""
_START_SECONDS = 120
_POLL_SECONDS = 0.02


@contextmanager
def local_cluster(workers: int) -> Iterator[str]:
    """The address of a new scheduler, once its workers have joined it.

    The workers come from Dask's own command. Started by `multiprocessing`, each would first run
    the caller's script again.
    """
    import distributed

    with (
        TemporaryDirectory(prefix="tilewright-", ignore_cleanup_errors=True) as folder,
        (log := Path(folder, "workers.log")).open("wb") as output,
        distributed.LocalCluster(
            n_workers=0,
            host=_HOST,
            dashboard_address=_DASHBOARD,
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
        ) as cluster,
        subprocess.Popen(
            _worker_command(cluster.scheduler_address, workers, folder),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        ) as supervisor,
    ):
        try:
            deadline = time.monotonic() + _START_SECONDS
            while len(cluster.scheduler.workers) < workers:
                if supervisor.poll() is not None or time.monotonic() > deadline:
                    said = log.read_text(errors="replace").strip().rpartition("\n")[2]
                    cause = f"the local workers did not start: {said or 'they gave no reason'}"
                    raise InputError(cause, "Leave the cluster out, to work on threads.")
                time.sleep(_POLL_SECONDS)
            yield cluster.scheduler_address
        finally:
            supervisor.kill()  # its workers leave with it, however busy they are


def _worker_command(scheduler: str, workers: int, folder: str) -> list[str]:
    options = {
        "nworkers": workers,
        "nthreads": 1,
        "memory-limit": 0,
        "host": _HOST,
        "dashboard-address": _DASHBOARD,
        "local-directory": folder,
        "death-timeout": _START_SECONDS,
    }
    flags = [f"--{name}={value}" for name, value in options.items()]
    return [sys.executable, "-P", "-m", "dask", "worker", scheduler, "--no-dashboard", *flags]
