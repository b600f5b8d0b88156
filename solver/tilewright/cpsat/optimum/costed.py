"""A cover with costs: a weighted set partitioning problem, with a few side constraints."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...bitboard import Cover
from ...bitboard.parts import picked
from ...bitboard.purse import Purse
from ...compiled.bits import Flags, Indices, Ints
from ...compiled.jit import tight_kernel


class Costed(NamedTuple):
    cover: Cover
    costs: Ints
    """Of each placement. Their sum is to be made least, so a gain is negative."""
    purse: Purse | None = None
    cell_gains: Ints | None = None
    """The share of the gains that comes from each cell, at least 0. It only sharpens a bound."""

    def cost_of(self, chosen: Sequence[int]) -> int:
        return int(self.costs[list(chosen)].sum())

    def only(self, numbers: Ints) -> Costed:
        return self._replace(cover=picked(self.cover, numbers), costs=self.costs[numbers])

    def after(self, chosen: Sequence[int]) -> tuple[Costed, Ints]:
        """What is left once `chosen` are laid, and the old number of each placement in it."""
        cover, laid = self.cover, picked(self.cover, np.array(chosen, np.int64))
        free = cover.on_board.copy()
        free[laid.cells] = False
        used = np.bincount(laid.piece, minlength=len(cover.least))
        near = np.flatnonzero(free[cover.cells[cover.starts[:-1]]])
        rest = picked(cover, near)._replace(
            least=np.maximum(cover.least - used, 0), most=cover.most - used
        )
        rest, kept = rest.within(free)
        purse = self.purse and self.purse.after(cover, chosen)
        return Costed(rest, self.costs[near[kept]], purse, self.cell_gains), near[kept]

    def greedy(self, order: Ints) -> list[int] | None:
        """Lay whatever fits and is of use, in this order. None if that gives no solution."""
        cover = self.cover
        prices, limit = self.purse or (np.zeros_like(cover.least), 0)
        free, used = cover.on_board.copy(), np.zeros_like(cover.least)
        is_wanted, taken = (self.costs < 0) | cover.touching(cover.required), np.zeros_like(order)
        stock = cover.least, cover.most, prices, limit
        laid = _lay(
            cover.starts, cover.cells, cover.piece, order, is_wanted, stock, free, used, taken
        )
        is_whole = not (free & cover.required).any() and (used >= cover.least).all()
        return taken[:laid].tolist() if is_whole and limit >= 0 else None


@tight_kernel
def _lay(
    starts: Ints,
    cells: Indices,
    piece: Indices,
    order: Ints,
    is_wanted: Flags,
    stock: tuple[Ints, Ints, Ints, int],
    free: Flags,
    used: Ints,
    taken: Ints,
) -> int:
    least, most, prices, money = stock
    laid = 0
    for placement in order:
        own = piece[placement]
        fits = used[own] < most[own] and prices[own] <= money
        fits = fits and (is_wanted[placement] or used[own] < least[own])
        index = starts[placement]
        while fits and index < starts[placement + 1]:
            fits = free[cells[index]]
            index += 1
        if fits:
            for index in range(starts[placement], starts[placement + 1]):
                free[cells[index]] = False
            used[own] += 1
            money -= prices[own]
            taken[laid] = placement
            laid += 1
    return laid
