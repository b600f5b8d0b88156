"""What a card would take from the reserve, when each block has a price."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ....answers import Budget
from ....bitboard import OutOfTimeError
from ....bitboard.bits import ZERO, Ints, Word
from .. import kernels
from ..sites import Site
from .strip import Strip

ANY_PRICE = 1 << 45

_FINENESS = 840
"""Prices are multiplied by this, so that blocks of up to eight studs share theirs out evenly."""
_FIRST_SLOTS = 1 << 11
_SLOT_BYTES = 32
_MOST_SLOTS = 1 << 23
_MOST_STEPS_A_CALL = 1 << 19


class Offer(NamedTuple):
    """One build of a card."""

    usage: Ints
    """How many of each of the site's blocks."""
    path: Ints
    """The strip's options."""


class Quote(NamedTuple):
    offer: Offer | None
    floor: int
    """No build costs less."""


def count_widths(site: Site) -> list[int]:
    """The bits for each block in a packed reserve: the most that a build can take, and a guard."""
    most = (len(site.bare.parts) // block.studs + site.notches for block in site.blocks)
    return [max(number, 1).bit_length() + 1 for number in most]


class Search:
    """A resumable search for a card's builds that cost at most `limit`, which may be lowered.

    With a `reserve`, it keeps within that and meets each usage about once. The studs of the mask
    `taken` count as built on.
    """

    def __init__(
        self, strip: Strip, prices: Ints, limit: int, reserve: Ints | None = None, taken: int = 0
    ) -> None:
        self.limit, self.is_exhausted, self.steps = limit, False, 0
        self._strip = strip
        waste, self._floor = strip.waste(prices * _FINENESS, taken)
        # Among equals, large blocks first: they come later in the strip.
        self._order = np.lexsort((-np.arange(len(waste)), waste, strip.cell))
        usage, guards, left = _packed(strip, reserve)
        arrays = (array[self._order] for array in (strip.masks, strip.onward, waste, usage))
        self._options = kernels.Options(strip.starts, *arrays, strip.first_stud, guards)
        self._depth = 0
        self._stack = np.zeros((len(strip.studs) + 2, 4), np.int64)
        self._stack[0, kernels.LEAST] = kernels.ENDLESS
        self._words = np.zeros((len(self._stack), 2), Word)
        self._words[0] = Word(taken), left
        self._memory = np.zeros((_FIRST_SLOTS, 4), Word)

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
            steps = min(len(self._memory) * 2, _MOST_STEPS_A_CALL)
            limit = self.limit * _FINENESS - self._floor
            outcome, self._depth = kernels.explore(
                self._options, limit, self._stack, self._words, self._memory, self._depth, steps
            )
            self.is_exhausted = outcome == kernels.EXHAUSTED
            if outcome == kernels.FOUND:
                path = self._order[self._stack[: self._depth + 1, kernels.NEXT] - 1]
                yield Offer(self._strip.usage[path].sum(axis=0), path)
            elif outcome == kernels.PAUSED:
                self.steps += steps
                self._make_room(budget)

    def _make_room(self, budget: Budget) -> None:
        """Start a larger memory. The old one holds too little of the work to be worth moving."""
        slots = len(self._memory) * 8
        if self.steps >= slots // 2 and slots <= min(_MOST_SLOTS, budget.memory // _SLOT_BYTES):
            self._memory = np.zeros((slots, 4), Word)


def cheapest(search: Search, prices: Ints, budget: Budget, patience: float = math.inf) -> Quote:
    """The cheapest build within the search's limit.

    Once it has any, it settles for that after `patience` steps, or when the time runs out.
    """
    best, grain = None, max(int(np.gcd.reduce(prices)), 1)
    floor = search.limit + 1
    try:
        while not search.is_exhausted and (best is None or search.steps < patience):
            for best in search.run(budget, search.steps + 1):
                floor = int(best.usage @ prices)
                search.limit = floor - grain
    except OutOfTimeError:
        if best is None:
            raise
    return Quote(best, floor if search.is_exhausted else search.floor)


def _packed(strip: Strip, reserve: Ints | None) -> tuple[np.ndarray, Word, Word]:
    """Each option's usage, the guard bits, and the reserve with its guards set."""
    if reserve is None:
        return np.zeros(len(strip.usage), Word), ZERO, ZERO
    widths = np.array(count_widths(strip.site), np.int64)
    units, guards = 1 << (np.cumsum(widths) - widths), 1 << (widths - 1)
    left = (guards + np.minimum(reserve, guards - 1)) @ units
    return (strip.usage @ units).astype(Word), Word(guards @ units), Word(left)
