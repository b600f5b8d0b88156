"""Kernels by plain `numba.njit`, which works wherever numba does and obeys all its settings."""

import pickle
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba

from . import cache as kernel_cache


@cache
def dispatcher(function: Callable[..., Any], style: str) -> Any:
    """A function as other kernels call it."""
    return _njit(function, style, no_cpython_wrapper=True, forceinline=style == "inline")


def entry_point(
    function: Callable[..., Any], style: str, arguments: tuple[Any, ...], kinds: object
) -> Any:
    """A function as Python calls it, for arguments of these kinds.

    numba's own cache keeps it, in a folder that holds nothing else. In a shared folder, two first
    runs at once can give one signature the code of another.
    """
    signature = tuple(map(numba.typeof, arguments))
    entry = kernel_cache.entry_for(function, (kinds, _settings()))
    is_kept = entry.exists() or kernel_cache.begin(entry)
    compiled = (is_kept and _cached_in(entry, function, style)) or _njit(function, style)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", ".*Cannot cache")  # code that is not optimised
            compiled.compile(signature)
    except (OSError, EOFError, pickle.UnpicklingError):  # the disk is full, or the entry damaged
        kernel_cache.remove(entry)
        compiled = _njit(function, style)
        compiled.compile(signature)
    return compiled


def _njit(function: Callable[..., Any], style: str, **options: bool) -> Any:
    if style != "kernel":
        options["_nrt"] = False  # no reference counts, as in `numba.extending.register_jitable`
    return numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)


def _cached_in(folder: Path, function: Callable[..., Any], style: str) -> Any:
    """None if the folder is unwritable. numba would then use another, where code could go stale."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiled = _njit(function, style, cache=True)
    except RuntimeError:  # it can write nowhere at all
        return None
    finally:
        numba.config.CACHE_DIR = usual
    return compiled if Path(compiled.stats.cache_path).is_relative_to(folder) else None


def _settings() -> dict[str, object]:
    """numba's own key leaves these out, and would serve unchecked code to a run with checks."""
    settings = vars(numba.config).items()
    return {name: value for name, value in settings if isinstance(value, int | str)}
