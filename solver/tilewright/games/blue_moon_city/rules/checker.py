"""The rule checker for Blue Moon City: it values a turn by replaying its steps."""

from functools import partial

from ....answers import Answer, Foul, Json, Status, plural
from ....protocol import Question
from ....protocol.turns import play_steps, score_turn, verify_turns
from ..file import target_of
from ..position import GOALS, Position
from .steps import STEPS
from .turn import Table


def check_start(position: Position, question: Question) -> None:
    if goal_of(question) == "fewest-cards":
        target_of(position)


def score(position: Position, answer: Json | None) -> Answer:
    if answer is not None:
        return score_turn(answer, GOALS, partial(replay, position))
    is_complete = position.target is not None and not target_of(position).free_spaces
    return Answer(Status.LEGAL, value=position.crystals, details={"complete": is_complete})


def verify(position: Position, question: Question, answer: Answer) -> None:
    verify_turns(answer, partial(replay, position, goal_of(question)))
    if question.verb == "solve" and answer.status.has_layout:
        _check_target(_played(position, answer.steps)[0])


def goal_of(question: Question) -> str:
    return "fewest-cards" if question.verb == "solve" else question.goal or GOALS[0]


def replay(position: Position, goal: str, steps: object) -> Json:
    """The account of a turn. Raises `Foul` at the first step that breaks a rule."""
    table, told = _played(position, steps)
    if goal == "fewest-cards" and not table.wins:
        _check_target(table)
    gains = {player: dict(+gain) for player, gain in table.gains.items() if +gain}
    yours = gains.pop(position.you, {})
    figures = {
        "crystals": yours.get("crystals", 0),
        "contributions": table.contributions,
        "offerings": table.offerings,
        "cards_spent": table.cards_spent,
    }
    return {
        "value": figures["cards_spent" if goal == "fewest-cards" else goal],
        "summary": _summary(table),
        "steps": told,
        "wins": table.wins,
        "at": table.here.name,
        "finished": table.has_finished,
        **figures,
        "gains": yours,
        "others": gains,
    }


def _played(position: Position, steps: object) -> tuple[Table, list[Json]]:
    table = Table(position)
    told = play_steps(steps, STEPS, table.play)
    table.pay_out_scales()
    return table, told


def _check_target(table: Table) -> None:
    target = target_of(table.position)
    if table.here != target or not all(table.holders[target.name]):
        raise Foul("target", f"the turn does not reach and finish {target.name}")


def _summary(table: Table) -> str:
    place = table.here.name
    if table.offerings:
        deed = f"Make {plural(table.offerings, 'offering')}" + " and win the game" * table.wins
    elif table.has_finished:
        deed = f"Finish {place}"
    elif table.contributions:
        deed = f"Fill {plural(table.contributions, 'space')} of {place}"
    else:
        deed = f"{'Stay at' if place == table.position.at else 'Go to'} {place}"
    return f"{deed}, with {plural(table.cards_spent, 'card')}." if table.cards_spent else f"{deed}."
