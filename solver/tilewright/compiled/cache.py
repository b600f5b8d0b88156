"""Machine code on disk, one file for each kernel and kind of arguments.

numba's own cache goes stale when a callee in another file changes, can be muddled by two first
runs at once, and fails where nothing is writable. This one keys a file on all the source that it
depends on, and treats any trouble as a miss.
"""

import hashlib
import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from ..disk import write_atomically
from ..input import InputError
from .loader import MachineCode, toolchain

_PACKAGE = __name__.partition(".")[0]
_DAY = 24 * 60 * 60
_DAYS_KEPT_UNUSED = 30


def path_for(function: Callable[..., Any], kinds: str) -> Path:
    key = repr((_platform(), kinds, function.__qualname__, _fingerprint(function.__module__)))
    digest = hashlib.sha256(key.encode()).hexdigest()[:32]
    folder = os.environ.get("TILEWRIGHT_CACHE") or user_cache_path(_PACKAGE)
    return Path(folder, f"{function.__name__}-{digest}.kernel")


def read(path: Path) -> MachineCode | None:
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, payload = content[:32], content[32:]
    if checksum != hashlib.sha256(payload).digest():
        return None
    with suppress(OSError):
        os.utime(path)
    return MachineCode(*pickle.loads(payload))


def write(path: Path, code: MachineCode) -> None:
    payload = pickle.dumps(tuple(code))
    with suppress(InputError):
        write_atomically(path, hashlib.sha256(payload).digest() + payload)
    _remove_unused(path.parent)


@cache
def _remove_unused(folder: Path) -> None:
    """Files of other versions cannot be told from those of another install, except by their age."""
    for path in folder.glob("*.kernel"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _DAYS_KEPT_UNUSED * _DAY:
                path.unlink()


@cache
def _platform() -> str:
    """All that machine code depends on beyond the kernels' own source."""
    here = Path(__file__)
    sources = [here.with_name(name).read_bytes() for name in ("compiler.py", "loader.py")]
    numpy = np.__version__.split(".")[:2]
    key = sys.implementation.cache_tag, numpy, toolchain(), sources
    return hashlib.sha256(repr(key).encode()).hexdigest()


@cache
def _fingerprint(module_name: str) -> str:
    """A digest of a module's source, and of the constants and compiled code that it imports."""
    module = sys.modules[module_name]
    digest = hashlib.sha256(module_name.encode() + Path(str(module.__file__)).read_bytes())
    for name, value in sorted(vars(module).items()):
        home = getattr(value, "__module__", None) or ""
        is_record = isinstance(value, type) and issubclass(value, tuple)
        is_compiled = type(value).__module__.startswith(__package__ or "")
        if isinstance(value, int | float | np.generic):
            digest.update(f"{name}={value!r}".encode())
        elif (is_compiled or is_record) and home.startswith(_PACKAGE) and home != module_name:
            digest.update(_fingerprint(home).encode())
    return digest.hexdigest()
