"""Low-cost covers by beam search with iterative widening.

Each piece's cost is a penalty on a state's merit, and each beam is wider than the last. This is a
heuristic: it gives no bound, and even a beam that sees every state need not find the cheapest.
"""

from collections.abc import Iterator
from itertools import cycle

import numpy as np
from numpy.typing import NDArray

from ...answers import Budget
from ..cover import Cover
from ..sweep.plan import can_plan, narrowest_order, plan_sweep
from .beam import EDGE, Beam, PieceBonus

_SLICE = 1 << 18
_NARROWEST_BEAM = 4
_WIDENING = 1.3
_EDGES_FOR_DEAREST = (8, 3, 24)
"""How much outline the dearest piece is worth. No one rate suits every puzzle, so they rotate."""


def cheap_covers(
    cover: Cover, excess: NDArray[np.float64], budget: Budget
) -> Iterator[list[int] | None]:
    """Each beam's cover or None, until a beam has seen every state or the time is up.

    `excess` says, for each piece, how much more it costs than its area is worth.
    """
    if not can_plan(cover, budget):
        return
    sweep = plan_sweep(cover, *narrowest_order(cover))
    random = np.random.default_rng(budget.seed)
    penalty = EDGE * excess / (np.abs(excess).max() or 1)
    is_scarce_bargain = (excess <= 0) & (cover.most < cover.grid.size)
    bonuses = PieceBonus(cover, np.where(is_scarce_bargain, cover.most, cover.least))
    width = float(_NARROWEST_BEAM)
    for edges in cycle(_EDGES_FOR_DEAREST):
        bonus = bonuses.bonus - (edges * penalty).astype(np.int64)
        beam = Beam(sweep, width, bonus, int(random.integers(2**62)), budget.memory)
        while not (budget.expired or beam.run(_SLICE)):
            budget.report("Searching")
        if budget.expired:
            return
        placements = beam.solution()
        yield placements
        if beam.is_exhaustive:
            return
        bonuses.learn_from(beam.furthest() if placements is None else [placements])
        width *= _WIDENING
