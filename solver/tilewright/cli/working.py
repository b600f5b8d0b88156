"""Running long work with a progress bar, so that Ctrl-C stops it within a second."""

import math
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from typing import Any, TypeVar

from ..answers import Progress

Result = TypeVar("Result")

_GRACE_SECONDS = 0.7
_QUIET_SECONDS = 1.0
_TICK_SECONDS = 0.1


def run_interruptibly(
    work: Callable[..., Result], winding_up: float = 0, stop: threading.Event | None = None
) -> Result | None:
    """Call `work(stop=..., progress=...)`. After Ctrl-C it has a moment to finish.

    Work with something to save gets `winding_up` seconds more. The result is None if that was not
    enough, as while compiling. Pass `stop` to learn whether Ctrl-C was pressed.
    """
    stop = stop or threading.Event()
    latest = deque([Progress("Working")], maxlen=1)
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work(stop=stop, progress=latest.append))
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run, name="tilewright-work", daemon=True)
    try:
        thread.start()
        _watch(outcome, lambda: latest[-1])
    except KeyboardInterrupt:
        stop.set()
        with suppress(KeyboardInterrupt):
            if not wait([outcome], _GRACE_SECONDS).done and winding_up:
                print("Winding up. Press Ctrl-C again to leave at once.", file=sys.stderr)
                wait([outcome], winding_up)
    if not outcome.done():
        return None
    thread.join()
    return outcome.result()


def has_abandoned_work() -> bool:
    """Whether a work thread still runs after Ctrl-C. An orderly exit would wait for it."""
    return any(thread.name.startswith("tilewright-") for thread in threading.enumerate())


def _watch(outcome: Future[Any], latest: Callable[[], Progress]) -> None:
    """Wait, with a bar on standard error if that is a terminal and the work goes on for a while."""
    appears_at = time.monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else math.inf
    while time.monotonic() < appears_at:
        if wait([outcome], _TICK_SECONDS).done:
            return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.fields[left]}"),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    task = bar.add_task("", total=None, left="")
    with bar:
        while not wait([outcome], _TICK_SECONDS).done:
            now = latest()
            bar.update(
                task,
                description=now.text,
                total=None if now.fraction is None else 1,
                completed=now.fraction or 0,
                left=_time_left(now.seconds_left),
            )


def _time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"about {seconds / length:,.0f} {unit} left"
    return f"about {seconds:.0f} s left"
