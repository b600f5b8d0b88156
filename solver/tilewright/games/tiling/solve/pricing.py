"""A position's prices and values in the whole numbers that the engines work with."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ....bitboard import Cover
from ....bitboard.purse import Purse
from ....compiled.bits import Ints
from ....geometry import HALF_SQUARES, Shape
from ..amounts import Amount, as_number, denominator
from ..position import Position

_MAXIMISED = ("most-cells", "most-pieces", "most-value")


class Objective(NamedTuple):
    """A goal as a sum to make least."""

    costs: Ints
    """Of each placement."""
    unit: Fraction
    """What a cost of 1 adds to the goal's value."""
    laid: Amount
    """The value of what is laid already."""
    cell_gains: Ints | None = None

    def worth(self, cost: int) -> float:
        return as_number(self.laid + cost * self.unit)


def price_unit(position: Position) -> Fraction:
    return Fraction(1, denominator(piece.cost for piece in position.pieces))


def prices_of(position: Position) -> Ints:
    unit = price_unit(position)
    return np.array([int(piece.cost / unit) for piece in position.pieces], np.int64)


def spent(position: Position) -> Amount:
    return sum(position.piece_of(placement).cost for placement in position.laid)


def purse_of(position: Position, cover: Cover) -> Purse | None:
    """What is left of the position's budget; None if no layout could pass it."""
    if position.budget is None:
        return None
    limit = math.floor((position.budget - spent(position)) / price_unit(position))
    purse = Purse(prices_of(position), limit)
    return purse if purse.may_bind(cover) else None


def objective(position: Position, cover: Cover, areas: Ints, goal: str) -> Objective:
    """`areas` are those of the placements, in halves of a cell."""
    if goal == "most-value":
        return _values(position, cover)
    if goal == "least-cost":
        return Objective(prices_of(position)[cover.piece], price_unit(position), spent(position))
    if goal == "most-cells":
        laid = Fraction(position.board.area - position.free.area)
        return Objective(-areas, Fraction(-1, 2), laid)
    sign = -1 if goal in _MAXIMISED else 1
    return Objective(np.full(cover.placements, sign), Fraction(sign), len(position.laid))


def _values(position: Position, cover: Cover) -> Objective:
    """On half-squares, a square's value is shared equally among its quarters."""
    grid, masks = cover.grid, position.board.masks
    values = [piece.value for piece in position.pieces] + [value for _, value in position.values]
    scale = denominator(values) * (4 if position.lattice is HALF_SQUARES else 1)
    of_cells = np.zeros(grid.size, np.int64)
    for place, value in position.values:
        if place in masks:
            cells = grid.cells(Shape(((*place, masks[place]),)))
            of_cells[cells] = int(value * scale) // len(cells)
    of_pieces = np.array([int(piece.value * scale) for piece in position.pieces], np.int64)
    gains = of_pieces[cover.piece] + np.add.reduceat(of_cells[cover.cells], cover.starts[:-1])
    laid = sum(position.piece_named[name].value for name, _ in position.laid)
    beneath = int(of_cells[grid.cells(position.board - position.free)].sum())
    return Objective(
        -gains, Fraction(-1, scale), laid + Fraction(beneath, scale), np.maximum(of_cells, 0)
    )
