"""A deck as a whole: is it fair, and is the box big enough?"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from ....answers import Budget
from ....bitboard import OutOfTimeError
from ....estimates import Estimate
from ....protocol.analysis import Chart, Findings, Measure, Unfinished
from ..position import Card, Layout, Position
from .dealing import deal
from .fairness import Tally
from .simulation.games import tally_of
from .soundness import fewest_added

WIN_SHARE, FAIR_SHARE = "win_share", "fair_share"

_SAMPLES = {"trios": (1, 200), "tables": (4, 40)}
"""How many players' cards share the reserve, and how many deals are drawn."""


def of_games(position: Position, budget: Budget) -> Findings | None:
    if not position.deck or len(position.cards) < 2:
        return None
    return _noting_a_stop(_games(position.without(position.built), budget), budget)


def of_reserve(position: Position, budget: Budget) -> Findings | None:
    if not position.deck:
        return None
    return _noting_a_stop(_shortages(position.without(position.built), budget), budget)


def _noting_a_stop(findings: Findings, budget: Budget) -> Findings:
    stopped = Measure("stopped", "The sampling ran out of time", Unfinished())
    return findings + Findings([stopped]) if budget.expired else findings


def _games(deck: Position, budget: Budget) -> Findings:
    tally = tally_of(deck, budget)
    if tally is None:
        cause = "the time ran out" if budget.expired else "the players can complete no card"
        return Findings((), verdict=f"No games were played, because {cause}.")
    seats = Chart("Wins by seat", tally.seat_names, {"Share of games": tally.seats}, tally.band())
    return Findings(
        [
            Measure("games", "Games played by four planners", tally.games),
            Measure("wins", "", tally.seats),
            Measure("undecided", "Games that nobody won", tally.undecided),
            Measure("verdict", "", tally.verdicts),
        ],
        [*tally.card_charts(), seats],
        # The order of play favours a seat, and no change to the cards would cure that.
        [replace(flag, kind="note") for flag in tally.seat_flags()],
        tally.verdict,
        {card.name: _of_card(tally, card) for card in tally.cards},
    )


def _of_card(tally: Tally, card: Card) -> Findings:
    wins = Measure(WIN_SHARE, "Holder wins", tally.cards[card], is_headline=True)
    fair = Measure(FAIR_SHARE, "", tally.fair_share(card))
    return Findings([wins, fair], flags=tally.flags_of(card))


def _shortages(deck: Position, budget: Budget) -> Findings:
    """How often the cards of a deal cannot all have their fewest blocks at once."""
    measures, series = [], {}
    with suppress(OutOfTimeError):
        alone = {card.name: fewest_added(deck.only(card), budget) for card in deck.cards}
        fewest = {name: build for name, build in alone.items() if build is not None}
        deck = replace(deck, cards=tuple(card for card in deck.cards if card.name in fewest))
        for name, (players, samples) in _SAMPLES.items() if fewest else ():
            dealt = deal(deck, players, samples, budget.seed).reshape(samples, -1)
            deals = [[deck.cards[number] for number in numbers] for numbers in dealt]
            shortages = [_shortage(deck, cards, fewest, budget) for cards in deals]
            by_block = {
                block: Estimate.of_share(
                    sum(block in (short or ()) for short in shortages), samples
                )
                for block in deck.stock
            }
            measures += _shortage_measures(name, shortages, by_block)
            series[name.capitalize()] = list(by_block.values())
    charts = [Chart("Deals that exhaust each block", list(deck.stock), series)] if series else []
    return Findings(measures, charts)


def _shortage(
    deck: Position, cards: Sequence[Card], fewest: Mapping[str, Layout], budget: Budget
) -> set[str] | None:
    """The blocks that run out, if the cards need more together than alone; None if impossible."""
    apart = Counter(block.piece for card in cards for block in fewest[card.name])
    if all(used <= deck.stock[name] for name, used in apart.items()):
        return set()
    if len(set(cards)) < len(cards):  # a small deck deals a card twice
        cards = [replace(card, name=str(number)) for number, card in enumerate(cards)]
    added = fewest_added(deck.only(*cards), budget)
    if added is None:
        return None
    if len(added) == apart.total():
        return set()
    used = Counter(block.piece for block in added)
    return {name for name, times in used.items() if times == deck.stock[name]}


def _shortage_measures(
    name: str, shortages: Sequence[set[str] | None], by_block: Mapping[str, Estimate]
) -> list[Measure]:
    short = Estimate.of_share(sum(blocks != set() for blocks in shortages), len(shortages))
    impossible = Estimate.of_share(shortages.count(None), len(shortages))
    title = name.capitalize()
    return [
        Measure(f"{name}_exhausting", f"{title} that run short, built with fewest blocks", short),
        Measure(f"{name}_impossible", f"{title} that cannot be built at once", impossible),
        Measure(f"{name}_by_block", "", by_block),
    ]
