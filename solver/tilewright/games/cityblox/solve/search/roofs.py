"""The sets of notches that a card can have, and the roofs that can cover each.

Whether notches are visible, and what level 2 can hold, depend only on where the notches are. So a
build splits into a set of notches, a roof, and a flat tiling of the rest. Every set is enumerated,
and every sequence of upper blocks is tried on it by backtracking. The time is exponential in the
number of notches, which the rules keep small.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, product

import numpy as np

from .....compiled.bits import ZERO, Ints, Word, Words
from .....geometry import Square
from ...position import Layout
from ..kernels import Roofs, Uppers, fill_menus, lay_roof
from ..lots import Lot
from .strip import Places


class Roofing:
    """A card's notch sets and roofs. Bit `i` of a mask is `bare[i]`; built studs come after."""

    def __init__(self, lot: Lot, bare: Sequence[Square]) -> None:
        studs = [*bare, *(lot.card.cutout - lot.bare).squares]
        self._lot, self._places = lot, Places(lot, 2, studs)
        self._bit = {stud: number for number, stud in enumerate(studs)}
        wanted = lot.notches - len(lot.roofed)
        self._roofs, self.usages = _roofs_of(len(lot.blocks), max(wanted, 0))
        self._uppers, self._numbers = self._list_uppers()
        self.notch_sets = visible_notch_sets(lot, studs)
        self.menus = np.zeros((len(self.notch_sets), len(self.usages)), np.bool_)
        """For each set of notches, which of `usages` cover it with no block to spare."""
        scratch = np.zeros(len(self.usages), np.bool_), np.zeros(lot.notches, np.int64)
        fill_menus(self._uppers, self._roofs, self.notch_sets, self.menus, *scratch)

    def blocks(self, notches: Word, roof: int) -> Layout:
        """The upper blocks of a roof from these notches' menu."""
        for number in np.flatnonzero(self._roofs.roof == roof):
            order = self._roofs.orders[number, : self._roofs.lengths[number]]
            chosen = np.zeros(len(order), np.int64)
            if lay_roof(self._uppers, notches, order, chosen):
                return tuple(map(self._places.placement, self._numbers[chosen]))
        raise ValueError("this roof is not on the menu")

    def _mask(self, studs: Iterable[Square]) -> Word:
        return Word(sum(1 << self._bit[stud] for stud in studs))

    def _list_uppers(self) -> tuple[Uppers, Ints]:
        """The places by stud and block, and the number of each."""
        places, blocks = self._places, len(self._lot.blocks)
        lists = places.studs * blocks + places.piece[places.owner]
        order = np.argsort(lists, kind="stable")
        starts = np.searchsorted(lists[order], np.arange(len(self._bit) * blocks + 1))
        numbers, roofed = places.owner[order], self._mask(self._lot.roofed)
        return Uppers(starts, places.masks(places.studs)[numbers], blocks, roofed), numbers


def visible_notch_sets(lot: Lot, studs: Sequence[Square]) -> Words:
    """Each choice of new notches that leaves all of them in sight. Bit `i` is `studs[i]`."""
    wanted, bare = lot.notches - len(lot.roofed), studs[: len(lot.bare.parts)]
    if wanted < 0:
        return np.zeros(0, Word)
    bit = {stud: 1 << number for number, stud in enumerate(studs)}

    def mask(some: Iterable[Square]) -> Word:
        return Word(sum(bit[stud] for stud in some))

    views = {
        stud: [line for line in lot.sight_lines(stud) if len(line) < lot.notches]
        for stud in (*bare, *lot.roofed)
    }
    candidates = np.array([bit[stud] for stud in bare if views[stud]], Word)
    sets: Words = candidates[_combinations(len(candidates), wanted)].sum(axis=1, dtype=Word)
    filled = ~(sets | mask(lot.roofed))
    is_hidden = np.zeros(len(sets), np.bool_)
    for stud, lines in views.items():
        if stud in lot.roofed or (lines and all(lines)):
            unseen = (filled & mask([stud])) == ZERO
            for line in lines:
                unseen &= (filled & mask(line)) != ZERO
            is_hidden |= unseen
    return sets[~is_hidden]


@cache
def _combinations(things: int, taken: int) -> Ints:
    rows = list(combinations(range(things), taken))
    return np.array(rows, np.int64).reshape(len(rows), taken)


@cache
def _roofs_of(blocks: int, most: int) -> tuple[Roofs, Ints]:
    """Every roof of up to `most` blocks, and how many of each block it has."""
    orders = [order for n in range(most + 1) for order in product(range(blocks), repeat=n)]
    numbers: dict[tuple[int, ...], int] = {}
    roof = [numbers.setdefault(tuple(sorted(order)), len(numbers)) for order in orders]
    usages = np.array(
        [[held.count(block) for block in range(blocks)] for held in numbers], np.int64
    )
    roofs = Roofs(
        np.array([order + (0,) * (most + 1 - len(order)) for order in orders], np.int64),
        np.array([len(order) for order in orders], np.int64),
        np.array(roof, np.int64),
        np.asarray((usages[:, None] <= usages[None, :]).all(axis=2)),
    )
    return roofs, usages
