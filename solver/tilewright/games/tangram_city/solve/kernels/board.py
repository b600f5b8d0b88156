"""A board as words of bits, and every placement on it.

Each square has four bits, one for each quarter, so a word holds sixteen squares. A *part* of a
piece is `square * 16 + quarters`. Areas are in half-squares.

A *state* is one row of words: the header below, the filled quarters, and then the colours, which
are the lead of red over green and the paint of each half-built square.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .....compiled.bits import Flags, Indices, Ints, Word, popcount, signed
from .....compiled.jit import inline, kernel, tight_kernel
from .....geometry import WHOLE

DEMAND, SPENT, FOUNTAINS, FILLED = range(4)
"""Indices in a state, which is one flat row so that it can be a key of the memo.

The header is the number of the deadlines being met, a bit for each tile that is gone, and a bit for
each round whose fountain is left. The filled quarters begin at `FILLED`.
"""

RED, GREEN, EITHER = 1, 2, 3
WATER, VOID = 3, 4
"""Paints: a fountain's, and that of a part which is not on the board."""

FOUNTAIN_KIND = 0

Numbers = NDArray[np.uint32]
"""Unsigned, so that indexing with them skips the test for a negative index."""


class Placements(NamedTuple):
    """Every placement on a board. Those of kind `k` run from `starts[k]` to `starts[k + 1]`."""

    columns: int
    is_whole: Flags
    """For each square: it lies wholly on the board."""
    starts: Ints
    area: Ints
    """Of each kind."""
    part_count: Ints
    """Of each kind."""
    kind: Indices
    sides: Indices
    """`RED`, `GREEN` or `EITHER`."""
    parts: Numbers
    masks: Ints
    halos: Ints
    """The quarters that border it."""
    perimeters: Ints
    """How many quarters border it, those beyond the board included."""


@inline
def ones(word: int) -> int:
    return popcount(Word(word))


@inline
def nibble(words: Ints, first: int, square: int) -> int:
    return int(words[first + (square >> 4)] >> (4 * (square & 15))) & 15


@inline
def toggle(words: Ints, first: int, square: int, bits: int) -> None:
    words[first + (square >> 4)] ^= bits << (4 * (square & 15))


@inline
def lead_at(state: Ints) -> int:
    """The index of the lead in a state. The colours begin there."""
    return (len(state) + FILLED - 1) >> 1


@inline
def halves_in(part: int) -> int:
    return 2 if part & 15 == WHOLE else 1


@inline
def copy_words(source: Ints, target: Ints) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@inline
def build(state: Ints, part: int, paint: int) -> None:
    square, lead = part >> 4, lead_at(state)
    toggle(state, FILLED, square, part & 15)
    other = paint if part & 15 == WHOLE else nibble(state, lead + 1, square)
    if not other:
        toggle(state, lead + 1, square, paint)
        return
    if part & 15 != WHOLE:
        toggle(state, lead + 1, square, other)
    # Red and green are one bit each and water is both, so what two paints share is what counts.
    state[lead] += int(paint & other == RED) - int(paint & other == GREEN)


@inline
def lay(table: Placements, state: Ints, placement: int, paint: int) -> None:
    for index in range(table.part_count[table.kind[placement]]):
        build(state, signed(table.parts[placement, index]), paint)


@inline
def fits(table: Placements, state: Ints, placement: int) -> bool:
    clash = 0
    for word in range(table.masks.shape[1]):
        clash |= table.masks[placement, word] & state[FILLED + word]
    return clash == 0


@inline
def snugness(table: Placements, state: Ints, placement: int) -> int:
    """By how much the placement shortens the outline of the free space."""
    exposed = 0
    for word in range(table.halos.shape[1]):
        exposed += ones(table.halos[placement, word] & ~state[FILLED + word])
    return int(table.perimeters[placement]) - 2 * exposed


@inline
def evening_paint(table: Placements, state: Ints, placement: int) -> int:
    """The side to lay up: where there is a choice, the colour that is behind."""
    if table.kind[placement] == FOUNTAIN_KIND:
        return WATER
    if table.sides[placement] != EITHER:
        return int(table.sides[placement])
    return GREEN if state[lead_at(state)] > 0 else RED


@tight_kernel
def build_all(state: Ints, parts: Ints) -> None:
    """Build each row of (part, paint) into a state."""
    for index in range(len(parts)):
        build(state, parts[index, 0], parts[index, 1])


@inline
def largest_rectangle(table: Placements, state: Ints, heights: Ints) -> int:
    """The area of the largest built rectangle. `heights` is scratch, a word for each column."""
    best = 0
    for column in range(table.columns):
        heights[column] = 0
    for first in range(0, len(table.is_whole), table.columns):
        for column in range(table.columns):
            square = first + column
            is_built = table.is_whole[square] and nibble(state, FILLED, square) == WHOLE
            heights[column] = height = heights[column] + 1 if is_built else 0
            left = column
            while left >= 0 and heights[left]:
                height = min(height, heights[left])
                best = max(best, height * (column - left + 1))
                left -= 1
    return best


@kernel
def after_move(table: Placements, state: Ints, kind: int, placement: int, paint: int) -> Ints:
    """The state once the next piece of a kind is laid, or given up if `placement` is negative."""
    state = state.copy()
    if kind == FOUNTAIN_KIND:
        state[FOUNTAINS] &= state[FOUNTAINS] - 1
    else:
        state[SPENT] |= 1 << kind
    if placement >= 0:
        lay(table, state, placement, paint)
    return state
