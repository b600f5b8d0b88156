"""Small random cities, and every turn in them: each card is tried in each role."""

import random
from itertools import product

from tilewright.answers import Foul
from tilewright.games.blue_moon_city.rules.checker import replay

DRAGONS = {"black": "red", "red": "green", "blue": "blue"}
"""By the colour of the cards that move each."""


def small_city(seed):
    dice = random.Random(seed)
    colours = dice.sample([*DRAGONS, "white", "grey", "yellow", "brown"], 3)
    places = dice.choice([[0, 1, 2, 3, 4], [0, 1, 2, 3, 5], [0, 1, 2, 3]])
    names = [f"t{place}" for place in places]

    def bonus():
        return {dice.choice(["crystals", "crystals", "scales"]): dice.randint(0, 3)}

    def building(place):
        spaces = [dice.randint(1, 4) for _ in range(dice.randint(1, 3))]
        filled = [dice.choice(["", "", "A", "B"]) for _ in spaces[1:]] + [dice.choice("AB")]
        filled[-1] = filled[-1] if filled[:2] == ["", ""] or dice.random() < 0.3 else ""
        entry = {"at": [0, place], "colour": dice.choice([*colours, "any"])}
        rewards = {key: bonus() for key in ("construction", "majority", "neighbourhood")}
        return entry | {"spaces": spaces, "filled": filled} | rewards

    buildings = {f"t{place}": building(place) for place in places}
    buildings[dice.choice(names)] |= {"obelisk": True}
    deck = [f"{colour} {value}" for colour in colours for value in (1, 1, 2, 2, 3)]
    return {
        "game": "blue-moon-city",
        "players": 2,
        "you": "A",
        "at": dice.choice(names),
        "hand": dice.sample([*deck, "green 1", "green 1"], 4),
        "crystals": dice.randrange(12),
        "offerings": dice.randrange(5),
        "obelisk": [3, 3, 4],
        "rules": dice.choice(["described", "published"]),
        "target": dice.choice(names),
        "scales": {"A": dice.randint(1, 3), "B": dice.randint(2, 3)},
        "scale_payout": dice.choice([{}, {}, {"most": 1, "tied": 5, "three": 2}]),
        "dragons": {dragon: dice.choice(names) for dragon in dice.sample([*DRAGONS.values()], 2)},
        "buildings": buildings,
    }


def every_account(position):
    """The checker's account of each legal turn, for a city that lies in one row."""
    for end in position.buildings:
        for roles in product(*(_roles(card, end) for card in position.hand)):
            for steps in _turns(position, end, list(zip(position.hand, roles, strict=True))):
                try:
                    yield replay(position, "crystals", steps)
                except Foul:
                    continue


def _roles(card, end):
    roles = [("keep", None), *(("value", space) for space in end.free_spaces)]
    if card.value < 3 and card.colour != "green":
        is_paid = card.colour in ("white", "brown")
        roles += [(card.colour, space) for space in (end.free_spaces if is_paid else [None])]
    return roles


def _turns(position, end, roles):
    def cards(role, space=None):
        return [card for card, its in roles if its == (role, space)]

    def journey(start, goal, played):
        if start is None or any(card.value == 1 for card in played):
            return {"route": [goal.name], "cards": _names(played)}
        here, there = position.building_named[start].at[1], goal.at[1]
        way = 1 if there > here else -1
        route = [f"t{place}" for place in range(here + way, there + way, way)]
        route = [name for name in route if name in position.building_named]
        return {"route": route, "cards": _names(played)}

    choices = [[{"action": "move", **journey(position.at, end, cards("grey"))}]]
    for colour in filter(cards, DRAGONS):
        dragon = DRAGONS[colour]
        start = dict(position.dragons).get(dragon)
        goals = position.buildings if start == end.name else [end]
        step = {"action": "dragon", "dragon": dragon}
        choices.append([step | journey(start, goal, cards(colour)) for goal in goals])
    for space in end.free_spaces:
        paid = [cards(role, space) for role in ("value", "white", "brown")]
        if any(paid):
            choices.append(list(_contributions(end, space, *paid)))
    offers = [{"action": "offer"}, *({"action": "offer", "card": str(c)} for c in cards("yellow"))]
    for steps in product(*choices):
        if not cards("yellow"):
            yield list(steps)
        if end.has_obelisk:
            yield [*steps, *offers]


def _contributions(end, space, face, whites, browns):
    if len(browns) % 2:
        return
    colours = {card.colour for card in face} | {"red"} if end.colour == "any" else {end.colour}
    for colour, owners in product(colours, product([None, *range(len(whites))], repeat=len(face))):

        def under(owner, owners=owners):
            return _names(card for card, its in zip(face, owners, strict=True) if its == owner)

        yield {
            "action": "contribute",
            "space": space,
            "colour": colour,
            "cards": under(None),
            "pairs": [_names(browns[at : at + 2]) for at in range(0, len(browns), 2)],
            "recoloured": [{"power": str(it), "cards": under(n)} for n, it in enumerate(whites)],
        }


def _names(cards):
    return [str(card) for card in cards]
