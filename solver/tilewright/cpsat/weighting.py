"""Colouring arguments as Farkas certificates for a cover's linear relaxation.

By Farkas' lemma, a cover has no fractional solution exactly when some weighting of the cells makes
the board outweigh the pieces (Schrijver, Theory of Linear and Integer Programming, section 7.3).
GLOP finds the weights of least L1 norm. They are rounded to integers and checked exactly, so
rounding can lose a proof but cannot make a false one. Cells of one colour share a weight.
"""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from ortools.linear_solver import pywraplp

from ..answers import Budget
from ..bitboard.proofs.colouring import Colouring
from ..compiled.bits import Ints
from .solver import stoppably

Ranges = Sequence[tuple[int, int | None]]
"""Each piece's least and most copies; None is any number."""

_LARGEST_DENOMINATOR = 1000
_LARGEST_WEIGHT = 10**6


def farkas_weights(colouring: Colouring, ranges: Ranges, budget: Budget) -> Ints | None:
    """Whole weights for the colours, such that the board weighs more than the pieces can."""
    solver = pywraplp.Solver.CreateSolver("GLOP")
    _ask_for_smallest_weights(solver, colouring, ranges, budget)
    if math.isfinite(budget.remaining):
        solver.SetTimeLimit(math.ceil(1000 * budget.remaining))
    if budget.expired or stoppably(solver.Solve, solver.InterruptSolve, budget) != solver.OPTIMAL:
        return None
    colours = len(colouring.cells)
    values = np.array([variable.solution_value() for variable in solver.variables()])
    real = values[:colours] - values[colours : 2 * colours]
    real /= np.abs(real).max() or 1
    fractions = (Fraction(value).limit_denominator(_LARGEST_DENOMINATOR) for value in set(real))
    scale = min(math.lcm(*(fraction.denominator for fraction in fractions)), _LARGEST_WEIGHT)
    for rounded in (np.rint, np.floor):
        weights: Ints = rounded(real * scale).astype(np.int64)
        most = heaviest(colouring, ranges, weights)
        if most is not None and most < lightest(colouring, weights):
            return weights
    return None


def lightest(colouring: Colouring, weights: Ints) -> int:
    """The least that the covered cells can weigh."""
    return int(colouring.cells @ np.where(colouring.is_optional, np.minimum(weights, 0), weights))


def heaviest(colouring: Colouring, ranges: Ranges, weights: Ints) -> int | None:
    """The most that the pieces can weigh; None if there is no limit."""
    best = np.full(len(ranges), np.iinfo(np.int64).min)
    np.maximum.at(best, colouring.piece, colouring.weigh(weights))
    total = 0
    for piece in np.unique(colouring.piece).tolist():
        weight, (least, most) = int(best[piece]), ranges[piece]
        copies = most if weight > 0 else least
        if copies is None:
            return None
        total += copies * weight
    return total


def _ask_for_smallest_weights(
    solver: pywraplp.Solver, colouring: Colouring, ranges: Ranges, budget: Budget
) -> None:
    """Pose the LP. Each colour's weight, and each piece's greatest, is the difference of two
    non-negative variables.
    """
    colours, pieces = len(colouring.cells), len(ranges)
    gains = [0 if is_optional else math.inf for is_optional in colouring.is_optional]
    piece_gains = [0 if most is None else math.inf for _, most in ranges]
    has_place = np.isin(np.arange(pieces), colouring.piece)
    piece_losses = [math.inf if has else 0 for has in has_place]
    uppers = *gains, *[math.inf] * colours, *piece_gains, *piece_losses
    variables = [solver.NumVar(0, upper, "") for upper in uppers]
    for variable, cells in zip(variables, colouring.cells.tolist() * 2, strict=False):
        solver.Objective().SetCoefficient(variable, cells)

    def add_at_least(bound: int, terms: dict[int, int]) -> None:
        constraint = solver.Constraint(bound, math.inf)
        for index, coefficient in terms.items():
            constraint.SetCoefficient(variables[index], float(coefficient))

    for piece, covered in zip(colouring.piece.tolist(), colouring.colours.tolist(), strict=True):
        if budget.expired:
            break
        terms = {2 * colours + piece: 1, 2 * colours + pieces + piece: -1}
        for colour, times in Counter(colour for colour in covered if colour >= 0).items():
            terms |= {colour: -times, colours + colour: times}
        add_at_least(0, terms)
    excess = [*colouring.cells, *-colouring.cells]
    excess += [-(most or 0) for _, most in ranges] + [least for least, _ in ranges]
    add_at_least(1, dict(enumerate(excess)))
