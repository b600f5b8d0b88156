"""Running long work with a progress bar, so that Ctrl-C stops it within a second."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from ..answers import Progress

Result = TypeVar("Result")

_GRACE_SECONDS = 0.7
_QUIET_SECONDS = 1.0
_TICK_SECONDS = 0.1


def run_interruptibly(work: Callable[..., Result], grace: float = _GRACE_SECONDS) -> Result | None:
    """Call `work(stop=..., progress=...)`. After Ctrl-C it has `grace` seconds to finish.

    The result is None if that was not enough, as while compiling.
    """
    stop = threading.Event()
    latest = [Progress("Working")]
    outcome: Future[Result] = Future()

    def note(progress: Progress) -> None:
        latest[0] = progress

    def run() -> None:
        try:
            outcome.set_result(work(stop=stop, progress=note))
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=run, name="tilewright-work", daemon=True)
    try:
        thread.start()
        with _progress_bar() as show:
            while not wait([outcome], _TICK_SECONDS).done:
                show(latest[0])
    except KeyboardInterrupt:
        stop.set()
        with suppress(KeyboardInterrupt):
            if not wait([outcome], _GRACE_SECONDS).done and grace > _GRACE_SECONDS:
                print("Winding up. Press Ctrl-C again to leave at once.", file=sys.stderr)
                wait([outcome], grace)
    if not outcome.done():
        return None
    thread.join()
    return outcome.result()


def has_abandoned_work() -> bool:
    """If so, an orderly exit would wait for it."""
    return any(thread.name.startswith("tilewright-") for thread in threading.enumerate())


@contextmanager
def _progress_bar() -> Iterator[Callable[[Progress], None]]:
    """A bar on standard error, if that is a terminal and the work goes on for a while."""
    appears_at = time.monotonic() + _QUIET_SECONDS
    bar: Any = None
    with ExitStack() as stack:

        def show(progress: Progress) -> None:
            nonlocal bar
            if not sys.stderr.isatty() or time.monotonic() < appears_at:
                return
            bar = bar or stack.enter_context(_new_bar())
            bar.update(
                bar.task_ids[0],
                description=progress.text,
                total=None if progress.fraction is None else 1,
                completed=progress.fraction or 0,
                left=_time_left(progress.seconds_left),
            )

        yield show


def _new_bar() -> Any:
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
    bar.add_task("", total=None, left="")
    return bar


def _time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("hours", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"about {seconds / length:,.0f} {unit} left"
    return f"about {seconds:.0f} s left"
