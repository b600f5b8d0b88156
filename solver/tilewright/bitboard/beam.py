"""Beam search for one cover: sweep the board, keeping only the most promising states.

A state is promising if the empty region's outline is short and the awkward pieces are already laid.
The work is proportional to the board's length. A beam that never had to drop a state has seen them
all, so its failure is a proof.
"""

from typing import NamedTuple

import numpy as np

from .bits import ONE, ZERO, Indices, Ints, Word, Words, scramble
from .expansion import Children, Menu, expand, load_menu
from .jit import inline, tight_kernel
from .sweep import LEAVE_EMPTY, Sweep

EDGE = 256
"""What one edge of outline costs, in the units of a piece's bonus."""

_POSITION, _ROW, _REMEMBERED, _HAS_DROPPED, _LAST_LAYER, _LAST_SIZE, _STEPS = range(7)
_MERIT, _RANK, _PARENT, _MOVE = range(4)
_NOISE = Word(EDGE - 1)
_LOWEST = -(2**62)


class _Buckets(NamedTuple):
    """The states waiting at each position, modulo the ring's size."""

    keys: Words
    notes: Ints
    sizes: Ints
    floor: Ints
    """The rank below which a state is not worth filing."""
    slots: Indices
    width: int


class _Trail(NamedTuple):
    registers: Ints
    steps: Indices
    """The parent and the move of every state that was kept."""
    neighbours: Indices
    """By position."""
    bonus: Ints
    rims: Indices
    """For each move on the menu, the offsets of the empty cells that could touch it."""
    rim_sizes: Indices
    base_merit: Ints
    salt: Word


class Beam:
    """A resumable search. `bonus` says, for each piece, how welcome it is to have laid it."""

    def __init__(self, sweep: Sweep, width: int, bonus: Ints, seed: int) -> None:
        self._sweep = sweep
        ring, room = 1 << sweep.span.bit_length(), 2 * width + 1
        self._buckets = _Buckets(
            keys=np.empty((ring, room, sweep.key_words), np.uint64),
            notes=np.empty((ring, room, 4), np.int64),
            sizes=np.zeros(ring, np.int64),
            floor=np.full(ring, _LOWEST),
            slots=np.empty(2 << room.bit_length(), np.int32),
            width=width,
        )
        self._trail = _Trail(
            registers=np.zeros(_STEPS + 1, np.int64),
            steps=np.empty((width * (sweep.length + 1), 2), np.int32),
            neighbours=_neighbours(sweep),
            bonus=bonus,
            rims=np.empty((sweep.most_moves, 4 * sweep.cover.sizes.max(initial=1)), np.int32),
            rim_sizes=np.empty(sweep.most_moves, np.int32),
            base_merit=np.empty(sweep.most_moves, np.int64),
            salt=Word(seed),
        )
        self._menu, self._children = Menu.for_sweep(sweep), Children.for_sweep(sweep)
        self._buckets.keys[0, 0] = sweep.first_key()
        self._buckets.notes[0, 0] = 0, 0, -1, LEAVE_EMPTY
        self._buckets.sizes[0] = 1

    @staticmethod
    def bytes_per_state(sweep: Sweep) -> int:
        return 16 * (sweep.key_words + 4) * (1 << sweep.span.bit_length()) + 8 * sweep.length

    def run(self, steps: int) -> bool:
        """Work for about so many steps, and say whether the search has ended."""
        return _run(self._sweep, self._menu, self._children, self._buckets, self._trail, steps)

    @property
    def steps(self) -> int:
        return int(self._trail.registers[_STEPS])

    @property
    def is_exhaustive(self) -> bool:
        return not self._trail.registers[_HAS_DROPPED]

    def solution(self) -> list[int] | None:
        """Once the search has ended."""
        sweep, buckets = self._sweep, self._buckets
        slot = sweep.length % len(buckets.sizes)
        used = sweep.used(buckets.keys[slot, : buckets.sizes[slot]])
        for row in np.flatnonzero((used >= sweep.counters.least).all(axis=1))[:1]:
            return self._path(*buckets.notes[slot, row, _PARENT:])
        return None

    def furthest(self) -> list[list[int]]:
        """A few of the partial layouts that got furthest."""
        first, size = self._trail.registers[[_LAST_LAYER, _LAST_SIZE]]
        return [self._path(*self._trail.steps[row]) for row in range(first, first + min(size, 16))]

    def _path(self, parent: int, move: int) -> list[int]:
        moves = [int(move)]
        while parent >= 0:
            parent, move = self._trail.steps[parent].tolist()
            moves.append(move)
        return [move for move in reversed(moves) if move != LEAVE_EMPTY]


def _neighbours(sweep: Sweep) -> Indices:
    """For each position, those of the cells across its edges; negative where there is none."""
    grid = sweep.cover.grid
    positions = np.where(sweep.cover.on_board, sweep.position_of[:-1], -1)
    squares = positions.reshape(grid.rows, grid.columns, grid.cells_per_square)
    padded = np.pad(squares, ((1, 1), (1, 1), (0, 0)), constant_values=-1)
    beyond = [padded[:-2, 1:-1], padded[1:-1, 2:], padded[2:, 1:-1], padded[1:-1, :-2]]
    if grid.cells_per_square == 4:
        across = np.stack([beyond[side][:, :, (side + 2) % 4] for side in range(4)], axis=2)
        beyond = [across, np.roll(squares, 1, axis=2), np.roll(squares, -1, axis=2)]
    by_cell = np.stack(beyond, axis=3).reshape(grid.size, -1)
    return np.ascontiguousarray(by_cell[sweep.order], np.int32)


@tight_kernel
def _run(
    sweep: Sweep, menu: Menu, children: Children, buckets: _Buckets, trail: _Trail, steps: int
) -> bool:
    registers = trail.registers
    stop_at = registers[_STEPS] + steps
    while registers[_POSITION] < len(sweep.order):
        position = registers[_POSITION]
        slot = position % len(buckets.sizes)
        if registers[_STEPS] >= stop_at:
            return False
        if buckets.sizes[slot] and registers[_ROW] == 0:
            _thin(buckets, slot, registers)
            _remember(buckets, slot, trail)
            load_menu(sweep, position, menu)
            _load_rims(sweep, position, menu, trail)
            registers[_STEPS] += 4 * (sweep.move_starts[position + 1] - sweep.move_starts[position])
        if registers[_ROW] < buckets.sizes[slot]:
            row, size = registers[_ROW], buckets.sizes[slot]
            registers[_ROW], made = expand(sweep, menu, buckets.keys[slot], row, size, children)
            first_move = sweep.move_starts[position]
            for child in range(made):
                _file(
                    children, child, sweep.moves[first_move + children.move[child]], buckets, trail
                )
            registers[_STEPS] += made + registers[_ROW] - row
        else:
            buckets.sizes[slot], buckets.floor[slot] = 0, _LOWEST
            registers[_POSITION], registers[_ROW] = position + 1, 0
    return True


@inline
def _remember(buckets: _Buckets, slot: int, trail: _Trail) -> None:
    first = trail.registers[_REMEMBERED]
    for row in range(buckets.sizes[slot]):
        trail.steps[first + row, 0] = buckets.notes[slot, row, _PARENT]
        trail.steps[first + row, 1] = buckets.notes[slot, row, _MOVE]
    trail.registers[_LAST_LAYER], trail.registers[_LAST_SIZE] = first, buckets.sizes[slot]
    trail.registers[_REMEMBERED] += buckets.sizes[slot]


@inline
def _load_rims(sweep: Sweep, position: int, menu: Menu, trail: _Trail) -> None:
    """Each edge of a move shortens the outline, unless an empty cell lies across it."""
    cover, first = sweep.cover, sweep.move_starts[position]
    for index in range(sweep.move_starts[position + 1] - first):
        move = sweep.moves[first + index]
        merit = size = 0
        if move != LEAVE_EMPTY:
            merit = trail.bonus[cover.piece[move]]
            for cell in cover.cells[cover.starts[move] : cover.starts[move + 1]]:
                for neighbour in trail.neighbours[sweep.position_of[cell]]:
                    offset = neighbour - position
                    if offset < 0:
                        merit += EDGE
                    elif offset >= sweep.span:
                        merit -= EDGE
                    elif not _has_bit(menu.additions[index], offset):
                        merit -= EDGE
                        trail.rims[index, size] = offset
                        size += 1
        trail.base_merit[index], trail.rim_sizes[index] = merit, size


@inline
def _has_bit(words: Words, index: int) -> bool:
    return bool(words[index >> 6] >> Word(index & 63) & ONE)


@inline
def _file(children: Children, child: int, move: int, buckets: _Buckets, trail: _Trail) -> None:
    ring, position = len(buckets.sizes), trail.registers[_POSITION]
    source, target = position & (ring - 1), (position + children.advance[child]) & (ring - 1)
    parent, index = children.parent[child], children.move[child]
    merit = buckets.notes[source, parent, _MERIT] + trail.base_merit[index]
    for offset in trail.rims[index, : trail.rim_sizes[index]]:
        merit += 2 * EDGE * _has_bit(buckets.keys[source, parent], offset)
    rank = merit + np.int64(_hash(children.keys[child], trail.salt) & _NOISE)
    if rank < buckets.floor[target]:
        return
    row = buckets.sizes[target]
    for word in range(children.keys.shape[1]):
        buckets.keys[target, row, word] = children.keys[child, word]
    notes = buckets.notes[target, row]
    notes[_MERIT], notes[_RANK] = merit, rank
    notes[_PARENT], notes[_MOVE] = trail.registers[_LAST_LAYER] + parent, move
    buckets.sizes[target] += 1
    if row + 1 == buckets.keys.shape[1]:
        _thin(buckets, target, trail.registers)


@inline
def _hash(key: Words, salt: Word) -> Word:
    for word in key:
        salt = scramble(salt ^ word)
    return salt


@tight_kernel
def _thin(buckets: _Buckets, slot: int, registers: Ints) -> None:
    """Drop repeated states, and then all but the best."""
    keys, notes = buckets.keys[slot], buckets.notes[slot]
    size = _drop_repeats(keys, notes, buckets.sizes[slot], buckets.slots)
    if size > buckets.width:
        floor, ties = _cut_off(notes, size, buckets.width)
        kept = 0
        for row in range(size):
            if notes[row, _RANK] > floor or (notes[row, _RANK] == floor and ties > 0):
                ties -= notes[row, _RANK] == floor
                _move_row(keys, notes, row, kept)
                kept += 1
        size, buckets.floor[slot], registers[_HAS_DROPPED] = kept, floor, True
    buckets.sizes[slot] = size


@inline
def _drop_repeats(keys: Words, notes: Ints, size: int, slots: Indices) -> int:
    mask = 1
    while mask < 2 * size:
        mask = 2 * mask + 1
    for index in range(mask + 1):
        slots[index] = -1
    kept = 0
    for row in range(size):
        index = int(np.int64(_hash(keys[row], ZERO) >> ONE)) & mask
        while slots[index] >= 0 and not _are_equal(keys, row, slots[index]):
            index = (index + 1) & mask
        if slots[index] < 0:
            slots[index] = kept
            _move_row(keys, notes, row, kept)
            kept += 1
    return kept


@inline
def _cut_off(notes: Ints, size: int, wanted: int) -> tuple[int, int]:
    """The rank of the last state to keep, and how many of that rank to keep."""
    low = high = notes[0, _RANK]
    for row in range(size):
        low, high = min(low, notes[row, _RANK]), max(high, notes[row, _RANK])
    above_high = 0
    while low < high:
        middle = (low + high) // 2
        above = 0
        for row in range(size):
            above += notes[row, _RANK] > middle
        if above < wanted:
            high, above_high = middle, above
        else:
            low = middle + 1
    return high, wanted - above_high


@inline
def _are_equal(keys: Words, row: int, other: int) -> bool:
    for word in range(keys.shape[1]):
        if keys[row, word] != keys[other, word]:
            return False
    return True


@inline
def _move_row(keys: Words, notes: Ints, row: int, target: int) -> None:
    for word in range(keys.shape[1]):
        keys[target, word] = keys[row, word]
    for note in range(notes.shape[1]):
        notes[target, note] = notes[row, note]
