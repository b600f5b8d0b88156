"""A large cover's linear relaxation, by restarted Halpern primal-dual hybrid gradient.

See Lu and Yang, "Restarted Halpern PDHG for linear programming" (2024). The step sizes are the
diagonal ones of Pock and Chambolle (2011). Two things suit it to covers. A placement is a few runs
of consecutive cells, so prefix sums price it in a few steps however large it is. And each round
works only on the placements of least reduced cost (*sifting*). It converges slowly at the end, so
its bound is near the relaxation's, but short of it.
"""

import numpy as np

from ...answers import Budget
from ...bitboard import Cover
from ...bitboard.parts import limited_pieces, picked
from ...compiled.bits import Indices, Ints
from ...compiled.jit import tight_kernel
from .costed import Costed
from .duals import Reals, Relaxed

_STEPS_IN_A_ROUND = 150
_SIFTED_PER_CELL = 3
_PRIMAL_WEIGHT = 1.0


class FirstOrder:
    """The rows are the grid's cells, then the pieces, and then the purse."""

    def __init__(self, costed: Costed) -> None:
        cover = costed.cover
        prices, limit = costed.purse or (np.zeros_like(cover.least), 0)
        self._runs = _as_runs(cover, int(np.argmax(cover.on_board)))
        self._span = slice(int(np.argmax(cover.on_board)), int(cover.cells.max()) + 1)
        self._cover, self._is_limited = cover, limited_pieces(cover)
        self._unit = float(np.abs(costed.costs).mean()) or 1.0
        self._price_unit = float(prices.max()) or 1.0
        self._costs, self._prices = costed.costs / self._unit, prices / self._price_unit
        required = np.where(cover.required[self._span], 1, -np.inf)
        self._least = np.concatenate(
            [required, np.where(cover.least, cover.least, -np.inf), [-np.inf]]
        )
        self._most = np.concatenate(
            [np.ones(len(required)), cover.most, [limit / self._price_unit]]
        )
        self._shares, self._duals = np.zeros(cover.placements), np.zeros(len(self._most))
        self._sifted = _SIFTED_PER_CELL * int(cover.on_board.sum())
        self._weight = _PRIMAL_WEIGHT
        self.rounds = 0

    def run_round(self, budget: Budget) -> Relaxed:
        numbers = self._promising()
        runs, costs = picked(self._runs, numbers), self._costs[numbers]
        entries = self._cover.sizes[numbers] + (self._is_limited + self._prices)[runs.piece]
        primal_steps = self._weight / entries
        dual_steps = 1 / (self._weight * np.maximum(self._row_sums(runs, np.ones(len(costs))), 1))
        shares, duals = first_shares, first_duals = self._shares[numbers], self._duals
        next_shares, next_duals = shares, duals
        for step in range(_STEPS_IN_A_ROUND):
            if budget.expired:
                break
            reduced = self._reduced(runs, costs, duals)
            next_shares = np.maximum(shares - primal_steps * reduced, 0)
            reflected = 2 * next_shares - shares
            moved = duals - dual_steps * self._row_sums(runs, reflected)
            next_duals = moved + dual_steps * np.clip(-moved / dual_steps, self._least, self._most)
            pull = 1 / (step + 2)
            shares = reflected + pull * (first_shares - reflected)
            duals = (1 - pull) * (2 * next_duals - duals) + pull * first_duals
        primal_move = np.linalg.norm((next_shares - first_shares) * np.sqrt(entries))
        dual_move = np.linalg.norm((next_duals - first_duals) / np.sqrt(dual_steps * self._weight))
        if primal_move > 1e-9 and dual_move > 1e-9:
            self._weight = float(np.sqrt(self._weight * primal_move / dual_move))
        self._shares[:] = 0
        self._shares[numbers], self._duals = next_shares, next_duals
        self.rounds += 1
        return self._relaxed()

    def _promising(self) -> Ints:
        """The placements in use, and those of least reduced cost."""
        if self.rounds < 2 or len(self._costs) <= self._sifted:
            return np.arange(len(self._costs))
        reduced = self._reduced(self._runs, self._costs, self._duals)
        cut = np.partition(reduced, self._sifted)[self._sifted]
        return np.flatnonzero((reduced <= cut) | (self._shares > 0))

    def _reduced(self, runs: Cover, costs: Reals, duals: Reals) -> Reals:
        cells = len(duals) - len(self._prices) - 1
        before = np.append(0, np.cumsum(duals[:cells]))
        of_pieces = duals[cells:-1] + duals[-1] * self._prices
        reduced = costs.copy()
        _subtract_duals(runs.starts, runs.cells, runs.piece, before, of_pieces, reduced)
        return reduced

    def _row_sums(self, runs: Cover, shares: Reals) -> Reals:
        changes, copies = np.zeros(len(self._most) - len(self._prices)), np.zeros(len(self._prices))
        _add_shares(runs.starts, runs.cells, runs.piece, shares, changes, copies)
        rows = np.cumsum(changes[:-1]), copies * self._is_limited, [copies @ self._prices]
        return np.concatenate(rows)

    def _relaxed(self) -> Relaxed:
        duals, cells = self._duals * self._unit, np.zeros(self._cover.grid.size)
        cells[self._span], pieces, purse = np.split(duals, [-len(self._prices) - 1, -1])
        return Relaxed(self._shares.copy(), cells, pieces, float(purse[0]) / self._price_unit)


def _as_runs(cover: Cover, origin: int) -> Cover:
    """The cover with the start and the end of each run of cells, in place of the cells."""
    begins = np.ones(len(cover.cells) + 1, np.bool_)
    begins[1:-1] = np.diff(cover.cells) != 1
    begins[cover.starts] = True
    firsts = np.flatnonzero(begins)
    ends = np.column_stack([cover.cells[firsts[:-1]], cover.cells[firsts[1:] - 1] + 1]) - origin
    return cover._replace(starts=2 * np.searchsorted(firsts, cover.starts), cells=ends.ravel())


@tight_kernel
def _subtract_duals(
    starts: Ints, ends: Indices, piece: Indices, before: Reals, of_pieces: Reals, reduced: Reals
) -> None:
    for placement in range(len(piece)):
        total = of_pieces[piece[placement]]
        for index in range(starts[placement], starts[placement + 1], 2):
            total += before[ends[index + 1]] - before[ends[index]]
        reduced[placement] -= total


@tight_kernel
def _add_shares(
    starts: Ints, ends: Indices, piece: Indices, shares: Reals, changes: Reals, copies: Reals
) -> None:
    for placement in range(len(piece)):
        share = shares[placement]
        if share != 0:
            copies[piece[placement]] += share
            for index in range(starts[placement], starts[placement + 1], 2):
                changes[ends[index]] += share
                changes[ends[index + 1]] -= share
