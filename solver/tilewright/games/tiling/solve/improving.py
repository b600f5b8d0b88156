"""Primal heuristics: better layouts for CP-SAT to start from, or where its model is too large.

A layout is topped up greedily, and then beams of growing width look for a cheaper one. Where cells
may stay empty, a one-cell slack piece stands for the gaps. Only `_pack` can tighten the bound.
"""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from ....answers import Budget
from ....bitboard import Cover, OutOfTimeError
from ....bitboard.find.cheap_covers import cheap_covers
from ....bitboard.find.portfolio import find_cover
from ....compiled.bits import Ints
from ....geometry import HALF_SQUARES, QUARTERS
from .problem import Problem
from .reasons import area_sums

_PACKING_SECONDS = 1.0
_PATIENCE = 12
"""Beams in a row that may bring nothing better."""


def seconds_before_modelling(cover: Cover, goal: str) -> float:
    """The time to give these heuristics. CP-SAT takes over sooner if its model is small."""
    return 0.3 + cover.placements / 20_000 + (_PACKING_SECONDS if goal == "most-cells" else 0)


def improve(
    problem: Problem,
    goal: str,
    costs: Ints,
    known: list[int],
    bound: int,
    budget: Budget,
    on_cost: Callable[[int], None],
) -> tuple[list[int], int]:
    """A cheaper layout, and perhaps a tighter bound, by search alone. `on_cost` hears of each."""
    cover = problem.cover
    areas = np.array([piece.areas[-1] for piece in problem.position.pieces])
    if goal in ("most-cells", "most-pieces"):
        known = _topped_up(cover, known, largest_first=goal == "most-cells", budget=budget)
        if goal == "most-cells" and not problem.position.apart:
            known, bound = _pack(problem, known, costs, bound, budget.share(_PACKING_SECONDS))
        waste = (areas - areas.min()) * _cells_in_a_place(problem) * (goal == "most-pieces")
        gapped = _with_gaps(problem, cover.grid.size)
        layouts = cheap_covers(gapped, np.append(waste, 1.0), budget)
    else:
        prices = np.zeros(len(areas))
        prices[cover.piece] = costs
        rate = (bound or 1) / max(cover.required.sum() / _cells_in_a_place(problem), 1)
        layouts = cheap_covers(cover, prices - rate * areas, budget)
    failures = 0
    on_cost(int(costs[known].sum()))
    while costs[known].sum() > bound and failures < _PATIENCE and not budget.expired:
        found = next(layouts, None)
        chosen = known if found is None else _without_gaps(cover, found)
        if costs[chosen].sum() < costs[known].sum():
            known, failures = chosen, 0
            on_cost(int(costs[known].sum()))
        else:
            failures += 1
    return known, bound


def _pack(
    problem: Problem, known: list[int], costs: Ints, bound: int, budget: Budget
) -> tuple[list[int], int]:
    """A fuller layout and a tighter bound: allow as few gaps as area does, then a few more."""
    cover = problem.cover
    sums, cells = area_sums(problem.position), int(cover.on_board.sum())
    with suppress(OutOfTimeError):
        while costs[known].sum() > bound and not budget.expired:
            gaps = cells + bound * _cells_in_a_place(problem) // 2
            if (chosen := find_cover(_with_gaps(problem, gaps), budget).placements) is not None:
                return _without_gaps(cover, chosen), bound
            bound = 1 - (sums & ((1 << -bound) - 1)).bit_length()
    return known, bound


def _cells_in_a_place(problem: Problem) -> int:
    return len(QUARTERS) if problem.position.lattice is HALF_SQUARES else 1


def _topped_up(cover: Cover, chosen: list[int], largest_first: bool, budget: Budget) -> list[int]:
    """Add whatever still fits, in reading order."""
    rest, numbers = cover.after(chosen)
    free, left, added = rest.on_board.copy(), rest.most.copy(), []
    first_cells = rest.cells[rest.starts[:-1]]
    for placement in np.lexsort(
        (-rest.sizes if largest_first else rest.sizes, first_cells)
    ).tolist():
        piece = rest.piece[placement]
        if left[piece] and free[first_cells[placement]] and free[rest.cells_of(placement)].all():
            free[rest.cells_of(placement)] = False
            left[piece] -= 1
            added.append(int(numbers[placement]))
            if budget.expired:
                break
    return chosen + added


def _with_gaps(problem: Problem, gaps: int) -> Cover:
    """The cover with every free cell required, and up to `gaps` copies of a one-cell piece."""
    cover = problem.cover
    required = cover.grid.flags(problem.position.free)
    cells = np.flatnonzero(required).astype(np.int32)
    return cover._replace(
        required=required,
        starts=np.append(cover.starts, cover.starts[-1] + 1 + np.arange(len(cells))),
        cells=np.append(cover.cells, cells),
        piece=np.append(cover.piece, np.full_like(cells, len(cover.least))),
        copies=np.append(cover.copies, np.ones_like(cells)),
        least=np.append(cover.least, 0),
        most=np.append(cover.most, gaps),
    )


def _without_gaps(cover: Cover, chosen: list[int]) -> list[int]:
    return [placement for placement in chosen if placement < cover.placements]
