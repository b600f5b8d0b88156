"""The rule checker for Blue Moon City: it values a turn by replaying its steps."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from ....answers import Answer, Foul, Json, Status, plural
from ....gamekit.turns import play_steps, score_turn, verify_turns
from ....protocol import Question
from ..file import target_of
from ..position import GOALS, Position
from .steps import STEPS, in_box_naming
from .turn import Turn


def check_start(position: Position, question: Question) -> None:
    check_not_won(position)
    if _goal_of(question) == "fewest-cards":
        target_of(position)


def check_not_won(position: Position) -> None:
    if position.winner:
        whose = "your" if position.is_won else f"{position.winner}'s"
        raise Foul("finished", f"the game is over: {whose} offerings have won it")


def score(position: Position, answer: Json | None) -> Answer:
    if answer is not None:
        return score_turn(answer, GOALS, partial(replay, as_answered(position, answer)))
    is_complete = position.target is not None and not target_of(position).free_spaces
    ending: Json = {"complete": True, "winner": position.winner} if position.winner else {}
    return Answer(Status.LEGAL, value=position.crystals, details={"complete": is_complete} | ending)


def as_answered(position: Position, answer: Json) -> Position:
    """The position that a stored answer was for.

    An answer that names dragons after their cards may be for a file that did too, and without
    `black` nothing in that file shows it. The answer's own figures then tell.
    """
    steps, dragons = answer.get("steps"), dict(position.dragons)
    if in_box_naming(steps) == steps or "red" not in dragons or "green" in dragons:
        return position
    dragons["green"] = dragons.pop("red")
    for reading in (position, replace(position, dragons=tuple(dragons.items()))):
        with suppress(Foul):
            gains = replay(reading, GOALS[0], steps)["gains"]
            if answer.get("gains", gains) == gains:
                return reading
    return position


def verify(position: Position, question: Question, answer: Answer) -> Answer:
    goal = _goal_of(question)
    sense = -1 if goal == "fewest-cards" else 1
    claim = answer.details.get("offering")
    answer = verify_turns(answer, question, partial(replay, position, goal), sense)
    if question.verb == "solve" and answer.status.has_layout:
        _check_target(played(position, answer.steps)[0])
    if claim is None:
        return answer
    offering = replay(position, "offerings", claim["steps"])
    if (made := offering["value"]) != claim["value"]:
        raise Foul("claim", f"the turn makes {plural(made, 'offering')}, not {claim['value']}")
    return answer.with_details(offering=offering)


def _goal_of(question: Question) -> str:
    return "fewest-cards" if question.verb == "solve" else question.goal or GOALS[0]


def replay(position: Position, goal: str, steps: object) -> Json:
    """The account of a turn. Raises `Foul` at the first step that breaks a rule."""
    turn, told = played(position, steps)
    if goal == "fewest-cards" and not turn.wins:
        _check_target(turn)
    gains = {player: dict(+gain) for player, gain in turn.gains.items() if +gain}
    yours = gains.pop(position.you, {})
    figures = {
        "crystals": yours.get("crystals", 0),
        "contributions": turn.contributions,
        "offerings": turn.offerings,
        "cards_spent": turn.cards_spent,
    }
    return {
        "value": figures["cards_spent" if goal == "fewest-cards" else goal],
        "summary": summary(turn),
        "steps": told,
        "wins": turn.wins,
        "at": turn.here.name,
        "finished": turn.has_finished,
        **figures,
        "gains": yours,
        "others": gains,
    }


def played(position: Position, steps: object) -> tuple[Turn, list[Json]]:
    check_not_won(position)
    turn = Turn(position)
    told = play_steps(in_box_naming(steps), STEPS, turn.play)
    turn.pay_out_scales()
    return turn, told


def _check_target(turn: Turn) -> None:
    target = target_of(turn.position)
    if turn.here != target or not all(turn.holders[target.name]):
        raise Foul("target", f"the turn does not reach and finish {target.name}")


def summary(turn: Turn) -> str:
    place = turn.here.name
    if turn.offerings:
        deed = f"Make {plural(turn.offerings, 'offering')}" + " and win the game" * turn.wins
    elif turn.has_finished:
        deed = f"Finish {place}"
    elif turn.contributions:
        deed = f"Fill {plural(turn.contributions, 'space')} of {place}"
    else:
        deed = f"{'Stay at' if place == turn.position.at else 'Go to'} {place}"
    return f"{deed}, with {plural(turn.cards_spent, 'card')}." if turn.cards_spent else f"{deed}."
