"""Tilings with values, a budget or a mosaic's colours, by the methods of `cpsat/optimum`."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from ....answers import Answer, Budget, Json, Reason, Status, off_the_clock, place_in_words
from ....bitboard import Cover, OutOfTimeError
from ....bitboard.purse import Purse, find_affordable
from ....compiled.bits import Flags, Ints
from ..amounts import as_number, in_digits
from ..position import Position
from . import engines
from .engines import Decision
from .pricing import objective, price_unit, spent
from .problem import Problem
from .reasons import BY_SEARCH, plain_reason

if TYPE_CHECKING:
    from ....cpsat.optimum import Optimum

_EXPLAINING_SECONDS = 5.0
_GLANCE_SECONDS = 1.0
_ABOUT_SHAPES = ("search", "colouring", "parity")
"""The kinds of reason that a shortage says better."""


def decide(problem: Problem, engine: str, budget: Budget) -> Decision:
    """As `engines.decide`, but within the position's budget. Raises `OutOfTimeError`."""
    cover, purse = problem.cover, problem.purse
    if problem.position.is_mosaic and engine == "auto":
        return _decided_apart(problem, engine, budget)
    decision = engines.decide(problem, engine, budget)
    if purse is None or decision.chosen is None or purse.affords(cover, decision.chosen):
        return decision
    if engine != "bitboard":
        return _decided_apart(problem, engine, budget)
    chosen = find_affordable(cover, purse, budget)
    reason = _over_budget(problem.position, None) if chosen is None else None
    return decision._replace(chosen=chosen, reason=reason)


def fill(problem: Problem, goal: str, engine: str, budget: Budget) -> Answer:
    """The best layout for any goal that is a sum over the placements."""
    aim = objective(problem.position, problem.cover, problem.areas, goal)
    costs: list[int] = []
    budget = budget.showing(lambda: aim.worth(min(costs)) if costs else None)
    found = _minimise(
        problem.cover,
        aim.costs,
        problem.purse,
        engine,
        budget,
        aim.cell_gains,
        on_cost=costs.append,
    )
    ran = _engine_name(found, engine)
    if found.stuck is not None:
        return Answer(Status.INFEASIBLE, reason=_why_not(problem, found.stuck, budget), engine=ran)
    if found.chosen is None:
        return Answer(Status.UNKNOWN, bound=aim.worth(found.bound), engine=ran)
    cost = int(aim.costs[found.chosen].sum())
    return Answer(
        Status.OPTIMAL if cost == found.bound else Status.SOLVED,
        value=aim.worth(cost),
        bound=aim.worth(found.bound),
        placements=problem.layout(found.chosen),
        engine=ran,
    )


def with_shortage(position: Position, answer: Answer, budget: Budget) -> Answer:
    """An infeasible answer with a `shortage` for its reason, if more stock would mend it.

    A puzzle in which every piece is counted has no stock to speak of, unless it is a mosaic.
    """
    if answer.reason is None or answer.reason.kind == "budget":
        return answer
    position = position.by_colour
    is_counted = [piece.most is not None for piece in position.pieces]
    is_stocked = answer.reason.kind in _ABOUT_SHAPES and not all(is_counted)
    if not any(is_counted) or not (position.is_mosaic or is_stocked):
        return answer
    try:
        seconds = _EXPLAINING_SECONDS if position.is_mosaic else _GLANCE_SECONDS
        reason = _shortage(position, budget.share(seconds))
    except OutOfTimeError:
        reason = None
    return replace(answer, reason=reason or answer.reason)


def _minimise(
    cover: Cover,
    costs: Ints,
    purse: Purse | None,
    engine: str,
    budget: Budget,
    cell_gains: Ints | None = None,
    **options: Any,
) -> Optimum:
    with off_the_clock():
        from ....cpsat.optimum import Costed, minimise
    costed = Costed(cover, costs, purse, cell_gains)
    return minimise(costed, budget, only_cp_sat=engine == "cp-sat", **options)


def _any_layout(cover: Cover, engine: str, budget: Budget) -> Optimum:
    """Raises `OutOfTimeError`."""
    ones = np.ones(cover.placements, np.int64)
    return _decisive(_minimise(cover, ones, None, engine, budget, enough=math.inf))


def _decisive(found: Optimum) -> Optimum:
    if found.chosen is None and found.stuck is None:
        raise OutOfTimeError
    return found


def _engine_name(found: Optimum, engine: str) -> str:
    return "+".join(sorted(found.engines)) or engine.replace("auto", "bitboard")


def _decided_apart(problem: Problem, engine: str, budget: Budget) -> Decision:
    cover, purse = problem.cover, problem.purse
    if purse is None:
        found = _any_layout(cover, engine, budget)
    else:
        prices = purse.prices[cover.piece]
        found = _decisive(_minimise(cover, prices, purse, engine, budget, enough=purse.limit))
    reason = None if found.stuck is None else _why_not(problem, found.stuck, budget)
    return Decision(found.chosen, reason, _engine_name(found, engine), "parts")


def _why_not(problem: Problem, stuck: Flags, budget: Budget) -> Reason:
    position, cover = problem.position, problem.cover
    budget = budget.share(_EXPLAINING_SECONDS)
    if problem.purse:
        cheapest = _minimise(cover, problem.purse.prices[cover.piece], None, "auto", budget)
        if cheapest.stuck is None:
            is_over = cheapest.bound > problem.purse.limit
            return _over_budget(position, cheapest.bound if is_over else None)
        stuck = cheapest.stuck
    if not position.is_mosaic:
        return engines.explain(problem, budget)
    return plain_reason(problem) or _stuck_patch(problem, stuck)


def _stuck_patch(problem: Problem, stuck: Flags) -> Reason:
    position, grid = problem.position, problem.cover.grid
    places = [at for at in grid.shape(np.flatnonzero(stuck)).masks if at in position.colour_at]
    letters = {position.colour_at[place] for place in places}
    if len(letters) != 1:
        return BY_SEARCH
    colour, where = position.colour_name(letters.pop()), place_in_words(places[0])
    text = f"no way to lay the pieces fits the cells in {colour} that start at {where}"
    return Reason("search", text, {"cells": places})


def _over_budget(position: Position, least_price: int | None) -> Reason:
    assert position.budget is not None
    data: Json = {"budget": as_number(position.budget)}
    if least_price is None:
        return Reason(
            "budget", f"no layout is within the budget of {in_digits(position.budget)}", data
        )
    needed = spent(position) + least_price * price_unit(position)
    text = f"it costs at least {in_digits(needed)}, and the budget is {in_digits(position.budget)}"
    return Reason("budget", text, data | {"needed": as_number(needed)})


def _shortage(position: Position, budget: Budget) -> Reason | None:
    """Lift the limits on the pieces, from the smallest up, until a layout exists.

    The last to be lifted is short, however many of the smaller ones there are.
    """
    plenty = tuple(replace(piece, most=None) for piece in position.pieces)
    cover = Problem.of(replace(position, pieces=plenty), budget).cover
    if _any_layout(cover, "auto", budget).chosen is None:
        return None
    left = [cover.grid.size if most is None else most for _, most in position.left_to_lay]
    most = np.minimum(left, cover.grid.size)
    if (stuck := _any_layout(cover._replace(most=most), "auto", budget).stuck) is None:
        return None
    # With its limits lifted, the part that is stuck may use more than its own cells.
    pieces = np.unique(cover.piece[cover.touching(stuck)]).tolist()
    colours = {position.pieces[number].colour for number in pieces}
    is_concerned = np.array([piece.colour in colours for piece in position.pieces])
    most[~is_concerned] = cover.grid.size
    limited = np.flatnonzero(most < cover.grid.size).tolist()
    for number in sorted(limited, key=lambda number: position.pieces[number].areas):
        had, most = int(most[number]), most.copy()
        most[number] = cover.grid.size
        copies = (cover.piece == number).astype(np.int64)
        found = _decisive(_minimise(cover._replace(most=most), copies, None, "auto", budget))
        if found.chosen is not None:
            return _short_of(position, number, max(found.bound - had, 1))
    return None


def _short_of(position: Position, number: int, more: int) -> Reason:
    piece = position.pieces[number]
    assert piece.most is not None
    needed = piece.most + more
    text = (
        f"it takes at least {needed:,} of {position.in_words(piece.kind)}, "
        f"and the stock is {piece.most:,}"
    )
    colour = {"colour": piece.colour} if piece.colour else {}
    return Reason(
        "shortage", text, {"piece": piece.name, **colour, "needed": needed, "available": piece.most}
    )
