"""A rule of thumb for what to discard. It helps the next turn, so no goal counts it."""

from collections import Counter

from ....answers import Json
from ..position import DRAGON_OF_CARDS, Card
from .prospects import PAIRING, PLAYER_STEPS, Destination, Prospect


def reset(destination: Destination, prospect: Prospect, spent: Counter[Card]) -> Json:
    """Discard the two lowest cards that no nearby space takes and whose power is of no use."""
    kept = destination.hand - spent
    wanted = _colours_nearby(destination, prospect)
    spare = [
        card
        for card in kept.elements()
        if not wanted & {card.colour, "any"} and _is_idle(card, kept, destination, prospect)
    ]
    spare.sort(key=lambda card: card.value)
    return {"action": "reset", "discard": [str(card) for card in spare[:2]]}


def _colours_nearby(destination: Destination, prospect: Prospect) -> set[str]:
    colours: set[str] = set()
    for building in destination.position.buildings:
        route = destination.route_from(building.name)
        filled = prospect.contributions if route == [] else 0
        if route is not None and len(route) <= PLAYER_STEPS and building.free_spaces[filled:]:
            colours.add(building.colour)
    return colours


def _is_idle(card: Card, kept: Counter[Card], destination: Destination, prospect: Prospect) -> bool:
    position = destination.position
    if card.value == 3:
        return True
    match card.colour:
        case "brown":
            return sum(kept[brown] for brown in PAIRING) < 2
        case "yellow":
            two_more = position.prices[: prospect.offerings + 2]
            has_room = len(two_more) == prospect.offerings + 2
            return not has_room or sum(two_more) > position.crystals + prospect.crystals
        case "black" | "red" | "blue":
            can_jump = Card(card.colour, 1) in destination.hand
            is_on_board = DRAGON_OF_CARDS[card.colour] in dict(position.dragons)
            return card.value == 2 and not is_on_board and not can_jump
        case _:
            return False
