"""A limit on the total price of a cover's pieces: a knapsack constraint.

The searches know only ranges of copies. So the ranges are halved, by branch and bound, until every
choice within them is affordable. The covers that result share no solution, and together have just
the affordable ones. There can be exponentially many, so this suits pieces of few kinds or copies.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..answers import Budget
from ..compiled.bits import Ints
from .cover import Cover, OutOfTimeError
from .find.portfolio import find_cover


class Purse(NamedTuple):
    prices: Ints
    """Of each piece, in whole units."""
    limit: int

    def price_of(self, cover: Cover, chosen: Sequence[int]) -> int:
        numbers = list(chosen)
        return int(self.prices[cover.piece[numbers]] @ cover.copies[numbers])

    def affords(self, cover: Cover, chosen: Sequence[int]) -> bool:
        return self.price_of(cover, chosen) <= self.limit

    def after(self, cover: Cover, chosen: Sequence[int]) -> Purse:
        return self._replace(limit=self.limit - self.price_of(cover, chosen))

    def may_bind(self, cover: Cover) -> bool:
        """False if it surely affords every solution."""
        return _Areas.of(cover).dearest(cover, self.prices) > self.limit


class _Areas(NamedTuple):
    """The fewest and the most cells that a copy of each piece covers, for fractional knapsacks."""

    smallest: list[float]
    largest: list[float]

    @classmethod
    def of(cls, cover: Cover) -> _Areas:
        smallest, largest = (
            np.full(len(cover.least), cover.grid.size + 1.0),
            np.zeros(len(cover.least)),
        )
        np.minimum.at(smallest, cover.piece, cover.sizes / cover.copies)
        np.maximum.at(largest, cover.piece, cover.sizes / cover.copies)
        return cls(smallest.tolist(), largest.tolist())

    def dearest(self, cover: Cover, prices: Ints) -> int:
        """No solution costs more."""
        room = cover.on_board.sum() - cover.least @ self.smallest
        spare = _filled(room, cover, prices, self.smallest, dearest_first=True)
        return int(cover.least @ prices) + int(spare * (1 + _ROUNDING))

    def cheapest(self, cover: Cover, prices: Ints) -> float:
        """No solution costs less."""
        room = cover.required.sum() - cover.least @ self.largest
        spare = _filled(room, cover, prices, self.largest, dearest_first=False)
        return int(cover.least @ prices) + spare * (1 - _ROUNDING)


_ROUNDING = 1e-9
"""Each estimate is moved to the safe side by far more than floating point can err."""


def _filled(
    room: float, cover: Cover, prices: Ints, sizes: list[float], dearest_first: bool
) -> float:
    """The price of filling the room with spare copies, or with fractions of them."""
    stock = zip(prices.tolist(), sizes, (cover.most - cover.least).tolist(), strict=True)
    rates = [(price / size, size * spare) for price, size, spare in stock if size and spare > 0]
    total = 0.0
    room += 1e-6 if dearest_first else -1e-6
    for rate, area in sorted(rates, reverse=dearest_first):
        taken = max(min(area, room), 0)
        total, room = total + rate * taken, room - taken
    return total


def affordable_covers(cover: Cover, purse: Purse | None, budget: Budget) -> Iterator[Cover]:
    """Covers that share out the affordable solutions. Raises `OutOfTimeError`."""
    if purse is None:
        yield cover
        return
    areas, prices = _Areas.of(cover), purse.prices
    room = (cover.on_board.sum() / np.array(areas.smallest) + 1e-6).astype(np.int64)
    stack = [cover._replace(most=np.minimum(cover.most, room))]
    while stack:
        if budget.expired:
            raise OutOfTimeError
        part = stack.pop()
        if (part.least > part.most).any() or areas.cheapest(part, prices) > purse.limit:
            continue
        spare = (purse.limit - int(part.least @ prices)) // np.maximum(prices, 1)
        most = np.where(prices > 0, np.minimum(part.most, part.least + spare), part.most)
        part = part._replace(most=most)
        if areas.dearest(part, prices) <= purse.limit:
            yield part
        elif find_cover(part, budget).placements is not None:
            stack += reversed(halves(part, int(np.argmax(prices * (part.least < part.most)))))


def find_affordable(cover: Cover, purse: Purse | None, budget: Budget) -> list[int] | None:
    """An affordable solution, if there is one. Raises `OutOfTimeError`."""
    found = (
        find_cover(part, budget).placements for part in affordable_covers(cover, purse, budget)
    )
    return next((chosen for chosen in found if chosen is not None), None)


def halves(cover: Cover, piece: int) -> tuple[Cover, Cover]:
    """The cover with the lower half of a piece's range of copies, and with the upper half."""
    most, least = cover.most.copy(), cover.least.copy()
    most[piece] = (least[piece] + most[piece]) // 2
    least[piece] = most[piece] + 1
    return cover._replace(most=most), cover._replace(least=least)
