"""The strip of a card with a `height` of 2 and any number of notches: two exact covers interleaved.

After a dummy first cell, each stud has two cells: level 1 and then level 2. Either may be left
empty, but not both. A stud with a block on both levels is paid for twice. Support needs no rule,
since an upper block with nothing beneath it can be let down to level 1.

With two cells for a stud, the window holds cards of half the usual width. The set cover in
`covering` cannot take this strip's place, since its builds may be of any height.
"""

import numpy as np

from .....compiled.bits import ONE, ZERO, Ints, Word
from .....geometry import Shape
from ...position import Layout
from ..lots import Lot
from .strip import WINDOW, OptionTable, Places, Strip, longest_span, studs_in_order

_ABOVE = Word(2)
"""From a stud's cell on level 1, its cell on level 2."""


class StackedStrip(Strip):
    @staticmethod
    def suits(lot: Lot) -> bool:
        return 2 * longest_span(lot, lot.room(2)) <= WINDOW

    def __init__(self, lot: Lot) -> None:
        studs = studs_in_order(lot.room(2))
        self._ground, self._upper = Places(lot, 1, studs), Places(lot, 2, studs)
        self._is_bare = np.array([stud in lot.bare.masks for stud in studs], np.bool_)
        ground, upper = self._ground.masks_from_first(2), self._upper.masks_from_first(2)
        cells, blocks = 1 + 2 * np.arange(len(studs)), len(lot.blocks)

        def no_block(at: Ints) -> OptionTable:
            return OptionTable.of(at, np.full(len(at), ONE), np.zeros((len(at), blocks), np.int64))

        under_a_roof = no_block(cells)._replace(needs=np.where(self._is_bare, _ABOVE, ZERO))
        on_ground = OptionTable.of(cells[self._ground.first], ground, self._ground.usage)
        over_a_notch = OptionTable.of(
            cells[self._upper.first], upper << ONE | ONE, self._upper.usage
        )
        over_a_block = OptionTable.of(cells[self._upper.first] + 1, upper, self._upper.usage)
        groups = (
            OptionTable.start(blocks),
            under_a_roof,
            no_block(cells + 1),
            over_a_block._replace(overlaps=upper >> ONE),
            over_a_notch._replace(overlaps=upper ^ ONE),
            on_ground._replace(overlaps=ground << ONE),
        )
        super().__init__(lot, groups, 1, 1 + 2 * len(studs))

    def reduced_costs(self, prices: Ints) -> tuple[Ints, Ints]:
        rates = np.where(self._is_bare, prices.max(initial=0), 0)
        self._ground.lower_rates(rates, prices)
        self._upper.lower_rates(rates, prices)
        upper = self._upper.reduced_costs(prices, rates)
        costs = (
            np.zeros(1 + 2 * len(rates), np.int64),
            upper + rates[self._upper.first],
            upper,
            self._ground.reduced_costs(prices, rates),
        )
        return np.concatenate(costs), rates

    def rates_by_cell(self, rates: Ints) -> Ints:
        return super().rates_by_cell(np.repeat(rates, 2))

    def layout(self, path: Ints) -> Layout:
        numbers, uppers = path - (len(self.starts) - 1), len(self._upper)
        ground = [self._ground.placement(n - 2 * uppers) for n in numbers if n >= 2 * uppers]
        upper = [self._upper.placement(n % uppers) for n in numbers if 0 <= n < 2 * uppers]
        hollow = self.lot.bare - Shape.union(block.shape for block in ground)
        settled = (b._replace(level=1) if b.shape.within(hollow) else b for b in upper)
        return (*ground, *settled)
