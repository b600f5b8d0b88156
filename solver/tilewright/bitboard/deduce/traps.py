"""Which moves lie in some solution, and where the others lie.

In the terms of constraint programming, the safe moves are the globally consistent values. They come
from a frontier sweep if one fits in memory, from listing the solutions if those are few, and
otherwise from one search for each move. Only the budget limits that last way.
"""

from contextlib import suppress
from itertools import islice

import numpy as np

from ...answers import Budget
from ...compiled.bits import Flags
from ...geometry import Place
from ..cover import Cover, OutOfTimeError
from ..find.portfolio import each_cover, find_cover
from ..sweep.paths import placements_in_use
from ..sweep.plan import can_plan, narrowest_order, plan_sweep

_FEW_SOLUTIONS = 30
"""So few are listed sooner than a sweep is planned and made."""
_SOLUTIONS_LISTED_PER_MOVE = 2
"""With more solutions than this, a search after each move is quicker than listing them all."""


def safe_moves(cover: Cover, solutions: int | None, budget: Budget) -> tuple[Flags, Flags]:
    """The placements proved to lie in a solution, and those proved to lie in none.

    All are one or the other, unless the time runs out. `solutions` is the count, if it is known.
    """
    safe, doomed = np.zeros((2, cover.placements), np.bool_)
    most_listed = _SOLUTIONS_LISTED_PER_MOVE * cover.placements
    with suppress(OutOfTimeError):
        if solutions and solutions > _FEW_SOLUTIONS and can_plan(cover, budget):
            in_use = placements_in_use(plan_sweep(cover, *narrowest_order(cover)), budget)
            if in_use is not None:
                return in_use, ~in_use
        if solutions is not None and solutions <= most_listed:
            for solution in islice(each_cover(cover, budget), solutions):
                safe[solution] = True
            return safe, ~safe
        for move in range(cover.placements):
            if budget.expired:
                break
            if safe[move]:
                continue
            rest, numbers = cover.after([move])
            if (found := find_cover(rest, budget).placements) is None:
                doomed[move] = True
            else:
                safe[[move, *numbers[found]]] = True
    return safe, doomed


def trap_shares(cover: Cover, plausible: Flags, safe: Flags) -> dict[Place, float]:
    """For each place, the share of the plausible moves on it that lie in no solution."""
    per_place = cover.grid.cells_per_place
    places = cover.grid.coordinates[::per_place, :-1].tolist()

    def moves_on_each_place(moves: Flags) -> list[int]:
        touched = cover.cells[np.repeat(moves, cover.sizes)] // per_place
        counts: list[int] = np.bincount(touched, minlength=len(places)).tolist()
        return counts

    traps, moves = moves_on_each_place(plausible & ~safe), moves_on_each_place(plausible)
    counted = zip(places, traps, moves, strict=True)
    return {tuple(place): trapped / tried for place, trapped, tried in counted if tried}
