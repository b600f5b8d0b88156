"""The answer when a position cannot be completed: why not, and what would help."""

from collections.abc import Callable, Set
from contextlib import suppress
from dataclasses import replace

from ....answers import Answer, Budget, Reason, Status
from ....bitboard import OutOfTimeError
from ..position import Position
from .completion import Completion
from .engines import cp_sat
from .in_turn import can_finish, may_take_turns
from .reasons import explain, explain_in_turn

_SideQuestion = Callable[[Position, Budget], bool]

_SIDE_SECONDS = 15.0
"""The time allowed for `stacked` and for `in_turn`, since the verdict is proved already."""


def fouled(position: Position, foul: Reason, closed: Set[str], budget: Budget) -> Answer:
    """The answer when a built block breaks a rule. No foul lies on the `closed` cards."""
    return _stuck(position, foul, closed, budget, _never, _is_only_too_high)


def proved_stuck(position: Position, completion: Completion, budget: Budget) -> Answer:
    """The answer when the cards cannot stand together, nor be built in turn if that is allowed."""
    if may_take_turns(position):
        reason = explain_in_turn(position, budget)
    else:
        reason = explain(position, completion, budget)
    in_turn = _can_build_in_turn if position.at_once and len(position.cards) > 1 else _never
    answer = _stuck(position, reason, position.returned, budget, in_turn, _can_stack)
    return replace(answer, engine=completion.engine, method=completion.method)


def _stuck(
    position: Position,
    reason: Reason,
    closed: Set[str],
    budget: Budget,
    in_turn: _SideQuestion,
    stacked: _SideQuestion,
) -> Answer:
    """The verdict with its side questions. Those that run out of time are None or left out."""
    answer, budget = Answer(Status.INFEASIBLE, reason=reason), budget.quiet()
    with suppress(OutOfTimeError):
        answer = _with_removal(position, answer, closed, budget)
    if position.level != "1":
        answer = answer.with_details(in_turn=_or_none(in_turn, position, budget))
    if position.levels == 1:
        answer = answer.with_details(stacked=_or_none(stacked, position, budget))
    return answer


def _never(position: Position, budget: Budget) -> bool:
    return False


def _can_build_in_turn(position: Position, budget: Budget) -> bool:
    return can_finish(replace(position, at_once=False), budget)


def _or_none(question: _SideQuestion, position: Position, budget: Budget) -> bool | None:
    with suppress(OutOfTimeError):
        return question(position, budget.share(_SIDE_SECONDS))
    return None


def _with_removal(position: Position, answer: Answer, closed: Set[str], budget: Budget) -> Answer:
    """Add the fewest blocks to take off. The `closed` lots have returned theirs already."""
    settled = [block for block in position.built if block.card in closed]
    position = position.only(*(card for card in position.cards if card.name not in closed))
    if not position.built or not can_finish(position.without(position.built), budget):
        return answer
    # Blocks on a card that is not asked about may have overdrawn the reserve past any cure here.
    if (cure := cp_sat().fewest_to_remove(position, budget)) is None:
        return answer
    removed, layout = cure
    answer = replace(answer, _witness=[block.to_json() for block in (*settled, *layout)])
    return answer.with_details(remove=[block.to_json() for block in removed])


def _can_stack(position: Position, budget: Budget) -> bool:
    return can_finish(replace(position, height=2), budget)


def _is_only_too_high(position: Position, budget: Budget) -> bool:
    """Whether two levels would let the position be completed, with nothing taken off."""
    if max((block.level for block in position.built), default=1) != 2:
        return False
    cure = cp_sat().fewest_to_remove(replace(position, height=2), budget)
    return cure is not None and not cure[0]
