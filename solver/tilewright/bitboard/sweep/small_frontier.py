"""The broken-profile count of `frontier`, specialised for frontiers that fit the processor's cache.

It has no partitions, threads or carries, and its passes over a block of records are branch-free.
That halves the time for the pentominoes on 6x10. Its limits are one word for a key, one for a
count, 64 moves at a position and 65,536 states in a layer. Most puzzles stay within them; for the
others, `FrontierCount` moves the states to a `Frontier`.
"""

from __future__ import annotations

from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiled.bits import (
    FULL,
    ONE,
    ZERO,
    Ints,
    Numbers,
    Word,
    Words,
    lowest_bit,
    popcount,
    signed,
    without_lowest,
)
from ...compiled.jit import inline, tight_kernel
from .expansion import (
    MoveTable,
    fitting_moves,
    gaps_of,
    load_moves,
    pockets,
    slide_word,
    surroundings_of,
)
from .frontier import Part, Pausing
from .last_chances import LastChances, load_chances, missed
from .merging import AT_END, MULTIPLIER, NEEDS_LIMBS, NEEDS_ROOM, PAUSED
from .plan import Sweep

# Indices into an array, since the named fields of `Registers` slow this count by about 2%.
_POSITION, _LAYER_SIZE, _STEPS, _FREE_BLOCKS = range(4)
_BLOCK = 256
_AT_ONCE = 64
"""Records are merged in batches of this size, so that one word can flag those that have a move."""
_MOST_MOVES = 64
_MOST_ROWS = 1 << 16
_SLOT_BITS = 15
_MOST_BLOCKS = 1000
"""Its arrays stay under the size at which numpy asks for huge pages, which are slow to clear."""
_MOST_WAYS = 2**62 // (_MOST_BLOCKS * _BLOCK * (_MOST_MOVES + 1))
"""So that a `Frontier` can add up all the records, and expand the sum, without overflowing."""
BYTES = 1 << 23


class _Lists(NamedTuple):
    """The records at each position, modulo the ring's size, in linked blocks. Block 0 is none."""

    registers: Ints
    keys: Words
    ways: Words
    ends: Numbers
    """Just past each list's newest record."""
    older_end: Numbers
    """For each block, where the one before it in its list ends."""
    free_blocks: Numbers


class _Layer(NamedTuple):
    """The merged states at one position that have a move."""

    keys: Words
    ways: Words
    moves: Words
    slots: NDArray[np.uint16]


class _Scratch(NamedTuple):
    rows: Numbers
    moves: Words
    sums: Words
    dead: Words
    """Not 0 for a child that is dead."""
    kept: Numbers
    chances: LastChances


class SmallFrontier:
    """A stand-in for `Frontier`. At a limit, `run` returns `NEEDS_ROOM` or `NEEDS_LIMBS`."""

    layer_room = _MOST_ROWS

    def __init__(self, sweep: Sweep, part: Part) -> None:
        self._sweep = sweep
        self._table = MoveTable.for_sweep(sweep)
        self.share = part.share
        keys, ways = np.empty((2, _MOST_BLOCKS * _BLOCK), Word)
        self._lists = _Lists(
            registers=np.array([part.positions[0], 1, 0, _MOST_BLOCKS - 2], np.int64),
            keys=keys,
            ways=ways,
            ends=np.zeros(sweep.ring, np.uint32),
            older_end=np.zeros(_MOST_BLOCKS, np.uint32),
            free_blocks=np.arange(_MOST_BLOCKS - 1, 0, -1, dtype=np.uint32),
        )
        keys, ways, moves = np.empty((3, _MOST_ROWS), Word)
        self._layer = _Layer(keys, ways, moves, slots=np.zeros(1 << _SLOT_BITS, np.uint16))
        children = _BLOCK * (_MOST_MOVES + 1)
        rows, kept = np.empty((2, children), np.uint32)
        moves, sums, dead = np.empty((3, children), Word)
        self._scratch = _Scratch(rows, moves, sums, dead, kept, LastChances.for_sweep(sweep))

    @staticmethod
    def suits(sweep: Sweep, part: Part) -> bool:
        is_start = part.records.shape == (1, 2) and part.records[0, 1] == 1
        return is_start and sweep.most_moves <= _MOST_MOVES

    @property
    def position(self) -> int:
        return int(self._lists.registers[_POSITION])

    @property
    def layer_size(self) -> int:
        return int(self._lists.registers[_LAYER_SIZE])

    @property
    def steps(self) -> int:
        return int(self._lists.registers[_STEPS])

    def fill(self, part: Part) -> Pausing[None]:
        lists = self._lists
        lists.keys[_BLOCK], lists.ways[_BLOCK] = part.records[0]
        lists.ends[self.position % len(lists.ends)] = _BLOCK + 1
        yield from ()

    def run(self, steps: int, pool: Executor | None = None) -> int:
        most_ways = Word(_MOST_WAYS // int(self._sweep.weights.max(initial=1)) ** 2)
        arrays = self._table, self._lists, self._layer, self._scratch
        return _work(self._sweep, *arrays, most_ways, steps)

    def drain(self) -> Pausing[Part]:
        """Take out every record, unmerged. The next frontier will merge them."""
        lists, blocks, positions = self._lists, [], []
        older_end, position = lists.older_end.tolist(), self.position
        for slot, end in enumerate(lists.ends.tolist()):
            while end:
                block = (end - 1) // _BLOCK
                blocks.append(slice(block * _BLOCK, end))
                positions.append(position + (slot - position) % len(lists.ends))
                end = older_end[block]
        sizes = np.array([block.stop - block.start for block in blocks], np.int64)
        records = np.empty((sizes.sum(), 2), Word)
        for column, values in enumerate((lists.keys, lists.ways) if blocks else ()):
            np.concatenate([values[block] for block in blocks], out=records[:, column])
        yield from ()
        return Part(np.array(positions, np.int32).repeat(sizes), records, self.share)


@tight_kernel
def _work(
    sweep: Sweep,
    table: MoveTable,
    lists: _Lists,
    layer: _Layer,
    scratch: _Scratch,
    most_ways: Word,
    steps: int,
) -> int:
    registers, ring = lists.registers, len(lists.ends)
    stop_at = registers[_STEPS] + steps
    for position in range(registers[_POSITION], len(sweep.order)):
        registers[_POSITION], slot = position, position & (ring - 1)
        if registers[_STEPS] >= stop_at:
            return PAUSED
        if not lists.ends[slot]:
            continue
        load_moves(sweep, position, table)
        rows, size, end = 0, 0, lists.ends[slot]
        while end and rows + _BLOCK < _MOST_ROWS:
            block = (end - 1) // _BLOCK
            for first in range(block * _BLOCK, end, _AT_ONCE):
                rows = _merge(table, lists, layer, scratch, first, min(first + _AT_ONCE, end), rows)
            size, end = size + end - block * _BLOCK, lists.older_end[block]
        children, ways = 0, ZERO
        for row in range(rows):
            children, ways = children + popcount(layer.moves[row]), ways | layer.ways[row]
        if end or children // _BLOCK + ring >= registers[_FREE_BLOCKS]:
            return NEEDS_ROOM
        if ways >= most_ways:
            return NEEDS_LIMBS
        _empty(lists, slot)
        is_nearly_due = load_chances(sweep, position, scratch.chances)
        for first in range(0, rows, _BLOCK):
            made = _expand(table, layer, scratch, first, min(rows - first, _BLOCK))
            made = _prune(sweep, table, scratch, made, is_nearly_due)
            _append_children(sweep, table, lists, layer, scratch, made)
        registers[_LAYER_SIZE] = size
        registers[_STEPS] += 64 + 2 * size
    registers[_POSITION] = len(sweep.order)
    return AT_END


@inline
def _merge(
    table: MoveTable,
    lists: _Lists,
    layer: _Layer,
    scratch: _Scratch,
    first: int,
    end: int,
    rows: int,
) -> int:
    """Merge the records that have a move into the layer, and return its number of rows.

    The hash table is direct-mapped. After a collision, equal states may stay in two rows, which
    costs time but leaves the count exact.
    """
    due, with_moves = table.due[0], ZERO
    for index in range(end - first):
        key = lists.keys[Word(first + index)]
        moves = fitting_moves(table, 0, key) & (ZERO if due & ~key else FULL)
        scratch.moves[index] = moves
        with_moves |= Word(moves != ZERO) << Word(index)
    new_row = Word(rows)
    while with_moves:
        index, with_moves = lowest_bit(with_moves), without_lowest(with_moves)
        key, ways = lists.keys[Word(first + index)], lists.ways[Word(first + index)]
        slot = key * MULTIPLIER >> Word(64 - _SLOT_BITS)
        row = Word(layer.slots[slot])  # perhaps of an earlier layer, since slots are never cleared
        is_known = Word((layer.keys[row] == key) & (row < new_row))
        layer.ways[row] += ways * is_known
        layer.keys[new_row], layer.ways[new_row] = key, ways
        layer.moves[new_row] = scratch.moves[Word(index)]
        layer.slots[slot] = new_row + (row - new_row) * is_known
        new_row += ONE - is_known
    return signed(new_row)


@inline
def _empty(lists: _Lists, slot: int) -> None:
    while lists.ends[slot]:
        block = (lists.ends[slot] - 1) // _BLOCK
        lists.ends[slot] = lists.older_end[block]
        lists.free_blocks[lists.registers[_FREE_BLOCKS]] = block
        lists.registers[_FREE_BLOCKS] += 1


@inline
def _expand(table: MoveTable, layer: _Layer, scratch: _Scratch, first: int, rows: int) -> int:
    """Make the children. A queued state makes its first move, and rejoins if it has more."""
    for index in range(rows):
        scratch.rows[index], scratch.moves[index] = first + index, layer.moves[Word(first + index)]
    head, end = ZERO, Word(rows)
    while head < end:
        row, moves = scratch.rows[head], scratch.moves[head]
        scratch.sums[head] = layer.keys[row] + table.additions[lowest_bit(moves), 0]
        scratch.rows[end], scratch.moves[end] = row, without_lowest(moves)
        head, end = head + ONE, end + Word(without_lowest(moves) != ZERO)
    return signed(end)


@inline
def _prune(
    sweep: Sweep, table: MoveTable, scratch: _Scratch, children: int, is_nearly_due: bool
) -> int:
    window_bits, surroundings = FULL >> Word(64 - sweep.span), surroundings_of(sweep, table)
    for child in range(children):
        scratch.dead[child] = pockets(scratch.sums[child] & window_bits, surroundings)
    if is_nearly_due:
        for child in range(children):
            scratch.dead[child] |= missed(scratch.sums[child], scratch.chances)
    made = ZERO
    for child in range(children):
        scratch.kept[made] = child
        made += Word(scratch.dead[child] == ZERO)
    return signed(made)


@inline
def _append_children(
    sweep: Sweep, table: MoveTable, lists: _Lists, layer: _Layer, scratch: _Scratch, made: int
) -> None:
    position, window_bits = lists.registers[_POSITION], FULL >> Word(64 - sweep.span)
    gaps = gaps_of(table) & window_bits
    for index in range(made):
        child = scratch.kept[index]
        key, advance = slide_word(scratch.sums[child], window_bits, gaps)
        slot = Word((position + advance) & (len(lists.ends) - 1))
        record = Word(lists.ends[slot])
        if not record % Word(_BLOCK):
            lists.registers[_FREE_BLOCKS] -= 1
            block = lists.free_blocks[lists.registers[_FREE_BLOCKS]]
            lists.older_end[block], record = record, Word(block * _BLOCK)
        weight = table.weights[lowest_bit(scratch.moves[child])]
        lists.keys[record], lists.ways[record] = key, layer.ways[scratch.rows[child]] * weight
        lists.ends[slot] = record + ONE
