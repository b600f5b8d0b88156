"""Dealing each player three cards."""

from collections.abc import Sequence
from random import Random

from ..position import BLOCKS_OF_KIND, Card, Position

LOTS_EACH = 3


def deal(deck: Position, players: int, random: Random) -> list[Sequence[Card]]:
    """One card of each kind; any three at 1B, or if the deck lacks a kind."""
    stacks = [[card for card in deck.cards if card.kind == kind] for kind in BLOCKS_OF_KIND]
    if deck.level != "1B" and all(stacks):
        return list(zip(*(_draw(stack, players, random) for stack in stacks), strict=True))
    cards = _draw(deck.cards, LOTS_EACH * players, random)
    return [cards[seat * LOTS_EACH : (seat + 1) * LOTS_EACH] for seat in range(players)]


def _draw(cards: Sequence[Card], number: int, random: Random) -> list[Card]:
    """A stack that runs out is shuffled and dealt again."""
    drawn: list[Card] = []
    while len(drawn) < number:
        drawn += random.sample(cards, min(len(cards), number - len(drawn)))
    return drawn
