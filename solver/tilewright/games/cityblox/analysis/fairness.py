"""Whether seats and cards win their share of games.

A card's fair share is the mean of its kind's. With one card of each kind in every hand, that is one
game in four at a table of four. Where any three are dealt, as at 1B, the rules themselves favour
the smaller kinds, and a card is not blamed for that.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

import numpy as np

from ....answers import listed, plural
from ....compiled.bits import Ints
from ....estimates import Estimate
from ....protocol.analysis import Chart, Flag
from ..position import Card, Kind

Verdict = Literal["fair", "unfair", "unsettled"]

LEEWAY = 0.05
"""A share is unfair if its whole interval is further than this from the fair one."""

_WIDEST_SETTLED = 0.06
"""With a wider interval than this, a share that is not flagged may still be well off."""
_FEWEST_JUDGED = 200
"""In fewer games than this, some card of a fair deck would often look unfair by chance."""
_MOST_CHARTED = 24
_MOST_NAMED = 5


class Tally:
    def __init__(
        self, cards: Sequence[Card], deals: Ints, winners: Ints, are_seats_alike: bool = True
    ) -> None:
        """`deals` is as from `deal`, and `winners` has each game's seat, or -1 if nobody won."""
        self.games, players, _ = deals.shape
        self._are_seats_alike = are_seats_alike
        undecided, *wins = np.bincount(winners + 1, minlength=players + 1).tolist()
        self.undecided = Estimate.of_share(undecided, self.games)
        self.seats = [Estimate.of_share(won, self.games) for won in wins]
        self.seat_names = [f"seat {seat + 1}" for seat in range(players)]
        self._seat_share = sum(wins) / self.games / players

        hands = np.sort(deals, axis=2)
        is_counted = np.diff(hands, axis=2, prepend=-1) > 0  # a hand may have one card twice
        has_won = (winners[:, None] == np.arange(players))[:, :, None]
        held = np.bincount(hands[is_counted], minlength=len(cards)).tolist()
        won = np.bincount(hands[is_counted & has_won], minlength=len(cards)).tolist()
        self.cards = {
            card: Estimate.of_share(won[number], held[number])
            for number, card in enumerate(cards)
            if held[number]
        }
        """How often the holder wins, for each card that was dealt."""
        self._kinds: dict[Kind | None, list[Card]] = defaultdict(list)
        for card in self.cards:
            self._kinds[card.kind].append(card)
        self._fair_shares = {
            kind: _pooled([self.cards[card] for card in own]) for kind, own in self._kinds.items()
        }

    def fair_share(self, card: Card) -> float:
        return self._fair_shares[card.kind]

    def edge(self, card: Card) -> float:
        """How much more than its fair share a card's holder wins."""
        return self.cards[card].mean - self.fair_share(card)

    def is_unfair(self, card: Card) -> bool:
        return _is_unfair(self.cards[card], self.fair_share(card))

    def band(self, card: Card | None = None) -> tuple[float, float]:
        """The shares that are fair for a card, or else for a seat."""
        fair = self.fair_share(card) if card else self._seat_share
        return max(fair - LEEWAY, 0), fair + LEEWAY

    def flags_of(self, card: Card, holder: str = "Its holder") -> list[Flag]:
        share, fair = self.cards[card], self.fair_share(card)
        return [_flag(holder, share, fair)] if self.is_unfair(card) else []

    def seat_flags(self) -> list[Flag]:
        return [
            _flag(name.capitalize(), share, self._seat_share)
            for name, share in zip(self.seat_names, self.seats, strict=True)
            if self._are_seats_alike and _is_unfair(share, self._seat_share)
        ]

    def best_first(self, cards: Sequence[Card] = ()) -> list[Card]:
        return sorted(cards or self.cards, key=lambda card: -self.cards[card].mean)

    def card_charts(self) -> list[Chart]:
        """A chart for each kind. A long one keeps only its two ends."""
        charts = []
        for kind, own in self._kinds.items():
            cards, title = self.best_first(own), f"Wins by whoever holds each {kind or 'card'}"
            if len(cards) > _MOST_CHARTED:
                del cards[_MOST_CHARTED // 2 : -_MOST_CHARTED // 2]
                title += ": the best and the worst"
            shares = {"Share of games": [self.cards[card] for card in cards]}
            charts.append(Chart(title, [card.name for card in cards], shares, self.band(own[0])))
        return charts

    @property
    def verdicts(self) -> dict[str, Verdict]:
        seats = _verdict(self.seats, bool(self.seat_flags()))
        return {
            "seats": seats if self._are_seats_alike else "unsettled",
            "cards": _verdict(list(self.cards.values()), any(map(self.is_unfair, self.cards))),
        }

    @property
    def verdict(self) -> str:
        """The verdicts in words."""
        unfair = [card.name for card in self.best_first() if self.is_unfair(card)]
        names = f" ({listed(unfair)})" if len(unfair) <= _MOST_NAMED else ""
        verb = "is" if len(unfair) == 1 else "are"
        holders = f"holders win {_span(list(self.cards.values()))} of games"
        cards = {
            "fair": f"The cards are fair: their {holders}.",
            "unfair": f"{plural(len(unfair), 'card')} {verb} unfair{names}: {holders}.",
            "unsettled": "There were too few games to call the cards fair.",
        }[self.verdicts["cards"]]
        seats = {
            "fair": f"The seats are fair: they win {_span(self.seats)}.",
            "unfair": f"The seats are unfair: they win {_span(self.seats)}.",
            "unsettled": "There were too few games to call the seats fair."
            if self._are_seats_alike
            else "The seats are not judged, because their players differ.",
        }[self.verdicts["seats"]]
        return f"{cards} {seats}"


def _pooled(shares: Sequence[Estimate]) -> float:
    return sum(it.mean * it.samples for it in shares) / sum(it.samples for it in shares)


def _ends(share: Estimate) -> tuple[float, float]:
    assert share.low is not None and share.high is not None
    return share.low, share.high


def _is_unfair(share: Estimate, fair: float) -> bool:
    low, high = _ends(share)
    return share.samples >= _FEWEST_JUDGED and (low > fair + LEEWAY or high < fair - LEEWAY)


def _verdict(shares: Sequence[Estimate], is_any_unfair: bool) -> Verdict:
    if is_any_unfair:
        return "unfair"
    is_settled = all(high - low <= _WIDEST_SETTLED for low, high in map(_ends, shares))
    return "fair" if is_settled else "unsettled"


def _flag(who: str, share: Estimate, fair: float) -> Flag:
    interval = "{:.0%} to {:.0%}".format(*_ends(share))
    text = f"{who} wins {share.mean:.0%} of games ({interval}), where {fair:.0%} is fair."
    return Flag("unfair", text)


def _span(shares: Sequence[Estimate]) -> str:
    return f"{min(it.mean for it in shares):.0%} to {max(it.mean for it in shares):.0%}"
