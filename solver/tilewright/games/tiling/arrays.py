"""A tiling as arrays, and as a CP-SAT model that is open to more rules."""

from collections.abc import Sequence

import numpy as np

from ...answers import Budget, Json
from ...gamekit.grids import numbered_grid
from ...geometry import HALF_SQUARES
from ...protocol.arrays import Formulation, Numbers, Placements
from .position import Position
from .solve.problem import Problem


def grid(position: Position, layout: Sequence[Json]) -> Numbers:
    bounds = (position.board | position.cells_at(position.date)).bounds
    return numbered_grid(bounds[position.lattice.axes :], enumerate(layout))


def placements(position: Position) -> Placements:
    return _placements(Problem.of(position))


def formulate(position: Position) -> Formulation:
    from ...cpsat import CoverModel

    problem = Problem.of(position)
    model = CoverModel(problem.cover, Budget(), problem.purse).model
    return Formulation(model, _placements(problem), problem.layout)


def _placements(problem: Problem) -> Placements:
    table, grid = problem.table, problem.table.grid
    names = np.array([piece.name for piece in problem.position.pieces])
    cells = grid.coordinates[table.on_board]
    has_quarters = grid.lattice is HALF_SQUARES
    indices = (np.cumsum(table.on_board) - 1)[table.cells]
    return Placements(
        names[table.piece], cells if has_quarters else cells[:, :-1], table.starts, indices
    )
