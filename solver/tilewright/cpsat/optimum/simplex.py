"""A small cover's linear relaxation by GLOP's dual simplex method, and diving for a solution.

Covers by rectangles have relaxations that are nearly integral, so a dive often ends at an optimum.
The simplex method slows sharply beyond some hundreds of cells.
"""

import math

import numpy as np
from ortools.linear_solver import linear_solver_pb2, pywraplp

from ...answers import Budget
from ...bitboard.parts import limited_pieces
from ..solver import stoppably
from .costed import Costed
from .duals import Relaxed

# Covers are highly degenerate. Without perturbation, the same answer takes ten times as long.
_PARAMETERS = "use_dual_simplex:true perturb_costs_in_dual_simplex:true use_preprocessing:false"
_SURE_SHARE = 0.9
_FEWEST_TO_WATCH = 10_000
"""A programme with fewer placements ends too soon to be worth a thread of its own."""


def relax(costed: Costed, budget: Budget) -> Relaxed | None:
    """None if the time runs out, or if there seems to be no solution."""
    cover = costed.cover
    cells, pieces = np.flatnonzero(cover.on_board), np.flatnonzero(limited_pieces(cover))
    solver = pywraplp.Solver.CreateSolver("GLOP")
    solver.LoadModelFromProto(_programme(costed, cells.tolist(), pieces.tolist()))
    solver.SetSolverSpecificParametersAsString(_PARAMETERS)
    if math.isfinite(budget.remaining):
        solver.SetTimeLimit(math.ceil(1000 * budget.remaining))
    if budget.expired:
        return None
    is_large = cover.placements >= _FEWEST_TO_WATCH
    status = stoppably(solver.Solve, solver.InterruptSolve, budget) if is_large else solver.Solve()
    if status != solver.OPTIMAL:
        return None
    solver.FillSolutionResponseProto(response := linear_solver_pb2.MPSolutionResponse())
    duals = np.array([*response.dual_value, 0.0])
    of_cells, of_pieces = np.zeros(cover.grid.size), np.zeros(len(cover.least))
    of_cells[cells], of_pieces[pieces], rest = np.split(duals, np.cumsum([len(cells), len(pieces)]))
    return Relaxed(np.array(response.variable_value), of_cells, of_pieces, float(rest[0]))


def dive(costed: Costed, relaxed: Relaxed, budget: Budget) -> list[int] | None:
    """Lay what the relaxation is surest of, and solve the rest again. It may reach a dead end."""
    chosen: list[int] = []
    numbers, shares = np.arange(costed.cover.placements), relaxed.shares
    while shares.max(initial=0) > 1e-6:
        sure = np.flatnonzero(shares >= _SURE_SHARE).tolist() or [int(shares.argmax())]
        chosen += numbers[sure].tolist()
        costed, kept = costed.after(sure)
        numbers = numbers[kept]
        if not len(numbers):
            break
        if (rest := relax(costed, budget)) is None:
            return None
        shares = rest.shares
    cover = costed.cover
    is_whole = not (cover.required.any() or cover.least.any() or (cover.most < 0).any())
    return chosen if is_whole and (costed.purse is None or costed.purse.limit >= 0) else None


def _programme(costed: Costed, cells: list[int], pieces: list[int]) -> object:
    """Its rows are these cells, these pieces, and then any purse."""
    cover, programme = costed.cover, linear_solver_pb2.MPModelProto()
    for cost in costed.costs.tolist():
        programme.variable.add(lower_bound=0, objective_coefficient=cost)

    def add_row(least: float, most: float, placements: list[int], weights: list[float]) -> None:
        programme.constraint.add(
            lower_bound=least, upper_bound=most, var_index=placements, coefficient=weights
        )

    starts, by_cell = cover.by_cell()
    for cell in cells:
        own = by_cell[starts[cell] : starts[cell + 1]].tolist()
        add_row(1 if cover.required[cell] else -math.inf, 1, own, [1.0] * len(own))
    for piece in pieces:
        own = np.flatnonzero(cover.piece == piece).tolist()
        add_row(int(cover.least[piece]) or -math.inf, int(cover.most[piece]), own, [1.0] * len(own))
    if purse := costed.purse:
        every = list(range(cover.placements))
        add_row(-math.inf, purse.limit, every, purse.prices[cover.piece].tolist())
    return programme
