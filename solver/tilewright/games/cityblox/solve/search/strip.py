"""A card laid out for the pricing search, as a strip of cells that are filled from first to last.

Each cell has *options*, the ways to fill it. Most cells are studs, but the first few may stand for
other choices, such as where the notches go. Studs run row by row along the card's short side, so
that a state of the search is only a window of the next 64 cells.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .....compiled.bits import ONE, Ints, Word, Words
from .....geometry import Shape, Square
from ...position import Layout, Placement
from ..kernels import Options
from ..lots import Lot

WINDOW = 64


class OptionTable(NamedTuple):
    """Some of a strip's options, each field as `kernels.Options` has it."""

    cell: Ints
    onward: Ints
    masks: Words
    needs: Words
    overlaps: Words
    usage: Ints
    """A row for each option: how many of each of the lot's blocks it takes."""

    @classmethod
    def of(cls, cell: Ints, masks: Words, usage: Ints) -> "OptionTable":
        """Options that stay at their cell, and care only that their own cells are free."""
        return cls(cell, cell, masks, np.zeros_like(masks), np.zeros_like(masks), usage)

    @classmethod
    def start(cls, blocks: int) -> "OptionTable":
        """The one option of a first cell that chooses nothing."""
        first = cls.of(np.zeros(1, np.int64), np.zeros(1, Word), np.zeros((1, blocks), np.int64))
        return first._replace(onward=np.ones(1, np.int64))


class Strip(ABC):
    def __init__(
        self, lot: Lot, groups: Sequence[OptionTable], first_stud: int, cells: int
    ) -> None:
        self.lot, self.first_stud = lot, first_stud
        self.options = OptionTable(*map(np.concatenate, zip(*groups, strict=True)))
        self.starts = np.searchsorted(np.sort(self.options.cell), np.arange(cells + 1))
        self.priced: dict[tuple[bytes, bool], tuple[Options, Ints, int]] = {}
        """What `pricing` keeps of its latest prices."""

    @abstractmethod
    def reduced_costs(self, prices: Ints) -> tuple[Ints, Ints]:
        """Each option's reduced cost, and each stud's rate.

        A rate is the lowest price per stud among the blocks that reach the stud. A build costs the
        sum of all the rates and of its options' reduced costs.
        """

    def rates_by_cell(self, rates: Ints) -> Ints:
        """The studs' rates, indexed by cell. Covering a cell twice costs its rate again."""
        return np.concatenate([np.zeros(self.first_stud, np.int64), rates])

    @abstractmethod
    def layout(self, path: Ints) -> Layout:
        """The blocks of the options that a search chose."""


class Places:
    """A level's placement table, with each stud numbered by its position in `studs`."""

    def __init__(self, lot: Lot, level: int, studs: Sequence[Square]) -> None:
        self._lot, self._level, self._table = lot, level, lot.table(level)
        table, numbers = self._table, {stud: number for number, stud in enumerate(studs)}
        number_of_cell = np.zeros(table.grid.size, np.int64)
        number_of_cell[table.on_board] = [numbers[stud] for stud in lot.room(level).squares]
        self.piece, self._sizes = table.piece, np.diff(table.starts)
        self.studs = number_of_cell[table.cells]
        """The studs of all the places, one place after another."""
        self.owner = np.repeat(np.arange(len(table)), self._sizes)
        """The place that each of `studs` belongs to."""
        self.first = np.full(len(table), len(studs))
        np.minimum.at(self.first, self.owner, self.studs)

    def __len__(self) -> int:
        return len(self.piece)

    @property
    def usage(self) -> Ints:
        return np.eye(len(self._lot.blocks), dtype=np.int64)[self.piece]

    def masks(self, bits: Ints) -> Words:
        """Each place's mask, given the bit for each entry of `studs`."""
        masks = np.zeros(len(self), Word)
        np.bitwise_or.at(masks, self.owner, ONE << bits.astype(Word))
        return masks

    def masks_from_first(self, stride: int = 1) -> Words:
        return self.masks((self.studs - self.first[self.owner]) * stride)

    def lower_rates(self, rates: Ints, prices: Ints) -> None:
        """Lower each stud's rate to the price per stud of any of these places that covers it."""
        np.minimum.at(rates, self.studs, (prices[self.piece] // self._sizes)[self.owner])

    def reduced_costs(self, prices: Ints, rates: Ints) -> Ints:
        costs = prices[self.piece]
        np.subtract.at(costs, self.owner, rates[self.studs])
        return costs

    def placement(self, number: int) -> Placement:
        return self._lot.placement(self._level, self._table, number)


def studs_in_order(shape: Shape) -> Sequence[Square]:
    """The studs row by row, with rows along the short side."""
    rows, columns = shape.size
    return shape.squares if columns <= rows else sorted(shape.squares, key=lambda stud: stud[::-1])


def longest_span(lot: Lot, shape: Shape) -> int:
    """The most cells of the strip that one block can span, from its first stud to its last."""
    longest = max((max(block.shape.size) for block in lot.blocks), default=1)
    sides = max((min(block.shape.size) for block in lot.blocks), default=1)
    width = min(shape.size)
    return min(len(shape.parts), max((longest - 1) * width + sides, (sides - 1) * width + longest))


def sum_over(masks: Words, values: Ints) -> Ints:
    """For each mask, the sum of its studs' values."""
    bits = np.unpackbits(masks.astype("<u8").view(np.uint8), bitorder="little").reshape(-1, WINDOW)
    sums: Ints = bits[:, : len(values)] @ values[:WINDOW]
    return sums
