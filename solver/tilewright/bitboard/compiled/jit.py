"""The decorators that compile kernels, and the cache that keeps them between runs.

numba's own cache goes stale when a callee in another file changes, can be muddled by two first
runs at once, and fails where nothing is writable. This one keys each compiled function on all the
source that it depends on, keeps it in a file of its own, and treats any trouble as a miss. It uses
numba's internals, which is why `pyproject.toml` pins numba's minor version.
"""

import hashlib
import logging
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, compiler, serialize
from platformdirs import user_cache_path

from ...answers import off_the_clock
from ...disk import write_atomically
from ...input import InputError

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = __name__.partition(".")[0]


def kernel(function: Function) -> Function:
    """Compile a function that releases the GIL and may make arrays."""
    return _compiled(function)


def tight_kernel(function: Function) -> Function:
    """Compile a function that makes no array, and so need not count references to any."""
    return _compiled(function, _nrt=False)


def inline(function: Function) -> Function:
    """Compile a helper that makes no array into the kernels that call it."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    return cast(Function, numba.njit(function, forceinline=True, _nrt=False, **options))


def _compiled(function: Function, **options: Any) -> Function:
    options |= {"nogil": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    dispatcher = numba.njit(function, **options)
    dispatcher._cache = _KernelCache(function)
    dispatcher.compile = off_the_clock()(dispatcher.compile)
    return cast(Function, dispatcher)


class _KernelCache(caching.NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, target: Any) -> Any:
        target.refresh()
        try:
            content = self._path(signature, target.codegen()).read_bytes()
            checksum, payload = content[:32], content[32:]
            if checksum == hashlib.sha256(payload).digest():
                return compiler.CompileResult._rebuild(target, *pickle.loads(payload))
        except OSError:
            pass
        _announce_compiling()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:
            return
        payload = serialize.dumps(result._reduce())
        with suppress(InputError):
            path = self._path(signature, result.codegen)
            write_atomically(path, hashlib.sha256(payload).digest() + payload)

    def _path(self, signature: Any, codegen: Any) -> Path:
        function = self._function
        versions = sys.version, numba.__version__, np.__version__, codegen.magic_tuple()
        key = repr((versions, str(signature), _fingerprint(function.__module__)))
        digest = hashlib.sha256(key.encode()).hexdigest()[:32]
        folder = os.environ.get("TILEWRIGHT_CACHE") or user_cache_path(_PACKAGE)
        return Path(folder, f"{function.__name__}-{digest}.kernel")


@cache
def _fingerprint(module_name: str) -> str:
    """A digest of a module's source, and of the constants and compiled code that it imports."""
    module = sys.modules[module_name]
    digest = hashlib.sha256(module_name.encode() + Path(str(module.__file__)).read_bytes())
    for name, value in sorted(vars(module).items()):
        home = getattr(value, "__module__", None) or ""
        is_record = isinstance(value, type) and issubclass(value, tuple)
        is_compiled = type(value).__module__.startswith("numba") or home == __name__
        if isinstance(value, int | float | np.generic):
            digest.update(f"{name}={value!r}".encode())
        elif (is_compiled or is_record) and home.startswith(_PACKAGE) and home != module_name:
            digest.update(_fingerprint(home).encode())
    return digest.hexdigest()


@cache
def _announce_compiling() -> None:
    logging.getLogger(_PACKAGE).info("Compiling the engine. Later runs will skip this.")
