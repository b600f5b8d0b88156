"""What a card would take from the reserve, when each block has a price."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .....answers import Budget
from .....bitboard import OutOfTimeError
from .....compiled.bits import ZERO, Ints, Word, Words
from .....compiled.memo import new_memo
from .. import kernels
from ..lots import Lot
from .covering import CoveringStrip
from .notched import NotchedStrip
from .strip import Strip, sum_over

ANY_PRICE = 1 << 45
NEVER = 1 << 20
"""More blocks than any card needs."""

_FINENESS = 840
"""Prices are multiplied by this, so that blocks of up to eight studs share theirs out evenly."""
_FIRST_SLOTS = 1 << 12
_SLOT_BYTES = 32
_MOST_SLOTS = 1 << 21
_MOST_STEPS_A_CALL = 1 << 19


class Offer(NamedTuple):
    """One build of a card."""

    usage: Ints
    """How many of each of the lot's blocks."""
    path: Ints
    """The strip's options."""


class Quote(NamedTuple):
    offer: Offer | None
    floor: int
    """No build costs less."""


def count_widths(lot: Lot) -> list[int]:
    """The bits for each block in a packed reserve: the most that a build can take, and a guard."""
    if lot.stacks_freely:
        most = [len(lot.bare.parts)] * len(lot.blocks)
    else:
        studs = len(lot.bare.parts) if lot.notches else len(lot.card.cutout.parts) * lot.levels
        most = [studs // block.studs + lot.notches for block in lot.blocks]
    return [max(number, 1).bit_length() + 1 for number in most]


class Search:
    """A resumable search for a card's builds that cost at most `limit`, which may be lowered.

    With a `reserve`, it keeps within that and meets each usage about once.
    """

    def __init__(self, strip: Strip, prices: Ints, limit: int, reserve: Ints | None = None) -> None:
        self.limit, self.is_exhausted, self.steps = limit, False, 0
        self._strip, self._depth = strip, 0
        waste, rates = strip.waste(prices * _FINENESS)
        usage, guards, left = _packed(strip, reserve)
        self._floor = int(rates.sum())
        self._options, self._order = _cheapest_first(strip, waste, rates, usage, guards)
        self._stack, self._words, self._memo = _workspace(strip, _FIRST_SLOTS)
        self._words[0, kernels.LEFT] = left

    @property
    def floor(self) -> int:
        """What the search knew at its start: no build costs less."""
        first_waste = self._options.waste[: self._strip.starts[1]].min(initial=0)
        return max(0, -(-(self._floor + int(first_waste)) // _FINENESS))

    def run(self, budget: Budget, until_step: float = math.inf) -> Iterator[Offer]:
        """Raises `OutOfTimeError`."""
        while not self.is_exhausted and self.steps < until_step:
            if budget.expired:
                raise OutOfTimeError
            steps = min(len(self._memo) * 2, _MOST_STEPS_A_CALL)
            limit = self.limit * _FINENESS - self._floor
            outcome, self._depth, taken = kernels.explore(
                self._options, limit, self._stack, self._words, self._memo, self._depth, steps
            )
            self.steps += taken
            self.is_exhausted = outcome == kernels.EXHAUSTED
            self._make_room(budget)
            if outcome == kernels.FOUND:
                path = self._order[self._stack[: self._depth + 1, kernels.NEXT] - 1]
                yield Offer(self._strip.options.usage[path].sum(axis=0), path)

    def _make_room(self, budget: Budget) -> None:
        """Start a larger memo. The old one holds too little of the work to be worth moving."""
        slots = len(self._memo) * 4
        is_crowded = self.steps >= slots * 2 and not self.is_exhausted
        if is_crowded and slots <= min(_MOST_SLOTS, budget.memory // _SLOT_BYTES):
            self._memo = new_memo(slots, 3)


def cheapest(search: Search, prices: Ints, budget: Budget, patience: float = math.inf) -> Quote:
    """The cheapest build within the search's limit.

    It settles for what it has after `patience` steps, or when the time runs out. Without a limit,
    it first goes on until it has some build.
    """
    best, grain = None, max(int(np.gcd.reduce(prices)), 1)
    floor = search.limit + 1
    try:
        while not search.is_exhausted and (search.steps < patience or search.limit == ANY_PRICE):
            for best in search.run(budget, search.steps + 1):
                floor = int(best.usage @ prices)
                search.limit = floor - grain
    except OutOfTimeError:
        if best is None:
            raise
    return Quote(best, floor if search.is_exhausted else search.floor)


class Gauge:
    """The fewest blocks that a card still needs, whatever the reserve, from many stages at once.

    The card has at most a window of bare studs, so that a stage is a mask of those built on.
    """

    def __init__(self, strip: NotchedStrip | CoveringStrip) -> None:
        self._strip = strip
        waste, self._rates = strip.waste(np.full(len(strip.lot.blocks), _FINENESS))
        self._options, _ = _cheapest_first(strip, waste, self._rates, *_packed(strip, None)[:2])

    def needs(self, stages: Sequence[int]) -> list[int]:
        """`NEVER` where it cannot be completed."""
        masks, wastes = np.array(stages, Word), np.empty(len(stages), np.int64)
        slots = _FIRST_SLOTS << max(len(self._rates) - 32, 0) // 8
        kernels.least_wastes(self._options, masks, wastes, *_workspace(self._strip, slots))
        costs = wastes + self._rates.sum() - sum_over(masks, self._rates)
        needs: list[int] = np.minimum(costs // _FINENESS, NEVER).tolist()
        return needs


def _cheapest_first(
    strip: Strip, waste: Ints, rates: Ints, usage: Words, guards: Word
) -> tuple[kernels.Options, Ints]:
    """The options for the kernel, and the number in the strip of each."""
    # Among equals, large blocks first: they come later in the strip.
    cell, onward, masks, needs, overlaps, _ = strip.options
    order = np.lexsort((-np.arange(len(waste)), waste, cell))
    options = kernels.Options(
        strip.starts,
        masks[order],
        (masks & ~overlaps)[order],
        needs[order],
        overlaps[order],
        strip.rates_by_cell(rates),
        onward[order],
        waste[order],
        usage[order],
        strip.first_stud,
        guards,
    )
    return options, order


def _workspace(strip: Strip, slots: int) -> tuple[Ints, Words, Words]:
    """The kernel's stack, the stack's words, and its memo."""
    stack = np.zeros((len(strip.starts) - strip.first_stud + 2, 4), np.int64)
    return stack, np.zeros((len(stack), 2), Word), new_memo(slots, 3)


def _packed(strip: Strip, reserve: Ints | None) -> tuple[Words, Word, Word]:
    """Each option's usage, the guard bits, and the reserve with its guards set."""
    if reserve is None:
        return np.zeros(len(strip.options.usage), Word), ZERO, ZERO
    widths = np.array(count_widths(strip.lot), np.int64)
    units, guards = 1 << (np.cumsum(widths) - widths), 1 << (widths - 1)
    left = (guards + np.minimum(reserve, guards - 1)) @ units
    return (strip.options.usage @ units).astype(Word), Word(guards @ units), Word(left)
