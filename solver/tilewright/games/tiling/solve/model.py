"""The CP-SAT engine for tilings."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ....answers import Budget, Json, Status
from ....bitboard import Cover, Found, OutOfTimeError, Tally
from ....bitboard.purse import Purse
from ....compiled.bits import Indices, Ints
from ....cpsat import CoverModel, count_solutions, each_solution, run
from ....cpsat.cover import WITH_LP

METHOD = "cp-sat"

_TRIALS: tuple[tuple[float, Json], ...] = ((2.0, WITH_LP), (8.0, {"linearization_level": 0}))
"""Seconds and parameters. Where the LP proves nothing soon, it can slow a search badly."""
_MOST_PLACEMENTS_FOR_TRIALS = 10_000


def find(cover: Cover, budget: Budget) -> Found:
    """Raises `OutOfTimeError`."""
    return _first(CoverModel(cover, budget), budget)


def each(cover: Cover, budget: Budget, purse: Purse | None = None) -> Iterator[list[int]]:
    """Raises `OutOfTimeError`."""
    model = CoverModel(cover, budget, purse)
    yield from map(model.chosen, each_solution(model.model, budget))


def count(
    cover: Cover, budget: Budget, at_most: int | None = None, purse: Purse | None = None
) -> Tally:
    try:
        found, is_complete = count_solutions(
            CoverModel(cover, budget, purse).model, budget, at_most
        )
    except OutOfTimeError:
        found, is_complete = 0, False
    return Tally(found, is_complete, METHOD)


def cheapest(
    cover: Cover,
    costs: Ints,
    least: int,
    known: list[int] | None,
    budget: Budget,
    purse: Purse | None = None,
    on_cost: Callable[[int], None] | None = None,
) -> tuple[Status, list[int], int]:
    """The status, the cheapest cover found, and a bound, given that none costs under `least`."""
    try:
        model = CoverModel(cover, budget, purse)
    except OutOfTimeError:
        return Status.UNKNOWN, [], least
    model.minimise(costs)
    model.model.proto.objective.domain.extend((least, max(least, int(np.abs(costs).sum()))))
    if known is not None:
        model.suggest(known)
    outcome = run(model.model, budget, on_cost=on_cost, **WITH_LP)
    if outcome.bound is None:
        return outcome.status, [], least
    return outcome.status, model.chosen(outcome.values), max(outcome.bound, least)


def fill_any(
    cover: Cover, regions: Sequence[Indices], budget: Budget, purse: Purse | None
) -> Found:
    """A cover in which all the cells of some region are filled. Raises `OutOfTimeError`."""
    model = CoverModel(cover, budget, purse)
    choices = [model.model.new_bool_var("").index for _ in regions]
    model.add_linear(choices, [1] * len(choices), 1, 1)
    wanting: dict[int, list[int]] = {}
    for choice, cells in zip(choices, regions, strict=True):
        for cell in cells.tolist():
            wanting.setdefault(cell, []).append(choice)
    for cell, wanted_by in wanting.items():
        filling = model.covering(cell)
        model.add_linear(filling + wanted_by, [1] * len(filling) + [-1] * len(wanted_by), 0, 1)
    return _first(model, budget)


def _first(model: CoverModel, budget: Budget) -> Found:
    trials = _TRIALS if model.cover.placements <= _MOST_PLACEMENTS_FOR_TRIALS else ()
    for seconds, parameters in (*trials, (math.inf, WITH_LP)):
        outcome = run(model.model, budget.share(seconds), **parameters)
        if outcome.status is not Status.UNKNOWN:
            return Found(
                model.chosen(outcome.values) if outcome.status.has_layout else None, METHOD
            )
    raise OutOfTimeError
