"""Counting and listing builds on the bitboard engine, as covers.

Once the notches are chosen, the levels no longer depend on each other: level 1 tiles the rest of
the card, and level 2 is any packing that covers the notches with no block wholly over them. So
each choice of notches is one exact cover, with all the cards' levels as separate boards, and the
engine counts it. Choices are enumerated one by one, and there may be two levels at most.
One small card is counted more quickly by `layers`.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ....answers import Budget
from ....bitboard import Cover, OutOfTimeError, PlacementTable, Tally
from ....bitboard.count.counting import count_covers
from ....bitboard.find.portfolio import each_cover
from ....compiled.bits import Flags
from ....geometry import SQUARES, Shape, Square
from ....geometry.grid import shared_grid
from ..position import Layout, Placement, Position
from .layers import Layers
from .lots import Lot, available, lots_of

MOST_LEVELS = 2

Notches = frozenset[Square]


class _Layer(NamedTuple):
    lot: Lot
    level: int
    table: PlacementTable


class Boards:
    """Every level of every card of a position, as separate boards of one grid."""

    def __init__(self, position: Position) -> None:
        self._position, self._lots = position, lots_of(position)
        self._layers = [
            _Layer(lot, level, lot.table(level))
            for lot in self._lots
            for level in range(1, lot.levels + 1)
        ]
        tables = [layer.table for layer in self._layers]
        rows, columns = map(max, zip(*(table.grid.extent for table in tables), strict=True))
        self._grid = shared_grid(SQUARES, (0, 0, 0), (len(tables), rows, columns))
        self._firsts = np.cumsum([0, *map(len, tables)])
        self.whole = self._with_every_place()
        """When builds are flat, this is the only cover."""

    def placement(self, number: int) -> Placement:
        index = int(np.searchsorted(self._firsts, number, side="right")) - 1
        lot, level, table = self._layers[index]
        return lot.placement(level, table, number - self._firsts[index])

    def covers(self, budget: Budget) -> Iterator[tuple[Cover, np.ndarray]]:
        """For each choice of notches, its cover and the number in `whole` of each placement."""
        if self._position.levels == 1:
            yield self.whole, np.arange(self.whole.placements)
            return
        for choice in _choices(self._position, self._lots, budget):
            free, required = self.whole.on_board.copy(), self.whole.required.copy()
            held = np.ones_like(free)
            for card, notches in enumerate(choice):
                below, above = self._cells(2 * card, notches), self._cells(2 * card + 1, notches)
                free[below], required[below], required[above] = False, False, True
                held[above] = False
            usable = self._any_cell(held) & ~self._any_cell(~free)
            cover = self.whole.only(usable)._replace(on_board=free, required=required)
            yield cover, np.flatnonzero(usable)

    def _any_cell(self, flags: Flags) -> Flags:
        """For each placement, whether any of its cells has the flag."""
        sums = np.concatenate([[0], np.cumsum(flags[self.whole.cells])])
        found: Flags = np.diff(sums[self.whole.starts]) > 0
        return found

    def _cells(self, layer: int, studs: Notches) -> np.ndarray:
        return self._moved(layer, self._layers[layer].table.grid.cells(Shape.from_squares(studs)))

    def _moved(self, layer: int, cells: np.ndarray) -> np.ndarray:
        """From the cells of a layer's own table to those of the whole grid."""
        own = self._layers[layer].table.grid
        within = own.coordinates[cells] - (*own.corner, 0)
        return self._grid.cells_at(np.column_stack([np.full(len(cells), layer), within]))

    def _with_every_place(self) -> Cover:
        grid = self._grid
        on_board, required = np.zeros((2, grid.size), np.bool_)
        for index, (_, level, table) in enumerate(self._layers):
            cells = self._moved(index, np.flatnonzero(table.on_board))
            on_board[cells], required[cells] = True, level == 1
        tables = [layer.table for layer in self._layers]
        sizes = np.concatenate([[0], *(np.diff(table.starts) for table in tables)])
        cells = np.concatenate([self._moved(n, table.cells) for n, table in enumerate(tables)])
        piece = np.concatenate([table.piece for table in tables])
        stock = [self._position.stock[block.name] for block in available(self._position)]
        most = np.minimum(np.array(stock, np.int64), grid.size)
        arrays = np.cumsum(sizes), cells, piece, np.ones_like(piece), np.zeros_like(most), most
        return Cover.on(grid, on_board, required, *arrays)


def count_builds(position: Position, budget: Budget, at_most: int | None = None) -> Tally:
    total, method = 0, "notches"
    try:
        if layers := _layers_of(position):
            for found in layers.builds(_notch_sets(position, lots_of(position)[0], budget), budget):
                total += found
            return Tally(total, True, method)
        for cover, _ in Boards(position).covers(budget):
            inner = budget if position.levels == 1 else budget.quiet()
            tally = count_covers(cover, inner, at_most and at_most - total)
            total, method = total + tally.found, tally.method
            if not tally.is_complete or (at_most and total >= at_most):
                return Tally(total, False, method)
            budget.report(f"{total:,} builds so far")
    except OutOfTimeError:
        return Tally(total, False, method)
    return Tally(total, True, method)


def _layers_of(position: Position) -> Layers | None:
    if len(position.cards) > 1 or position.has_free_notches or not position.has_notch_rule:
        return None
    (lot,) = lots_of(position)
    return Layers.of(lot, [position.stock[block.name] for block in lot.blocks])


def each_build(position: Position, budget: Budget) -> Iterator[Layout]:
    """Raises `OutOfTimeError`."""
    boards = Boards(position)
    for cover, numbers in boards.covers(budget):
        for chosen in each_cover(cover, budget):
            yield tuple(boards.placement(numbers[number]) for number in chosen)


def _choices(
    position: Position, lots: Sequence[Lot], budget: Budget
) -> Iterator[Sequence[Notches]]:
    """New notches for each lot, in every way. Unlike `itertools.product`, it stores none."""
    stack, choice = [_notch_sets(position, lots[0], budget)], [Notches()] * len(lots)
    while stack:
        if (notches := next(stack[-1], None)) is None:
            stack.pop()
            continue
        choice[len(stack) - 1] = notches
        if len(stack) == len(lots):
            yield choice
        else:
            stack.append(_notch_sets(position, lots[len(stack)], budget))


def _notch_sets(position: Position, lot: Lot, budget: Budget) -> Iterator[Notches]:
    studs, fewest = lot.bare.squares, max(lot.notches - len(lot.roofed), 0)
    most = len(studs) if position.has_free_notches else fewest
    views = {stud: lot.sight_lines(stud) for stud in (*studs, *lot.roofed)}
    for number in range(fewest, most + 1):
        for new in map(frozenset, combinations(studs, number)):
            if budget.expired:
                raise OutOfTimeError
            notches = new.union(lot.roofed)
            if sum(any(line <= notches for line in views[stud]) for stud in notches) >= lot.notches:
                yield new
