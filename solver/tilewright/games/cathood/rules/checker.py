"""The rule checker for Cathood: it values a turn by replaying its steps."""

from collections.abc import Iterator
from functools import partial

from ....answers import Answer, Foul, Json, Status, listed, place_in_words, plural
from ....gamekit.turns import play_steps, score_turn, verify_turns
from ....protocol import Question
from ..position import GOALS, MOST_DISCS, RESOURCES, Position
from .steps import STEPS
from .turn import Turn

_GOODS = {"toy": "toy", "building": "building", "park": "park statue"}


def check_start(position: Position, question: Question) -> None:
    """A position that could be read breaks no rule."""


def score(position: Position, answer: Json | None) -> Answer:
    if answer is not None:
        return score_turn(answer, GOALS, partial(replay, position))
    value = position.resource_points * len(position.resources)
    return Answer(Status.LEGAL, value=value, details={"complete": False})


def verify(position: Position, question: Question, answer: Answer) -> Answer:
    answer = verify_turns(answer, question, partial(replay, position, question.goal or GOALS[0]))
    if question.verb == "solve" and answer.status.has_layout and not answer.purchases:
        raise Foul("nothing-bought", "the turn buys nothing")
    return answer


def replay(position: Position, goal: str, steps: object) -> Json:
    """The account of a turn. Raises `Foul` at the first step that breaks a rule."""
    turn = Turn(position)
    told = play_steps(steps, STEPS, turn.play)
    held, bought = turn.held.total(), sum(purchase["points"] for purchase in turn.purchases)
    return {
        "value": held if goal == "resources" else bought + position.resource_points * held,
        "summary": _summary(turn),
        "steps": told,
        "cat": list(turn.cat),
        "bought": bought,
        "purchases": turn.purchases,
        "resources": {resource: turn.held[resource] for resource in RESOURCES},
        "flags": list(flags_of(turn)),
    }


def _summary(turn: Turn) -> str:
    ending = f"at {place_in_words(turn.cat)} with {plural(turn.held.total(), 'resource')}."
    if not turn.purchases:
        return f"End {ending}"
    goods = listed(f"a {_GOODS[it['kind']]} worth {it['points']}" for it in turn.purchases)
    return f"Buy {goods}; end {ending}"


def flags_of(turn: Turn) -> Iterator[Json]:
    """What a player should know of a turn that its value does not show."""
    for space in turn.fights:
        where = place_in_words(space)
        text = f"A fight at {where} wins or loses one resource, which is not counted."
        yield {"kind": "fight", "text": text, "at": list(space)}
    if turn.reserved:
        text = f"The reserved {turn.reserved.kind} costs points if it is never bought."
        yield {"kind": "reserved", "text": text}
    if turn.unlocks_repeat:
        disc = " and one more disc" if turn.position.discs < MOST_DISCS else ""
        text = f"The fourth house unlocks Repeat{disc}, from the next turn on."
        yield {"kind": "fourth-house", "text": text}
    if turn.triggers_the_end:
        text = "The last house and statue are placed, which triggers the end of the game."
        yield {"kind": "game-end", "text": text}
