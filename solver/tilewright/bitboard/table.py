"""The placement table: every way to put each piece on a board."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..geometry import QUARTERS, WHOLE, Shape
from ..reading.limits import check_placements
from .bits import Flags, Indices, Ints
from .jit import inline, kernel

Forms = tuple[Shape, ...]
"""The ways that one piece may lie, each at the origin."""


class Grid(NamedTuple):
    """Numbers the cells of a box in reading order.

    A cell is a square, or each quarter of one where the puzzle has half-squares.
    """

    top: int
    left: int
    rows: int
    columns: int
    cells_per_square: int

    @property
    def size(self) -> int:
        return self.rows * self.columns * self.cells_per_square

    def cells(self, shape: Shape) -> Indices:
        """The cells of a shape that lies within the box."""
        parts = np.array(shape.parts, np.int32).reshape(-1, 3)
        squares: Indices = (parts[:, 0] - self.top) * self.columns + parts[:, 1] - self.left
        if self.cells_per_square == 1:
            return squares
        part, quarter = np.nonzero(parts[:, 2:] & np.array(QUARTERS))
        return (squares[part] * 4 + quarter).astype(np.int32)

    def flags(self, shape: Shape) -> Flags:
        flags = np.zeros(self.size, np.bool_)
        flags[self.cells(shape)] = True
        return flags

    def shape(self, cells: Sequence[int] | Indices | Ints) -> Shape:
        parts = []
        for cell in map(int, cells):
            square, quarter = divmod(cell, self.cells_per_square)
            row, column = divmod(square, self.columns)
            mask = WHOLE if self.cells_per_square == 1 else QUARTERS[quarter]
            parts.append((row + self.top, column + self.left, mask))
        return Shape.of(parts)


@dataclass(frozen=True, eq=False)
class Table:
    """Placements as arrays, piece by piece. Placement `i` is the `form[i]`th of `forms`.

    It covers `cells[starts[i] : starts[i + 1]]`, in rising order.
    """

    grid: Grid
    on_board: Flags
    """For each cell of the grid."""
    forms: tuple[Shape, ...]
    piece: Indices
    form: Indices
    corner: Indices
    """The square of the grid on which the form's top left corner lies."""
    starts: Ints
    cells: Indices

    def __len__(self) -> int:
        return len(self.piece)

    def shape(self, placement: int) -> Shape:
        row, column = divmod(int(self.corner[placement]), self.grid.columns)
        form = self.forms[int(self.form[placement])]
        return form.moved(self.grid.top + row, self.grid.left + column)


def enumerate_placements(board: Shape, pieces: Sequence[Forms]) -> Table:
    """Every placement within `board`, of pieces that are numbered in the order given."""
    top, left, _, _ = board.bounds
    rows, columns = board.size
    forms = tuple(form for piece in pieces for form in piece)
    sizes = np.array([form.size for form in forms], np.int64).reshape(-1, 2)
    corners = np.prod(np.maximum((rows, columns) - sizes + 1, 0), axis=1)
    corners = np.minimum(corners, len(board.parts))
    check_placements(int(corners.sum()), cells=int(corners @ [len(form.parts) for form in forms]))

    has_halves = board.has_halves or any(piece[0].has_halves for piece in pieces if piece)
    grid = Grid(top, left, rows, columns, 4 if has_halves else 1)
    on_board = grid.flags(board)
    offset_starts, offsets = _offsets(forms, grid._replace(top=0, left=0))
    form, corner, starts, cells = _fit_forms(grid, on_board, sizes, offset_starts, offsets)
    piece_of_form = np.repeat(np.arange(len(pieces), dtype=np.int32), [len(p) for p in pieces])
    return Table(grid, on_board, forms, piece_of_form[form], form, corner, starts, cells)


@lru_cache(maxsize=32)
def _offsets(forms: tuple[Shape, ...], grid: Grid) -> tuple[Ints, Indices]:
    """Each form's cells when it lies at the grid's first square."""
    offsets = [grid.cells(form) for form in forms]
    starts = np.cumsum([0, *map(len, offsets)], dtype=np.int64)
    return starts, np.concatenate([np.empty(0, np.int32), *offsets])


@kernel
def _fit_forms(
    grid: Grid, on_board: Flags, sizes: Ints, offset_starts: Ints, offsets: Indices
) -> tuple[Indices, Indices, Ints, Indices]:
    form_of = corner_of = cells = np.empty(0, np.int32)
    starts = np.zeros(1, np.int64)
    # The first pass measures the arrays, and the second fills them.
    for filling in (False, True):
        found = covered = 0
        for form in range(len(sizes)):
            pattern = offsets[offset_starts[form] : offset_starts[form + 1]]
            for row in range(grid.rows - sizes[form, 0] + 1):
                for column in range(grid.columns - sizes[form, 1] + 1):
                    corner = row * grid.columns + column
                    first = corner * grid.cells_per_square
                    if not _fits(on_board, first, pattern):
                        continue
                    if filling:
                        form_of[found], corner_of[found] = form, corner
                        starts[found + 1] = covered + len(pattern)
                        for index in range(len(pattern)):
                            cells[covered + index] = first + pattern[index]
                    found += 1
                    covered += len(pattern)
        if not filling:
            form_of, corner_of = np.empty(found, np.int32), np.empty(found, np.int32)
            starts, cells = np.zeros(found + 1, np.int64), np.empty(covered, np.int32)
    return form_of, corner_of, starts, cells


@inline
def _fits(on_board: Flags, first: int, pattern: Indices) -> bool:
    for offset in pattern:
        if not on_board[first + offset]:
            return False
    return True
