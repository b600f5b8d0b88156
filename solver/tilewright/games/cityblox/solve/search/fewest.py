"""The fewest blocks for some cards on one reserve."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import numpy as np

from .....answers import Budget
from .....bitboard import OutOfTimeError
from .....compiled.bits import Ints
from ...position import Placement, Position
from ..completion import Completion, Tariff
from ..lots import Lot, available, lots_of
from .combining import combine
from .covering import CoveringStrip
from .notched import NotchedStrip
from .offers import ANY_PRICE, Gauge, Offer, Search, cheapest, count_widths
from .prices import UNIT, Market
from .stacked import StackedStrip
from .strip import WINDOW

_PATIENCE = 1 << 18
"""Steps, a few milliseconds' worth."""
_RESERVE_BITS = 63


def knows_rules(position: Position) -> bool:
    if position.has_notch_rule:
        return not position.extra_notches
    return position.height in (None, 1, 2)


def can_search(position: Position) -> bool:
    return knows_rules(position) and all(
        _kind_of_strip(lot).suits(lot) and sum(count_widths(lot)) <= _RESERVE_BITS
        for lot in lots_of(position)
    )


def _kind_of_strip(lot: Lot) -> type[CoveringStrip | NotchedStrip | StackedStrip]:
    if lot.stacks_freely:
        return CoveringStrip
    return StackedStrip if lot.levels > 1 and not lot.notches else NotchedStrip


@lru_cache(maxsize=128)
def strip_of(lot: Lot) -> CoveringStrip | NotchedStrip | StackedStrip:
    return _kind_of_strip(lot)(lot)


def find_completion(position: Position, budget: Budget, is_any_enough: bool) -> Completion:
    """Raises `OutOfTimeError` if the time runs out before there is a layout."""
    optimiser = _Optimiser(position, budget, is_any_enough)
    try:
        optimiser.run()
    except OutOfTimeError:
        if optimiser.best is None:
            raise
    return optimiser.completion()


def bounds_after(lot: Lot, moves: Sequence[Placement], budget: Budget) -> tuple[int, list[int]]:
    """Bounds on the blocks that a card needs, whatever the reserve: now, and after each move."""
    strip, ones = strip_of(lot), np.ones(len(lot.blocks), np.int64)
    now = cheapest(Search(strip, ones, ANY_PRICE), ones, budget).floor
    if isinstance(strip, StackedStrip) or len(strip.studs) > WINDOW:
        return now, [now - 1] * len(moves)
    gauge, bounds = Gauge(strip), []
    bits = {stud: 1 << number for number, stud in enumerate(strip.studs)}
    for move in moves:
        if budget.expired:
            raise OutOfTimeError
        if move.level > 1 and not lot.stacks_freely:
            bounds.append(now - 1)
        else:
            bounds += gauge.needs([sum(bits.get(stud, 0) for stud in move.shape.squares)])
    return now, bounds


class _Optimiser:
    """Narrows the gap between `bound` and the blocks of `best`."""

    def __init__(self, position: Position, budget: Budget, is_any_enough: bool) -> None:
        self.budget, self.is_any_enough = budget, is_any_enough
        self.strips = [strip_of(lot) for lot in lots_of(position)]
        names = [block.name for block in available(position)]
        studs = sum(len(strip.lot.bare.parts) for strip in self.strips)
        self.reserve = np.array([min(position.stock[name], studs) for name in names], np.int64)
        self.best: Sequence[Offer] | None = None
        self.bound, self.ceiling = 0, min(int(self.reserve.sum()), studs)
        """A better build has from `bound` to `ceiling` blocks."""
        self.method = "cheapest-builds"
        self.proof: Tariff | None = None

    @property
    def is_done(self) -> bool:
        return self.bound > self.ceiling or (self.is_any_enough and self.best is not None)

    def run(self) -> None:
        self._build_each_alone(_PATIENCE)
        if self.is_any_enough:
            # A large card may have a build at hand, though its optimum is far from proved.
            self._take_turns(
                np.array([block.studs for block in self.strips[0].lot.blocks], np.int64)
            )
        if not self.is_done:
            self._share_the_reserve(self._build_each_alone(math.inf))

    def completion(self) -> Completion:
        if self.best is None:
            return Completion(None, 0, "bitboard", self.method, self.proof)
        builds = zip(self.strips, self.best, strict=True)
        added = tuple(block for strip, offer in builds for block in strip.layout(offer.path))
        return Completion(added, min(self.bound, len(added)), "bitboard", self.method)

    def _consider(self, offers: Sequence[Offer]) -> None:
        usage = np.sum([offer.usage for offer in offers], axis=0)
        if (usage <= self.reserve).all() and usage.sum() <= self.ceiling:
            self.best, self.ceiling = offers, int(usage.sum()) - 1

    def _build_each_alone(self, patience: float) -> list[Offer]:
        ones, offers, floors = np.ones_like(self.reserve), [], 0
        for strip in self.strips:
            offer, floor = cheapest(Search(strip, ones, ANY_PRICE), ones, self.budget, patience)
            floors += floor
            self.bound = max(self.bound, floors)
            if offer is None:
                return []
            offers.append(offer)
        self._consider(offers)
        return offers

    def _share_the_reserve(self, firsts: Sequence[Offer]) -> None:
        if self.is_done:
            return
        self.method = "prices"
        market = Market(self.strips, self.reserve, firsts)
        self._take_turns(np.ones_like(self.reserve))
        if not self.is_done:
            market.settle(self.budget)
            self.bound = max(self.bound, market.bound)
            self._take_turns(market.prices)
        reach = 0
        while not self.is_done:
            blocks = min(self.bound + reach, self.ceiling)
            self.budget.report(f"Trying {blocks} blocks")
            if offers := self._build_with(blocks, market):
                self._consider(offers)
                reach = 0
            else:
                self.bound, reach = blocks + 1, 2 * reach + (self.best is None)
        if self.best is None:
            with suppress(OutOfTimeError):
                self.proof = market.proof_of_shortage(self.budget)

    def _take_turns(self, prices: Ints) -> None:
        """A quick try: each card in turn takes its cheapest build from what is left."""
        left, offers = self.reserve, []
        for strip in self.strips if not self.is_done else ():
            search, taken = Search(strip, prices, ANY_PRICE, left), None
            for taken in search.run(self.budget, _PATIENCE):
                search.limit = int(taken.usage @ prices) - 1
            if taken is None:
                return
            offers.append(taken)
            left = left - taken.usage
        if offers:
            self._consider(offers)

    def _build_with(self, blocks: int, market: Market) -> list[Offer] | None:
        """A joint build of at most so many blocks. It can hold only builds that are nearly the
        cheapest, so list those. Long lists are tried before they are whole.
        """
        slack = market.slack(blocks)
        searches = [
            Search(strip, market.prices, floor + slack, self.reserve)
            for strip, floor in zip(self.strips, market.floors, strict=True)
        ]
        found = [{offer.usage.tobytes(): offer for offer in offers} for offers in market.offers]
        supply, weightings = np.append(self.reserve, blocks), self._weightings(market)
        steps, share = _PATIENCE, replace(self.budget, memory=self.budget.memory // len(searches))
        while True:
            for search, offers in zip(searches, found, strict=True):
                offers |= {offer.usage.tobytes(): offer for offer in search.run(share, steps)}
            is_whole = all(search.is_exhausted for search in searches)
            lists = [list(offers.values()) for offers in found]
            nodes = math.inf if is_whole else steps >> 9
            if (joint := combine(lists, supply, weightings, self.budget, nodes)) or is_whole:
                return joint
            steps *= 4

    def _weightings(self, market: Market) -> Ints:
        """Each block alone, the blocks' studs from each size up and down, and every price tried."""
        studs = np.array([block.studs for block in self.strips[0].lot.blocks])
        by_size = [studs * (studs >= size) for size in studs] + [
            studs * (studs < size) for size in studs
        ]
        columns = [(*weights, 0) for weights in (*by_size, *market.tried)]
        columns += [(*premiums, UNIT) for premiums in market.tried]
        return np.unique(
            np.concatenate([np.eye(len(studs) + 1, dtype=np.int64), columns]), axis=0
        ).T
