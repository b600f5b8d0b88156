"""What many games show."""

from collections import defaultdict
from collections.abc import Sequence

from .....answers import listed, plural
from .....estimates import Estimate
from .....protocol.analysis import Chart, Findings, Flag, Measure
from .lineup import Lineup
from .match import Outcome

_CARDS_CHARTED = 48


def summarise(lineup: Lineup, outcomes: Sequence[Outcome]) -> Findings:
    games, won = len(outcomes), [outcome for outcome in outcomes if outcome.turns is not None]
    wins = [
        Estimate.of_share(sum(outcome.places[0] == seat for outcome in won), games)
        for seat in range(lineup.players)
    ]
    runs_out = {
        name: Estimate.of_share(sum(name in outcome.ran_out for outcome in outcomes), games)
        for name in lineup.box.stock
    }
    cards = _wins_with_each_card(outcomes)
    turns = Estimate.of([outcome.turns or 0 for outcome in won]) if won else None
    length = Estimate.of([outcome.turns_in_all for outcome in outcomes])
    measures = [
        Measure("policies", "Players", lineup.policies),
        Measure("turns", "Turns until someone wins", turns, is_headline=True),
        Measure("turns_in_all", "Turns until the game ends", length),
        Measure("wins", "Wins by seat", wins, is_headline=True),
        Measure("undecided", "Games that nobody won", Estimate.of_share(games - len(won), games)),
        Measure("runs_out", "Games in which each block runs out", runs_out),
        Measure("cards", "Wins by whoever holds each card", cards),
    ]
    seats = [f"{seat + 1}: {policy}" for seat, policy in enumerate(lineup.policies)]
    charts = [
        Chart("Wins by seat", seats, {"Share of games": wins}),
        Chart("Blocks that run out", list(runs_out), {"Share of games": list(runs_out.values())}),
    ]
    if len(cards) <= _CARDS_CHARTED:
        charts.append(Chart("Wins by card", list(cards), {"Share of games": list(cards.values())}))
    return Findings(measures, charts, _flags(lineup, games - len(won)))


def _wins_with_each_card(outcomes: Sequence[Outcome]) -> dict[str, Estimate]:
    """The best card first. One that makes no difference wins a player's fair share."""
    results = defaultdict(list)
    for outcome in outcomes:
        for seat, trio in enumerate(outcome.deal):
            for name in dict.fromkeys(trio):
                results[name].append(list(outcome.places[:1]) == [seat])
    shares = {name: Estimate.of_share(sum(won), len(won)) for name, won in results.items()}
    return dict(sorted(shares.items(), key=lambda pair: -pair[1].mean))


def _flags(lineup: Lineup, undecided: int) -> list[Flag]:
    flags = []
    if lineup.left_out:
        text = f"Not dealt, as the players cannot complete them: {listed(lineup.left_out)}."
        flags.append(Flag("broken", text))
    if undecided:
        text = f"Nobody won {plural(undecided, 'game')}: the reserve ran dry."
        flags.append(Flag("note", text))
    return flags
