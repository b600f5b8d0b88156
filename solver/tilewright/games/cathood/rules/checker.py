"""The rule checker for Cathood: it values a turn by replaying its steps."""

from collections.abc import Iterator
from functools import partial

from ....answers import Answer, Foul, Json, Status, listed, plural
from ....protocol import Question
from ....protocol.turns import play_steps, score_turn, verify_turns
from ..position import GOALS, RESOURCES, Position
from .steps import STEPS
from .turn import Table

_GOODS = {"toy": "toy", "building": "building", "park": "park statue"}


def check_start(position: Position, question: Question) -> None:
    """A position that could be read breaks no rule."""


def score(position: Position, answer: Json | None) -> Answer:
    if answer is not None:
        return score_turn(answer, GOALS, partial(replay, position))
    value = position.resource_points * len(position.resources)
    return Answer(Status.LEGAL, value=value, details={"complete": False})


def verify(position: Position, question: Question, answer: Answer) -> None:
    verify_turns(answer, partial(replay, position, question.goal or GOALS[0]))
    if question.verb == "solve" and answer.status.has_layout and not answer.purchases:
        raise Foul("nothing-bought", "the turn buys nothing")


def replay(position: Position, goal: str, steps: object) -> Json:
    """The account of a turn. Raises `Foul` at the first step that breaks a rule."""
    table = Table(position)
    told = play_steps(steps, STEPS, table.play)
    held, bought = table.held.total(), sum(purchase["points"] for purchase in table.purchases)
    return {
        "value": held if goal == "resources" else bought + position.resource_points * held,
        "summary": _summary(table),
        "steps": told,
        "cat": list(table.cat),
        "bought": bought,
        "purchases": table.purchases,
        "resources": {resource: table.held[resource] for resource in RESOURCES},
        "flags": list(_flags(table)),
    }


def _summary(table: Table) -> str:
    ending = f"at {list(table.cat)} with {plural(table.held.total(), 'resource')}."
    if not table.purchases:
        return f"End {ending}"
    goods = listed(f"a {_GOODS[it['kind']]} worth {it['points']}" for it in table.purchases)
    return f"Buy {goods}; end {ending}"


def _flags(table: Table) -> Iterator[Json]:
    for space in table.fights:
        text = f"A fight at {list(space)} wins or loses one resource, which is not counted."
        yield {"kind": "fight", "text": text, "at": list(space)}
    if table.reserved:
        text = f"The reserved {table.reserved.kind} costs points if it is never bought."
        yield {"kind": "reserved", "text": text}
