"""The board in a person's mind: pieces laid and lifted, and what can be seen of it at a glance."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ..compiled.bits import FULL, ONE, Flags, Indices, Ints, Word, Words, popcount
from ..compiled.jit import inline, tight_kernel
from .spots import Spots

DEPTH, WORK, _TRAIL_TOP, _VISIT = range(4)
NO_SPOT = -1


class Board(NamedTuple):
    registers: Ints
    """`DEPTH` is the number of pieces laid. `WORK` counts array reads, roughly."""
    alive: Words
    """A bit for each placement that still fits."""
    free: Flags
    used: Ints
    laid: Ints
    trail_marks: Ints
    trail_word: Indices
    trail_mask: Words
    """The bits of `alive` that were cleared, for putting back."""
    visited: Ints
    queue: Ints

    @classmethod
    def of(cls, spots: Spots) -> Board:
        cells, placements = len(spots.required), len(spots.starts) - 1
        return cls(
            registers=np.zeros(_VISIT + 1, np.int64),
            alive=np.full(placements // 64 + 1, FULL),
            free=np.ones(cells, np.bool_),
            used=np.zeros_like(spots.least),
            laid=np.empty(cells, np.int64),
            trail_marks=np.empty(cells, np.int64),
            trail_word=np.empty(placements, np.int32),
            trail_mask=np.empty(placements, np.uint64),
            visited=np.zeros(cells, np.int64),
            queue=np.empty(cells, np.int64),
        )


@inline
def lay(spots: Spots, board: Board, placement: int) -> None:
    depth, last = board.registers[DEPTH], spots.starts[placement + 1] - 1
    board.laid[depth], board.trail_marks[depth] = placement, board.registers[_TRAIL_TOP]
    board.registers[DEPTH] += 1
    for index in range(spots.starts[placement], last):
        board.free[spots.members[index]] = False
        _strike_options(spots, board, spots.members[index])
    piece = spots.members[last] - len(board.free)
    board.used[piece] += 1
    if board.used[piece] == spots.most[piece]:
        _strike_options(spots, board, spots.members[last])


@inline
def lift_to(spots: Spots, board: Board, depth: int) -> None:
    """Take the latest pieces off until `depth` are left."""
    while board.registers[DEPTH] > depth:
        board.registers[DEPTH] -= 1
        placement = board.laid[board.registers[DEPTH]]
        last = spots.starts[placement + 1] - 1
        for index in range(spots.starts[placement], last):
            board.free[spots.members[index]] = True
        board.used[spots.members[last] - len(board.free)] -= 1
        mark = board.trail_marks[board.registers[DEPTH]]
        for index in range(mark, board.registers[_TRAIL_TOP]):
            board.alive[board.trail_word[index]] |= board.trail_mask[index]
        board.registers[_TRAIL_TOP] = mark


@inline
def _strike_options(spots: Spots, board: Board, spot: int) -> None:
    top = board.registers[_TRAIL_TOP]
    for entry in range(spots.entry_starts[spot], spots.entry_starts[spot + 1]):
        word = spots.entry_word[entry]
        struck = board.alive[word] & spots.entry_mask[entry]
        if struck:
            board.alive[word] ^= struck
            board.trail_word[top], board.trail_mask[top] = word, struck
            top += 1
    board.registers[_TRAIL_TOP] = top


@inline
def is_open(spots: Spots, board: Board, spot: int) -> bool:
    """It is a cell that must still be covered, or a piece that must still be laid."""
    piece = spot - len(board.free)
    if piece < 0:
        return bool(board.free[spot] and spots.required[spot])
    return bool(board.used[piece] < spots.least[piece])


@inline
def count_options(spots: Spots, board: Board, spot: int, enough: int) -> int:
    options, entry = 0, spots.entry_starts[spot]
    while options < enough and entry < spots.entry_starts[spot + 1]:
        options += popcount(board.alive[spots.entry_word[entry]] & spots.entry_mask[entry])
        entry += 1
    board.registers[WORK] += 1 + entry - spots.entry_starts[spot]
    return min(options, enough)


@tight_kernel
def most_urgent(spots: Spots, board: Board) -> tuple[int, int]:
    """The first open spot with no option, or else one, or else more; and 0, 1 or 2 to say which."""
    urgent, fewest = NO_SPOT, 3
    for spot in range(len(spots.entry_starts) - 1):
        if is_open(spots, board, spot):
            options = count_options(spots, board, spot, min(fewest, 2))
            if options < fewest:
                urgent, fewest = spot, options
                if options == 0:
                    break
    return urgent, fewest


@tight_kernel
def has_misfit_area(spots: Spots, board: Board) -> bool:
    """No choice of the pieces in hand has the area of some region, or of all that is left."""
    unit, sums, owed, in_hand = _areas_in_hand(spots, board)
    board.registers[_VISIT] += 1
    board.registers[WORK] += 4 * (len(board.free) + len(board.used))
    all_required = all_cells = 0
    for cell in range(len(board.free)):
        if board.free[cell] and board.visited[cell] != board.registers[_VISIT]:
            required, cells = _flood(spots, board, cell)
            if spots.has_regions and not _can_sum(unit, sums, required, cells):
                return True
            all_required += required
            all_cells += cells
    return in_hand < all_required or owed > all_cells


@inline
def _areas_in_hand(spots: Spots, board: Board) -> tuple[int, Word, int, int]:
    """The pieces' common unit of area, a bit for each sum in it, and the least and greatest sum."""
    unit = owed = in_hand = 0
    for piece in range(len(board.used)):
        size, left = spots.size[piece], spots.most[piece] - board.used[piece]
        owed += size * max(spots.least[piece] - board.used[piece], 0)
        in_hand += size * left
        if left > 0 and size != unit:
            unit = math.gcd(unit, size)
    unit, sums = max(unit, 1), ONE
    for piece in range(len(board.used)):
        units = spots.size[piece] // unit
        if 0 < units < 64:
            for _ in range(min(spots.most[piece] - board.used[piece], 64)):
                sums |= sums << Word(units)
    return unit, sums, owed, in_hand


@inline
def _can_sum(unit: int, sums: Word, least: int, most: int) -> bool:
    for units in range(-(-least // unit), most // unit + 1):
        if units >= 64 or sums >> Word(units) & ONE:
            return True
    return False


@inline
def _flood(spots: Spots, board: Board, start: int) -> tuple[int, int]:
    """Visit a region. Returns the numbers of its required cells, and of all its cells."""
    visit = board.registers[_VISIT]
    board.queue[0], board.visited[start] = start, visit
    head, cells, required = 0, 1, 0
    while head < cells:
        cell = board.queue[head]
        head += 1
        required += spots.required[cell]
        for side in range(spots.neighbours.shape[1]):
            beyond = spots.neighbours[cell, side]
            if beyond >= 0 and board.free[beyond] and board.visited[beyond] != visit:
                board.queue[cells], board.visited[beyond] = beyond, visit
                cells += 1
    return required, cells
