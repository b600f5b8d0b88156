"""The fewest blocks for cards on one reserve, by column generation and then column enumeration.

1. Solve each card alone. If those builds fit the reserve together, they are optimal.
2. Otherwise `master` gives a lower bound and prices, and a greedy pass may give a solution.
3. Close the gap. A solution with a given number of blocks can use only columns whose reduced cost
   is within that number's gap to the bound. So list all of those, and `combine` them. If none
   combine, raise the bound and try a larger number.

Step 3 takes the place of branch and price, as in Baldacci, Christofides and Mingozzi, "An exact
algorithm for the vehicle routing problem based on the set partitioning formulation with additional
cuts", Mathematical Programming 115 (2008). The lists grow quickly with the gap. `can_search` says
which rules and sizes of card are within reach; CP-SAT takes the others.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np

from .....answers import Budget
from .....bitboard import OutOfTimeError
from .....compiled.bits import Ints
from ...position import Placement, Position
from ..completion import Completion, FarkasCertificate, OnBlocks
from ..lots import Lot, available, lots_of
from .combining import combine
from .covering import CoveringStrip
from .master import MasterProblem
from .notched import NotchedStrip
from .pricing import NO_LIMIT, BuildSearch, Column, CostToGo, cheapest_column, count_widths
from .stacked import StackedStrip
from .strip import WINDOW, Strip

_QUICK_STEPS = 1 << 18
"""The steps of a first, quick search: a few milliseconds' worth."""
_RESERVE_BITS = 63
_FEWEST_ALONE = WeakKeyDictionary[Strip, tuple[Column | None, int]]()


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


def find_completion(
    position: Position, budget: Budget, is_any_enough: bool, on_blocks: OnBlocks = None
) -> Completion:
    """Raises `OutOfTimeError` if the time runs out before there is a layout."""
    search = _JointSearch(position, budget, is_any_enough, on_blocks)
    try:
        search.run()
    except OutOfTimeError:
        if search.best is None:
            raise
    return search.completion()


def bounds_after(lot: Lot, moves: Sequence[Placement], budget: Budget) -> tuple[int, list[int]]:
    """Lower bounds on the blocks that a card needs, now and after each move, for any reserve."""
    strip, ones = strip_of(lot), np.ones(len(lot.blocks), np.int64)
    _, now = cheapest_column(BuildSearch(strip, ones, NO_LIMIT), budget)
    if isinstance(strip, StackedStrip) or len(strip.studs) > WINDOW:
        return now, [now - 1] * len(moves)
    to_go, bounds = CostToGo(strip), []
    bits = {stud: 1 << number for number, stud in enumerate(strip.studs)}
    for move in moves:
        if budget.expired:
            raise OutOfTimeError
        if move.level > 1 and not lot.stacks_freely:
            bounds.append(now - 1)
        else:
            bounds += to_go.needs([sum(bits.get(stud, 0) for stud in move.shape.squares)])
    return now, bounds


def _fewest_alone(strip: Strip, budget: Budget, most_steps: float) -> tuple[Column | None, int]:
    """As `cheapest_column`, in blocks. What a quick search proves is kept with the strip."""
    if budget.expired:
        raise OutOfTimeError
    if (found := _FEWEST_ALONE.get(strip)) is None:
        search = BuildSearch(strip, np.ones(len(strip.lot.blocks), np.int64), NO_LIMIT)
        found = cheapest_column(search, budget, most_steps)
        if search.is_exhausted and search.steps < _QUICK_STEPS:
            _FEWEST_ALONE[strip] = found
    return found


class _JointSearch:
    """The search over all the cards. It narrows the gap between `bound` and the `best` solution."""

    def __init__(
        self, position: Position, budget: Budget, is_any_enough: bool, on_blocks: OnBlocks
    ) -> None:
        self.budget, self.is_any_enough, self.on_blocks = budget, is_any_enough, on_blocks
        self.strips = [strip_of(lot) for lot in lots_of(position)]
        self.blocks = available(position)
        studs = sum(len(strip.lot.bare.parts) for strip in self.strips)
        stock = [min(position.stock[block.name], studs) for block in self.blocks]
        self.reserve = np.array(stock, np.int64)
        self.best: Sequence[Column] | None = None
        self.bound, self.ceiling = 0, min(int(self.reserve.sum()), studs)
        """A better build has from `bound` to `ceiling` blocks."""
        self.method = "cheapest-builds"
        self.certificate: FarkasCertificate | None = None

    @property
    def is_done(self) -> bool:
        return self.bound > self.ceiling or (self.is_any_enough and self.best is not None)

    def run(self) -> None:
        self._build_each_alone(_QUICK_STEPS)
        if self.is_any_enough:
            # A large card may have a build at hand, though its optimum is far from proved.
            self._try_greedily(np.array([block.studs for block in self.blocks], np.int64))
        if not self.is_done:
            self._share_the_reserve(self._build_each_alone(math.inf))

    def completion(self) -> Completion:
        if self.best is None:
            return Completion(None, 0, "bitboard", self.method, self.certificate)
        builds = zip(self.strips, self.best, strict=True)
        added = tuple(block for strip, column in builds for block in strip.layout(column.path))
        return Completion(added, min(self.bound, len(added)), "bitboard", self.method)

    def _consider(self, columns: Sequence[Column]) -> None:
        usage = np.sum([column.usage for column in columns], axis=0)
        if (usage <= self.reserve).all() and usage.sum() <= self.ceiling:
            self.best, self.ceiling = columns, int(usage.sum()) - 1
            if self.on_blocks:
                self.on_blocks(self.ceiling + 1)
                self.budget.report("Searching")

    def _build_each_alone(self, most_steps: float) -> list[Column]:
        columns, total = [], 0
        for strip in self.strips:
            column, least = _fewest_alone(strip, self.budget, most_steps)
            total += least
            self.bound = max(self.bound, total)
            if column is None:
                return []
            columns.append(column)
        self._consider(columns)
        return columns

    def _share_the_reserve(self, firsts: Sequence[Column]) -> None:
        if self.is_done:
            return
        self.method = "prices"
        master = MasterProblem(self.strips, self.reserve, firsts)
        self._try_greedily(np.ones_like(self.reserve))
        if not self.is_done:
            master.generate_columns(self.budget)
            self.bound = max(self.bound, master.bound)
            self._try_greedily(master.prices)
        reach = 0  # how far above the bound to aim; it doubles until there is a solution
        while not self.is_done:
            blocks = min(self.bound + reach, self.ceiling)
            self.budget.report(f"Trying {blocks} blocks")
            if columns := self._enumerate_and_combine(blocks, master):
                self._consider(columns)
                reach = 0
            else:
                self.bound, reach = blocks + 1, 2 * reach + (self.best is None)
        if self.best is None:
            with suppress(OutOfTimeError):
                self.certificate = master.farkas_certificate(self.budget)

    def _try_greedily(self, prices: Ints) -> None:
        """A primal heuristic: each card in turn takes its cheapest build from what is left."""
        if self.is_done:
            return
        left, columns = self.reserve, []
        for strip in self.strips:
            search, taken = BuildSearch(strip, prices, NO_LIMIT, left), None
            for taken in search.run(self.budget, _QUICK_STEPS):
                search.limit = int(taken.usage @ prices) - 1
            if taken is None:
                return
            columns.append(taken)
            left = left - taken.usage
        self._consider(columns)

    def _enumerate_and_combine(self, blocks: int, master: MasterProblem) -> list[Column] | None:
        """A solution with at most so many blocks, or None if there is none.

        The lists of columns may be long, so they are also tried while they are still growing.
        """
        gap = master.gap(blocks)
        searches = [
            BuildSearch(strip, master.prices, least + gap, self.reserve)
            for strip, least in zip(self.strips, master.card_bounds, strict=True)
        ]
        found = [{column.usage.tobytes(): column for column in own} for own in master.columns]
        supply, multipliers = np.append(self.reserve, blocks), master.surrogate_multipliers()
        share = replace(self.budget, memory=self.budget.memory // len(searches))
        steps = _QUICK_STEPS
        while True:
            for search, own in zip(searches, found, strict=True):
                own |= {column.usage.tobytes(): column for column in search.run(share, steps)}
            is_complete = all(search.is_exhausted for search in searches)
            lists = [list(own.values()) for own in found]
            nodes = math.inf if is_complete else steps >> 9
            if (joint := combine(lists, supply, multipliers, self.budget, nodes)) or is_complete:
                return joint
            steps *= 4
