"""Exact cover with multiplicities: the problem that every engine answers.

In Knuth's terms (The Art of Computer Programming 4B, section 7.2.2.1), placements are the options.
Required cells are primary items, optional cells are secondary, and each piece is an item with a
range of multiplicities. The matrix is stored as compressed sparse rows, in `starts` and `cells`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..compiled.bits import Flags, Indices, Ints
from ..compiled.jit import tight_kernel
from ..geometry import Shape
from ..geometry.grid import Grid
from .placements import PlacementTable

_PLENTY = 3


class OutOfTimeError(Exception):
    """The budget ran out before the search had an answer."""


class _Arrays(NamedTuple):
    on_board: Flags
    required: Flags
    starts: Ints
    cells: Indices
    piece: Indices
    copies: Indices
    """How many copies of its piece each placement uses: one, unless it stands for an orbit."""
    least: Ints
    most: Ints


class Cover(_Arrays):
    """Choose placements so that no two share a cell, every `required` cell is covered, and each
    piece is used between `least` and `most` times.

    Kernels take it whole. They see its arrays, but not its `grid`, which would slow every call.
    """

    grid: Grid

    @classmethod
    def on(cls, grid: Grid, *arrays: Any) -> Cover:
        cover = cls(*arrays)
        cover.grid = grid
        return cover

    @classmethod
    def of(
        cls,
        table: PlacementTable,
        ranges: Sequence[tuple[int, int | None]],
        optional: Shape | None = None,
    ) -> Cover:
        """`ranges` holds each piece's least and most copies; `None` is any number."""
        required = table.on_board & ~table.grid.flags(optional) if optional else table.on_board
        plenty = table.grid.size
        least = np.array([max(low, 0) for low, _ in ranges], np.int64)
        most = np.array([plenty if high is None else min(high, plenty) for _, high in ranges])
        copies = np.ones(len(table), np.int32)
        arrays = table.starts, table.cells, table.piece, copies, least, most.astype(np.int64)
        return cls.on(table.grid, table.on_board, required, *arrays)

    def _replace(self, **arrays: Any) -> Cover:
        return self.on(self.grid, *super()._replace(**arrays))

    @property
    def placements(self) -> int:
        return len(self.piece)

    @property
    def sizes(self) -> Ints:
        """The number of cells in each placement."""
        return self.starts[1:] - self.starts[:-1]

    @property
    def lacks_a_piece(self) -> bool:
        """Whether a piece must be used and has no placement."""
        places = np.bincount(self.piece, minlength=len(self.least))
        return bool(np.count_nonzero(self.least[places == 0]))

    @property
    def is_plentiful(self) -> bool:
        """Whether pieces have so many copies that different layouts often leave the same ones."""
        return bool(self.most.sum() >= _PLENTY * len(self.most))

    def cells_of(self, placement: int) -> Indices:
        return self.cells[self.starts[placement] : self.starts[placement + 1]]

    def touching(self, cells: Flags) -> Flags:
        """Whether each placement covers any of these cells."""
        return np.asarray(np.logical_or.reduceat(cells[self.cells], self.starts[:-1]))

    def smallest_parts(self) -> Ints:
        """The number of cells in the smallest connected part of each placement."""
        smallest, queue = self.sizes, np.empty(self.grid.size, np.int32)
        unreached = np.zeros(self.grid.size + 1, np.bool_)  # the spare last entry is for `NO_CELL`
        _shrink_to_parts(self.starts, self.cells, self.grid.neighbours, smallest, unreached, queue)
        return smallest

    def only(self, kept: Flags) -> Cover:
        """The same question with fewer placements, renumbered as `np.flatnonzero(kept)`."""
        sizes = self.sizes
        return self._replace(
            starts=np.concatenate([[0], np.cumsum(sizes[kept])]).astype(np.int64),
            cells=self.cells[np.repeat(kept, sizes)],
            piece=self.piece[kept],
            copies=self.copies[kept],
        )

    def after(self, chosen: Sequence[int]) -> tuple[Cover, Ints]:
        """What is left once `chosen` are laid, and the old number of each placement in it."""
        free, used = self.on_board.copy(), np.zeros_like(self.least)
        for placement in chosen:
            free[self.cells_of(placement)] = False
            used[self.piece[placement]] += self.copies[placement]
        rest = self._replace(least=np.maximum(self.least - used, 0), most=self.most - used)
        return rest.within(free)

    def within(self, free: Flags) -> tuple[Cover, Ints]:
        """The question on part of the board, and the old number of each placement in it."""
        kept = ~self.touching(~free) & (self.copies <= self.most[self.piece])
        rest = self.only(kept)._replace(on_board=free, required=self.required & free)
        return rest, np.flatnonzero(kept)

    def by_cell(self) -> tuple[Ints, Indices]:
        """Cell `c` is covered by `placements[starts[c] : starts[c + 1]]`; returns those two."""
        return transposed(self.starts, self.cells, self.grid.size)


@tight_kernel
def _shrink_to_parts(
    starts: Ints,
    cells: Indices,
    neighbours: Indices,
    smallest: Ints,
    unreached: Flags,
    queue: Indices,
) -> None:
    for placement in range(len(smallest)):
        first, end = starts[placement], starts[placement + 1]
        for index in range(first, end):
            unreached[cells[index]] = True
        for index in range(first, end):
            if not unreached[cells[index]]:
                continue
            unreached[cells[index]], queue[0] = False, cells[index]
            head, reached = 0, 1
            while head < reached:
                for side in range(neighbours.shape[1]):
                    beyond = neighbours[queue[head], side]
                    if unreached[beyond]:
                        unreached[beyond], queue[reached] = False, beyond
                        reached += 1
                head += 1
            if reached < smallest[placement]:
                smallest[placement] = reached


def transposed(starts: Ints, members: Indices, columns: int) -> tuple[Ints, Indices]:
    """Transpose a compressed sparse row matrix of `columns` columns, by counting sort."""
    new_starts, lists = np.zeros(columns + 2, np.int64), np.empty(len(members), np.int32)
    _transpose(starts, members, new_starts, lists)
    return new_starts[:-1], lists


@tight_kernel
def _transpose(starts: Ints, members: Indices, new_starts: Ints, lists: Indices) -> None:
    for member in members:
        new_starts[member + 2] += 1
    for column in range(2, len(new_starts)):
        new_starts[column] += new_starts[column - 1]
    for number in range(len(starts) - 1):
        for index in range(starts[number], starts[number + 1]):
            lists[new_starts[members[index] + 1]] = number
            new_starts[members[index] + 1] += 1
