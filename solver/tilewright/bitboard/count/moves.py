"""A sweep's moves as the depth-first count sees them.

A state is a sweep's key whose window spans the board. An *item* is a bit of it: a cell, or the top
bit of a counter. A move is *live* in a state if it clashes with no item that is taken.
"""

from typing import NamedTuple

import numpy as np

from ...compiled.bits import Ints, Word, Words, packed, signed, unpacked
from ...compiled.jit import inline
from ..sweep.plan import LEAVE_EMPTY, UNCOUNTED, Counters, Sweep


class Moves(NamedTuple):
    """Every move of a sweep, on keys that begin at position 0.

    The last one adds nothing and clashes with every item, so making it sets up any state afresh.
    """

    additions: Words
    clashes: Words
    weights: Ints
    primary: tuple[Word, ...]
    """The items that exactly one move must take: cells, and pieces with a single copy.

    As a tuple, its length is known to the compiler, which unrolls every loop over a key.
    """
    counters: Counters

    @classmethod
    def of(cls, sweep: Sweep) -> "Moves":
        cover, counters = sweep.cover, sweep.counters
        numbers = np.flatnonzero(sweep.moves != LEAVE_EMPTY)
        passes = np.flatnonzero(sweep.moves == LEAVE_EMPTY)
        placements = sweep.moves[numbers]
        moves = len(sweep.moves) + 1

        cells = _bits(np.append(sweep.position_of[:-1], 0), sweep.key_words)
        clashes = np.zeros((moves, sweep.key_words), Word)
        if len(placements):
            clashes[numbers] = np.add.reduceat(cells[cover.cells], cover.starts[:-1])[placements]
        passed = np.searchsorted(sweep.move_starts, passes, side="right") - 1
        clashes[passes] = _bits(passed, sweep.key_words)

        counter, copies = np.full(moves, len(cover.least)), np.ones(moves, Word)
        weights = np.ones(moves, np.int64)
        counter[numbers], copies[numbers] = cover.piece[placements], cover.copies[placements]
        weights[numbers], copies[-1] = sweep.weights[placements], 0
        is_counted = counters.bits != UNCOUNTED
        ones = _bits(np.where(is_counted, 64 * counters.word + counters.shift, -1), sweep.key_words)
        tops = ones << np.maximum(counters.bits, 0).astype(Word)[:, np.newaxis]
        additions = clashes + ones[counter] * copies[:, np.newaxis]
        clashes |= tops[counter]

        board = _bits(np.arange(sweep.length), sweep.key_words).sum(axis=0)
        clashes[-1] = board + tops.sum(axis=0)
        singles = tops[(counters.least == 1) & (counters.most == 1)].sum(axis=0)
        return cls(additions, clashes, weights, tuple(board + singles), counters)

    def holders(self, words: int) -> Words:
        """For each item, a bitset of so many words: the moves that it rules out."""
        bits = np.zeros((64 * words, 64 * len(self.primary)), np.uint8)
        bits[: len(self.clashes) - 1] = unpacked(self.clashes[:-1])
        return packed(bits.T)


def _bits(indices: Ints, words: int) -> Words:
    """A key for each index, with that bit alone; with none for a negative index."""
    is_here = indices[:, np.newaxis] >> 6 == np.arange(words)
    keys: Words = is_here.astype(Word) << (indices[:, np.newaxis] & 63).astype(Word)
    return keys


@inline
def is_within_limits(moves: Moves, key: Words) -> bool:
    """Whether a finished state has used each piece an allowed number of times."""
    counters = moves.counters
    for index in range(len(counters.bits)):
        if counters.bits[index] != UNCOUNTED:
            top = 1 << counters.bits[index]
            value = key[counters.word[index]] >> Word(counters.shift[index])
            left = top - (signed(value) & (2 * top - 1))
            if not 0 <= left <= counters.most[index] - counters.least[index]:
                return False
    return True
