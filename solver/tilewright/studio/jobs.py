"""Running the library on threads: a few jobs at a time, each stopped when nobody waits for it."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, TypeVar

from starlette.exceptions import HTTPException

from ..answers import Progress

Result = TypeVar("Result")

MOST_RUNNING = 3
MOST_JOBS = 32


@dataclass(eq=False)
class Job:
    name: str = ""
    """Chosen by the page, to follow the job or to stop it."""
    is_search: bool = False
    stop: threading.Event = field(default_factory=threading.Event)
    progress: Progress | None = None

    def note(self, progress: Progress) -> None:
        self.progress = progress


class Jobs:
    """The running jobs. Searches have their own queue, so they never delay reading or saving."""

    def __init__(self) -> None:
        self.unfinished: list[Job] = []
        self._places = {kind: asyncio.Semaphore(MOST_RUNNING) for kind in (True, False)}

    def named(self, name: str) -> Job | None:
        return next((job for job in self.unfinished if job.name == name), None)

    def stop_all(self) -> None:
        for job in self.unfinished:
            job.stop.set()

    async def run(self, job: Job, work: Callable[[], Result]) -> Result:
        """Run a job. Cancelling stops it, but its slot is freed only when its thread has ended."""
        if sum(other.is_search == job.is_search for other in self.unfinished) >= MOST_JOBS:
            raise HTTPException(429, f"The studio is at its limit of {MOST_JOBS} jobs. Try again.")
        places = self._places[job.is_search]

        def leave(outcome: asyncio.Future[Any]) -> None:
            outcome.exception()  # retrieved, in case nobody waits any longer
            places.release()
            self.unfinished.remove(job)

        self.unfinished.append(job)
        try:
            await places.acquire()
        except asyncio.CancelledError:
            self.unfinished.remove(job)
            raise
        outcome = asyncio.wrap_future(_started(work))
        outcome.add_done_callback(leave)
        try:
            return await asyncio.shield(outcome)
        finally:
            job.stop.set()


class Notices(logging.Handler):
    """Shows the library's notices, such as that it is compiling, as the progress of its jobs."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs

    def emit(self, record: logging.LogRecord) -> None:
        for job in list(self._jobs.unfinished):
            job.note(Progress(record.getMessage()))


def _started(work: Callable[[], Result]) -> Future[Result]:
    """Start work on a daemon thread. A pool's thread would make Ctrl-C wait for the compiler."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome
