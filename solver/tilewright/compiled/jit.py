"""The decorators for kernels, which import numba only when there is something to compile.

A kernel is compiled once for each kind of arguments that it is called with, and kept as machine
code. Importing numba and readying it takes longer than most questions do, so later runs load that
code without it.
"""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Hashable
from functools import cache, cached_property, update_wrapper
from typing import Any, Literal, TypeVar, cast

import numpy as np

from ..answers import off_the_clock
from . import cache as kernel_cache
from .loader import load

Function = TypeVar("Function", bound=Callable[..., Any])
Style = Literal["kernel", "tight", "large", "inline", "intrinsic"]

_LOADING = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile a function that releases the GIL and may make arrays."""
    return cast(Function, Compiled(function, "kernel"))


def tight_kernel(function: Function) -> Function:
    """Compile a function that makes no array, and so need not count references to any."""
    return cast(Function, Compiled(function, "tight"))


def large_kernel(function: Function) -> Function:
    """Compile a tight kernel of many short loops. Unrolling them would only slow the compiler."""
    return cast(Function, Compiled(function, "large"))


def inline(function: Function) -> Function:
    """Compile a helper that makes no array into the kernels that call it."""
    return cast(Function, Compiled(function, "inline"))


def intrinsic(definition: Callable[..., Any]) -> Any:
    """As numba's own, for an operation that is written in LLVM's terms."""
    return Compiled(definition, "intrinsic")


class Compiled:
    def __init__(self, function: Callable[..., Any], style: Style) -> None:
        update_wrapper(self, function)
        self.function = function
        self.style = style
        self._entries: dict[Hashable, Callable[..., Any]] = {}

    def __call__(self, *arguments: Any) -> Any:
        kinds = _kinds(arguments)
        return (self._entries.get(kinds) or self._entry(kinds, arguments))(*arguments)

    def __reduce__(self) -> str:
        return self.function.__qualname__

    @cached_property
    def _numba_type_(self) -> Any:
        """What numba asks for when one kernel calls another."""
        from .compiler import type_of

        return type_of(self.function, self.style)

    def _entry(self, kinds: Hashable, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        with off_the_clock(), _LOADING:
            if kinds not in self._entries:
                path = kernel_cache.path_for(self.function, repr(kinds))
                if (code := kernel_cache.read(path)) is None:
                    _announce_compiling()
                    from .compiler import machine_code

                    code = machine_code(self._numba_type_.dispatcher, arguments, self.style)
                    kernel_cache.write(path, code)
                self._entries[kinds] = load(code)
        return self._entries[kinds]


def _kinds(values: tuple[Any, ...]) -> Hashable:
    """All that machine code assumes of its arguments: arrays, numbers, and tuples of those."""
    kinds: list[object] = [type(values)]
    for value in values:
        if type(value) is np.ndarray:
            flags = value.flags
            layout = flags.carray or (flags.c_contiguous, flags.fnc, flags.writeable, flags.aligned)
            kinds += value.dtype, value.ndim, layout
        else:
            kinds.append(_kinds(value) if isinstance(value, tuple) else type(value))
    return tuple(kinds)


@cache
def _announce_compiling() -> None:
    logging.getLogger("tilewright").info("Compiling the engine. Later runs will skip this.")
