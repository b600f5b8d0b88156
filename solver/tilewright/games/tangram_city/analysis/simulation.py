"""Whole games on shuffled cards, for `simulate`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from ....answers import Budget, Foul, Json
from ....estimates import Estimate
from ....input import InputError
from ....input.settings import read_positive
from ....input.words import choose
from ....protocol.analysis import Chart, Findings, Measure, SimulatedGame
from ..dealing import MOST_PLAYERS, dealt, in_view, require_whole_deck
from ..file import read_steps
from ..position import BALANCE_BONUSES, Position, Step
from ..rules import City
from ..solve.planner import advise
from ..solve.players import greedy_step

Policy = Literal["greedy", "planner"]


@dataclass(frozen=True)
class Lineup:
    position: Position
    """With no order, but for the steps already taken."""
    policy: Policy = "planner"
    players: int = 1


def prepare(position: Position, options: Mapping[str, Any]) -> Lineup:
    require_whole_deck(position)
    try:
        City.of(position)
    except Foul as foul:
        raise InputError(str(foul), "Mend that step.", key=("placements",)) from None
    players = read_positive(options.get("players", 1), "players") or 1
    if players > MOST_PLAYERS:
        raise InputError(f"players is {players}", f"Give 1 to {MOST_PLAYERS}.")
    policy, *others = ",".join(options.get("policy", ["planner"])).split(",")
    if others:
        raise InputError("several policies are given", "Give one: each player builds alone.")
    return Lineup(replace(position, order=()), choose(policy, get_args(Policy), "policy"), players)


def play(lineup: Lineup, budget: Budget) -> SimulatedGame[Json] | None:
    end = played_out(dealt(lineup.position, budget.seed), lineup.policy, budget, lineup.players)
    if end is None:
        return None
    city = City.of(end)
    steps = [step.to_json() for step in end.steps]
    log = {"order": list(end.order), "placements": steps, "value": city.total}
    return SimulatedGame(city.parts | {"value": city.total}, log)


def played_out(deal: Position, policy: Policy, budget: Budget, players: int = 1) -> Position | None:
    """The end of the game; None if the time ran out."""
    while deal.turns_left:
        deal = deal.after(next_step(deal, policy, budget, players))
        if budget.expired:
            return None
    return deal


def next_step(deal: Position, policy: Policy, budget: Budget, players: int = 1) -> Step:
    """The choice of a player who is shown only what is in view."""
    view = in_view(deal, players)
    return greedy_step(view) if policy == "greedy" else advise(view, budget)[0].step


def summarise(lineup: Lineup, outcomes: Sequence[Json]) -> Findings:
    def share(key: str, points: int | None = None) -> Estimate:
        earned = (game[key] == points if points else game[key] > 0 for game in outcomes)
        return Estimate.of_share(sum(earned), len(outcomes))

    rounds = [
        Estimate.of([game["rounds"][number] for game in outcomes])
        for number in range(len(lineup.position.rounds))
    ]
    balance = {str(points): share("balance", points) for points in BALANCE_BONUSES.values()}
    labels = [f"Round {number}" for number, _ in enumerate(rounds, 1)]
    measures = (
        Measure("policy", "Policy", lineup.policy),
        Measure("players", "Players", lineup.players),
        Measure("score", "Score", Estimate.of([game["value"] for game in outcomes]), True),
        Measure("rounds", "Rectangle in each round", rounds),
        Measure("planning", "Board fully built", share("planning"), True),
        Measure("balance", "Balance bonus, by its points", balance),
    )
    return Findings(measures, (Chart("Rectangle in each round", labels, {"Squares": rounds}),))


def replay(lineup: Lineup, log: Json) -> None:
    deal = replace(lineup.position, order=tuple(log["order"]))
    steps = read_steps(deal, log["placements"])
    city = City.of(deal, steps)
    if steps[: len(deal.steps)] != deal.steps or not city.is_over:
        raise Foul("unfinished", "the steps do not lead from the position to the end of the game")
    if city.total != log["value"]:
        raise Foul("value", f"the steps give {city.total}, not {log['value']}")
