"""Small random towns, and every turn in them: each conceivable step is put to the checker."""

import random
from copy import copy
from itertools import combinations, combinations_with_replacement, permutations, product

from tilewright.answers import Foul
from tilewright.games.cathood.position import RESOURCES
from tilewright.games.cathood.rules.steps import STEPS
from tilewright.games.cathood.rules.turn import Turn

SIDES = ["-", "-", *RESOURCES, *RESOURCES, "dog", "coffee", "bee", "park:green"]
SIDES += ["petshop", "building"] * 2


def small_town(seed, size, discs, sides=SIDES):
    dice, (rows, columns) = random.Random(seed), size

    def amounts(number):
        drawn = dice.choices(RESOURCES, k=number)
        return {resource: drawn.count(resource) for resource in RESOURCES}

    def card():
        return {"cost": amounts(dice.randint(1, 3)), "points": dice.randint(1, 9)}

    tables = {
        "game": "cathood",
        "tiles": [
            [" ".join(dice.choices(sides, k=4)) for _ in range(columns)] for _ in range(rows)
        ],
        "cat": list(dice.choice(spaces_of(size))),
        "others": [list(dice.choice(spaces_of(size)))],
        "discs": discs,
        "repeat": dice.random() < 0.5,
        "resource_points": dice.choice([0, 0, 1]),
        "toys": [card(), card()],
        "buildings": [card(), card()],
        "resources": amounts(dice.choice([0, 1, 2, 3, 11])),
        "pieces": {"houses": dice.choice([0, 1, 2, 2]), "statues": dice.choice([0, 1, 2])},
    }
    return tables | ({"reserved": card() | {"kind": "toy"}} if dice.random() < 0.3 else {})


def spaces_of(size):
    grid = product(range(2 * size[0] + 1), range(2 * size[1] + 1))
    return [(row, column) for row, column in grid if (row + column) % 2]


def every_ending(position):
    """The table after each legal turn."""
    layer = [Turn(position)]
    for _ in range(position.discs):
        yield from layer
        following = (it for table in layer for step in _steps(table) for it in _tried(table, step))
        layer = list({_summed_up(table): table for table in following}.values())
    yield from layer


def _steps(table):
    for action, lengths in (("line", (1, 2)), ("diagonal", (1, 2, 3))):
        for route in {tuple(route) for n in lengths for route in table.routes(action, n)}:
            yield {"action": action, "route": list(route)}
    for tiles in combinations(table.tiles, 2):
        yield {"action": "swap", "tiles": tiles}
    for tile in table.tiles:
        for turn in ("clockwise", "anticlockwise"):
            yield {"action": "rotate", "tile": tile, "turn": turn}
    for tile in table._faces(table.cat):
        yield {"action": "park", "tile": tile}
        for action, card in product(("pet-shop", "building"), (0, 1, "reserved")):
            yield {"action": action, "tile": tile, "card": card}


def _tried(table, step):
    """Play the step; where the checker misses a choice, try each; and try one more trade."""
    after = _copied(table)
    try:
        after.play(STEPS[step["action"]].model_validate(step))
    except Foul as foul:
        for choice in _choices(table, step, foul.reason.kind, after):
            yield from _tried(table, step | choice)
        has_stopped = foul.reason.kind == "twelve"
    else:
        yield after
        has_stopped = "card" not in step and step["action"] != "park"
    near = [table.cat, after.cat, *step.get("route", [])[-1:]]
    if has_stopped and "returns" not in step and _has_coffee(after, near):
        made = step.get("trades", [])
        for trade in permutations(RESOURCES, 2):
            if all(trade >= earlier and trade[0] != earlier[1] for earlier in made):
                yield from _tried(table, step | {"trades": [*made, trade]})


def _has_coffee(table, spaces):
    return any("coffee" in table._faces(space).values() for space in spaces)


def _choices(table, step, missing, after):
    if missing == "dog" and "dog" not in step:
        return [{"dog": space} for space in spaces_of(table.position.size)]
    if missing == "bee" and "reserve" not in step:
        return [{"reserve": {"kind": k, "card": n}} for k in ("toy", "building") for n in (0, 1)]
    if missing == "twelve" and "returns" not in step:
        excess = after.held.total() - 12
        return [{"returns": it} for it in combinations_with_replacement(RESOURCES, excess)]
    return []


def _copied(table):
    twin = copy(table)
    vars(twin).update({name: copy(it) for name, it in vars(table).items() if name != "position"})
    twin.tiles = {place: list(sides) for place, sides in table.tiles.items()}
    twin.open_cards = {kind: dict(row) for kind, row in table.open_cards.items()}
    return twin


def _summed_up(table):
    parts = (table.tiles, table.cat, sorted(table.held.elements()), table.open_cards)
    return repr((parts, table.reserved, table.purchases, sorted(table._actions)))
