"""How hard the best turn is to find, for `report`."""

import math
from collections import Counter

from ...answers import Budget
from ...gamekit.turns import Plan, turn_row
from ...protocol.analysis import Row
from .position import Card, Position
from .solve.prospects import PLAYER_STEPS, Destination
from .solve.search import rank_turns


def measure(position: Position, budget: Budget) -> Row:
    ranking = rank_turns(position, "crystals", budget, math.inf)
    return turn_row(ranking, "crystals", "cp-sat", greedy(position), budget)


def greedy(position: Position) -> Plan:
    """What a player earns who uses no power, and fills a building's smallest spaces first."""
    crystals = 0
    for building in position.buildings:
        destination = Destination(position, building)
        route = destination.route_from(position.at)
        if route is None or len(route) > PLAYER_STEPS:
            continue
        if any(prospect.wins and prospect.offerings == 1 for prospect in destination.prospects()):
            return Plan(0, [], wins=True)
        if filled := _spaces_filled(destination):
            crystals = max(crystals, destination.crystals(filled, destination.dragons_here))
    return Plan(crystals, [])


def _spaces_filled(destination: Destination) -> int:
    building, hand = destination.building, destination.hand
    colours = sorted({it.colour for it in hand}) if building.colour == "any" else [building.colour]
    numbers = sorted(building.spaces[space] for space in building.free_spaces)
    for filled, number in enumerate(numbers):
        payments = [cards for colour in colours if (cards := _highest_first(hand, colour, number))]
        if not payments:
            return filled
        fewest = min(payments, key=len)
        hand = hand - Counter(fewest)
    return len(numbers)


def _highest_first(hand: Counter[Card], colour: str, number: int) -> list[Card]:
    """The cards that pay the number, green last; none if they cannot."""
    usable = [card for card in hand.elements() if card.colour in (colour, "green")]
    usable.sort(key=lambda card: (-card.value, card.colour == "green"))
    for count in range(1, len(usable) + 1):
        if sum(card.value for card in usable[:count]) >= number:
            return usable[:count]
    return []
