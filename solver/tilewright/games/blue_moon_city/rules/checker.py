"""The rule checker for Blue Moon City: it values a turn by replaying its steps."""

from functools import partial

from ....answers import Answer, Foul, Json, Status, plural
from ....protocol import Question
from ....protocol.turns import play_steps, score_turn, verify_turns
from ..file import target_of
from ..position import GOALS, Position
from .steps import STEPS
from .turn import Turn


def check_start(position: Position, question: Question) -> None:
    if _goal_of(question) == "fewest-cards":
        target_of(position)


def score(position: Position, answer: Json | None) -> Answer:
    if answer is not None:
        return score_turn(answer, GOALS, partial(replay, position))
    is_complete = position.target is not None and not target_of(position).free_spaces
    return Answer(Status.LEGAL, value=position.crystals, details={"complete": is_complete})


def verify(position: Position, question: Question, answer: Answer) -> Answer:
    goal = _goal_of(question)
    sense = -1 if goal == "fewest-cards" else 1
    answer = verify_turns(answer, question, partial(replay, position, goal), sense)
    if question.verb == "solve" and answer.status.has_layout:
        _check_target(_played(position, answer.steps)[0])
    return answer


def _goal_of(question: Question) -> str:
    return "fewest-cards" if question.verb == "solve" else question.goal or GOALS[0]


def replay(position: Position, goal: str, steps: object) -> Json:
    """The account of a turn. Raises `Foul` at the first step that breaks a rule."""
    turn, told = _played(position, steps)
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
        "summary": _summary(turn),
        "steps": told,
        "wins": turn.wins,
        "at": turn.here.name,
        "finished": turn.has_finished,
        **figures,
        "gains": yours,
        "others": gains,
    }


def _played(position: Position, steps: object) -> tuple[Turn, list[Json]]:
    turn = Turn(position)
    told = play_steps(steps, STEPS, turn.play)
    turn.pay_out_scales()
    return turn, told


def _check_target(turn: Turn) -> None:
    target = target_of(turn.position)
    if turn.here != target or not all(turn.holders[target.name]):
        raise Foul("target", f"the turn does not reach and finish {target.name}")


def _summary(turn: Turn) -> str:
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
