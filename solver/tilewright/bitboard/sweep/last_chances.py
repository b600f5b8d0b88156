"""Forward checking for one piece: drop a state that has blocked all the piece's last placements.

A piece that symmetry confines has no placement past the middle of the board. Most states just
before that point have not laid it and no longer can. Dropping them saves about a seventh of the
time for the pentominoes on 6x10. It works on one-word keys, for the piece that is due first.
"""

from typing import NamedTuple

import numpy as np

from ...compiled.bits import FULL, ONE, ZERO, Word, Words, bit
from ...compiled.jit import inline
from .plan import LEAVE_EMPTY, Sweep

_MOST_CHANCES = 4
"""While a piece has more places than this, a state seldom blocks them all."""


class LastChances(NamedTuple):
    piece: int
    due: int
    used_up: Word
    """The top bit of the piece's counter; 0 if no piece is ever due."""
    cells: Words
    """The cells of each of its remaining placements, as bits of the window."""

    @classmethod
    def for_sweep(cls, sweep: Sweep) -> "LastChances":
        counters, cells = sweep.counters, np.empty(_MOST_CHANCES, Word)
        dues = np.where(counters.least > 0, counters.due, sweep.length + 1)
        piece = int(dues.argmin())
        due = int(dues[piece])
        if due > sweep.length:
            return cls(piece, 0, ZERO, cells)
        return cls(piece, due, Word(1 << int(counters.shift[piece] + counters.bits[piece])), cells)


@inline
def load_chances(sweep: Sweep, position: int, chances: LastChances) -> bool:
    """Load the piece's placements after `position`, if they are few enough. Says whether it did."""
    if position >= chances.due:
        return False
    cover, found = sweep.cover, 0
    for index in range(sweep.move_starts[position + 1], sweep.move_starts[chances.due]):
        move = sweep.moves[index]
        if move != LEAVE_EMPTY and cover.piece[move] == chances.piece:
            if found == _MOST_CHANCES:
                return False
            chances.cells[found] = ZERO
            for entry in range(cover.starts[move], cover.starts[move + 1]):
                offset = sweep.position_of[cover.cells[entry]] - position
                chances.cells[found] |= bit(offset) if offset < sweep.span else ZERO
            found += 1
    for spare in range(found, _MOST_CHANCES):
        chances.cells[spare] = ONE  # every child covers the first cell
    return True


@inline
def missed(key: Word, chances: LastChances) -> Word:
    """Not 0 if a child, before its window is shifted, owes the piece and has no place for it."""
    owed = chances.used_up & ~key
    for chance in range(_MOST_CHANCES):
        owed &= FULL if key & chances.cells[chance] else ZERO
    return owed
