"""The decorators for kernels. None imports numba before a kernel is called.

A kernel is compiled once for each kind of arguments that it is called with, and kept on disk.
`plain` does that with `numba.njit`. Where it has been tested, `accelerator` does it more quickly.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from functools import cached_property, update_wrapper
from types import ModuleType
from typing import Any, Literal, TypeVar, cast

import numpy as np

from ..answers import off_the_clock
from . import accelerator, toolchain
from .instructions import Instruction

Function = TypeVar("Function", bound=Callable[..., Any])
Style = Literal["kernel", "tight", "large", "inline"]

_LOADING = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile a function that releases the GIL and may make arrays."""
    return _compiled(function, "kernel")


def tight_kernel(function: Function) -> Function:
    """Compile a function that makes no array, and so need not count references to any."""
    return _compiled(function, "tight")


def large_kernel(function: Function) -> Function:
    """Compile a tight kernel of many short loops. Unrolling them would only slow the compiler."""
    return _compiled(function, "large")


def inline(function: Function) -> Function:
    """Compile a helper that makes no array into the kernels that call it."""
    return _compiled(function, "inline")


def intrinsic(instruction: Instruction) -> Callable[[Function], Function]:
    """Compile a helper as this instruction where it suits the target, and elsewhere from its body.

    The body is also what Python runs. If the instruction suits every target, it need not compile.
    """
    return lambda function: _compiled(function, "inline", instruction)


def _compiled(function: Function, style: Style, instruction: Instruction | None = None) -> Function:
    if not toolchain.is_interpreted():
        return cast(Function, Compiled(function, style, instruction))
    # Words are meant to wrap round, which NumPy would warn of.
    return function if style == "inline" else np.errstate(all="ignore")(function)


class Compiled:
    """A function that is compiled, or loaded from the cache, when it is first called."""

    def __init__(
        self, function: Callable[..., Any], style: Style, instruction: Instruction | None
    ) -> None:
        update_wrapper(self, function)
        self.function = function
        self.style = style
        self._instruction = instruction
        self._entries: dict[Hashable, Callable[..., Any]] = {}

    def __call__(self, *arguments: Any) -> Any:
        kinds = _kinds(arguments)
        return (self._entries.get(kinds) or self._entry(kinds, arguments))(*arguments)

    def __reduce__(self) -> str:
        return self.function.__qualname__

    @cached_property
    def _numba_type_(self) -> Any:
        """What numba asks for when one kernel calls another."""
        import numba

        function = self._instruction.or_else(self.function) if self._instruction else self.function
        return numba.typeof(_compiler().dispatcher(function, self.style))

    def _entry(self, kinds: Hashable, arguments: tuple[Any, ...]) -> Callable[..., Any]:
        if self._instruction:
            return self.function
        with off_the_clock(), _LOADING:
            if kinds not in self._entries:
                entry = _compiler().entry_point(self.function, self.style, arguments, kinds)
                self._entries[kinds] = entry
        return self._entries[kinds]


def _compiler() -> ModuleType:
    if toolchain.is_accelerated():
        return accelerator
    from . import plain

    return plain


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
