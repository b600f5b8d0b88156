"""The state of a backtracking search: laying and lifting placements, and the tests for a dead end.

This is the covering and uncovering of Knuth's Algorithm X (The Art of Computer Programming 4B,
section 7.2.2.1), on a bitset of live options with a trail in place of dancing links.

The area test is a subset sum in one word. It passes any region of 64 or more units of area, and
judges single regions only where every placement is connected.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ...compiled.bits import FULL, ONE, Flags, Indices, Ints, Word, Words, popcount
from ...compiled.jit import inline, tight_kernel
from .items import Items

# Indices into an array, since the named fields of `Registers` slow the ladder by about 6%.
DEPTH, WORK, _TRAIL_TOP, _VISIT = range(4)
NO_ITEM = -1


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
    def of(cls, items: Items) -> Board:
        cells, placements = len(items.required), len(items.starts) - 1
        return cls(
            registers=np.zeros(_VISIT + 1, np.int64),
            alive=np.full(placements // 64 + 1, FULL),
            free=np.ones(cells, np.bool_),
            used=np.zeros_like(items.least),
            laid=np.empty(cells, np.int64),
            trail_marks=np.empty(cells, np.int64),
            trail_word=np.empty(placements, np.int32),
            trail_mask=np.empty(placements, np.uint64),
            visited=np.zeros(cells, np.int64),
            queue=np.empty(cells, np.int64),
        )


@inline
def lay(items: Items, board: Board, placement: int) -> None:
    depth, last = board.registers[DEPTH], items.starts[placement + 1] - 1
    board.laid[depth], board.trail_marks[depth] = placement, board.registers[_TRAIL_TOP]
    board.registers[DEPTH] += 1
    for index in range(items.starts[placement], last):
        board.free[items.members[index]] = False
        _strike_options(items, board, items.members[index])
    piece = items.members[last] - len(board.free)
    board.used[piece] += 1
    if board.used[piece] == items.most[piece]:
        _strike_options(items, board, items.members[last])


@inline
def lift_to(items: Items, board: Board, depth: int) -> None:
    """Take the latest pieces off until `depth` are left."""
    while board.registers[DEPTH] > depth:
        board.registers[DEPTH] -= 1
        placement = board.laid[board.registers[DEPTH]]
        last = items.starts[placement + 1] - 1
        for index in range(items.starts[placement], last):
            board.free[items.members[index]] = True
        board.used[items.members[last] - len(board.free)] -= 1
        mark = board.trail_marks[board.registers[DEPTH]]
        for index in range(mark, board.registers[_TRAIL_TOP]):
            board.alive[board.trail_word[index]] |= board.trail_mask[index]
        board.registers[_TRAIL_TOP] = mark


@inline
def _strike_options(items: Items, board: Board, item: int) -> None:
    top = board.registers[_TRAIL_TOP]
    for entry in range(items.entry_starts[item], items.entry_starts[item + 1]):
        word = items.entry_word[entry]
        struck = board.alive[word] & items.entry_mask[entry]
        if struck:
            board.alive[word] ^= struck
            board.trail_word[top], board.trail_mask[top] = word, struck
            top += 1
    board.registers[_TRAIL_TOP] = top


@inline
def is_open(items: Items, board: Board, item: int) -> bool:
    """It is a cell that must still be covered, or a piece that must still be laid."""
    piece = item - len(board.free)
    if piece < 0:
        return bool(board.free[item] and items.required[item])
    return bool(board.used[piece] < items.least[piece])


@inline
def count_options(items: Items, board: Board, item: int, enough: int) -> int:
    options, entry = 0, items.entry_starts[item]
    while options < enough and entry < items.entry_starts[item + 1]:
        options += popcount(board.alive[items.entry_word[entry]] & items.entry_mask[entry])
        entry += 1
    board.registers[WORK] += 1 + entry - items.entry_starts[item]
    return min(options, enough)


@tight_kernel
def most_urgent(items: Items, board: Board) -> tuple[int, int]:
    """The first open item with the fewest options, and their number, counted no higher than 2."""
    urgent, fewest = NO_ITEM, 3
    for item in range(len(items.entry_starts) - 1):
        if is_open(items, board, item):
            options = count_options(items, board, item, min(fewest, 2))
            if options < fewest:
                urgent, fewest = item, options
                if options == 0:
                    break
    return urgent, fewest


@tight_kernel
def has_misfit_area(items: Items, board: Board) -> bool:
    """No choice of the pieces in hand has the area of some region, or of all that is left."""
    unit, sums, owed, in_hand = _areas_in_hand(items, board)
    board.registers[_VISIT] += 1
    board.registers[WORK] += 4 * (len(board.free) + len(board.used))
    all_required = all_cells = 0
    for cell in range(len(board.free)):
        if board.free[cell] and board.visited[cell] != board.registers[_VISIT]:
            required, cells = _flood(items, board, cell)
            if items.has_regions and not _can_sum(unit, sums, required, cells):
                return True
            all_required += required
            all_cells += cells
    return in_hand < all_required or owed > all_cells


@inline
def _areas_in_hand(items: Items, board: Board) -> tuple[int, Word, int, int]:
    """The pieces' common unit of area, a bit for each sum in it, and the least and greatest sum."""
    unit = owed = in_hand = 0
    for piece in range(len(board.used)):
        first, end = items.area_starts[piece], items.area_starts[piece + 1]
        left = items.most[piece] - board.used[piece]
        owed += items.areas[first] * max(items.least[piece] - board.used[piece], 0)
        in_hand += items.areas[end - 1] * left
        for index in range(first, end):
            if left > 0 and items.areas[index] != unit:
                unit = math.gcd(unit, items.areas[index])
    unit, sums = max(unit, 1), ONE
    for piece in range(len(board.used)):
        for _ in range(items.most[piece] - board.used[piece]):
            without_copy = sums
            for index in range(items.area_starts[piece], items.area_starts[piece + 1]):
                units = items.areas[index] // unit
                if units < 64:
                    sums |= without_copy << Word(units)
            if sums == without_copy:
                break
    return unit, sums, owed, in_hand


@inline
def _can_sum(unit: int, sums: Word, least: int, most: int) -> bool:
    for units in range(-(-least // unit), most // unit + 1):
        if units >= 64 or sums >> Word(units) & ONE:
            return True
    return False


@inline
def _flood(items: Items, board: Board, start: int) -> tuple[int, int]:
    """Visit a region. Returns the numbers of its required cells, and of all its cells."""
    visit = board.registers[_VISIT]
    board.queue[0], board.visited[start] = start, visit
    head, cells, required = 0, 1, 0
    while head < cells:
        cell = board.queue[head]
        head += 1
        required += items.required[cell]
        for side in range(items.neighbours.shape[1]):
            beyond = items.neighbours[cell, side]
            if beyond >= 0 and board.free[beyond] and board.visited[beyond] != visit:
                board.queue[cells], board.visited[beyond] = beyond, visit
                cells += 1
    return required, cells
