"""The time, cores and memory that a question may use, and how its progress gets out."""

from __future__ import annotations

import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

DEFAULT_MEMORY = 2 * 1024**3
_SECONDS_TO_ESTIMATE, _SHARE_TO_ESTIMATE = 3.0, 0.05
"""From less work than this, an estimate of the time left would mean nothing."""


class _Clock:
    """A monotonic clock that stands still while any thread imports or compiles."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pauses = 0
        self._paused_at = 0.0
        self._lost = 0.0

    def now(self) -> float:
        with self._lock:
            return (self._paused_at if self._pauses else time.perf_counter()) - self._lost

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Keep a slow import out of `seconds` and of every time limit."""
        with self._lock:
            if not self._pauses:
                self._paused_at = time.perf_counter()
            self._pauses += 1
        try:
            yield
        finally:
            with self._lock:
                self._pauses -= 1
                if not self._pauses:
                    self._lost += time.perf_counter() - self._paused_at


CLOCK = _Clock()
off_the_clock = CLOCK.paused


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True)
class Progress:
    """How far running work has got. `fraction` and `seconds_left` are estimates, or None."""

    text: str
    fraction: float | None = None
    seconds_left: float | None = None


@dataclass(frozen=True)
class Budget:
    """What work may use. Work polls `expired` between short steps, and stops when it is true."""

    time_limit: float = math.inf
    threads: int = 1
    seed: int = 0
    memory: int = DEFAULT_MEMORY
    """Bytes for tables."""
    on_progress: Callable[[Progress], None] | None = None
    stops: tuple[threading.Event, ...] = ()
    """Setting any of these, from any thread, ends the work as the time limit would."""
    started: float = field(default_factory=CLOCK.now)

    @property
    def elapsed(self) -> float:
        return CLOCK.now() - self.started

    @property
    def remaining(self) -> float:
        return max(0.0, self.time_limit - self.elapsed)

    @property
    def is_stopped(self) -> bool:
        return bool(self.stops) and any(stop.is_set() for stop in self.stops)

    @property
    def expired(self) -> bool:
        return self.elapsed >= self.time_limit or self.is_stopped

    def restarted(self, time_limit: float) -> Budget:
        """A copy whose clock starts now, with a new time limit."""
        return replace(self, time_limit=time_limit, started=CLOCK.now())

    def share(self, seconds: float = math.inf, *, threads: int | None = None) -> Budget:
        """A budget for one stage: it starts now, and ends after `seconds` or with this one."""
        stage = self.restarted(min(seconds, self.remaining))
        return replace(stage, threads=threads or self.threads)

    def until(self, stop: threading.Event) -> Budget:
        return replace(self, stops=(*self.stops, stop))

    def quiet(self) -> Budget:
        """For inner work whose progress would only confuse the outer work's."""
        return replace(self, on_progress=None)

    def showing(self, best: Callable[[], float | None]) -> Budget:
        """A budget whose reports also give the best value so far, to judge stopping by."""
        if (tell := self.on_progress) is None:
            return self

        def tell_with_best(progress: Progress) -> None:
            if (value := best()) is not None:
                progress = replace(progress, text=f"{progress.text}. Best so far: {value:,.10g}")
            tell(progress)

        return replace(self, on_progress=tell_with_best)

    def report(self, text: str, fraction: float | None = None, *, since: float = 0.0) -> None:
        """Say how far the work is; `since` is the fraction done before this budget started."""
        if self.on_progress is None:
            return
        seconds_left = None
        is_long = self.elapsed >= _SECONDS_TO_ESTIMATE
        if fraction is not None and is_long and fraction - since >= _SHARE_TO_ESTIMATE:
            seconds_left = self.elapsed * (1 - fraction) / (fraction - since)
        self.on_progress(Progress(text, fraction, seconds_left))
