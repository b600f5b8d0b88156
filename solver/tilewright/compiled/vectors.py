"""Vectors of words, for kernels that do the same thing to hundreds of bits.

They are LLVM's generic vectors, so each operation becomes the widest instructions of the processor
that numba compiles for: AVX2, SSE2 or NEON, for example. Vectors have `&`, `|`, `^` and `~`, and
shift word by word. They have no operators that work in place. In plain Python they are arrays.
"""

from typing import Any

import numpy as np

from .bits import Word, Words
from .instructions import Instruction
from .jit import inline, intrinsic
from .toolchain import VECTOR_WORDS

Vector = Words

VECTOR_BITS = 64 * VECTOR_WORDS


def new_vectors(count: int) -> Words:
    """Zeros for so many vectors, end to end, aligned so that none straddles two cache lines."""
    words = np.zeros((count + 1) * VECTOR_WORDS, Word)
    first = -(words.ctypes.data // words.itemsize) % VECTOR_WORDS
    return words[first : first + count * VECTOR_WORDS]


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    from numba.core import cgutils

    from .vector_type import vector

    words, first = (
        context.make_array(signature.args[0])(context, builder, arguments[0]),
        arguments[1],
    )
    if context.enable_boundscheck:
        for index in (first, builder.add(first, first.type(VECTOR_WORDS - 1))):
            cgutils.do_boundscheck(context, builder, index, words.nitems)
    pointer = context.get_value_type(vector).as_pointer()
    return builder.bitcast(builder.gep(words.data, [first]), pointer)


def _load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.load(_address(context, builder, signature, arguments), align=8)


def _store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    builder.store(arguments[2], _address(context, builder, signature, arguments), align=8)
    return context.get_dummy_value()


def _broadcast(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    vector = context.get_value_type(signature.return_type)(None)
    for index in range(VECTOR_WORDS):
        vector = builder.insert_element(vector, arguments[0], arguments[0].type(index))
    return vector


def _word_of(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    return builder.extract_element(*arguments)


def _any_bit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    from llvmlite import ir

    word = ir.IntType(64)
    kind = ir.FunctionType(word, [arguments[0].type])
    name = f"llvm.vector.reduce.or.v{VECTOR_WORDS}i64"
    union = builder.call(builder.module.declare_intrinsic(name, fnty=kind), arguments)
    return builder.icmp_unsigned("!=", union, word(0))


@intrinsic(Instruction("vector(uint64[::1], uint64)", _load))
def load(words: Words, first: int | Word) -> Vector:
    """The vector that begins at `words[first]`."""
    return words[first : first + VECTOR_WORDS].copy()


@intrinsic(Instruction("none(uint64[::1], uint64, vector)", _store))
def store(words: Words, first: int | Word, vector: Vector) -> None:
    words[first : first + VECTOR_WORDS] = vector


@intrinsic(Instruction("vector(uint64)", _broadcast))
def broadcast(word: Word) -> Vector:
    return np.full(VECTOR_WORDS, word, Word)


@intrinsic(Instruction("uint64(vector, uint64)", _word_of))
def word_of(vector: Vector, index: int) -> Word:
    return Word(vector[index])


@intrinsic(Instruction("boolean(vector)", _any_bit))
def any_bit(vector: Vector) -> bool:
    return bool(vector.any())


@inline
def transpose(words: Words, first: int) -> None:
    """Transpose the squares of bits that 64 vectors hold side by side, one in each of their words.

    It swaps ever smaller blocks across the diagonal (Warren, Hacker's Delight, section 7-3).
    """
    side, low_half = 32, Word(2**32 - 1)
    while side:
        shift, mask = broadcast(Word(side)), broadcast(low_half)
        for pair in range(32):
            upper = first + VECTOR_WORDS * (pair + (pair & -side))
            lower = upper + VECTOR_WORDS * side
            above, below = load(words, upper), load(words, lower)
            change = (above >> shift ^ below) & mask
            store(words, upper, above ^ change << shift)
            store(words, lower, below ^ change)
        side >>= 1
        low_half ^= low_half << Word(side)
