"""The most gainful layout of a small board, by depth-first branch and bound on a bitboard.

It covers the first undecided cell, or leaves it empty. A branch is cut when Dantzig's bound for the
fractional knapsack, on area and on money, cannot beat the best layout so far (Martello and Toth,
Knapsack Problems, 1990, section 2.2). Where each piece has few copies, the linear relaxation says
little more than that, and this search visits millions of nodes while CP-SAT visits thousands.
The board must fit one machine word.
"""

from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ...answers import Budget
from ...bitboard.sweep.plan import narrowest_order
from ...compiled.bits import ONE, ZERO, Ints, Word, Words, lowest_bit, popcount
from ...compiled.jit import inline, tight_kernel
from .costed import Costed

_MOST_CELLS = 64
_STEPS = 1 << 18
_NO_LAYOUT = -(2**62)
_DEPTH, _BEST, _BEST_LENGTH = range(3)


class _Moves(NamedTuple):
    """The placements in order of their first cell. Leaving a cell empty is one more piece."""

    firsts: Ints
    """Where the moves of each cell start."""
    masks: Words
    piece: Ints
    gain: Ints
    cell_gain: Ints


class _Pieces(NamedTuple):
    gain: Ints
    """The most that a copy gains, apart from the cells beneath it."""
    size: Ints
    price: Ints
    by_size: Ints
    """The gainful pieces, from the most gain for a cell to the least."""
    by_price: Ints
    left: Ints
    may_leave: Ints


class _Stack(NamedTuple):
    """For each depth, the next move to try and what is left before it."""

    move: Ints
    free: Words
    gain: Ints
    cell_gain: Ints
    money: Ints
    best: Ints
    registers: Ints


def suits(costed: Costed) -> bool:
    """Whether the board fits a word, and some placement gains."""
    return bool(costed.cover.on_board.sum() <= _MOST_CELLS and (costed.costs < 0).any())


class KnapsackSearch:
    def __init__(self, costed: Costed) -> None:
        cover = costed.cover
        order = narrowest_order(cover)[0]
        order = order[np.isin(order, np.flatnonzero(cover.on_board))]
        bits = np.zeros(cover.grid.size, Word)
        bits[order] = ONE << np.arange(len(order), dtype=Word)
        gains = np.zeros(len(bits), np.int64) if costed.cell_gains is None else costed.cell_gains
        beneath = np.add.reduceat(gains[cover.cells], cover.starts[:-1])
        self._pieces = _pieces(costed, -costed.costs - beneath)
        gaps = order[~cover.required[order]]
        masks = np.append(np.add.reduceat(bits[cover.cells], cover.starts[:-1]), bits[gaps])
        piece = np.append(cover.piece, np.full(len(gaps), len(cover.least)))
        gain = np.append(-costed.costs, np.zeros(len(gaps), np.int64))
        first = np.bitwise_count(~masks & (masks - ONE))
        self._numbers = numbers = np.lexsort((-gain / np.bitwise_count(masks), first))
        firsts = np.searchsorted(first[numbers], np.arange(len(order) + 1))
        beneath = np.append(beneath, gains[gaps])
        self._moves = _Moves(
            firsts, masks[numbers], piece[numbers], gain[numbers], beneath[numbers]
        )
        self._placements = cover.placements
        move, total, cell_gain, money, best = np.zeros((5, len(order) + 1), np.int64)
        free = np.full(len(order) + 1, bits.sum())
        cell_gain[0], money[0] = gains[order].sum(), costed.purse.limit if costed.purse else 0
        self._stack = _Stack(
            move, free, total, cell_gain, money, best, np.array([0, _NO_LAYOUT, 0])
        )

    @property
    def is_finished(self) -> bool:
        return bool(self._stack.registers[_DEPTH] < 0)

    def run(self, known: int | None, bound: int, budget: Budget) -> list[int] | None:
        """Go on for a while. Returns a layout if it finds one that costs less than `known`."""
        registers = self._stack.registers
        registers[_BEST] = to_beat = _NO_LAYOUT if known is None else -known
        while not (self.is_finished or budget.expired or -registers[_BEST] <= bound):
            _search(self._moves, self._pieces, self._stack, _STEPS)
        if registers[_BEST] == to_beat:
            return None
        numbers = self._numbers[self._stack.best[: registers[_BEST_LENGTH]]]
        return [number for number in numbers.tolist() if number < self._placements]


def _pieces(costed: Costed, own_gains: Ints) -> _Pieces:
    cover = costed.cover
    gain, size = (
        np.zeros(len(cover.least) + 1, np.int64),
        np.full(len(cover.least) + 1, _MOST_CELLS),
    )
    np.maximum.at(gain, cover.piece, own_gains)
    np.minimum.at(size, cover.piece, cover.sizes)
    price = np.append(costed.purse.prices if costed.purse else np.zeros_like(cover.least), 0)

    def ranked(weights: Ints) -> Ints:
        gainful = np.flatnonzero(gain).tolist()
        gainful.sort(key=lambda piece: Fraction(int(weights[piece]), int(gain[piece])))
        return np.array(gainful, np.int64)

    left = np.append(cover.most, _MOST_CELLS)
    may_leave = left - np.append(cover.least, 0)
    by_price = ranked(price) if costed.purse else np.empty(0, np.int64)
    return _Pieces(gain, size, price, ranked(size), by_price, left, may_leave)


@tight_kernel
def _search(moves: _Moves, pieces: _Pieces, stack: _Stack, steps: int) -> None:
    left, registers = pieces.left, stack.registers
    depth = registers[_DEPTH]
    while steps > 0 and depth >= 0:
        steps -= 1
        move, free = stack.move[depth], stack.free[depth]
        end = moves.firsts[lowest_bit(free) + 1]
        while move < end and (moves.masks[move] & ~free != ZERO or left[moves.piece[move]] == 0):
            move += 1
        if move == end:
            depth -= 1
            if depth >= 0:
                left[moves.piece[stack.move[depth] - 1]] += 1
            continue
        stack.move[depth] = move + 1
        piece, free = moves.piece[move], free ^ moves.masks[move]
        gain, money = stack.gain[depth] + moves.gain[move], stack.money[depth] - pieces.price[piece]
        cell_gain = stack.cell_gain[depth] - moves.cell_gain[move]
        left[piece] -= 1
        lacking = registers[_BEST] - gain - cell_gain
        if money >= 0 and _may_gain_more(pieces, popcount(free), money, lacking):
            if free != ZERO:
                depth += 1
                stack.move[depth], stack.free[depth] = moves.firsts[lowest_bit(free)], free
                stack.gain[depth], stack.cell_gain[depth] = gain, cell_gain
                stack.money[depth] = money
                continue
            if _has_laid_enough(pieces):
                registers[_BEST], registers[_BEST_LENGTH] = gain, depth + 1
                for level in range(depth + 1):
                    stack.best[level] = stack.move[level] - 1
        left[piece] += 1
    registers[_DEPTH] = depth


@inline
def _may_gain_more(pieces: _Pieces, cells: int, money: int, lacking: int) -> bool:
    """Whether the pieces left might gain more than `lacking`, within these cells and this money."""
    if _dantzig(pieces, pieces.by_size, pieces.size, cells, cells) <= lacking:
        return False
    if len(pieces.by_price) == 0:
        return True
    return _dantzig(pieces, pieces.by_price, pieces.price, money, cells) > lacking


@inline
def _dantzig(pieces: _Pieces, ranked: Ints, weights: Ints, room: int, cells: int) -> int:
    """The most that the pieces left could gain, if they could be cut to fit the room."""
    total = 0
    for piece in ranked:
        copies = pieces.left[piece] if pieces.size[piece] <= cells else 0
        if copies * weights[piece] > room:
            whole, rest = divmod(room, weights[piece])
            return int(
                total + whole * pieces.gain[piece] + rest * pieces.gain[piece] // weights[piece]
            )
        total += copies * pieces.gain[piece]
        room -= copies * weights[piece]
    return total


@inline
def _has_laid_enough(pieces: _Pieces) -> bool:
    for piece in range(len(pieces.left)):
        if pieces.left[piece] > pieces.may_leave[piece]:
            return False
    return True
