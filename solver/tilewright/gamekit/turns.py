"""What games share whose answer is a turn, told as `steps`, rather than a layout.

A solver claims `Plan`s: bare steps, and what it believes them to be worth. The game's rule checker
replays them, holds the solver to its claims, and adds all else that an answer says: the *account*.
"""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple, TypedDict

from ..answers import Answer, Budget, Foul, Json, Status, describe, plural
from ..grading import Scale
from ..input import InputError, at_key
from ..input.fields import FileModel, validate
from ..input.words import choose, fold, look_up
from ..protocol import Question
from ..protocol.analysis import Chart, Measure, Row, Unfinished, Value
from ..scene import Table

TURNS_SHOWN = 5
"""The best turn and its alternatives."""

TURN_SCALE = Scale(
    "Up to 5 for the share of the best turn's value that greedy play misses, and 1 for each "
    "halving of the options that it takes to reach those within 10% of the best, up to 5."
)

Replay = Callable[[object], Json]
"""Replays steps, and gives their account: `value`, `summary`, `steps` with `text`, and more."""


class Plan(NamedTuple):
    value: int
    steps: list[Json]
    wins: bool = False
    """The turn wins the game, which ranks above any value."""


class Ranking(NamedTuple):
    """Plans, the best first."""

    plans: list[Plan]
    is_proved: bool
    """No turn beats the first plan; or, without a plan, there is no turn."""
    bound: int = 0
    """Short of a proof, a limit on any turn's value."""


class Step(FileModel):
    action: str
    text: str = ""
    """The step in words. A replay ignores it and writes its own."""


class TurnDetails(TypedDict, total=False):
    complete: bool
    steps: list[Json]
    summary: str
    alternatives: list[Json]
    move: Json | None


def play_steps(
    steps: object, models: Mapping[str, type[Step]], play: Callable[[Step], str]
) -> list[Json]:
    """Read each step as the model that its `action` names, play it, and add its `text`."""
    if not isinstance(steps, list | tuple):
        raise InputError("the answer has no list of steps", "Give one from solve, best or hint.")
    told = []
    for index, entry in enumerate(steps):
        try:
            with at_key("steps", index):
                told.append(play_step(entry, models, play))
        except Foul as foul:
            raise Foul(foul.reason.kind, f"in step {index + 1}, {foul}", step=index) from None
    return told


def play_step(entry: object, models: Mapping[str, type[Step]], play: Callable[[Step], str]) -> Json:
    step = _read_step(entry, models)
    text = play(step)
    return step.model_dump(mode="json", exclude_defaults=True) | {"text": text}


def steps_of(move: Json) -> object:
    """The steps of a turn that is to be played: an answer's, one alone, or none for a pass."""
    if look_up(move, "pass") is True:
        return []
    if (steps := [move] if look_up(move, "action") else look_up(move, "steps")) is None:
        raise InputError("this is not a turn", "Give a list of steps, or an answer from hint.")
    return steps


def _read_step(entry: object, models: Mapping[str, type[Step]]) -> Step:
    if isinstance(entry, Mapping):
        for key in entry:
            if fold(key) == "action":
                action = choose(entry[key], models, "action")
                return validate(models[action], {**entry, key: action})
    raise InputError("the step has no action", "Give a table with an 'action'.")


def answer_from(ranking: Ranking, question: Question, engine: str) -> Answer:
    """A solver's claims in answer to `solve`, `best` or `hint`."""
    if not ranking.plans:
        return Answer(Status.UNKNOWN, engine=engine)
    turn, *others = (plan._asdict() for plan in ranking.plans[:TURNS_SHOWN])
    value = turn.pop("value")
    if question.verb == "solve":
        return Answer(Status.SOLVED, engine=engine, details=turn)
    return Answer(
        Status.OPTIMAL if ranking.is_proved and question.verb == "best" else Status.SOLVED,
        value=value,
        bound=value if ranking.is_proved else ranking.bound,
        engine=engine,
        details=turn | {"alternatives": others},
    )


def score_turn(stored: Json, goals: Sequence[str], replay: Callable[[str, object], Json]) -> Answer:
    """The verdict on a stored answer, valued by its own goal or else by the first."""
    with at_key("goal"):
        goal = choose(stored.get("goal") or goals[0], goals, "goal")
    account = replay(goal, stored.get("steps"))
    value = account.pop("value")
    return Answer(Status.LEGAL, goal, value, details=account | {"complete": True})


def verify_turns(answer: Answer, question: Question, replay: Replay, sense: int = 1) -> Answer:
    """The answer with the account of each turn. `sense` is -1 where a lower value is better."""
    if not answer.status.has_layout:
        return answer
    claims = (answer.to_json(), *answer.details.get("alternatives", ()))
    account, *others = accounts = [_verified(claim, replay) for claim in claims]
    ranks = [(turn.get("wins", False), sense * turn["value"]) for turn in accounts]
    if any(earlier < later for earlier, later in pairwise(ranks)):
        raise Foul("ranking", "a turn is ranked above a better one")
    value = account.pop("value")
    if answer.bound is not None and sense * value > sense * answer.bound:
        raise Foul("bound", f"the turn is worth {value}, past the bound of {answer.bound}")
    if question.verb == "hint":
        account["move"] = next(iter(account["steps"]), None)
    if question.verb != "solve":
        account["alternatives"] = others
    return replace(answer, details=account)


def _verified(claim: Json, replay: Replay) -> Json:
    """The account of a turn, if it agrees with all that is claimed of it."""
    account = replay(claim.get("steps"))
    for key, truth in ({"wins": False} | account).items():
        if key != "steps" and claim.get(key, truth) != truth:
            raise Foul("claim", f"the turn's {key} is {truth}, not {claim[key]}")
    return account


def turn_notes(answer: Answer, unit: str) -> tuple[str, ...]:
    """The verdict, and the steps numbered as they are in the drawing."""
    verdict = describe(answer, "turn", unit)
    if "steps" not in answer.details:
        return (verdict,)
    if "move" in answer.details and answer.value is not None and answer.value == answer.bound:
        verdict = f"The best turn: {plural(answer.value, unit)}."
    steps = (f"{number}. {step['text']}" for number, step in enumerate(answer.steps, 1))
    return (f"{verdict} {answer.summary}", *steps)


def alternatives_table(answer: Answer, unit: str) -> Table | None:
    turns = answer.details.get("alternatives", ())
    rows = tuple((turn["summary"], str(turn["value"])) for turn in turns)
    return Table(("Next best turns", f"{unit}s".capitalize()), rows) if rows else None


def turn_row(ranking: Ranking, goal: str, engine: str, greedy: Plan, budget: Budget) -> Row:
    """A report's row, from every option in order and what greedy play makes of the turn."""
    question, options = Question("best", goal), ranking.plans
    answer = answer_from(ranking, question, engine)
    if answer.status is not Status.OPTIMAL or budget.expired:
        is_known = answer.status is Status.OPTIMAL
        optimum = answer.value if is_known else Unfinished(answer.value, answer.bound)
        measures = _measures(optimum, greedy.value, Unfinished(len(options)), Unfinished())
        return Row(answer, question, measures=measures)
    best = options[0]
    near = sum(plan.wins == best.wins and 10 * plan.value >= 9 * best.value for plan in options)
    if best.wins:
        missed = float(not greedy.wins)
        verdict = "misses the win" if missed else "wins the game"
    else:
        missed = 1 - greedy.value / best.value if best.value else 0.0
        verdict = f"gets {greedy.value} of {best.value}" if missed else "finds the best turn"
    spread = sorted(Counter(plan.value for plan in options).items())
    return Row(
        answer,
        question,
        difficulty=round(5 * missed + min(5, math.log2(len(options) / near)), 2),
        why=f"Greedy play {verdict}, and {near} of {plural(len(options), 'option')} "
        f"{'comes' if near == 1 else 'come'} near the best.",
        measures=_measures(_shown(best), _shown(greedy), len(options), near),
        charts=[
            Chart(
                f"Options by their {goal}",
                [str(value) for value, _ in spread],
                {"Options": [number for _, number in spread]},
            )
        ],
    )


def _shown(plan: Plan) -> Value:
    return "win" if plan.wins else plan.value


def _measures(optimum: Value, greedy: Value, options: Value, near: Value) -> list[Measure]:
    return [
        Measure("optimum", "Best", optimum, is_headline=True),
        Measure("greedy", "Greedy", greedy, is_headline=True),
        Measure("options", "Options", options, is_headline=True),
        Measure("near_best", "Options within 10% of the best", near),
    ]
