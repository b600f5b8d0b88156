"""The settings that every verb takes: time, threads, seed and memory."""

import math
import numbers
import operator
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Event
from typing import Any

from ..answers import DEFAULT_MEMORY, Budget, Progress, available_cores
from .errors import InputError

_MOST_THREADS = 1024
_LEAST_MEMORY = 1024**2


def read_budget(
    *,
    time_limit: object = None,
    threads: object = None,
    seed: object = None,
    memory: object = None,
    stop: Event | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Budget:
    """A budget from a user's values, each of them checked. None gives the default."""
    if stop is not None and not hasattr(stop, "is_set"):
        raise InputError(f"stop is {stop!r}", "Give a threading.Event.")
    if progress is not None and not callable(progress):
        raise InputError(f"progress is {progress!r}", "Give a function that takes a Progress.")
    return Budget(
        time_limit=_read_seconds(time_limit),
        threads=min(read_positive(threads, "threads") or available_cores(), _MOST_THREADS),
        seed=_read_whole(seed or 0, "seed") % 2**31,
        memory=_read_memory(memory),
        on_progress=progress,
        stops=() if stop is None else (stop,),
    )


def read_positive(value: object, name: str) -> int | None:
    if value is None:
        return None
    if (number := _read_whole(value, name)) < 1:
        raise InputError(f"{name} is {number}", "Give 1 or more.")
    return number


def _read_whole(value: Any, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise InputError(f"{name} is {value!r}", "Give a whole number.") from None


def _read_seconds(value: object) -> float:
    if value is None:
        return math.inf
    if not isinstance(value, numbers.Real) or not float(value) >= 0:
        raise InputError(f"the time limit is {value!r}", "Give a number of seconds, 0 or more.")
    return float(value)


def _read_memory(value: object) -> int:
    if value is None:
        return DEFAULT_MEMORY
    from pydantic import ByteSize, TypeAdapter

    # Memory is counted in powers of two, so that 2GB and 2G are both 2GiB.
    text = re.sub(r"(?i)([kmgt])b?$", r"\1iB", str(value).strip())
    with suppress(ValueError, OverflowError):
        size: int = TypeAdapter(ByteSize).validate_python(text)
        if size >= _LEAST_MEMORY and re.fullmatch(ByteSize.byte_string_pattern, text):
            return min(int(size), sys.maxsize)
    raise InputError(f"the memory is {value!r}", "Give 1 MB or more, such as 500MB or 2GB.")
