"""Words of bits, for kernels.

numba turns `uint64` mixed with `int` into `int64` or `float64`, so kernels keep bitboards apart
from other numbers and use the typed constants here.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .instructions import Instruction, Target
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


def unpacked(words: Words) -> NDArray[np.uint8]:
    """A number for each bit of each row, lowest first."""
    as_bytes = np.ascontiguousarray(words, "<u8").view(np.uint8)
    return np.unpackbits(as_bytes, axis=-1, bitorder="little")


def packed(bits: NDArray[np.uint8 | np.bool_]) -> Words:
    """The inverse of `unpacked`."""
    return np.packbits(np.ascontiguousarray(bits), axis=-1, bitorder="little").view("<u8")


def _ctpop(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.ctpop(arguments[0])


def _cttz(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    from llvmlite import ir

    zero_is_undefined = ir.IntType(1)(False)
    return builder.cttz(arguments[0], zero_is_undefined)


def _pext(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    from llvmlite import ir

    word = ir.IntType(64)
    kind = ir.FunctionType(word, [word, word])
    pext = builder.module.declare_intrinsic("llvm.x86.bmi.pext.64", fnty=kind)
    return builder.call(pext, arguments)


def _has_quick_pext(target: Target) -> bool:
    """AMD's processors have had the instruction since 2015, but it was very slow until 2020."""
    return "bmi2" in target.features and target.processor not in ("bdver4", "znver1", "znver2")


@inline
def signed(number: np.unsignedinteger) -> int:
    """numba's `int` would leave it unsigned, and what it is passed to would be compiled again."""
    return np.int64(number)  # type: ignore[return-value]


@intrinsic(Instruction("uint64(uint64, uint64)", _pext, _has_quick_pext))
def extract(word: Word, mask: Word) -> Word:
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


@intrinsic(Instruction("int64(uint64)", _ctpop))
def popcount(word: Word) -> int:
    return int(word).bit_count()


@intrinsic(Instruction("int64(uint64)", _cttz))
def lowest_bit(word: Word) -> int:
    """The index of the lowest set bit; 64 if there is none."""
    return (int(word) & -int(word)).bit_length() - 1 if word else 64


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
