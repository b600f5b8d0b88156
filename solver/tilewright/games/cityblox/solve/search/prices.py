"""What each block is worth, when several cards draw on a short reserve.

Charge a premium on each block and let every card take its cheapest build. What they pay, less the
premiums on the whole reserve, is a bound on the blocks of any joint build. The best premiums are
the duals of a small linear programme, found by column generation. Premiums are rounded to whole
numbers before any bound is drawn from them, so rounding errors can cost time but never truth.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from .....answers import Budget
from .....compiled.bits import Ints
from ..completion import Tariff
from .offers import Offer, Search, cheapest
from .strip import Strip

UNIT = 1 << 12
"""The price of a block that carries no premium."""

_OVERDRAFT = 500.0
"""What the programme pays, in blocks, for each one that the reserve lacks."""
_PATIENCE = 1 << 20
_MOST_ROUNDS = 60
_MOST_PIVOTS = 1000
_TOLERANCE = 1e-7
_MOST_POINTS = 16


class Market:
    def __init__(self, strips: Sequence[Strip], reserve: Ints, firsts: Sequence[Offer]) -> None:
        self.strips, self.reserve = strips, reserve
        self.offers = [[offer] for offer in firsts]
        """Each card's builds that have been seen."""
        self.tried: list[Ints] = []
        self.premiums = np.zeros_like(reserve)
        self.floors = [0] * len(strips)
        """What each card must pay at least, at `premiums`."""

    @property
    def prices(self) -> Ints:
        return UNIT + self.premiums

    @property
    def bound(self) -> int:
        return -(-self._net(self.premiums, self.floors) // UNIT)

    def slack(self, blocks: int) -> int:
        """How far above their floors the cards may pay in all, in a build of so many blocks."""
        return blocks * UNIT - self._net(self.premiums, self.floors)

    def settle(self, budget: Budget) -> None:
        """Find the premiums with the best bound. Raises `OutOfTimeError`."""
        for _ in range(_MOST_ROUNDS):
            usages = [np.array([offer.usage for offer in offers]) for offers in self.offers]
            premiums = np.rint(_duals(usages, self.reserve) * UNIT).astype(np.int64)
            self.tried.append(premiums)
            known = sum(map(len, self.offers))
            floors = self._least_paid(UNIT + premiums, budget)
            if self._net(premiums, floors) >= self._net(self.premiums, self.floors):
                self.premiums, self.floors = premiums, floors
            if sum(map(len, self.offers)) == known or self.bound > self.reserve.sum():
                return

    def proof_of_shortage(self, budget: Budget) -> Tariff | None:
        """Small whole prices at which the cheapest builds cost more than the reserve is worth."""
        for top in range(1, _MOST_POINTS + 1):
            points = np.rint(self.premiums * top / max(self.premiums.max(), 1)).astype(np.int64)
            worth = points @ self.reserve
            seen = sum(min(offer.usage @ points for offer in offers) for offers in self.offers)
            if seen > worth and (needed := sum(self._least_paid(points, budget))) > worth:
                priced = zip(self.strips[0].lot.blocks, points.tolist(), strict=True)
                return Tariff({block.name: price for block, price in priced if price}, needed)
        return None

    def _net(self, premiums: Ints, floors: Sequence[int]) -> int:
        return sum(floors) - int(premiums @ self.reserve)

    def _least_paid(self, prices: Ints, budget: Budget) -> list[int]:
        floors = []
        for strip, offers in zip(self.strips, self.offers, strict=True):
            known = min(int(offer.usage @ prices) for offer in offers)
            offer, floor = cheapest(Search(strip, prices, known - 1), prices, budget, _PATIENCE)
            offers += [] if offer is None else [offer]
            floors.append(floor)
        return floors


def _duals(usages: Sequence[Ints], reserve: Ints) -> NDArray[np.float64]:
    """The premiums when each card may mix its known builds, by the simplex method.

    There is a row for each card and for each block. The columns are the builds, then each block's
    surplus, then its overdraft. It is too small to be worth the second that OR-Tools takes to load.
    """
    cards, blocks, builds = len(usages), len(reserve), np.concatenate(usages)
    sizes = [len(usage) for usage in usages]
    ownership = np.repeat(np.eye(cards), sizes, axis=1)
    matrix = np.block(
        [[ownership, np.zeros((cards, 2 * blocks))], [builds.T, np.eye(blocks), -np.eye(blocks)]]
    )
    costs = np.concatenate([builds.sum(axis=1), np.zeros(blocks), np.full(blocks, _OVERDRAFT)])
    # A slight surplus breaks the ties on which the method could go round in circles.
    limits = np.concatenate([np.ones(cards), reserve + np.linspace(1e-6, 2e-6, blocks)])
    lasts = np.cumsum(sizes) - 1
    is_overdrawn = builds[lasts].sum(axis=0) > reserve
    basis = np.concatenate([lasts, len(builds) + np.arange(blocks) + blocks * is_overdrawn])
    for _ in range(_MOST_PIVOTS):
        inverse = np.linalg.inv(matrix[:, basis])
        duals = costs[basis] @ inverse
        gains = duals @ matrix - costs
        if gains[entering := int(gains.argmax())] < _TOLERANCE:
            break
        direction = inverse @ matrix[:, entering]
        rows = np.flatnonzero(direction > _TOLERANCE)
        basis[rows[((inverse @ limits)[rows] / direction[rows]).argmin()]] = entering
    premiums: NDArray[np.float64] = np.clip(-duals[cards:], 0, _OVERDRAFT)
    return premiums
