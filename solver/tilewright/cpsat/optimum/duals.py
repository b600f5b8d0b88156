"""Exact bounds from approximate duals, by Lagrangian relaxation and reduced-cost fixing.

Any prices for the constraints give a lower bound, so they need not be accurate, or even feasible.
They are rounded to fixed point, and all that follows is in whole numbers (Neumaier and Shcherbina,
"Safe bounds in linear and mixed-integer linear programming", 2004).
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...bitboard import Cover
from ...compiled.bits import Indices, Ints
from ...compiled.jit import tight_kernel
from .costed import Costed

Reals = NDArray[np.float64]

_ROOM = 2**58
"""Scaled sums stay below this, so that a few of them can be added without overflow."""


class Relaxed(NamedTuple):
    """A solution, perhaps a rough one, of the linear relaxation and of its dual."""

    shares: Reals
    """How much of each placement is laid."""
    cells: Reals
    pieces: Reals
    purse: float
    """These three are the duals: of each cell, of each piece's count, and of the limit on price."""

    @classmethod
    def blank(cls, cover: Cover) -> Relaxed:
        return cls(np.empty(0), np.zeros(cover.grid.size), np.zeros(len(cover.least)), 0)


class Proof(NamedTuple):
    """Any solution's cost, times `scale`, is at least `base` plus its placements' `excess`."""

    base: int
    excess: Ints
    scale: int

    @property
    def bound(self) -> int:
        return -(-self.base // self.scale)

    def core(self, target: int) -> Ints:
        """The only placements that a solution which costs `target` or less can use."""
        return np.flatnonzero(self.excess <= min(target * self.scale - self.base, 8 * _ROOM))

    @classmethod
    def by_area(cls, costed: Costed) -> Proof:
        """Price each cell at the least rate of any placement on it."""
        cover = costed.cover
        rates = np.full(cover.grid.size, (costed.costs / cover.sizes).max(initial=0))
        return cls.of(costed, Relaxed.blank(cover)._replace(cells=rates))

    @classmethod
    def of(cls, costed: Costed, relaxed: Relaxed) -> Proof:
        cover = costed.cover
        prices, limit = costed.purse or (np.zeros_like(cover.least), 0)
        for_cells, for_pieces = relaxed.cells * cover.on_board, relaxed.pieces
        for_purse = min(relaxed.purse, 0)
        size = float(cover.sizes.max(initial=0))
        from_duals = size * np.abs(for_cells).max() + np.abs(for_pieces).max()
        from_duals -= for_purse * prices.max()
        if not from_duals * (size + 1) < _ROOM:
            return cls.of(costed, Relaxed.blank(cover))
        largest = (from_duals + np.abs(costed.costs).max(initial=0) + 1) * (size + 1)
        scale = max(int(_ROOM / largest), 1)
        cells = np.floor(for_cells * scale).astype(np.int64)
        cells = np.where(cover.required, cells, np.minimum(cells, 0))
        pieces, purse = np.floor(for_pieces * scale).astype(np.int64), int(for_purse * scale)
        own = costed.costs * scale - (pieces + purse * prices)[cover.piece]
        excess, cuts = np.empty_like(own), np.zeros_like(cells)
        _price(cover.starts, cover.cells, own, cells, excess, cuts)
        cells -= cuts
        _price(cover.starts, cover.cells, own, cells, excess, cuts)
        copies = np.where(pieces > 0, cover.least, cover.most)
        base = sum(cells[cover.on_board].tolist()) + purse * limit
        base += sum(map(int.__mul__, pieces.tolist(), copies.tolist()))
        return cls(base, excess, scale)


@tight_kernel
def _price(starts: Ints, cells: Indices, own: Ints, duals: Ints, excess: Ints, cuts: Ints) -> None:
    """Find the reduced costs, and cuts in the cells' duals that would leave none negative."""
    for placement in range(len(own)):
        first, end, reduced = starts[placement], starts[placement + 1], own[placement]
        for index in range(first, end):
            reduced -= duals[cells[index]]
        excess[placement] = reduced
        if reduced < 0:
            cut = -(reduced // (end - first))
            for index in range(first, end):
                cuts[cells[index]] = max(cuts[cells[index]], cut)
