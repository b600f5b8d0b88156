"""The placement table: every way to put each piece on a board."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..geometry import Lattice, Shape
from ..geometry.grid import Grid, shared_grid
from ..input.limits import check_placements
from .compiled.bits import Flags, Indices, Ints
from .compiled.jit import inline, kernel

Forms = tuple[Shape, ...]
"""The ways that one piece may lie, each at the origin."""


@dataclass(frozen=True, eq=False)
class PlacementTable:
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
    """The first cell of the place on which the corner of the form's box lies."""
    starts: Ints
    cells: Indices

    def __len__(self) -> int:
        return len(self.piece)

    def shape(self, placement: int) -> Shape:
        corner = self.grid.coordinates[self.corner[placement], :-1]
        return self.forms[int(self.form[placement])].moved(*corner.tolist())


def enumerate_placements(board: Shape, pieces: Sequence[Forms], lattice: Lattice) -> PlacementTable:
    """Every placement within `board`, of pieces that are numbered in the order given."""
    forms = tuple(form for piece in pieces for form in piece)
    origin = (0,) * len(lattice.sides[0].step)
    grid = shared_grid(lattice, *((board.corner, board.size) if board else (origin, origin)))
    sizes = np.array([form.size for form in forms], np.int64).reshape(-1, len(origin))
    leeways = np.maximum(grid.extent - sizes + 1, 0)
    corners = np.minimum(leeways.prod(axis=1), len(board.parts))
    check_placements(int(corners.sum()), cells=int(corners @ [len(form.parts) for form in forms]))

    on_board = grid.flags(board)
    offset_starts, offsets = _offsets(forms, Grid(lattice, origin, grid.extent))
    places = np.ascontiguousarray(grid.coordinates[:: grid.cells_per_place, :-1] - grid.corner)
    form, corner, starts, cells = _fit_forms(places, on_board, leeways, offset_starts, offsets)
    piece_of_form = np.repeat(np.arange(len(pieces), dtype=np.int32), [len(p) for p in pieces])
    return PlacementTable(grid, on_board, forms, piece_of_form[form], form, corner, starts, cells)


@lru_cache(maxsize=32)
def _offsets(forms: tuple[Shape, ...], grid: Grid) -> tuple[Ints, Indices]:
    """Each form's cells when it lies at the grid's first place."""
    offsets = [grid.cells(form) for form in forms]
    starts = np.cumsum([0, *map(len, offsets)], dtype=np.int64)
    return starts, np.concatenate([np.empty(0, np.int32), *offsets])


@kernel
def _fit_forms(
    places: Ints, on_board: Flags, leeways: Ints, offset_starts: Ints, offsets: Indices
) -> tuple[Indices, Indices, Ints, Indices]:
    """A form's `leeways` are how many places its corner can take along each axis."""
    form_of = corner_of = cells = np.empty(0, np.int32)
    starts = np.zeros(1, np.int64)
    cells_per_place = len(on_board) // max(len(places), 1)
    # The first pass measures the arrays, and the second fills them.
    for filling in (False, True):
        found = covered = 0
        for form in range(len(leeways)):
            pattern = offsets[offset_starts[form] : offset_starts[form + 1]]
            for place in range(len(places)):
                corner = place * cells_per_place
                if _juts_out(places, place, leeways, form) or not _fits(on_board, corner, pattern):
                    continue
                if filling:
                    form_of[found], corner_of[found] = form, corner
                    starts[found + 1] = covered + len(pattern)
                    for index in range(len(pattern)):
                        cells[covered + index] = corner + pattern[index]
                found += 1
                covered += len(pattern)
        if not filling:
            form_of, corner_of = np.empty(found, np.int32), np.empty(found, np.int32)
            starts, cells = np.zeros(found + 1, np.int64), np.empty(covered, np.int32)
    return form_of, corner_of, starts, cells


@inline
def _juts_out(places: Ints, place: int, leeways: Ints, form: int) -> bool:
    for axis in range(places.shape[1]):
        if places[place, axis] >= leeways[form, axis]:
            return True
    return False


@inline
def _fits(on_board: Flags, first: int, pattern: Indices) -> bool:
    for offset in pattern:
        if not on_board[first + offset]:
            return False
    return True
