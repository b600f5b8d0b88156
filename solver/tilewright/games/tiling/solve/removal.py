"""The fewest laid pieces to take back so that a tiling exists: a minimum correction set.

Sets of one piece, then two, and so on are tried by search. If that takes long, CP-SAT maximises the
pieces kept. Nothing is reported unless it is proved the fewest within `_SECONDS`.
"""

from contextlib import suppress
from dataclasses import replace
from itertools import combinations

import numpy as np

from ....answers import Answer, Budget, Status
from ....bitboard import OutOfTimeError
from ....bitboard.purse import find_affordable
from ....input import InputError
from ..position import Position
from .engines import cp_sat
from .filling import decide
from .problem import Problem

_SECONDS = 20.0
_TRYING_SECONDS = 2.0


def with_removal(position: Position, answer: Answer, engine: str, budget: Budget) -> Answer:
    """An infeasible answer with `remove`, if that would help and is proved the fewest in time."""
    given = tuple(placement for placement in position.laid if placement in position.given)
    if answer.status is not Status.INFEASIBLE or given == position.laid:
        return answer
    budget = budget.share(_SECONDS)
    # Without what is laid, the table may be past a limit.
    with suppress(OutOfTimeError, InputError):
        problem = Problem.of(replace(position, laid=given), budget)
        moves = [placement for placement in position.laid if placement not in position.given]
        numbers = problem.numbers_of(moves)
        if (chosen := _keeping_most(problem, numbers, engine, budget)) is not None:
            kept = set(chosen)
            remove = [m.to_json() for m, n in zip(moves, numbers, strict=True) if n not in kept]
            return replace(answer, _witness=problem.layout(chosen)).with_details(remove=remove)
    return answer


def _keeping_most(
    problem: Problem, moves: list[int], engine: str, budget: Budget
) -> list[int] | None:
    """A tiling that keeps as many of the moves as any. The latest moves are lifted first."""
    fewest = 1
    if engine != "cp-sat":
        trying = budget if engine == "bitboard" else budget.share(_TRYING_SECONDS)
        with suppress(OutOfTimeError):
            while fewest <= len(moves):
                if fewest == 2 and decide(problem, engine, trying).chosen is None:
                    return None
                if (chosen := _without_some(problem, moves, fewest, trying)) is not None:
                    return chosen
                fewest += 1
            return None
    if budget.expired:
        return None
    costs = np.zeros(problem.cover.placements, np.int64)
    costs[moves] = -1
    status, chosen, _ = cp_sat().cheapest(
        problem.cover, costs, fewest - len(moves), None, budget, problem.purse
    )
    return chosen if status is Status.OPTIMAL else None


def _without_some(
    problem: Problem, moves: list[int], removed: int, budget: Budget
) -> list[int] | None:
    for kept in combinations(moves, len(moves) - removed):
        if budget.expired:
            raise OutOfTimeError
        rest, numbers = problem.cover.after(kept)
        purse = problem.purse and problem.purse.after(problem.cover, kept)
        if (found := find_affordable(rest, purse, budget)) is not None:
            return [*kept, *numbers[found].tolist()]
    return None
