"""A quicker way to compile kernels and to load them, which leans on numba's internals.

Importing numba and readying it takes longer than most questions do. So `compiler` turns a kernel
into an object file, and `loader` runs that without numba. `toolchain` says where this is used.
"""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from ...disk import write_atomically
from ...input import InputError
from .. import cache as kernel_cache
from .loader import MachineCode, load


def dispatcher(function: Callable[..., Any], style: str) -> Any:
    """A function as other kernels call it."""
    from . import compiler

    return compiler.dispatcher(function, style)


def entry_point(
    function: Callable[..., Any], style: str, arguments: tuple[Any, ...], kinds: object
) -> Callable[..., Any]:
    """A function as Python calls it, for arguments of these kinds."""
    entry = kernel_cache.entry_for(function, kinds)
    code = _read(entry)
    if code is None:
        is_kept = kernel_cache.begin(entry)
        from .compiler import machine_code

        code = machine_code(dispatcher(function, style), arguments, style)
        if is_kept:
            _write(entry, code)
    return load(code, start_numba=lambda: import_module(".compiler", __name__))


def _read(entry: Path) -> MachineCode | None:
    """None if it is missing or damaged."""
    try:
        content = entry.read_bytes()
    except OSError:
        return None
    checksum, payload = content[:32], content[32:]
    is_whole = checksum == hashlib.sha256(payload).digest()
    return MachineCode(*pickle.loads(payload)) if is_whole else None


def _write(entry: Path, code: MachineCode) -> None:
    payload = pickle.dumps(tuple(code))
    with suppress(InputError):
        write_atomically(entry, hashlib.sha256(payload).digest() + payload)
