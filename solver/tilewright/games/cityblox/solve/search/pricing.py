"""The pricing problem: a card's cheapest builds, when each kind of block has a price.

It is a depth-first branch and bound that always fills the first bare stud. Each stud gets a *rate*,
the lowest price per stud of any block that reaches it. The rates are a feasible solution of the
dual linear programme, so a build costs their sum plus the reduced costs of its blocks. The search
tries low reduced costs first, and a transposition table remembers a lower bound for each state. See
Morin and Marsten, "Branch-and-bound strategies for dynamic programming", Operations Research 24
(1976).

The time is exponential in the card's width. A block must fit a window of 64 cells, and the counts
of the reserve must fit one word: `fewest.can_search` tests both.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .....answers import Budget
from .....bitboard import OutOfTimeError
from .....compiled.bits import ZERO, Ints, Word
from .....compiled.memo import new_memo
from .. import kernels
from ..lots import Lot
from .covering import CoveringStrip
from .notched import NotchedStrip
from .strip import Strip, sum_over

NO_LIMIT = 1 << 45
IMPOSSIBLE = 1 << 20
"""Stands for the number of blocks that a card needs when it cannot be completed."""

_SCALE = 840
"""Prices are multiplied by this, so that any number of studs up to eight divides them."""
_FIRST_SLOTS = 1 << 12
_SLOT_BYTES = 32
_MOST_SLOTS = 1 << 21
_MOST_STEPS_A_CALL = 1 << 19
_MOST_OPTIONS_KEPT = 1 << 13


class Column(NamedTuple):
    """One build of a card, as a column of the master problem."""

    usage: Ints
    """How many it takes of each of the lot's blocks."""
    path: Ints
    """The options that make it, by their numbers in the strip."""


def count_widths(lot: Lot) -> list[int]:
    """The bits for each block in a packed reserve: enough for any build, and one guard bit."""
    if lot.stacks_freely:
        most = [len(lot.bare.parts)] * len(lot.blocks)
    else:
        studs = len(lot.bare.parts) if lot.notches else len(lot.card.cutout.parts) * lot.levels
        most = [studs // block.studs + lot.notches for block in lot.blocks]
    return [max(number, 1).bit_length() + 1 for number in most]


class BuildSearch:
    """A resumable search for a card's builds that cost at most `limit`, which may be lowered.

    Given a `reserve`, it keeps within that, and seldom yields two builds with the same usage.
    """

    def __init__(self, strip: Strip, prices: Ints, limit: int, reserve: Ints | None = None) -> None:
        self.limit, self.is_exhausted, self.steps = limit, False, 0
        self.prices, self._strip, self._depth = prices, strip, 0
        self._options, self._order, self._all_rates = _priced(strip, prices, reserve is not None)
        self._stack, self._memo = _new_stack(strip), new_memo(_FIRST_SLOTS, 3)
        self._stack.reserve[0] = ZERO if reserve is None else _packed(strip, reserve)

    @property
    def root_bound(self) -> int:
        """A lower bound on the cost of any build, known before any search."""
        first = self._options.reduced_cost[: self._strip.starts[1]].min(initial=0)
        return max(0, -(-(self._all_rates + int(first)) // _SCALE))

    def run(self, budget: Budget, until_step: float = math.inf) -> Iterator[Column]:
        """Yield builds until the search ends or reaches a step. Raises `OutOfTimeError`."""
        while not self.is_exhausted and self.steps < until_step:
            if budget.expired:
                raise OutOfTimeError
            steps = min(len(self._memo) * 2, _MOST_STEPS_A_CALL)
            limit = self.limit * _SCALE - self._all_rates
            outcome, self._depth, taken = kernels.branch_and_bound(
                self._options, limit, self._stack, self._memo, self._depth, steps
            )
            self.steps += taken
            self.is_exhausted = outcome == kernels.EXHAUSTED
            self._grow_memo(budget)
            if outcome == kernels.FOUND:
                path = self._order[self._stack.next_option[: self._depth + 1] - 1]
                yield Column(self._strip.options.usage[path].sum(axis=0), path)

    def _grow_memo(self, budget: Budget) -> None:
        """Start a larger memo. The old one holds too little of the work to be worth moving."""
        slots = len(self._memo) * 4
        is_crowded = self.steps >= slots * 2 and not self.is_exhausted
        if is_crowded and slots <= min(_MOST_SLOTS, budget.memory // _SLOT_BYTES):
            self._memo = new_memo(slots, 3)


def cheapest_column(
    search: BuildSearch, budget: Budget, most_steps: float = math.inf
) -> tuple[Column | None, int]:
    """The cheapest build within the search's limit, and a lower bound on the cost of any build.

    It settles for the best so far after `most_steps`, or when the time runs out. A search with
    `NO_LIMIT` first goes on until it has some build.
    """
    best, grain = None, max(int(np.gcd.reduce(search.prices)), 1)
    cost = search.limit + 1
    try:
        while not search.is_exhausted and (search.steps < most_steps or search.limit == NO_LIMIT):
            for best in search.run(budget, search.steps + 1):
                cost = int(best.usage @ search.prices)
                search.limit = cost - grain  # every cost is a multiple of the grain
    except OutOfTimeError:
        if best is None:
            raise
    return best, cost if search.is_exhausted else search.root_bound


class CostToGo:
    """The fewest blocks that finish a card from any state, if no block runs out.

    A state is a mask of the studs that are built on, so the card may have at most 64 bare studs.
    """

    def __init__(self, strip: NotchedStrip | CoveringStrip) -> None:
        self._strip = strip
        costs, self._rates = strip.reduced_costs(np.full(len(strip.lot.blocks), _SCALE))
        self._options, _ = _cheapest_first(strip, costs, self._rates, has_reserve=False)

    def needs(self, states: Sequence[int]) -> list[int]:
        """The blocks needed from each state, or `IMPOSSIBLE`."""
        masks, least = np.array(states, Word), np.empty(len(states), np.int64)
        slots = _FIRST_SLOTS << max(len(self._rates) - 32, 0) // 8
        stack, memo = _new_stack(self._strip), new_memo(slots, 3)
        kernels.least_costs(self._options, masks, least, stack, memo)
        costs = least + self._rates.sum() - sum_over(masks, self._rates)
        needs: list[int] = np.minimum(costs // _SCALE, IMPOSSIBLE).tolist()
        return needs


def _priced(strip: Strip, prices: Ints, has_reserve: bool) -> tuple[kernels.Options, Ints, int]:
    """As `_cheapest_first`, with the sum of the rates. A deck's deals ask for few prices, often."""
    key = prices.tobytes(), has_reserve
    if (priced := strip.priced.get(key)) is None:
        costs, rates = strip.reduced_costs(prices * _SCALE)
        priced = *_cheapest_first(strip, costs, rates, has_reserve), int(rates.sum())
        if len(strip.priced) * len(costs) > _MOST_OPTIONS_KEPT:
            strip.priced.clear()
        strip.priced[key] = priced
    return priced


def _cheapest_first(
    strip: Strip, costs: Ints, rates: Ints, has_reserve: bool
) -> tuple[kernels.Options, Ints]:
    """The options for the kernel, and the number in the strip of each."""
    cell, onward, masks, needs, overlaps, usage = strip.options
    units, guards = _fields(strip) if has_reserve else np.zeros((2, usage.shape[1]), np.int64)
    # Among equals, large blocks go first: they come later in the strip.
    order = np.lexsort((-np.arange(len(costs)), costs, cell))
    options = kernels.Options(
        strip.starts,
        masks[order],
        (masks & ~overlaps)[order],
        needs[order],
        overlaps[order],
        strip.rates_by_cell(rates),
        onward[order],
        costs[order],
        (usage @ units).astype(Word)[order],
        strip.first_stud,
        Word(guards @ units),
    )
    return options, order


def _new_stack(strip: Strip) -> kernels.Stack:
    depths = len(strip.starts) - strip.first_stud + 2
    cell, next_option, spent, to_go = np.zeros((4, depths), np.int64)
    window, reserve = np.zeros((2, depths), Word)
    return kernels.Stack(cell, window, reserve, next_option, spent, to_go)


def _fields(strip: Strip) -> Ints:
    """Two rows, with each block's unit in a packed reserve, and its guard bit in those units."""
    widths = np.array(count_widths(strip.lot), np.int64)
    return 1 << np.array([np.cumsum(widths) - widths, widths - 1])


def _packed(strip: Strip, reserve: Ints) -> Word:
    """The reserve in one word, with its guards set."""
    units, guards = _fields(strip)
    return Word((guards + np.minimum(reserve, guards - 1)) @ units)
