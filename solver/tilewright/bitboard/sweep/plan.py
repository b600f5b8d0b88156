"""A cover laid out for searches that always fill the first empty cell.

A sweep visits the cells in a fixed order. All that matters of a partial layout is then its *state*:
the *position* of its first empty cell, and a *key*. The key holds a *window*, with one bit for
each cell from that position on (the "broken profile"), and a counter for each limited piece.

A counter starts at `2**bits - most`, so its top bit comes on when the piece is used up. Laying a
piece is thus one test (no bit in common with its cells and that top bit) and one addition.
"""

from operator import mul
from typing import NamedTuple

import numpy as np

from ...answers import Budget
from ...compiled.bits import Flags, Indices, Ints, Words
from ...compiled.jit import tight_kernel
from ...geometry.grid import NO_CELL
from ..cover import Cover

LEAVE_EMPTY = -1
"""The move that passes over an optional cell. Every other move is a placement's number."""
GAP = NO_CELL
"""In an order, a position that has no cell."""
UNCOUNTED = -1

_WIDEST_FOR_POCKETS = 20
_LARGEST_POCKET = 2
_SECONDS_PER_PLACEMENT, _SECONDS_PER_CELL, _OVERDRAFT_SECONDS = 2e-7, 3e-8, 0.5
_BYTES_PER_PLACEMENT, _OVERDRAFT_BYTES = 64, 1 << 24


class Counters(NamedTuple):
    """One for each piece, and a last one for the optional cells left empty."""

    word: Ints
    shift: Ints
    bits: Ints
    """Below the top bit; `UNCOUNTED` where no limit can bind."""
    least: Ints
    most: Ints
    due: Ints
    """The position by which the top bit must be on."""


class Sweep(NamedTuple):
    cover: Cover
    order: Indices
    """The cell at each position."""
    position_of: Indices
    move_starts: Ints
    moves: Indices
    """Grouped by the first position that they cover."""
    weights: Indices
    """How many tilings each placement stands for; 0 leaves it out."""
    counters: Counters
    span: int
    """The bits in a window."""
    window_words: int
    key_words: int
    stride: int
    """Positions from a square to the one below, where the order keeps that constant."""
    largest_pocket: int
    """Enclosed regions of up to this many squares cannot be filled."""

    @property
    def length(self) -> int:
        return len(self.order)

    @property
    def most_moves(self) -> int:
        return int((self.move_starts[1:] - self.move_starts[:-1]).max())

    @property
    def ring(self) -> int:
        """A power of two past the span: so many lists hold the states at every open position."""
        return 1 << self.span.bit_length()

    def first_key(self) -> Words:
        word, shift, bits, _, most, _ = (array.tolist() for array in self.counters)
        key = [0] * self.key_words
        for index, width in enumerate(bits):
            if width != UNCOUNTED:
                key[word[index]] |= (2**width - most[index]) << shift[index]
        return np.array(key, np.uint64)

    def copies_used(self, keys: Words) -> Ints:
        """For each key, a number for each counter; 0 for a piece that is not counted."""
        word, shift, bits, _, most, _ = self.counters
        top = np.where(bits == UNCOUNTED, 0, 1 << np.maximum(bits, 0))
        values = (keys[:, word] >> shift.astype(np.uint64)).astype(np.int64) & (2 * top - 1)
        return np.where(bits == UNCOUNTED, 0, values - (top - most))

    def meets_minimums(self, keys: Words) -> Flags:
        """Whether each key has used the fewest copies that every piece requires."""
        return np.asarray((self.copies_used(keys) >= self.counters.least).all(axis=1))


def can_plan(cover: Cover, budget: Budget) -> bool:
    """Whether the budget allows planning a sweep, which cannot pause once it has begun."""
    seconds = _SECONDS_PER_PLACEMENT * cover.placements + _SECONDS_PER_CELL * len(cover.cells)
    has_time = seconds <= budget.remaining + _OVERDRAFT_SECONDS
    return has_time and _BYTES_PER_PLACEMENT * cover.placements <= budget.memory + _OVERDRAFT_BYTES


def narrowest_order(cover: Cover) -> tuple[Indices, int]:
    """Whichever of the grid's orders keeps placements shortest, and the stride.

    A narrow board whose cells lie as squares do keeps its gaps, so that shifting a window finds
    every cell's neighbours. Otherwise the stride is 0.
    """
    if not cover.on_board.any():
        return np.empty(0, np.int32), 0

    def total_span(way: Indices) -> int:
        return int(extents(cover, positions_in(way[way != GAP], cover.grid.size))[1].sum())

    rows = min(cover.grid.orders(cover.on_board), key=total_span)
    stride, order = rows.shape[1], rows.ravel()
    cells = order[order != GAP]
    is_dense = 3 * len(cells) >= 2 * len(order)
    if stride <= _WIDEST_FOR_POCKETS and is_dense:
        position_of = positions_in(order, cover.grid.size)
        if _lies_square(order, position_of, cover.grid.neighbours, stride):
            return order, stride
    return cells, 0


def neighbours_by_position(cover: Cover, order: Indices) -> Indices:
    """For each position of an order, those of its cell's neighbours; negative where it has none."""
    neighbours: Indices = positions_in(order, cover.grid.size)[cover.grid.neighbours[order]]
    neighbours[order == GAP] = -1
    return neighbours


@tight_kernel
def _lies_square(order: Indices, position_of: Indices, neighbours: Indices, stride: int) -> bool:
    """Whether every cell's neighbours are one step from it, in rows of `stride` positions."""
    for here in range(len(order)):
        for side in range(0 if order[here] == GAP else neighbours.shape[1]):
            there = position_of[neighbours[order[here], side]]
            steps = abs(here // stride - there // stride) + abs(here % stride - there % stride)
            if there >= 0 and steps != 1:
                return False
    return True


def plan_sweep(
    cover: Cover, order: Indices, stride: int, weights: Indices | None = None, least_span: int = 1
) -> Sweep:
    """Lay a cover out along an order. `least_span` can widen the window past what pieces need."""
    position_of = positions_in(order, cover.grid.size)
    if weights is None:
        weights = np.ones(cover.placements, np.int32)
    weights = weights * (cover.copies <= cover.most.take(cover.piece))
    first, spans = extents(cover, position_of)
    span = int(spans.max(initial=least_span))
    move_starts, moves = _moves_by_position(cover, order, first, weights)
    counters = _unplaced_counters(cover, first, weights)
    is_simple = not np.count_nonzero(counters.bits[cover.piece[cover.copies > 1]] != UNCOUNTED)
    window_words, key_words = _place_counters(counters, span, is_simple)
    pocket = int(cover.smallest_parts().min(initial=_LARGEST_POCKET + 1)) - 1 if stride else 0
    layout = span, window_words, key_words, stride, pocket
    return Sweep(cover, order, position_of, move_starts, moves, weights, counters, *layout)


def positions_in(order: Indices, cells: int) -> Indices:
    """Each cell's position; -1 if it is not in the order. A spare last entry serves `NO_CELL`."""
    position_of = np.full(cells + 1, -1, np.int32)
    position_of.put(order, np.arange(len(order), dtype=np.int32))
    position_of[NO_CELL] = -1
    return position_of


def _place_counters(counters: Counters, span: int, is_simple: bool) -> tuple[int, int]:
    """Give each counter its bits, in the window's word if all fit. Returns the words in a window
    and in a key.
    """
    window_words = -(-span // 64)
    widths = (counters.bits + 1).tolist()
    word, shift = (0, span) if is_simple and span + sum(widths) <= 64 else (window_words, 0)
    key_words = window_words
    for index, width in enumerate(widths):
        if not width:
            continue
        if shift + width > 64:
            word, shift = word + 1, 0
        counters.word[index], counters.shift[index] = word, shift
        shift += width
        key_words = word + 1
    return window_words, key_words


def extents(cover: Cover, position_of: Indices) -> tuple[Indices, Indices]:
    """Where each placement begins, and how many positions it spans."""
    first, spans = np.empty((2, cover.placements), np.int32)
    _measure(cover.starts, cover.cells, position_of, first, spans)
    return first, spans


@tight_kernel
def _measure(
    starts: Ints, cells: Indices, position_of: Indices, first: Indices, spans: Indices
) -> None:
    for placement in range(len(first)):
        lowest, highest = 2**31, 0
        for index in range(starts[placement], starts[placement + 1]):
            position = position_of[np.uint32(cells[np.uint64(index)])]
            lowest = position if position < lowest else lowest
            highest = position if position > highest else highest
        first[placement], spans[placement] = lowest, highest - lowest + 1


def _moves_by_position(
    cover: Cover, order: Indices, first: Indices, weights: Indices
) -> tuple[Ints, Indices]:
    starts = np.zeros(len(order) + 3, np.int64)
    moves = np.empty(cover.placements + len(order), np.int32)
    _sort_moves(order, cover.required, first, weights, starts, moves)
    return starts[:-1], moves[: starts[-1]]


@tight_kernel
def _sort_moves(
    order: Indices, required: Flags, first: Indices, weights: Indices, starts: Ints, moves: Indices
) -> None:
    """A counting sort. At each position, the move that leaves it empty comes last."""
    for placement in range(len(first)):
        if weights[placement]:
            starts[first[placement] + 2] += 1
    for position in range(len(order)):
        may_pass = order[position] == GAP or not required[order[position]]
        starts[position + 2] += starts[position + 1] + may_pass
    starts[-1] = starts[-2]
    for placement in range(len(first)):
        if weights[placement]:
            moves[starts[first[placement] + 1]] = placement
            starts[first[placement] + 1] += 1
    for position in range(len(order)):
        if order[position] == GAP or not required[order[position]]:
            moves[starts[position + 1]] = LEAVE_EMPTY
            starts[position + 1] += 1


def _unplaced_counters(cover: Cover, first: Indices, weights: Indices) -> Counters:
    area = int(np.count_nonzero(cover.on_board))
    optional = int(np.count_nonzero(cover.on_board & ~cover.required))
    extremes = np.zeros((3, len(cover.least)), np.int64)
    _piece_extremes(cover, first, weights, area, *extremes)
    room, smallest, last = extremes.tolist()
    least, most = cover.least.tolist(), cover.most.tolist()
    spare = max(area - sum(map(mul, least, smallest)), 0)
    rows = [*map(_counter, least, most, room, last), _counter(0, spare, optional, -1)]
    return Counters(*np.array(rows, np.int64).T.copy())


def _counter(least: int, most: int, room: int, last: int) -> tuple[int, ...]:
    """One entry of each of the `Counters`' arrays. Its word and its shift are chosen later."""
    most = min(most, room)
    is_counted = least > 0 or most < room
    bits = max(most - 1, 0).bit_length() if is_counted else UNCOUNTED
    due = last + 1 if is_counted and least >= most else 2**62
    return 0, 0, bits, least, most, due


@tight_kernel
def _piece_extremes(
    cover: Cover,
    first: Indices,
    weights: Indices,
    area: int,
    room: Ints,
    smallest: Ints,
    last: Ints,
) -> None:
    """For each piece: the most copies that could fit, its least area, and its last position."""
    for placement in range(len(first)):
        if not weights[placement]:
            continue
        piece, copies = cover.piece[placement], cover.copies[placement]
        size = cover.starts[placement + 1] - cover.starts[placement]
        if not room[piece] or size // copies < smallest[piece]:
            smallest[piece] = size // copies
        if area * copies // size > room[piece]:
            room[piece] = area * copies // size
        if first[placement] > last[piece]:
            last[piece] = first[placement]
