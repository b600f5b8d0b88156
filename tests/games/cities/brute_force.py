"""Every completion of a file's tables, scored naively. It shares no code with the package."""

from collections import Counter
from itertools import product

COLOURS = ["red", "blue", "green", "yellow"]
TERRAINS = {name[0]: name for name in ["park", "water", *COLOURS]}


def outcomes(tables):
    """The (total, achievement points, whether all are met) of each completion."""
    placed = tables.get("placements", [])
    features = {tuple(p["space"]): p["feature"] for p in placed if "feature" in p}
    stacks = {tuple(p["space"]): (p["building"], p["height"]) for p in placed if "building" in p}
    pieces = [c for c, number in tables.get("buildings", {}).items() for _ in range(number)]
    wilds_first = sorted(tables.get("features", []), key=lambda name: name != "wild")
    found = set()
    for tiles in arrangements(tables):
        ground = ground_of(tables, tiles)
        states = {(frozenset(features.items()), frozenset(stacks.items()))}
        for item in wilds_first + pieces:
            states |= {new for old in states for new in _after(ground, *map(dict, old), item)}
        found |= {_outcome(tables, ground, *map(dict, state)) for state in states}
    return found


def arrangements(tables):
    laid = [p for p in tables.get("placements", []) if "piece" in p]
    loose = [name for name in tables["tiles"] if name not in {p["piece"] for p in laid}]
    if not laid:
        laid = [{"piece": loose.pop(), "at": [0, 0], "turns": 0}]
    size = sorted(map(int, tables.get("size", "3x3").split("x")))
    reach = range(1 - size[1], size[1])
    near = [
        (laid[0]["at"][0] + down, laid[0]["at"][1] + right) for down in reach for right in reach
    ]
    for chosen in product(near, repeat=len(loose)):
        places = {*(tuple(p["at"]) for p in laid), *chosen}
        spans = sorted(max(line) - min(line) + 1 for line in zip(*places, strict=True))
        fits = spans[0] <= size[0] and spans[1] <= size[1]
        if fits and len(places) == len(tables["tiles"]) and len(_groups(places)) == 1:
            for turns in product(range(4), repeat=len(loose)):
                new = zip(loose, chosen, turns, strict=True)
                yield laid + [{"piece": name, "at": at, "turns": t} for name, at, t in new]


def ground_of(tables, tiles):
    ground = {}
    for tile in tiles:
        rows = tables["tiles"][tile["piece"]].split("/")
        for _ in range(tile["turns"]):
            rows = list(zip(*reversed(rows), strict=True))
        for row, column in product(range(2), repeat=2):
            space = 2 * tile["at"][0] + row, 2 * tile["at"][1] + column
            ground[space] = TERRAINS[rows[row][column]]
    return ground


def around(space):
    row, column = space
    return {(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)}


def _after(ground, features, stacks, item):
    for space, terrain in ground.items():
        if item in COLOURS:
            colour, height = stacks.get(space, (item, 0))
            if colour == item and height < 4 and features.get(space, terrain) in (item, "wild"):
                higher = stacks | {space: (item, height + 1)}
                yield frozenset(features.items()), frozenset(higher.items())
        elif space not in features and space not in stacks:
            suits = terrain in COLOURS if item == "monument" else item.startswith((terrain, "wild"))
            if suits:
                yield frozenset((features | {space: item}).items()), frozenset(stacks.items())


def _outcome(tables, ground, features, stacks):
    ground = ground | {space: "wild" for space in features if features[space] == "wild"}
    total = 2 * Counter(features.values())["monument"]
    for area in _areas(ground, "park") + _areas(ground, "water"):
        different = min(len({features[space] for space in area & features.keys()}), 4)
        total += different * (different + 1) // 2
    total += sum(card["points"] * _count(card, ground, stacks) for card in tables.get("cards", []))
    goals = tables.get("achievements", [])
    met = [g for g in goals if g.get("claimed") or _count(g, ground, stacks) >= g["at_least"]]
    achieved = sum(goal["points"] for goal in met)
    return total + achieved, achieved, len(met) == len(goals)


def _count(card, ground, stacks):
    if "of" in card:
        sizes = [len(area) for area in _areas(ground, card["of"])]
        large = [size for size in sizes if size >= card.get("min_size", 1)]
        return len(large) if card["count"] == "areas" else max([0, *sizes])
    heights = {colour: [] for colour in COLOURS}
    for space, (colour, height) in stacks.items():
        if "beside" in card and card["beside"] not in map(ground.get, around(space)):
            continue
        if height >= card.get("min_height", 0) and card.get("height") in (None, height):
            heights[colour].append(height)
    if card["count"] == "colour-sets":
        return min(len(heights[colour]) for colour in card.get("colours", COLOURS))
    chosen = [
        h for colour in COLOURS if card.get("colour") in (None, colour) for h in heights[colour]
    ]
    return len(chosen if card["count"] == "buildings" else set(chosen))


def _areas(ground, kind):
    terrains = {"park": ["park"], "water": ["water"], "city": ["wild", *COLOURS]}
    return _groups(s for s in ground if ground[s] in terrains.get(kind, ["wild", kind]))


def _groups(spaces):
    groups = []
    for space in spaces:
        near = around(space)
        joined = {space}.union(*(group for group in groups if group & near))
        groups = [group for group in groups if not group & near] + [joined]
    return groups
