"""Remembered dead ends: a table of whole states, in which a new entry replaces an old one.

A state that fails by its shape alone is stored without its colours, and so stands for them all.
The last word of an entry is the tolerance that the colours failed, or `ANY_COLOURS`.
"""

from .....bitboard.compiled.bits import Ints, Word, scramble
from .....bitboard.compiled.jit import inline
from .board import lead_at

ANY_COLOURS = -1


@inline
def remember(memory: Ints, state: Ints, tolerance: int) -> None:
    length = _key_length(state, tolerance)
    slot = _slot(memory, state, length)
    for index in range(length):
        memory[slot, index] = state[index]
    memory[slot, len(state)] = tolerance


@inline
def is_remembered(memory: Ints, state: Ints, tolerance: int) -> bool:
    length = _key_length(state, tolerance)
    slot = _slot(memory, state, length)
    difference = memory[slot, len(state)] ^ tolerance
    for index in range(length):
        difference |= memory[slot, index] ^ state[index]
    return bool(difference == 0)


@inline
def _key_length(state: Ints, tolerance: int) -> int:
    return lead_at(state) if tolerance == ANY_COLOURS else len(state)


@inline
def _slot(memory: Ints, state: Ints, length: int) -> int:
    digest = Word(length)
    for index in range(length):
        digest = scramble(digest ^ Word(state[index]))
    return int(digest & Word(len(memory) - 1))
