"""Words of bits, for kernels.

numba turns `uint64` mixed with `int` into `int64` or `float64`, so kernels keep bitboards apart
from other numbers and use the typed constants here.
"""

from typing import Any

import numpy as np
from llvmlite import binding as llvm
from numpy.typing import NDArray

from .jit import inline, intrinsic

Word = np.uint64
Words = NDArray[np.uint64]
Ints = NDArray[np.int64]
Indices = NDArray[np.int32]
Numbers = NDArray[np.uint32]
"""Unsigned, so that indexing by them needs no test for a negative."""
Flags = NDArray[np.bool_]

ZERO = Word(0)
ONE = Word(1)
FULL = Word(2**64 - 1)

_GOLDEN_RATIO = Word(0x9E3779B97F4A7C15)
_MIXER = Word(0xD6E8FEB86659FD93)


@intrinsic
def _ctpop(_context: Any, _word: Any) -> Any:
    from numba import types

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), generate


@intrinsic
def _cttz(_context: Any, _word: Any) -> Any:
    from numba import types

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.uint64), generate


@intrinsic
def _pext(_context: Any, _word: Any, _mask: Any) -> Any:
    from numba import types

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        from llvmlite import ir

        word = arguments[0].type
        kind = ir.FunctionType(word, [word, word])
        pext = builder.module.declare_intrinsic("llvm.x86.bmi.pext.64", fnty=kind)
        return builder.call(pext, arguments)

    return types.uint64(types.uint64, types.uint64), generate


@inline
def signed(number: np.unsignedinteger) -> int:
    """numba's `int` would leave it unsigned, and what it is passed to would be compiled again."""
    return np.int64(number)  # type: ignore[return-value]


@inline
def extract_by_shifts(word: Word, mask: Word) -> Word:
    """The bits of `word` that `mask` picks, closed up towards the low end.

    Each must move down by the number of gaps below it. Round `n` moves those whose number has bit
    `n` on. Most of the work depends on the mask alone, so a loop over words does it only once.
    """
    word &= mask
    gaps = ~mask << ONE
    for power in range(6):
        is_odd = gaps
        for reach in range(6):
            is_odd ^= is_odd << bit(reach)
        moving = is_odd & mask
        mask = mask ^ moving | moving >> bit(power)
        word = word & ~moving | (word & moving) >> bit(power)
        gaps &= ~is_odd
    return word


def _has_quick_pext() -> bool:
    """AMD's processors have had the instruction since 2015, but it was very slow until 2020."""
    is_slow = llvm.get_host_cpu_name() in ("bdver4", "znver1", "znver2")
    return bool(llvm.get_host_cpu_features().get("bmi2")) and not is_slow


extract = _pext if _has_quick_pext() else extract_by_shifts


@inline
def popcount(word: Word) -> int:
    bits: int = _ctpop(word)
    return bits


@inline
def lowest_bit(word: Word) -> int:
    """The index of the lowest set bit; 64 if there is none."""
    index: int = _cttz(word)
    return index


@inline
def bit(index: int) -> Word:
    return ONE << Word(index)


@inline
def without_lowest(word: Word) -> Word:
    return word & (word - ONE)


@inline
def scramble(word: Word) -> Word:
    """A hash in which every bit depends on every bit of `word`."""
    word = (word ^ (word >> Word(32))) * _MIXER
    word = (word ^ (word >> Word(32))) * _MIXER
    return word ^ (word >> Word(32))


@inline
def random_word(generator: Words) -> Word:
    """The next number from a generator whose state is `generator[0]`."""
    generator[0] += _GOLDEN_RATIO
    return scramble(generator[0])


@inline
def random_below(generator: Words, limit: int) -> int:
    scaled = (random_word(generator) >> Word(32)) * Word(limit) >> Word(32)
    return signed(scaled)
