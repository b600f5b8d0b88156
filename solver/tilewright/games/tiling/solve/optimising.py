"""Optimising the linear goals: fewest or most pieces, least cost, most cells.

Each becomes a cost to minimise. Heuristics give an incumbent layout. A knapsack relaxation on area
gives a lower bound, which colourings may raise. If a gap is left, CP-SAT starts from both. Past
`_MOST_PLACEMENTS_TO_MODEL` it is not run unless asked for, so the gap may stay open. Values,
budgets and mosaics, which these heuristics know nothing of, go to `filling`.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction

from ....answers import Answer, Budget, Status, off_the_clock
from ....bitboard import OutOfTimeError
from ....bitboard.parts import independent_parts
from ....compiled.bits import Ints
from ..position import Position
from .engines import cp_sat, decide, explain
from .filling import fill
from .improving import improve, seconds_before_modelling
from .pricing import objective, prices_of
from .problem import Problem
from .reasons import area_sums

_SEARCH_SECONDS = 5.0
_MOST_PLACEMENTS_TO_MODEL = 500_000
_FEWEST_CELLS_TO_COLOUR = 400


def optimise(problem: Problem, goal: str, engine: str, budget: Budget) -> Answer:
    if goal == "most-value" or problem.position.is_mosaic or problem.purse:
        return fill(problem, goal, engine, budget)
    aim = objective(problem.position, problem.cover, problem.areas, goal)
    costs, bound = aim.costs, _area_bound(problem, goal)
    known, ran = None, []
    seen: list[int] = []
    budget = budget.showing(lambda: aim.worth(min(seen)) if seen else None)
    is_modelled = engine == "cp-sat" or problem.cover.placements <= _MOST_PLACEMENTS_TO_MODEL
    if engine == "auto":
        ran.append("bitboard")
        seconds = min(_SEARCH_SECONDS, budget.remaining / 2) if is_modelled else math.inf
        with suppress(OutOfTimeError):
            decision = decide(problem, engine, budget.share(seconds))
            if (known := decision.chosen) is None:
                return decision.answer(problem)
        if known is not None:
            if is_modelled:
                seconds = min(seconds, seconds_before_modelling(problem.cover, goal))
            stage = budget.share(seconds)
            known, bound = improve(problem, goal, costs, known, bound, stage, seen.append)
            bound = _coloured_bound(problem, costs, bound, int(costs[known].sum()), budget)

    if is_modelled and (known is None or (costs[known].sum() > bound and not budget.expired)):
        ran.append("cp-sat")
        status, chosen, bound = _modelled(problem, costs, bound, known, engine, budget, seen.append)
        if status is Status.INFEASIBLE:
            return Answer(status, reason=explain(problem, budget), engine="+".join(ran))
        if status.has_layout and (known is None or costs[chosen].sum() < costs[known].sum()):
            known = chosen

    if known is None:
        return Answer(Status.UNKNOWN, bound=aim.worth(bound), engine="+".join(ran))
    cost = int(costs[known].sum())
    return Answer(
        Status.OPTIMAL if cost == bound else Status.SOLVED,
        value=aim.worth(cost),
        bound=aim.worth(bound),
        placements=problem.layout(known),
        engine="+".join(ran),
    )


def _coloured_bound(problem: Problem, costs: Ints, least: int, known: int, budget: Budget) -> int:
    """Raise the bound by colourings. On a small board, CP-SAT's own model soon does better."""
    if least == known or budget.expired or problem.loose.on_board.sum() < _FEWEST_CELLS_TO_COLOUR:
        return least
    with off_the_clock():
        from ....cpsat.relaxation import coloured_bound
    return coloured_bound(problem.loose, costs, least, known, budget.share(budget.remaining / 2))


def _modelled(
    problem: Problem,
    costs: Ints,
    least: int,
    known: list[int] | None,
    engine: str,
    budget: Budget,
    on_cost: Callable[[int], None],
) -> tuple[Status, list[int], int]:
    """As `model.cheapest`, but a board that falls into independent parts is solved apart."""
    if len(independent_parts(problem.cover)) < 2:
        return cp_sat().cheapest(problem.cover, costs, least, known, budget, on_cost=on_cost)  # type: ignore[no-any-return]
    with off_the_clock():
        from ....cpsat.optimum import Costed, minimise
    costed, only_cp_sat = Costed(problem.cover, costs), engine == "cp-sat"
    found = minimise(costed, budget, only_cp_sat=only_cp_sat, enough=least, on_cost=on_cost)
    if found.chosen is None:
        return Status.UNKNOWN if found.stuck is None else Status.INFEASIBLE, [], least
    return Status.SOLVED, found.chosen, max(least, found.bound)


def _area_bound(problem: Problem, goal: str) -> int:
    """A lower bound on the cost from area alone: a subset sum, or a fractional knapsack."""
    if goal == "most-cells":
        return 1 - max(area_sums(problem.position).bit_length(), 1)
    if goal == "most-pieces":
        return -_most_that_fit(problem.position)
    position = problem.position
    prices = prices_of(position).tolist() if goal == "least-cost" else [1] * len(position.pieces)
    sizes = [Fraction(piece.areas[-1]) for piece in problem.position.pieces]
    stock = list(zip(prices, sizes, problem.position.left_to_lay, strict=True))
    cost = Fraction(sum(price * least for price, _, (least, _) in stock))
    to_fill = Fraction((problem.position.free - problem.position.optional).area)
    to_fill -= sum(size * least for _, size, (least, _) in stock)
    for price, size, (least, most) in sorted(stock, key=lambda entry: entry[0] / entry[1]):
        area = max(to_fill if most is None else min(to_fill, size * (most - least)), Fraction(0))
        cost, to_fill = cost + area * price / size, to_fill - area
    return math.ceil(cost)


def _most_that_fit(position: Position) -> int:
    """The most pieces that area allows: those that must be laid, and then the smallest."""
    stock = [
        (p.areas[0], *left) for p, left in zip(position.pieces, position.left_to_lay, strict=True)
    ]
    pieces = sum(least for _, least, _ in stock)
    room = max(position.free.area - sum(size * least for size, least, _ in stock), 0)
    for size, least, most in sorted(stock, key=lambda entry: entry[0]):
        more = int(room // size) if most is None else min(int(room // size), most - least)
        pieces, room = pieces + more, room - more * size
    return pieces
