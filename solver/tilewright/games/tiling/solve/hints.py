"""The next piece, and the deduction that a player could find it by."""

from dataclasses import replace

from ....answers import Answer, Budget, Json, place_in_words, plural
from ....bitboard.deduce import MOST_PLACEMENTS, Ladder, Rung, Step
from ..file import read_layout
from ..position import Placement, Position
from .problem import Problem

_RULED_OUT = {
    Rung.REGION: "leaves a gap that nothing fills",
    Rung.LOOK_AHEAD: "fails at once, or within a few forced moves",
}
_BY_SEARCH = "A search found it; no deduction was tried."


def hint_from(position: Position, answer: Answer, budget: Budget) -> Answer:
    """The hint that an answer to `solve` gives."""
    if not answer.status.has_layout:
        return answer
    laid = set(position.laid)
    to_lay = [move for move in read_layout(position, answer.placements) if move not in laid]
    shown = [placement.to_json() for placement in position.laid]
    details: Json = {"move": None}
    if to_lay and (found := _next_move(position, to_lay, budget)):
        move, rung, why = found
        shown.append(move.to_json())
        details = {"move": move.to_json(), "rung": rung, "why": why}
    answer = replace(answer, placements=shown, _witness=answer.placements)
    return answer.with_details(**details)


def _next_move(
    position: Position, completion: list[Placement], budget: Budget
) -> tuple[Placement, str, str] | None:
    """The move to hint at, its rung and its explanation. Any completion holds one of the options of
    the ladder's first step, so the move is taken from this one.
    """
    if budget.expired or (problem := Problem.of(position)).cover.placements > MOST_PLACEMENTS:
        return completion[0], "search", _BY_SEARCH
    step = Ladder(problem.cover).first_step()
    if step is None:  # the completion has pieces that it could do without
        return None
    safe = set(completion)
    move = next(option for option in map(problem.placement, step.options) if option in safe)
    return move, step.rung.value, _why(problem, step, move)


def _why(problem: Problem, step: Step, move: Placement) -> str:
    if step.cell is None:
        aim = f"to lay {move.piece}"
    else:
        aim = f"to cover {place_in_words(problem.cover.grid.shape([step.cell]).parts[0][:-1])}"
    if step.rung is Rung.GUESS:
        ways = plural(len(step.options), "way")
        return f"No move is plainly forced. Of the {ways} left {aim}, this one works."
    if step.rung in _RULED_OUT:
        return f"Every other way {aim} {_RULED_OUT[step.rung]}."
    return f"There is no other way {aim}."
