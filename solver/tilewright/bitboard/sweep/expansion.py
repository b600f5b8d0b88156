"""The transitions of a sweep: from the states at one position to their children.

That position's moves are loaded into a `MoveTable`, which holds a bitset of the allowed moves for
each value of each byte of a key. ANDing a few of these gives the moves that fit. A child is dropped
if it walls in a *pocket*: one or two squares that no piece can fill.

The tables cover a key's first word; further words are tested move by move. Pockets are found by
shifting words, so only in a sweep that has a `stride`.
"""

from typing import NamedTuple

import numpy as np

from ...compiled.bits import (
    FULL,
    ONE,
    ZERO,
    Indices,
    Ints,
    Word,
    Words,
    bit,
    lowest_bit,
    popcount,
    signed,
    without_lowest,
)
from ...compiled.jit import inline, tight_kernel
from .plan import GAP, LEAVE_EMPTY, UNCOUNTED, Sweep

CHILDREN_AT_ONCE = 1024
"""`expand` stops once it has made this many children."""

_AT_ONCE = 4
# Indices into `facts`: the named fields of `Registers` slow a small frontier by about 2%.
# The first five are masks. `_WATCHED` has the required squares that are tested for pockets.
_CELLS, _GAPS, _WATCHED, _HAS_LEFT, _HAS_RIGHT, _MOVES, _LAST_BYTE = range(7)


class MoveTable(NamedTuple):
    """The moves at one position."""

    facts: Words
    """Masks of the next 64 positions, and the sizes in use."""
    clashes: Words
    """For each move, the bits of a key that rule it out."""
    additions: Words
    """For each move, what it adds to a key."""
    weights: Words
    counter: Ints
    """The counter of a move that uses several copies, and so must be checked in full."""
    due: Words
    """The top bits of the pieces that have no placement from here on, and must be used up."""
    allowed: Words
    """By group of 64 moves, byte of the key's first word, and that byte's value."""
    ruled_out: Words
    """Scratch: for each bit of that word, the moves that it rules out when off, and when on."""

    @classmethod
    def for_sweep(cls, sweep: Sweep) -> "MoveTable":
        moves = sweep.most_moves
        return cls(
            facts=np.zeros(_LAST_BYTE + 1, np.uint64),
            clashes=np.empty((moves, sweep.key_words), np.uint64),
            additions=np.empty((moves, sweep.key_words), np.uint64),
            weights=np.empty(moves, np.uint64),
            counter=np.empty(moves, np.int64),
            due=np.empty(sweep.key_words, np.uint64),
            allowed=np.empty((moves // 64 + 1) * 8 * 256, np.uint64),
            ruled_out=np.zeros((64, 2), np.uint64),
        )


class Children(NamedTuple):
    keys: Words
    parent: Indices
    move: Indices
    """Its place in the move table."""
    advance: Indices
    """How many positions past its parent it lies."""
    sums: Words
    pockets: Words
    """Scratch, for one-word keys."""

    @staticmethod
    def room(sweep: Sweep) -> int:
        return CHILDREN_AT_ONCE + sweep.most_moves + _AT_ONCE

    @classmethod
    def for_sweep(cls, sweep: Sweep) -> "Children":
        room = cls.room(sweep)
        return cls(
            keys=np.empty((room, sweep.key_words), np.uint64),
            parent=np.empty(room, np.int32),
            move=np.empty(room, np.int32),
            advance=np.empty(room, np.int32),
            sums=np.empty(room, np.uint64),
            pockets=np.empty(room, np.uint64),
        )


@tight_kernel
def load_moves(sweep: Sweep, position: int, table: MoveTable) -> None:
    first = sweep.move_starts[position]
    table.facts[_MOVES] = sweep.move_starts[position + 1] - first
    for index in range(int(table.facts[_MOVES])):
        _load_move(sweep, position, sweep.moves[first + index], table, index)
    _load_surroundings(sweep, position, table)
    _load_tables(sweep, table)
    counters = sweep.counters
    for word in range(sweep.key_words):
        table.due[word] = ZERO
    for index in range(len(counters.due)):
        if counters.due[index] <= position:
            table.due[counters.word[index]] |= bit(counters.shift[index] + counters.bits[index])


@inline
def _load_move(sweep: Sweep, position: int, move: int, table: MoveTable, index: int) -> None:
    cover, counters = sweep.cover, sweep.counters
    additions, clashes = table.additions, table.clashes
    for word in range(sweep.key_words):
        additions[index, word] = clashes[index, word] = ZERO
    counter, copies, weight = len(cover.least), int(sweep.order[position] != GAP), 1
    additions[index, 0] = clashes[index, 0] = ONE
    if move != LEAVE_EMPTY:
        counter, copies, weight = cover.piece[move], cover.copies[move], sweep.weights[move]
        for entry in range(cover.starts[move], cover.starts[move + 1]):
            offset = sweep.position_of[cover.cells[entry]] - position
            additions[index, offset >> 6] |= bit(offset & 63)
            clashes[index, offset >> 6] |= bit(offset & 63)
    table.weights[index], table.counter[index] = weight, UNCOUNTED
    bits = counters.bits[counter]
    if copies and bits != UNCOUNTED:
        word, shift = counters.word[counter], counters.shift[counter]
        clashes[index, word] |= bit(shift + bits)
        additions[index, word] += Word(copies) << Word(shift)
        if copies > 1:
            table.counter[index] = counter


@inline
def _load_tables(sweep: Sweep, table: MoveTable) -> None:
    """Fill `allowed`. A move that makes a pocket by itself is allowed only if that is covered."""
    moves, relevant = int(table.facts[_MOVES]), ONE
    window_bits, surroundings = FULL >> Word(max(64 - sweep.span, 0)), surroundings_of(sweep, table)
    for index in range(moves):
        relevant |= table.clashes[index, 0]
    last_byte = 0
    while relevant >> Word(8 * last_byte) > Word(255):
        last_byte += 1
    table.facts[_LAST_BYTE] = last_byte
    seen_bits = window_bits & FULL >> Word(56 - 8 * last_byte)
    for group in range(moves // 64 + 1):
        listed = ZERO
        for index in range(64 * group, min(64 * group + 64, moves)):
            clashes = table.clashes[index, 0]
            bits = clashes | pockets(clashes & window_bits, surroundings) & seen_bits
            listed |= bit(index % 64)
            while bits:
                place = Word(lowest_bit(bits))
                table.ruled_out[place, clashes >> place & ONE] |= bit(index % 64)
                bits = without_lowest(bits)
        for number in range(8 * last_byte + 8):  # each bit doubles its byte's table
            first, half = Word(2048 * group + 256 * (number // 8)), bit(number % 8)
            if half == ONE:
                table.allowed[first] = listed
            when_off, when_on = ~table.ruled_out[number, 0], ~table.ruled_out[number, 1]
            table.ruled_out[number, 0] = table.ruled_out[number, 1] = ZERO
            for value in range(first, first + half):
                table.allowed[value + half] = table.allowed[value] & when_on
                table.allowed[value] &= when_off


@inline
def _load_surroundings(sweep: Sweep, position: int, table: MoveTable) -> None:
    cells = gaps = watched = has_left = has_right = ZERO
    if sweep.stride:
        column = position % sweep.stride
        for offset in range(min(64, len(sweep.order) - position)):
            cell = sweep.order[position + offset]
            if cell == GAP:
                gaps |= bit(offset)
            else:
                cells |= bit(offset)
                # Further on, a square's neighbours' neighbours lie outside the word.
                if sweep.cover.required[cell] and offset < 64 - 2 * sweep.stride:
                    watched |= bit(offset)
            has_left |= bit(offset) if column > 0 else ZERO
            has_right |= bit(offset) if column < sweep.stride - 1 else ZERO
            column = column + 1 if column < sweep.stride - 1 else 0
    table.facts[_CELLS] = cells
    table.facts[_GAPS] = gaps
    table.facts[_WATCHED] = watched if sweep.largest_pocket else ZERO
    table.facts[_HAS_LEFT] = has_left
    table.facts[_HAS_RIGHT] = has_right


@tight_kernel
def expand(
    sweep: Sweep, table: MoveTable, states: Words, first: int, end: int, children: Children
) -> tuple[int, int]:
    """Expand rows of `states`, which begin with keys. Returns the next row and the children."""
    groups = (int(table.facts[_MOVES]) + 63) // 64
    last = sweep.key_words - 1
    due, made, row = table.due[last], 0, first
    while row < end and made < CHILDREN_AT_ONCE:
        if not due & ~states[Word(row), Word(last)]:
            for group in range(groups):
                fitting = fitting_moves(table, group, states[Word(row), 0])
                made = _list_moves(fitting, 64 * group, row, children, made)
        row += 1
    if sweep.key_words == 1:
        return row, _make_narrow_children(sweep, table, states, children, made)
    return row, _make_wide_children(sweep, table, states, children, made)


@inline
def fitting_moves(table: MoveTable, group: int, key: Word) -> Word:
    """The bitset of the moves, in one group of 64, that a key's first word allows."""
    fitting = FULL
    for byte in range(8):
        value = signed(key >> Word(8 * byte) & Word(255))
        fitting &= table.allowed[2048 * group + 256 * byte + value]
        if byte == table.facts[_LAST_BYTE]:
            break
    return fitting


@inline
def _list_moves(fitting: Word, first_move: int, row: int, children: Children, made: int) -> int:
    """List a state's moves. Writing four at a time, wanted or not, spares mispredicted branches."""
    end = made + popcount(fitting)
    while True:
        for index in range(_AT_ONCE):
            children.parent[Word(made + index)] = row
            children.move[Word(made + index)] = first_move + lowest_bit(fitting)
            fitting = without_lowest(fitting)
        made += _AT_ONCE
        if made >= end:
            return end


@inline
def _make_narrow_children(
    sweep: Sweep, table: MoveTable, states: Words, children: Children, listed: int
) -> int:
    """Make one-word children, in branch-free passes. The compiler vectorises the second."""
    window_bits = FULL >> Word(64 - sweep.span)
    surroundings = surroundings_of(sweep, table)
    for index in range(listed):
        parent, move = np.uint32(children.parent[index]), np.uint32(children.move[index])
        children.sums[index] = states[parent, 0] + table.additions[move, 0]
    for index in range(listed):
        children.pockets[index] = pockets(children.sums[index] & window_bits, surroundings)
    made, gaps = ZERO, gaps_of(table) & window_bits
    for index in range(listed):  # a dead child is overwritten by the next
        children.keys[made, 0], advance = slide_word(children.sums[index], window_bits, gaps)
        children.parent[made], children.move[made] = children.parent[index], children.move[index]
        children.advance[made] = advance
        made += Word(children.pockets[index] == ZERO)
    return signed(made)


@inline
def gaps_of(table: MoveTable) -> Word:
    gaps: Word = table.facts[_GAPS]
    return gaps


@inline
def slide_word(key: Word, window_bits: Word, gaps: Word) -> tuple[Word, int]:
    """The key with its window shifted to its first empty cell, and how far that is."""
    window = key & window_bits
    advance = lowest_bit(~(window | gaps))
    return key ^ window | window >> ONE >> Word(advance - 1), advance


@inline
def _make_wide_children(
    sweep: Sweep, table: MoveTable, states: Words, children: Children, listed: int
) -> int:
    surroundings = surroundings_of(sweep, table)
    made = 0
    for index in range(listed):
        parent, move = children.parent[index], children.move[index]
        clash = ZERO
        for word in range(sweep.key_words):
            clash |= states[parent, word] & table.clashes[move, word]
            children.keys[made, word] = states[parent, word] + table.additions[move, word]
        if clash or pockets(children.keys[made, 0], surroundings):
            continue
        if table.counter[move] != UNCOUNTED and _exceeds_copies(sweep, table, states[parent], move):
            continue
        children.parent[made], children.move[made] = parent, move
        children.advance[made] = _slide(children.keys[made], sweep.window_words)
        made += 1
    return made


@inline
def _exceeds_copies(sweep: Sweep, table: MoveTable, key: Words, move: int) -> bool:
    counters, counter = sweep.counters, table.counter[move]
    word, shift = counters.word[counter], Word(counters.shift[counter])
    top = bit(counters.bits[counter])
    return bool((key[word] >> shift & (top - ONE)) + (table.additions[move, word] >> shift) > top)


@inline
def _slide(key: Words, window_words: int) -> int:
    """Shift the window to its first empty cell, and return how far that is."""
    full_words = 0
    while full_words < window_words and key[full_words] == FULL:
        full_words += 1
    shift = lowest_bit(~key[full_words]) if full_words < window_words else 0
    for word in range(window_words):
        source = word + full_words
        low = key[source] if source < window_words else ZERO
        high = key[source + 1] if source + 1 < window_words else ZERO
        key[word] = low >> Word(shift) | high << Word(63 - shift) << ONE
    return 64 * full_words + shift


_Surroundings = tuple[Word, Word, Word, Word, Word, Word]


@inline
def surroundings_of(sweep: Sweep, table: MoveTable) -> _Surroundings:
    facts = table.facts
    pairs = FULL if sweep.largest_pocket > 1 else ZERO
    stride = Word(sweep.stride)
    return facts[_CELLS], facts[_WATCHED], facts[_HAS_LEFT], facts[_HAS_RIGHT], stride, pairs


@inline
def pockets(window: Word, surroundings: _Surroundings) -> Word:
    """The required squares that are shut in alone, or with one other."""
    cells, watched, has_left, has_right, stride, pairs = surroundings
    free = cells & ~window
    left, right = free << ONE & has_left, free >> ONE & has_right
    above, below = free << stride, free >> stride
    several = (left & right) | (above & below) | ((left | right) & (above | below))
    # A square has a way out if it, or a neighbour, has several free neighbours.
    hubs = free & (several | ~pairs)
    beside_hub = (
        (hubs << ONE & has_left) | (hubs >> ONE & has_right) | hubs << stride | hubs >> stride
    )
    return free & watched & ~(several | beside_hub)
