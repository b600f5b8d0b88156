"""The master problem for cards that share a short reserve, solved by column generation.

This is a Dantzig-Wolfe decomposition. A column is one build of one card, and costs its number of
blocks. The master problem is a linear programme that picks a mix of columns for each card, within
the reserve. Its duals put a surcharge on each scarce block, and `pricing` looks for a better column
at those prices. See Lübbecke and Desrosiers, "Selected topics in column generation", Operations
Research 53 (2005).

No proof rests on floating point. The duals are rounded to integers, and the bound is the Lagrangian
one, which holds for any duals: the cards' cheapest builds, less the surcharge on the whole reserve.
So the limits on rounds and on pricing steps can weaken the bound, but cannot make it wrong.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .....answers import Budget
from .....compiled.bits import Ints
from ..completion import FarkasCertificate
from .pricing import BuildSearch, Column, cheapest_column
from .strip import Strip

UNIT = 1 << 12
"""The price of a block whose dual is zero. Prices are fixed-point numbers with this unit."""

_BIG_M = 500.0
"""The cost, in blocks, of exceeding the reserve by one. It keeps the master problem feasible."""
_PRICING_STEPS = 1 << 20
_MOST_ROUNDS = 60
_HIGHEST_CERTIFICATE_PRICE = 16


class MasterProblem:
    """The columns found so far, and the duals that have given the best bound."""

    def __init__(self, strips: Sequence[Strip], reserve: Ints, firsts: Sequence[Column]) -> None:
        self.strips, self.reserve = strips, reserve
        self.columns = [[column] for column in firsts]
        self.duals = np.zeros_like(reserve)
        self.duals_tried: list[Ints] = []
        self.card_bounds = [0] * len(strips)
        """For each card, a lower bound on the cost of its builds at `prices`."""

    @property
    def prices(self) -> Ints:
        return UNIT + self.duals

    @property
    def bound(self) -> int:
        """The Lagrangian bound, rounded up to whole blocks."""
        return -(-self._lagrangian(self.duals, self.card_bounds) // UNIT)

    def gap(self, blocks: int) -> int:
        """The most that a column's reduced cost can be, in a solution with so many blocks."""
        return blocks * UNIT - self._lagrangian(self.duals, self.card_bounds)

    def generate_columns(self, budget: Budget) -> None:
        """Solve and price in turn, until no card has a better column. Raises `OutOfTimeError`."""
        for _ in range(_MOST_ROUNDS):
            usages = [np.array([column.usage for column in own]) for own in self.columns]
            duals = np.rint(restricted_duals(usages, self.reserve) * UNIT).astype(np.int64)
            self.duals_tried.append(duals)
            known = sum(map(len, self.columns))
            bounds = self._price(UNIT + duals, budget)
            if self._lagrangian(duals, bounds) >= self._lagrangian(self.duals, self.card_bounds):
                self.duals, self.card_bounds = duals, bounds
            if sum(map(len, self.columns)) == known or self.bound > self.reserve.sum():
                return

    def farkas_certificate(self, budget: Budget) -> FarkasCertificate | None:
        """A proof of infeasibility, if the duals give one when scaled to small whole prices."""
        for highest in range(1, _HIGHEST_CERTIFICATE_PRICE + 1):
            prices = np.rint(self.duals * highest / max(self.duals.max(), 1)).astype(np.int64)
            worth = prices @ self.reserve
            known = sum(min(column.usage @ prices for column in own) for own in self.columns)
            if known > worth and (needed := sum(self._price(prices, budget))) > worth:
                priced = zip(self.strips[0].lot.blocks, prices.tolist(), strict=True)
                by_name = {block.name: price for block, price in priced if price}
                return FarkasCertificate(by_name, needed)
        return None

    def surrogate_multipliers(self) -> Ints:
        """The constraints for `combine`: each block alone, and under all the duals tried."""
        alone = np.eye(len(self.reserve) + 1, dtype=np.int64)
        priced = [(*duals, per_block) for duals in self.duals_tried for per_block in (0, UNIT)]
        return np.unique(np.vstack([alone, *priced]), axis=0).T

    def _lagrangian(self, duals: Ints, card_bounds: Sequence[int]) -> int:
        return sum(card_bounds) - int(duals @ self.reserve)

    def _price(self, prices: Ints, budget: Budget) -> list[int]:
        """Add a cheaper column for each card that has one. Returns a lower bound for each card."""
        bounds = []
        for strip, own in zip(self.strips, self.columns, strict=True):
            known = min(int(column.usage @ prices) for column in own)
            search = BuildSearch(strip, prices, known - 1)
            column, bound = cheapest_column(search, budget, _PRICING_STEPS)
            if column is not None:
                own.append(column)
            bounds.append(bound)
        return bounds


def restricted_duals(usages: Sequence[Ints], reserve: Ints) -> NDArray[np.float64]:
    """The blocks' duals in the restricted master problem. `usages` has each card's columns.

    It solves the dual programme, with a variable `y` for each block and `z` for each card:
    maximise `sum(z) - reserve @ y`, where `0 <= y <= M` and each column has
    `z[card] - usage @ y <= sum(usage)`.
    """
    # Every report on a deck comes here. DAQP loads in a millisecond, which OR-Tools does not.
    import daqp

    cards, blocks, columns = len(usages), len(reserve), np.concatenate(usages)
    owners = np.repeat(np.eye(cards), [len(own) for own in usages], axis=0)
    objective = np.concatenate([reserve, -np.ones(cards)])
    # DAQP takes the bounds on the first variables, and then those on the rows.
    upper = np.concatenate([np.full(blocks, _BIG_M), columns.sum(axis=1)])
    lower = np.concatenate([np.zeros(blocks), np.full(len(columns), -np.inf)])
    solution, _, status, _ = daqp.solve(
        None, objective, np.hstack([-columns, owners]), upper, lower
    )
    # Zero duals give a weak bound but a true one, should the solver ever fail.
    return np.clip(solution[:blocks], 0, _BIG_M) if status > 0 else np.zeros(blocks)
