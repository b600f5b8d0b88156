"""A card laid out for the kernel, as a strip of cells that are filled from first to last.

The first cell picks a set of notches, and leads to the cell of that set's menu, which picks a
roof. The bare studs follow, row by row along the short side, so that the kernel need only hold a
window of the next 64. A flat card has one set of notches and one roof, both empty.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ....bitboard.bits import ONE, Flags, Ints, Word, Words
from ....geometry import Shape, Square
from ..parts import Layout
from ..sites import Site
from .roofs import Roofing

WINDOW = 64


def studs_in_order(bare: Shape) -> Sequence[Square]:
    rows, columns = bare.size
    return bare.squares if columns <= rows else sorted(bare.squares, key=lambda stud: stud[::-1])


def fits_window(site: Site) -> bool:
    if len(site.card.cutout.parts) <= WINDOW:
        return True
    longest = max((max(block.shape.size) for block in site.blocks), default=1)
    return not site.notches and (longest - 1) * min(site.bare.size) + longest <= WINDOW


def sum_over(masks: Words, values: Ints) -> Ints:
    """For each mask, the sum of its studs' values."""
    octets = masks.astype("<u8").view(np.uint8).reshape(-1, 8)
    sums: Ints = (
        np.unpackbits(octets, axis=1, bitorder="little")[:, : len(values)] @ values[:WINDOW]
    )
    return sums


class Strip:
    """Its options are the sets of notches, then the menus' roofs, then the places on level 1."""

    def __init__(self, site: Site) -> None:
        self.site, self._table = site, site.table(1)
        self.studs = studs_in_order(site.bare)
        self._roofing = Roofing(site, self.studs) if site.notches else None
        notch_sets, menu_of_set, menus, roofs = self._menus()
        self._menu, self._roof = np.nonzero(menus)
        self._stud, self._owner = self._studs_of_places()
        self._sizes = np.diff(self._table.starts)
        self._first_place = len(notch_sets) + len(self._roof)
        self._notch_sets, self._menu_of_set = notch_sets, menu_of_set

        anchors = np.full(len(self._table), len(self.studs))
        np.minimum.at(anchors, self._owner, self._stud)
        masks = np.zeros(len(self._table), Word)
        np.bitwise_or.at(
            masks, self._owner, ONE << (self._stud - anchors[self._owner]).astype(Word)
        )

        self.first_stud = 1 + len(menus)
        anchors += self.first_stud
        to_studs = np.full(len(self._roof), self.first_stud)
        self.cell = np.concatenate([np.zeros_like(menu_of_set), 1 + self._menu, anchors])
        self.onward = np.concatenate([1 + menu_of_set, to_studs, anchors])
        self.masks = np.concatenate([notch_sets, np.zeros(len(self._roof), Word), masks])
        self.starts = np.searchsorted(
            np.sort(self.cell), np.arange(self.first_stud + len(self.studs) + 1)
        )
        blocks = len(site.blocks)
        none, singles = (
            np.zeros((len(notch_sets), blocks), np.int64),
            np.eye(blocks, dtype=np.int64),
        )
        self.usage = np.concatenate([none, roofs[self._roof], singles[self._table.piece]])
        """For each option, how many of each of the site's blocks it takes."""

    def waste(self, prices: Ints) -> tuple[Ints, Ints]:
        """Each option's cost above its studs' rates, and those rates. A build costs both together.

        A stud's rate is the lowest price for a stud among the blocks that reach it.
        """
        costs = self.usage @ prices
        roofs, places = costs[len(self._notch_sets) : self._first_place], costs[self._first_place :]
        rates = np.full(len(self.studs), prices.max(initial=0))
        np.minimum.at(rates, self._stud, (places // self._sizes)[self._owner])
        np.subtract.at(places, self._owner, rates[self._stud])
        cheapest_roof = np.full(self.first_stud - 1, roofs.max(initial=0))
        np.minimum.at(cheapest_roof, self._menu, roofs)
        roofs -= cheapest_roof[self._menu]
        spared = sum_over(self._notch_sets, rates)
        costs[: len(self._notch_sets)] = cheapest_roof[self._menu_of_set] - spared
        return costs, rates

    def layout(self, path: Ints) -> Layout:
        """The blocks of the options that a search chose."""
        notches, roof, *places = path.tolist()
        ground = [self.site.placement(1, self._table, n - self._first_place) for n in places]
        if self._roofing is None:
            return tuple(ground)
        roof = self._roof[roof - len(self._notch_sets)]
        return (*ground, *self._roofing.blocks(self._notch_sets[notches], roof))

    def _menus(self) -> tuple[Words, Ints, Flags, Ints]:
        """The sets of notches, each one's menu, the distinct menus, and the roofs' blocks."""
        if self._roofing is None:
            nothing = np.zeros((1, len(self.site.blocks)), np.int64)
            return np.zeros(1, Word), np.zeros(1, np.int64), np.ones((1, 1), np.bool_), nothing
        can_be_covered = self._roofing.menus.any(axis=1)
        menus = self._roofing.menus[can_be_covered]
        packed = np.packbits(menus, axis=1)
        keys = packed.view(f"V{packed.shape[1]}").ravel()
        _, firsts, menu_of_set = np.unique(keys, return_index=True, return_inverse=True)
        notch_sets = self._roofing.notch_sets[can_be_covered]
        return notch_sets, menu_of_set, menus[firsts], self._roofing.usages

    def _studs_of_places(self) -> tuple[Ints, Ints]:
        """Each stud of each place, by its number in the strip, and the place that it belongs to."""
        table, numbers = self._table, {stud: number for number, stud in enumerate(self.studs)}
        number_of_cell = np.zeros(table.grid.size, np.int64)
        number_of_cell[table.on_board] = [numbers[stud] for stud in self.site.bare.squares]
        return number_of_cell[table.cells], np.repeat(np.arange(len(table)), np.diff(table.starts))


@lru_cache(maxsize=128)
def strip_of(site: Site) -> Strip:
    return Strip(site)
