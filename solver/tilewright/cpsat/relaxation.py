"""Lower bounds on a cover's cost, from an integer programme with its constraints aggregated.

The cells of each colour are added into one constraint, and placements that then look alike become
one integer variable. Under a periodic colouring, a board of any size has few such kinds. This says
more than area does: 3x4 bricks leave at least eleven squares of 101x103 to other pieces. It ignores
where pieces lie, so no cover need meet the bound.
"""

import numpy as np
from ortools.sat.python import cp_model

from ..answers import Budget
from ..bitboard import Cover
from ..bitboard.proofs.colouring import Colouring, colourings
from ..compiled.bits import Ints
from .solver import run

_MOST_KINDS = 3_000
_SECONDS_PER_COLOURING = 0.5


def coloured_bound(cover: Cover, costs: Ints, least: int, known: int, budget: Budget) -> int:
    """A cost that no cover beats, between `least` and that of a `known` one."""
    prices = np.full(len(cover.least), costs.max(initial=0))
    np.minimum.at(prices, cover.piece, costs)
    for colouring in colourings(cover, finest=False):
        if least >= known or budget.expired or len(colouring.piece) > _MOST_KINDS:
            break
        model = _model(cover, colouring, prices, least)
        stage = budget.share(_SECONDS_PER_COLOURING, threads=1)
        if (bound := run(model, stage, linearization_level=2).bound) is not None:
            least = max(least, bound)
    return least


def _model(cover: Cover, colouring: Colouring, prices: Ints, least: int) -> cp_model.CpModel:
    model, total = cp_model.CpModel(), cp_model.LinearExpr.sum
    numbers = [model.new_int_var(0, cover.grid.size, "") for _ in colouring.piece]
    for colour, cells in enumerate(colouring.cells.tolist()):
        kinds, _ = np.nonzero(colouring.colours == colour)
        fewest = 0 if colouring.is_optional[colour] else cells
        model.add_linear_constraint(total([numbers[kind] for kind in kinds]), fewest, cells)
    for piece in np.unique(colouring.piece).tolist():
        copies = total([numbers[kind] for kind in np.flatnonzero(colouring.piece == piece)])
        model.add_linear_constraint(copies, int(cover.least[piece]), int(cover.most[piece]))
    cost = cp_model.LinearExpr.weighted_sum(numbers, prices[colouring.piece].tolist())
    model.add(cost >= least)
    model.minimize(cost)
    return model
