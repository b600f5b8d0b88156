"""What many games show."""

from collections.abc import Sequence

import numpy as np

from .....answers import listed, plural
from .....estimates import Estimate
from .....protocol.analysis import Chart, Findings, Flag, Measure
from ..fairness import Tally
from .games import Outcome
from .lineup import Lineup


def summarise(lineup: Lineup, outcomes: Sequence[Outcome]) -> Findings:
    games, won = len(outcomes), [outcome for outcome in outcomes if outcome.turns is not None]
    tally = Tally(
        lineup.box.cards,
        np.array([outcome.deal for outcome in outcomes]),
        np.array([outcome.places[0] if outcome.places else -1 for outcome in outcomes]),
        are_seats_alike=len(set(lineup.policies)) == 1,
    )
    runs_out = {
        name: Estimate.of_share(sum(name in outcome.ran_out for outcome in outcomes), games)
        for name in lineup.box.stock
    }
    cards = {card.name: tally.cards[card] for card in tally.best_first()}
    turns = Estimate.of([outcome.turns or 0 for outcome in won]) if won else None
    length = Estimate.of([outcome.turns_in_all for outcome in outcomes])
    measures = [
        Measure("policies", "Players", lineup.policies),
        Measure("turns", "Turns until someone wins", turns, is_headline=True),
        Measure("turns_in_all", "Turns until the game ends", length),
        Measure("wins", "Wins by seat", tally.seats, is_headline=True),
        Measure("undecided", "Games that nobody won", tally.undecided),
        Measure("runs_out", "Games in which each block runs out", runs_out),
        Measure("cards", "Wins by whoever holds each card", cards),
        Measure("verdict", "Verdict", tally.verdicts),
    ]
    seats = [f"{seat + 1}: {policy}" for seat, policy in enumerate(lineup.policies)]
    charts = [
        Chart("Wins by seat", seats, {"Share of games": tally.seats}, tally.band()),
        Chart("Blocks that run out", list(runs_out), {"Share of games": list(runs_out.values())}),
    ]
    flags = [*_flags(lineup, games - len(won)), *tally.seat_flags()]
    for card in tally.best_first():
        flags += tally.flags_of(card, f"Whoever holds {card.name}")
    return Findings(measures, [*charts, *tally.card_charts()], flags, tally.verdict)


def _flags(lineup: Lineup, undecided: int) -> list[Flag]:
    flags = []
    if lineup.left_out:
        text = f"Not dealt, as the players cannot complete them: {listed(lineup.left_out)}."
        flags.append(Flag("broken", text))
    if undecided:
        text = f"Nobody won {plural(undecided, 'game')}: the reserve ran dry."
        flags.append(Flag("note", text))
    return flags
