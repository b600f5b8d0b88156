"""The answer when a position cannot be completed: why not, and what would help."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ....answers import Answer, Budget, Foul, Reason, Status
from ....bitboard import OutOfTimeError
from ..position import Position
from ..rules import check_so_far
from .engines import can_complete, cp_sat
from .plan import Plan
from .reasons import explain

_SIDE_SECONDS = 15.0
"""For `stacked` and `in_turn`, which should not keep a proved answer waiting for ever."""


def foul_in(position: Position) -> Reason | None:
    try:
        check_so_far(position)
    except Foul as foul:
        return foul.reason
    return None


def proved_stuck(position: Position, plan: Plan, budget: Budget) -> Answer:
    answer = stuck(position, explain(position, plan, budget), budget)
    return replace(answer, engine=plan.engine, method=plan.method)


def stuck(position: Position, reason: Reason, budget: Budget) -> Answer:
    """A side question that the time does not allow is answered with None, or not at all."""
    answer, budget = Answer(Status.INFEASIBLE, reason=reason), budget.quiet()
    with suppress(OutOfTimeError):
        answer = _with_removal(position, answer, budget)
    if position.level != "1":
        answer = answer.with_details(in_turn=_or_none(_can_build_in_turn, position, budget))
    if position.levels == 1:
        answer = answer.with_details(stacked=_or_none(_can_stack, position, budget))
    return answer


def _or_none(
    question: Callable[[Position, Budget], bool], position: Position, budget: Budget
) -> bool | None:
    with suppress(OutOfTimeError):
        return question(position, budget.share(_SIDE_SECONDS))
    return None


def _with_removal(position: Position, answer: Answer, budget: Budget) -> Answer:
    if not position.built or not can_complete(position.without(position.built), budget):
        return answer
    removed, layout = cp_sat().fewest_to_remove(position, budget)
    answer = replace(answer, _witness=[block.to_json() for block in layout])
    return answer.with_details(remove=[block.to_json() for block in removed])


def _can_stack(position: Position, budget: Budget) -> bool:
    stacked = replace(position, height=2)
    return foul_in(stacked) is None and can_complete(stacked, budget)


def _can_build_in_turn(position: Position, budget: Budget) -> bool:
    """A finished lot returns all its blocks, so finishing one never hurts another."""
    if len(position.cards) == 1 or foul_in(position):
        return False
    waiting = list(position.cards)
    while waiting:
        ready = [card for card in waiting if can_complete(position.only(card), budget)]
        returned = [block.piece for card in ready for block in position.built_on(card)]
        waiting = [card for card in waiting if card not in ready]
        if waiting and not returned:
            return False
        position = position.given(returned)
    return True
