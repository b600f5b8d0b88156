"""How hard the best turn is to find, for `report`."""

import math
from collections import Counter
from functools import partial

from ....answers import Budget
from ....protocol import Question
from ....protocol.analysis import Row
from ....protocol.turns import TURN_SCALE, Plan, answer_from, turn_row
from ..position import Card, Position
from ..rules.checker import replay
from ..solve.prospects import PLAYER_STEPS, Site
from ..solve.search import rank_turns

SCALE = TURN_SCALE


def measure(position: Position, budget: Budget) -> Row:
    question = Question("best", "crystals")
    ranking = rank_turns(position, "crystals", budget, math.inf)
    answer = answer_from(ranking, question, partial(replay, position, "crystals"), "cp-sat")
    return turn_row(answer, question, ranking.plans, greedy(position), budget)


def greedy(position: Position) -> Plan:
    """What a player earns who uses no power, and fills a building's smallest spaces first."""
    crystals = 0
    for building in position.buildings:
        site = Site(position, building)
        route = site.route_from(position.at)
        if route is None or len(route) > PLAYER_STEPS:
            continue
        if any(prospect.wins and prospect.offerings == 1 for prospect in site.prospects()):
            return Plan(0, [], wins=True)
        if filled := _spaces_filled(site):
            crystals = max(crystals, site.crystals(filled, site.dragons_here))
    return Plan(crystals, [])


def _spaces_filled(site: Site) -> int:
    building, hand = site.building, site.hand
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
