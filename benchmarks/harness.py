"""What every benchmark shares: timing, and tables in Markdown."""

import ctypes
import gc
import platform
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from tilewright.answers import available_cores

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[float, Result]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def median_seconds(work: Callable[[], object], runs: int = 5) -> float:
    """Warm: one run comes first and is not counted."""
    work()
    return statistics.median(timed(work)[0] for _ in range(runs))


def peak_memory(work: Callable[[], Result]) -> tuple[str, Result]:
    """The most resident memory that the work adds to this process. Only Linux can tell."""
    if sys.platform != "linux":
        return "not measured", work()
    gc.collect()
    getattr(ctypes.CDLL(None), "malloc_trim", int)(0)  # or the work would reuse freed memory unseen
    Path("/proc/self/clear_refs").write_text("5")
    before = _kilobytes("VmRSS")
    result = work()
    return f"{(_kilobytes('VmHWM') - before) / 1024:,.0f} MB", result


def _kilobytes(field: str) -> int:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field))


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Rows appear as they are measured."""
    print(f"\n### {title}\n")
    print("| " + " | ".join(headings) + " |")
    print("|" + " --- |" * len(headings), flush=True)
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


def machine() -> str:
    processor = platform.processor() or platform.machine()
    if (info := Path("/proc/cpuinfo")).exists():
        names = [line for line in info.read_text().splitlines() if line.startswith("model name")]
        processor = names[0].partition(":")[2].strip() if names else processor
    return f"{processor}, {available_cores()} cores, Python {platform.python_version()}"
