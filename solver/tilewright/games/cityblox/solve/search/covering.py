"""The strip of a card that may be stacked to any height: weighted set cover, by branch and bound.

Any blocks that lie inside the cut-outs and cover the bare studs make a build, once they are dropped
one by one. So the search has no levels. It branches on the blocks over the first bare stud, which
may overlap those before them. This is the tree search of Christofides and Korman, "A computational
survey of methods for the set covering problem", Management Science 21 (1975). The studs' rates are
a feasible solution of the dual linear programme, and give the bound.

The time is exponential in the card's width. A block's bare studs must lie within one window.
"""

import numpy as np

from .....compiled.bits import ONE, ZERO, Flags, Ints, Word, Words
from ...position import Layout
from ..lots import Lot
from .strip import WINDOW, OptionTable, Places, Strip, longest_span, studs_in_order


class CoveringStrip(Strip):
    """A dummy first cell, and then a cell for each bare stud.

    A *link* is a pair of a place and one of its bare studs. It is an option at that stud, and
    covers the place's studs from there on.
    """

    @staticmethod
    def suits(lot: Lot) -> bool:
        return longest_span(lot, lot.bare) <= WINDOW

    def __init__(self, lot: Lot) -> None:
        self.studs = studs_in_order(lot.bare)
        places = Places(lot, lot.levels, [*self.studs, *(lot.card.cutout - lot.bare).squares])
        links = np.lexsort((places.studs, places.owner))
        links = links[places.studs[links] < len(self.studs)]
        self._places, self._place, self._stud = places, places.owner[links], places.studs[links]
        self._piece = places.piece[self._place]
        self._bare_studs = np.bincount(self._place, minlength=len(places))

        offsets = (self._stud - places.first[self._place]).astype(Word)
        whole = np.zeros(len(places), Word)
        np.bitwise_or.at(whole, self._place, ONE << offsets)
        masks = whole[self._place] >> offsets
        self._links = _undominated(self._stud * len(lot.blocks) + self._piece, masks)

        usage = places.usage[self._place[self._links]]
        options = OptionTable.of(1 + self._stud[self._links], masks[self._links], usage)
        groups = OptionTable.start(len(lot.blocks)), options._replace(overlaps=options.masks)
        super().__init__(lot, groups, 1, 1 + len(self.studs))

    def reduced_costs(self, prices: Ints) -> tuple[Ints, Ints]:
        rates = np.full(len(self.studs), prices.max(initial=0))
        np.minimum.at(rates, self._stud, prices[self._piece] // self._bare_studs[self._place])
        sums = np.append(0, np.cumsum(rates[self._stud]))
        ends = np.cumsum(self._bare_studs)[self._place[self._links]]
        costs = prices[self._piece[self._links]] - (sums[ends] - sums[self._links])
        return np.append(0, costs), rates

    def layout(self, path: Ints) -> Layout:
        chosen = self._place[self._links[path[1:] - 1]]
        return self.lot.stacked_up([self._places.placement(number) for number in chosen])


def _undominated(groups: Ints, masks: Words) -> Ints:
    """The numbers of the masks that lie within no other of their group, and one of any equals."""
    order = np.lexsort((~masks, groups))  # a mask comes after all that hold it
    groups, masks = groups[order], masks[order]
    is_dominated: Flags = np.zeros(len(order), np.bool_)
    for gap in range(1, np.bincount(groups).max(initial=0)):
        is_within = masks[gap:] & ~masks[:-gap] == ZERO
        is_dominated[gap:] |= is_within & (groups[gap:] == groups[:-gap])
    return order[~is_dominated]
