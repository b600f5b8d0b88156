"""The placement table: every way to put each piece on a board."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain

import numpy as np

from ..compiled.bits import Flags, Indices, Ints
from ..compiled.jit import inline, tight_kernel
from ..geometry import Lattice, Shape
from ..geometry.grid import Grid, rows_of, shared_grid
from ..input.limits import check_placements

Forms = tuple[Shape, ...]
"""The ways that one piece may lie, each at the origin."""

Watch = Callable[[int], None]
"""Called between stretches of work, with the table's bytes so far. It may raise to end the work."""

_STEPS = 1 << 23
_BYTES_PER_PLACEMENT = 20
_BYTES_PER_CELL = 4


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

    @property
    def nbytes(self) -> int:
        return _bytes(len(self), len(self.cells))

    def shape(self, placement: int) -> Shape:
        if self.grid.wraps:
            return self.grid.shape(self.cells[self.starts[placement] : self.starts[placement + 1]])
        *corner, _ = self.grid.coordinates[self.corner[placement]].tolist()
        return self.forms[int(self.form[placement])].moved(*corner)

    def shapes(self, placements: list[int]) -> list[Shape]:
        if self.grid.wraps:
            return list(map(self.shape, placements))
        corners = self.grid.coordinates[self.corner[placements], :-1].tolist()
        moves = zip(self.form[placements].tolist(), corners, strict=True)
        return [self.forms[form].moved(*corner) for form, corner in moves]

    def only(self, kept: Flags) -> PlacementTable:
        sizes = np.diff(self.starts)
        return replace(
            self,
            piece=self.piece[kept],
            form=self.form[kept],
            corner=self.corner[kept],
            starts=np.append(0, np.cumsum(sizes[kept])),
            cells=self.cells[np.repeat(kept, sizes)],
        )

    def without_repeats(self) -> PlacementTable:
        """Drop the repeats that arise where a long piece goes round a board that wraps."""
        grid, sizes = self.grid, np.diff(self.starts)
        reach = np.array([form.size for form in self.forms]).reshape(-1, len(grid.extent))
        is_long = (2 * reach > grid.extent)[:, list(grid.wraps)].any(axis=1)
        kept = np.ones(len(self), np.bool_)
        for piece in np.unique(self.piece[is_long[self.form]]):
            own = np.arange(*np.searchsorted(self.piece, [piece, piece + 1]))
            for size in np.unique(sizes[own]):
                alike = own[sizes[own] == size]
                rows = self.cells[self.starts[alike, np.newaxis] + np.arange(size)]
                _, firsts = np.unique(rows.view(f"V{rows.itemsize * size}"), return_index=True)
                kept[np.delete(alike, firsts)] = False
        return self.only(kept)


def enumerate_placements(board: Shape, pieces: Sequence[Forms], lattice: Lattice) -> PlacementTable:
    """Every placement within `board`, of pieces that are numbered in the order given."""
    origin = (0,) * lattice.axes
    grid = shared_grid(lattice, *((board.corner, board.size) if board else (origin, origin)))
    return placements_on(grid, board, pieces)


def placements_on(
    grid: Grid, board: Shape, pieces: Sequence[Forms], watch: Watch = lambda _: None
) -> PlacementTable:
    """As `enumerate_placements`, for a board within a given grid, which may wrap."""
    forms = tuple(chain.from_iterable(pieces))
    on_board = grid.flags(board)
    if grid.wraps:
        arrays = _fit_round_joins(grid, on_board, forms, watch)
    else:
        sizes = rows_of([form.size for form in forms], len(grid.extent))
        room = board.size if board else 0
        corners = np.minimum(np.maximum(room - sizes + 1, 0).prod(axis=1), len(board.parts))
        arrays = _fit(grid, on_board, forms, grid.extent - sizes + 1, corners, watch)
    piece_of_form = np.arange(len(pieces), dtype=np.int32).repeat(list(map(len, pieces)))
    return PlacementTable(grid, on_board, forms, piece_of_form.take(arrays[0]), *arrays)


def _fit(
    grid: Grid, on_board: Flags, forms: Forms, leeways: Ints, corners: Ints, watch: Watch
) -> tuple[Indices, Indices, Ints, Indices]:
    """The forms, corners, starts and cells of a table. A form's corner can take `leeways` places
    along each axis, and at most `corners` in all.
    """
    most = int(corners.sum())
    check_placements(most, cells=int(corners @ [len(form.parts) for form in forms]))
    offset_starts, offsets = _offsets(forms, grid)
    places = np.ascontiguousarray(grid.coordinates[:: grid.cells_per_place, :-1] - grid.corner)
    form, corner = np.empty(most, np.int32), np.empty(most, np.int32)
    starts = np.zeros(most + 1, np.int64)
    tried = found = 0
    while tried < len(forms) * len(places):
        tried, found = _find_corners(
            places, on_board, leeways, offset_starts, offsets, form, corner, starts, tried, found
        )
        watch(_bytes(found, int(starts[found])))
    form, corner, starts = form[:found], corner[:found], starts[: found + 1]
    cells, filled = np.empty(starts[-1], np.int32), 0
    while (
        filled := _fill_cells(offset_starts, offsets, form, corner, starts, cells, filled)
    ) < found:
        watch(_bytes(found, len(cells)))
    return form, corner, starts, cells


def _fit_round_joins(
    grid: Grid, on_board: Flags, forms: Forms, watch: Watch
) -> tuple[Indices, Indices, Ints, Indices]:
    """Lay the forms on a board that is unrolled twice round each join, and roll it up again."""
    rolled = tuple(map(grid.rolled_up, forms))
    unrolled = Grid(grid.lattice, grid.corner, tuple(np.add(grid.wraps, 1) * grid.extent))
    own_cell = grid.cells_at(unrolled.coordinates)
    sizes = np.array([form.size for form in rolled], np.int64).reshape(-1, len(grid.extent))
    leeways = np.where(grid.wraps, grid.extent, grid.extent - sizes + 1)
    leeways[[new.area < old.area for new, old in zip(rolled, forms, strict=True)]] = 0
    corners = np.minimum(np.maximum(leeways, 0).prod(axis=1), on_board.sum())
    form, corner, starts, cells = _fit(
        unrolled, on_board[own_cell], rolled, leeways, corners, watch
    )
    bounds = starts[np.searchsorted(form, np.arange(len(forms) + 1))]
    for number in np.flatnonzero(np.diff(bounds)):
        rows = cells[bounds[number] : bounds[number + 1]].reshape(-1, len(forms[number].parts))
        rows[:] = np.sort(own_cell[rows])
        watch(_bytes(len(form), len(cells)))
    return form, own_cell[corner], starts, cells


def _bytes(placements: int, cells: int) -> int:
    return _BYTES_PER_PLACEMENT * placements + _BYTES_PER_CELL * cells


@lru_cache(maxsize=32)
def _offsets(forms: Forms, grid: Grid) -> tuple[Ints, Indices]:
    """Each form's cells when it lies at the grid's first place."""
    at_origin = Grid(grid.lattice, (0,) * len(grid.extent), grid.extent)
    offsets = [at_origin.cells(form) for form in forms]
    starts = np.cumsum([0, *map(len, offsets)], dtype=np.int64)
    return starts, np.concatenate([np.empty(0, np.int32), *offsets])


@tight_kernel
def _find_corners(
    places: Ints,
    on_board: Flags,
    leeways: Ints,
    offset_starts: Ints,
    offsets: Indices,
    form_of: Indices,
    corner_of: Indices,
    starts: Ints,
    tried: int,
    found: int,
) -> tuple[int, int]:
    """Try each form at each place, for a stretch. Returns the tries and the placements so far."""
    cells_per_place, steps = len(on_board) // len(places), 0
    for form in range(tried // len(places), len(leeways)):
        pattern = offsets[offset_starts[form] : offset_starts[form + 1]]
        for place in range(tried % len(places), len(places)):
            if steps > _STEPS:
                return tried, found
            corner = place * cells_per_place
            tried += 1
            steps += 1
            if _juts_out(places, place, leeways, form):
                continue
            steps += len(pattern)
            if _fits(on_board, corner, pattern):
                form_of[found], corner_of[found] = form, corner
                starts[found + 1] = starts[found] + len(pattern)
                found += 1
    return tried, found


@tight_kernel
def _fill_cells(
    offset_starts: Ints,
    offsets: Indices,
    form_of: Indices,
    corner_of: Indices,
    starts: Ints,
    cells: Indices,
    first: int,
) -> int:
    """For a stretch of placements from `first`. Returns the one after them."""
    for placement in range(first, len(form_of)):
        start = starts[placement]
        if start - starts[first] > _STEPS:
            return placement
        pattern_start = offset_starts[form_of[placement]]
        for index in range(starts[placement + 1] - start):
            cells[start + index] = corner_of[placement] + offsets[pattern_start + index]
    return len(form_of)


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
