"""Pieces kept apart, posed as a plain cover.

Each edge or corner at which squares meet is one more optional cell (a secondary item), a *joint*.
A placement takes every joint of its squares, so two that touch would overlap.
"""

import math
from dataclasses import replace
from operator import mul

import numpy as np

from ....bitboard import Cover, PlacementTable
from ....bitboard.placements import Watch
from ....compiled.bits import Flags, Indices
from ....geometry import SQUARES, WHOLE, Lattice, Shape, Symmetry
from ....geometry.grid import NO_CELL, Grid, shared_grid
from ....geometry.lattice import Side
from ..position import Apart, Position

_CELLS_AT_ONCE = 1 << 17


class _Jointed(Lattice):
    """A place holds its square, and the joints half a step below it or to its right."""

    def __init__(self, name: str, joints: dict[int, tuple[float, float]]) -> None:
        self.name = name
        self.centres = {WHOLE: (0.0, 0.0)} | joints
        self.cells = tuple(self.centres)
        self.sides = tuple(Side(m, side.step, m) for m in self.cells for side in SQUARES.sides)
        self.symmetries = tuple(map(self._with_joints, SQUARES.symmetries))
        self.sweeps = tuple(map(self._with_joints, SQUARES.sweeps))

    def _with_joints(self, symmetry: Symmetry) -> Symmetry:
        shifts = {
            mask: tuple(sum(map(mul, row, centre)) for row in symmetry.matrix)
            for mask, centre in self.centres.items()
        }
        mask_at: dict[tuple[float, ...], int] = {at: mask for mask, at in self.centres.items()}
        masks = {mask: mask_at[tuple(map(abs, shift))] for mask, shift in shifts.items()}
        return replace(symmetry, masks=masks, shifts=shifts)


EDGES = _Jointed("edges", {16: (0, 0.5), 32: (0.5, 0)})
CORNERS = _Jointed("corners", {16: (0.5, 0.5)})


def with_joints(cover: Cover, apart: Apart, watch: Watch) -> Cover:
    grid, joints = _joints(cover.grid, apart)
    on_board = board_with_joints(cover.grid, cover.on_board, apart)
    squares = np.arange(cover.grid.size) * grid.cells_per_place
    required = np.zeros_like(on_board)
    required[squares] = cover.required
    taken = np.column_stack([squares, np.where(on_board[joints], joints, NO_CELL)])
    cells, sizes = [np.empty(0, np.int32)], [np.zeros(1, np.int64)]
    step = 1 + _CELLS_AT_ONCE // int(cover.sizes.max(initial=1))
    for first in range(0, cover.placements, step):
        starts = cover.starts[first : first + step + 1]
        own = taken[cover.cells[starts[0] : starts[-1]]]
        owners = np.repeat(np.arange(len(starts) - 1), np.diff(starts))[:, np.newaxis]
        pairs = np.sort((owners * grid.size + own)[own != NO_CELL])
        owner, cell = np.divmod(pairs[np.diff(pairs, prepend=-1) > 0], grid.size)
        cells.append(cell.astype(np.int32))
        sizes.append(np.bincount(owner))
        watch(cover.cells.nbytes + 2 * sum(part.nbytes for part in cells))
    arrays = np.concatenate(sizes).cumsum(), np.concatenate(cells), cover.piece, cover.copies
    return Cover.on(grid, on_board, required, *arrays, cover.least, cover.most)


def board_with_joints(squares: Grid, on_board: Flags, apart: Apart) -> Flags:
    """The board's squares, and each joint at which two of them meet."""
    grid, joints = _joints(squares, apart)
    flags: Flags = np.bincount(joints[on_board].ravel() + 1, minlength=grid.size + 1)[1:] > 1
    flags[:: grid.cells_per_place] = on_board
    return flags


def clear_of_laid(position: Position, table: PlacementTable) -> Flags:
    """For each placement, whether it keeps its distance from the pieces that are laid."""
    assert position.apart
    _, joints = _joints(table.grid, position.apart)
    taken = joints[table.grid.cells(Shape.union(shape for _, shape in position.laid))]
    is_near = np.isin(joints, taken[taken != NO_CELL]).any(axis=1)
    return ~np.logical_or.reduceat(np.take(is_near, table.cells), table.starts[:-1])


def _joints(squares: Grid, apart: Apart) -> tuple[Grid, Indices]:
    """The grid with joints, and each square's four; `NO_CELL` for those on the box's rim."""
    # In a single line of squares every corner is on the rim, and what touches shares an edge.
    lattice = CORNERS if apart == "corners" and min(squares.extent) > 1 else EDGES
    grid = shared_grid(lattice, squares.corner, squares.extent, squares.wraps)
    columns = []
    for cell, (down, right) in list(enumerate(lattice.centres.values()))[1:]:
        beyond = np.array([math.ceil(down), math.ceil(right), 0])
        for back in np.ndindex(*beyond[:2] + 1):
            place = squares.coordinates - (*back, 0)
            is_inside = squares.cells_at(place + beyond) != NO_CELL
            columns.append(np.where(is_inside, grid.cells_at(np.add(place, (0, 0, cell))), NO_CELL))
    return grid, np.column_stack(columns)
