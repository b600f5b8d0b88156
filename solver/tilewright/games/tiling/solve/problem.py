"""A position as the engines see it: what is left to cover, and with what."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from ....answers import Budget, Json
from ....bitboard import Cover, OutOfTimeError, PlacementTable
from ....bitboard.placements import placements_on
from ....bitboard.purse import Purse
from ....compiled.bits import Ints
from ....geometry.grid import Grid, shared_grid
from ....input import InputError
from ..position import Placement, Position
from .apart import clear_of_laid, with_joints
from .colours import agreeing, mosaic_table
from .pricing import purse_of

_SMALL_TABLE = 16 * 1024**2
"""In bytes. One of this size is made at once, and is not held to the budget."""


@dataclass(frozen=True)
class Problem:
    position: Position
    """In a mosaic, it has a piece for each shape in each colour."""
    table: PlacementTable
    cover: Cover
    """Its pieces are numbered as the position's, and its placements as the table's."""
    loose: Cover
    """The same, on the table's own cells, but with pieces free to touch."""
    source: Position
    """The position as it was given."""

    @classmethod
    def of(cls, position: Position, budget: Budget | None = None) -> Problem:
        """With a budget, it raises `OutOfTimeError`, and refuses a table past its memory."""
        source, position = position, position.by_colour
        free, left = position.free, position.left_to_lay
        pieces = zip(position.pieces, left, strict=True)
        forms = [() if most == 0 else piece.forms for piece, (_, most) in pieces]
        watch = partial(_watch, budget)
        if position.is_mosaic:
            table = mosaic_table(position, _grid(position), forms, watch)
        else:
            table = placements_on(_grid(position), free, forms, watch)
            if position.colours:
                table = table.only(agreeing(position, table))
        if position.apart and position.laid:
            table = table.only(clear_of_laid(position, table))
        if position.wrap:
            table = table.without_repeats()
        loose = Cover.of(table, left, position.optional & free)
        cover = with_joints(loose, position.apart, watch) if position.apart else loose
        return cls(position, table, cover, loose, source)

    @cached_property
    def areas(self) -> Ints:
        """The area of each placement, in halves of a cell."""
        areas = np.array([2 * form.area for form in self.table.forms], np.int64)
        return areas[self.table.form]

    @cached_property
    def purse(self) -> Purse | None:
        """The position's budget, if it may bind. The cover knows nothing of it."""
        return purse_of(self.position, self.cover)

    def rest_of(self, budget: Budget) -> Budget:
        """The budget, less the memory that the table takes."""
        taken = self.table.nbytes
        return replace(budget, memory=budget.memory - taken) if taken > _SMALL_TABLE else budget

    def placement(self, number: int) -> Placement:
        return self.placements([number])[0]

    def placements(self, numbers: Iterable[int]) -> list[Placement]:
        chosen, pieces = list(numbers), self.position.pieces
        names = [pieces[piece].name for piece in self.table.piece[chosen].tolist()]
        return list(map(Placement, names, self.table.shapes(chosen)))

    def numbers_of(self, placements: Iterable[Placement]) -> list[int]:
        """The numbers of these placements, which must be in the table."""
        table, numbers = self.table, []
        piece_number = {piece.kind: number for number, piece in enumerate(self.position.pieces)}
        cell_starts, by_cell = self.loose.by_cell()
        for placement in placements:
            cells, kind = table.grid.cells(placement.shape), self.position.kind_of(placement)
            near = by_cell[cell_starts[cells[0]] : cell_starts[cells[0] + 1]]
            own = near[table.piece[near] == piece_number[kind]].tolist()
            numbers.append(next(n for n in own if np.array_equal(self.loose.cells_of(n), cells)))
        return numbers

    def layout(self, chosen: Iterable[int]) -> list[Json]:
        """An answer's `placements`: what was laid, and then what was chosen."""
        return [each.to_json() for each in (*self.position.laid, *self.placements(chosen))]


def _grid(position: Position) -> Grid:
    """A grid for the whole board, including the cells that are already covered."""
    board, periods = position.board, position.periods
    if not position.wrap:
        return shared_grid(position.lattice, board.corner, board.size)
    axes = list(zip(periods, board.corner, board.size, strict=True))
    corner = tuple(0 if period else first for period, first, _ in axes)
    extent = tuple(period or size for period, _, size in axes)
    return shared_grid(position.lattice, corner, extent, tuple(map(bool, periods)))


def _watch(budget: Budget | None, size: int) -> None:
    if budget is None or size <= _SMALL_TABLE:
        return
    if size + _SMALL_TABLE > budget.memory:
        cause = f"the placements alone need more than the {budget.memory / 2**20:,.0f} MB allowed"
        raise InputError(cause, "Give a larger --memory, or use fewer or smaller pieces.")
    if budget.expired:
        raise OutOfTimeError
