"""The strip of a card with an exact number of notches, which may be none: an exact cover.

A *roof* is a multiset of upper blocks, and a *menu* lists the roofs that can cover a set of
notches. The first cell picks the notches. It leads to a cell for their menu, which picks a roof. A
cell for each bare stud follows. A flat card has one empty set of notches and one empty roof.

A card with notches may have at most 64 studs and 12 kinds of block.
"""

import numpy as np

from .....compiled.bits import Flags, Ints, Word, Words
from ...position import Layout
from ..lots import Lot
from .roofs import Roofing
from .strip import WINDOW, OptionTable, Places, Strip, longest_span, studs_in_order, sum_over

_MOST_ROOF_BLOCKS = 12


class NotchedStrip(Strip):
    @staticmethod
    def suits(lot: Lot) -> bool:
        if not lot.notches:
            return longest_span(lot, lot.bare) <= WINDOW
        return len(lot.card.cutout.parts) <= WINDOW and len(lot.blocks) <= _MOST_ROOF_BLOCKS

    def __init__(self, lot: Lot) -> None:
        self.studs = studs_in_order(lot.bare)
        self._ground = Places(lot, 1, self.studs)
        self._roofing = Roofing(lot, self.studs) if lot.notches else None
        self._notch_sets, self._menu_of_set, menus, roofs = self._menus(len(lot.blocks))
        self._menu, self._roof = np.nonzero(menus)
        self._roof_usage, first_stud = roofs[self._roof], 1 + len(menus)

        nothing = np.zeros((len(self._notch_sets), len(lot.blocks)), np.int64)
        notches = OptionTable.of(np.zeros_like(self._menu_of_set), self._notch_sets, nothing)
        covers = OptionTable.of(1 + self._menu, np.zeros(len(self._menu), Word), self._roof_usage)
        ground = self._ground
        groups = (
            notches._replace(onward=1 + self._menu_of_set),
            covers._replace(onward=np.full_like(self._menu, first_stud)),
            OptionTable.of(first_stud + ground.first, ground.masks_from_first(), ground.usage),
        )
        super().__init__(lot, groups, first_stud, first_stud + len(self.studs))

    def reduced_costs(self, prices: Ints) -> tuple[Ints, Ints]:
        rates = np.full(len(self.studs), prices.max(initial=0))
        self._ground.lower_rates(rates, prices)
        roofs = self._roof_usage @ prices
        cheapest_roof = np.full(self.first_stud - 1, roofs.max(initial=0))
        np.minimum.at(cheapest_roof, self._menu, roofs)
        costs = (
            cheapest_roof[self._menu_of_set] - sum_over(self._notch_sets, rates),
            roofs - cheapest_roof[self._menu],
            self._ground.reduced_costs(prices, rates),
        )
        return np.concatenate(costs), rates

    def layout(self, path: Ints) -> Layout:
        notches, cover, *places = path.tolist()
        first_place = len(self._notch_sets) + len(self._roof)
        ground = tuple(self._ground.placement(number - first_place) for number in places)
        if self._roofing is None:
            return ground
        roof = self._roof[cover - len(self._notch_sets)]
        return (*ground, *self._roofing.blocks(self._notch_sets[notches], roof))

    def _menus(self, blocks: int) -> tuple[Words, Ints, Flags, Ints]:
        """The sets of notches, each one's menu, the distinct menus, and the roofs' blocks."""
        if self._roofing is None:
            no_roof = np.zeros((1, blocks), np.int64)
            return np.zeros(1, Word), np.zeros(1, np.int64), np.ones((1, 1), np.bool_), no_roof
        can_be_covered = self._roofing.menus.any(axis=1)
        menus = self._roofing.menus[can_be_covered]
        packed = np.packbits(menus, axis=1)
        keys = packed.view(f"V{packed.shape[1]}").ravel()
        _, firsts, menu_of_set = np.unique(keys, return_index=True, return_inverse=True)
        notch_sets = self._roofing.notch_sets[can_be_covered]
        return notch_sets, menu_of_set, menus[firsts], self._roofing.usages
