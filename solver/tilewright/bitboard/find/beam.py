"""Beam search for one cover: a sweep that keeps only the best `width` states at each position.

A state's *merit* is high if the empty region's outline is short and the awkward pieces are already
laid. The work is proportional to the width times the board's length. See Ow and Morton, "Filtered
Beam Search in Scheduling" (1988), for the method in general.

It is incomplete: failure proves nothing, unless the beam never had to drop a state.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiled.bits import ONE, Indices, Ints, Word, Words, signed
from ...compiled.jit import inline, large_kernel
from ...compiled.registers import Registers
from ..cover import Cover
from ..sweep.expansion import Children, MoveTable, expand, load_moves
from ..sweep.plan import GAP, LEAVE_EMPTY, Sweep, neighbours_by_position
from .buckets import NO_FLOOR, Buckets, hash_key, thin

EDGE = 256
"""What one edge of outline costs, in the units of a piece's bonus."""

_NOISE = Word(EDGE - 1)
_FEWEST_TO_PACE = 20
_PACE_BONUS = 4 * EDGE
"""The bonus for a piece with twice its fair share of copies left."""


class _Registers(Registers):
    position: int
    row: int
    """The next state to expand at that position."""
    last_layer: int
    remembered: int
    """The states of the latest layer are the rows of `history` between these two."""
    has_dropped: bool
    steps: int


class _Workspace(NamedTuple):
    registers: _Registers
    history: Indices
    """The parent and the move of every state that was kept."""
    neighbours: Indices
    """By position."""
    bonus: Ints
    rims: Indices
    """For each move in the move table, the offsets of the empty cells that could touch it."""
    rim_sizes: Indices
    base_merit: Ints
    waste: int
    """What it costs to leave a cell empty."""
    salt: Word


class PieceBonus:
    """Bonuses learnt from beam to beam: a piece that was left over is laid sooner next time."""

    def __init__(self, cover: Cover, wanted: Ints, first: NDArray[np.float64] | float = 0) -> None:
        """`wanted` is how many copies of each piece a layout should use; `first` is a guess."""
        self._cover = cover
        self._wanted = wanted
        self._learnt = np.zeros(len(wanted)) + first

    @property
    def bonus(self) -> Ints:
        return np.array(self._learnt - self._learnt.mean(), np.int64)

    def learn_from(self, paths: list[list[int]]) -> None:
        pieces = len(self._wanted)
        used = [np.bincount(self._cover.piece[path], minlength=pieces) for path in paths]
        left = np.maximum(self._wanted - np.array(used), 0).mean(axis=0)
        if left.any():
            self._learnt += 2 * EDGE * left / left.max()


class Beam:
    """A resumable search. `bonus` says, for each piece, how welcome it is to have laid it, and
    `waste` is the penalty for each optional cell that is left empty.

    It is narrower than `width` if it would otherwise take much of the `memory`.
    """

    def __init__(
        self, sweep: Sweep, width: float, bonus: Ints, seed: int, memory: int, waste: int = 0
    ) -> None:
        bytes_per_state = 16 * (sweep.key_words + 4) * sweep.ring + 8 * sweep.length
        width = max(int(min(width, memory // (4 * bytes_per_state))), 1)
        neighbours = neighbours_by_position(sweep.cover, sweep.order)
        longest_rim = neighbours.shape[1] * sweep.cover.sizes.max(initial=1)
        self._sweep = sweep
        self._buckets = Buckets.for_sweep(sweep, width)
        self._space = _Workspace(
            registers=_Registers(),
            history=np.empty((width * (sweep.length + 1), 2), np.int32),
            neighbours=neighbours,
            bonus=bonus,
            rims=np.empty((sweep.most_moves, longest_rim), np.int32),
            rim_sizes=np.empty(sweep.most_moves, np.int32),
            base_merit=np.empty(sweep.most_moves, np.int64),
            waste=waste,
            salt=Word(seed),
        )
        self._table, self._children = MoveTable.for_sweep(sweep), Children.for_sweep(sweep)
        self._buckets.keys[0, 0] = sweep.first_key()
        self._buckets.notes[0, 0] = 0, 0, -1, LEAVE_EMPTY
        self._buckets.sizes[0] = 1

    def run(self, steps: int) -> bool:
        """Work for about so many steps, and say whether the search has ended."""
        return _run(self._sweep, self._table, self._children, self._buckets, self._space, steps)

    @property
    def steps(self) -> int:
        return int(self._space.registers.steps)

    @property
    def is_exhaustive(self) -> bool:
        return not self._space.registers.has_dropped

    def solution(self) -> list[int] | None:
        """The solution of most merit, if the search has ended with any."""
        sweep, buckets = self._sweep, self._buckets
        slot = sweep.length % len(buckets.sizes)
        rows = slice(buckets.sizes[slot])
        notes = buckets.notes[slot, rows][sweep.meets_minimums(buckets.keys[slot, rows])]
        if not len(notes):
            return None
        best = notes[notes["merit"].argmax()]
        return self._path(best.parent, best.move)

    def furthest(self) -> list[list[int]]:
        """A few of the partial layouts that got furthest."""
        rows = slice(self._space.registers.last_layer, self._space.registers.remembered)
        return [self._path(parent, move) for parent, move in self._space.history[rows][:16]]

    def _path(self, parent: int, move: int) -> list[int]:
        moves = [int(move)]
        while parent >= 0:
            parent, move = self._space.history[parent].tolist()
            moves.append(move)
        return [move for move in reversed(moves) if move != LEAVE_EMPTY]


@large_kernel
def _run(
    sweep: Sweep,
    table: MoveTable,
    children: Children,
    buckets: Buckets,
    space: _Workspace,
    steps: int,
) -> bool:
    registers = space.registers
    stop_at = registers.steps + steps
    while registers.position < len(sweep.order):
        position = registers.position
        slot = position % len(buckets.sizes)
        if registers.steps >= stop_at:
            return False
        if buckets.sizes[slot] and registers.row == 0:
            registers.has_dropped |= thin(buckets, slot)
            _remember(buckets, slot, space)
            load_moves(sweep, position, table)
            _load_rims(sweep, position, table, space)
            _keep_pace(sweep, position, buckets.keys[slot, 0], space)
            registers.steps += 4 * (sweep.move_starts[position + 1] - sweep.move_starts[position])
        if registers.row < buckets.sizes[slot]:
            row, size = registers.row, buckets.sizes[slot]
            registers.row, made = expand(sweep, table, buckets.keys[slot], row, size, children)
            first_move = sweep.move_starts[position]
            for child in range(made):
                _offer_child(
                    children, child, sweep.moves[first_move + children.move[child]], buckets, space
                )
            registers.steps += made + registers.row - row
        else:
            buckets.sizes[slot], buckets.floor[slot] = 0, NO_FLOOR
            registers.position, registers.row = position + 1, 0
    return True


@inline
def _remember(buckets: Buckets, slot: int, space: _Workspace) -> None:
    first = space.registers.remembered
    for row in range(buckets.sizes[slot]):
        space.history[first + row, 0] = buckets.notes[slot, row].parent
        space.history[first + row, 1] = buckets.notes[slot, row].move
    space.registers.last_layer = first
    space.registers.remembered += buckets.sizes[slot]


@inline
def _load_rims(sweep: Sweep, position: int, table: MoveTable, space: _Workspace) -> None:
    """Work out each move's base merit and rim. An edge against an empty cell lengthens the outline,
    and any other shortens it.
    """
    cover, first = sweep.cover, sweep.move_starts[position]
    for index in range(sweep.move_starts[position + 1] - first):
        move = sweep.moves[first + index]
        merit = size = 0
        if move == LEAVE_EMPTY:
            merit = -space.waste * (sweep.order[position] != GAP)
        else:
            merit = space.bonus[cover.piece[move]]
            for entry in range(cover.starts[move], cover.starts[move + 1]):
                here = np.uint32(sweep.position_of[np.uint32(cover.cells[Word(entry)])])
                for side in range(space.neighbours.shape[1]):
                    offset = space.neighbours[here, side] - position
                    is_ahead, is_in_window = offset >= 0, (offset >= 0) & (offset < sweep.span)
                    is_own = _has_bit(table.additions[index], offset * is_in_window) & is_in_window
                    merit += EDGE * (1 - 2 * is_ahead + is_own)
                    space.rims[index, Word(size)] = offset
                    size += is_in_window & ~is_own
        space.base_merit[index], space.rim_sizes[index] = merit, size


@inline
def _keep_pace(sweep: Sweep, position: int, key: Words, space: _Workspace) -> None:
    """Favour pieces whose copies are being laid too slowly, or the last ones would all be alike."""
    counters, first = sweep.counters, sweep.move_starts[position]
    to_come = 1 - position / len(sweep.order)
    for index in range(sweep.move_starts[position + 1] - first):
        move = sweep.moves[first + index]
        if move == LEAVE_EMPTY or counters.least[sweep.cover.piece[move]] < _FEWEST_TO_PACE:
            continue
        piece = sweep.cover.piece[move]
        top = 1 << counters.bits[piece]
        counter = signed(key[counters.word[piece]] >> Word(counters.shift[piece])) & (2 * top - 1)
        owed = counters.least[piece] - (counter - top + counters.most[piece])
        fair = counters.least[piece] * to_come
        space.base_merit[index] += int(_PACE_BONUS * (max(owed, 0) - fair) / (fair + 1))


@inline
def _has_bit(words: Words, index: int) -> bool:
    return bool(words[Word(index) >> Word(6)] >> Word(index & 63) & ONE)


@inline
def _offer_child(
    children: Children, child: int, move: int, buckets: Buckets, space: _Workspace
) -> None:
    ring, position = len(buckets.sizes), space.registers.position
    source, target = position & (ring - 1), (position + children.advance[child]) & (ring - 1)
    parent, index = children.parent[child], children.move[child]
    merit = buckets.notes[source, parent].merit + space.base_merit[index]
    for offset in space.rims[index, : space.rim_sizes[index]]:
        merit += 2 * EDGE * _has_bit(buckets.keys[source, parent], offset)
    rank = merit + signed(hash_key(children.keys[child], space.salt) & _NOISE)
    if rank < buckets.floor[target]:
        return
    row = buckets.sizes[target]
    for word in range(children.keys.shape[1]):
        buckets.keys[target, row, word] = children.keys[child, word]
    note = buckets.notes[target, row]
    note.merit, note.rank = merit, rank
    note.parent, note.move = space.registers.last_layer + parent, move
    buckets.sizes[target] += 1
    if row + 1 == buckets.keys.shape[1]:
        space.registers.has_dropped |= thin(buckets, target)
