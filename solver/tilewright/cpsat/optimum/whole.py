"""The cheapest cover, from the cheapest of each independent part.

The parts take turns of growing length, on threads, so that one hard part starves no other. A purse
ties all the parts together, so they are first solved without it, in case it does not bind.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...answers import Budget
from ...bitboard.parts import independent_parts
from ...compiled.bits import Flags
from ...jobs import run_jobs
from .costed import Costed
from .part import Part

_FIRST_SECONDS = 0.25
_GROWTH = 3


class Optimum(NamedTuple):
    chosen: list[int] | None
    bound: int
    """No solution costs less."""
    engines: frozenset[str]
    stuck: Flags | None = None
    """If there is proved to be no solution, the cells of a part that has none."""


def minimise(
    costed: Costed,
    budget: Budget,
    *,
    only_cp_sat: bool = False,
    enough: float | None = None,
    on_cost: Callable[[int], None] | None = None,
) -> Optimum:
    """With `enough`, it stops once it has a solution that costs no more than that.

    `on_cost` is told now and then the cost of the best solution so far.
    """
    if (purse := costed.purse) is None:
        return _apart(costed, budget, only_cp_sat, enough, on_cost=on_cost)
    cover, prices = costed.cover, purse.prices[costed.cover.piece]
    if np.array_equal(prices, costed.costs):
        unlimited = costed._replace(purse=None)
        found = _apart(unlimited, budget, only_cp_sat, enough, purse.limit, on_cost)
        if found.bound > purse.limit and found.stuck is None:
            return found._replace(chosen=None, stuck=cover.on_board)
        is_affordable = found.chosen is not None and purse.affords(cover, found.chosen)
        return found if is_affordable else found._replace(chosen=None)
    whole = Part(costed, only_cp_sat, budget.seed)
    if len(independent_parts(cover)) > 1:
        free = _apart(costed._replace(purse=None), budget.share(budget.remaining / 3), only_cp_sat)
        if free.stuck is not None:
            return free
        whole.engines |= free.engines
        whole.raise_bound(free.bound)
        if free.chosen is not None and purse.affords(cover, free.chosen):
            whole.offer(free.chosen)
    if whole.chosen is None:
        cheap = minimise(
            Costed(cover, prices, purse), budget, only_cp_sat=only_cp_sat, enough=purse.limit
        )
        if cheap.stuck is not None:
            return cheap._replace(bound=whole.bound)
        whole.offer(cheap.chosen)
    _take_turns([whole], budget, lambda: False, on_cost)
    stuck = cover.on_board if whole.is_infeasible else None
    return Optimum(whole.chosen, whole.bound, frozenset(whole.engines), stuck)


def _apart(
    costed: Costed,
    budget: Budget,
    only_cp_sat: bool,
    enough: float | None = None,
    most: float = math.inf,
    on_cost: Callable[[int], None] | None = None,
) -> Optimum:
    """It also stops once the bound is past `most`, and tells `on_cost` of no cost past that."""
    covers = independent_parts(costed.cover)
    parts = [
        Part(costed._replace(cover=cover, costs=costed.costs[numbers]), only_cp_sat, budget.seed)
        for cover, numbers in covers
    ]

    def is_decided() -> bool:
        if sum(part.bound for part in parts) > most:
            return True
        costs = (math.inf if part.cost is None else part.cost for part in parts)
        return enough is not None and math.inf > sum(costs) <= enough

    def tell(cost: int) -> None:
        if on_cost and cost <= most:
            on_cost(cost)

    _take_turns(parts, budget, is_decided, tell)
    chosen = None
    if all(part.chosen is not None for part in parts):
        pairs = zip(parts, covers, strict=True)
        chosen = [int(numbers[n]) for part, (_, numbers) in pairs for n in part.chosen or ()]
    return Optimum(
        chosen,
        sum(part.bound for part in parts),
        frozenset(engine for part in parts for engine in part.engines),
        next((part.costed.cover.on_board for part in parts if part.is_infeasible), None),
    )


def _take_turns(
    parts: list[Part],
    budget: Budget,
    is_decided: Callable[[], bool],
    on_cost: Callable[[int], None] | None,
) -> None:
    def take_turn(part: Part, own: Budget) -> None:
        if not (own.expired or any(other.is_infeasible for other in waiting)):
            part.take_turn(seconds, own)

    seconds = _FIRST_SECONDS
    while waiting := [part for part in parts if not part.is_settled]:
        if budget.expired or is_decided() or any(part.is_infeasible for part in parts):
            return
        if on_cost and all(part.chosen is not None for part in parts):
            on_cost(sum(part.cost or 0 for part in parts))
        if len(waiting) == 1:  # CP-SAT can then use all the threads
            budget.report("Searching")
            take_turn(waiting[0], budget)
        else:
            for _ in run_jobs(take_turn, waiting, budget, patience=0):
                proved = sum(part.is_settled for part in parts)
                budget.report(f"Proved {proved:,} of {len(parts):,} parts")
        seconds *= _GROWTH
