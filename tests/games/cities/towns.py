"""Small positions for tests: written out, or made from a seed."""

from random import Random

import tilewright
from tests.games.cities.brute_force import COLOURS, around, ground_of
from tilewright.files.saving import to_toml

FEATURES = ["park:bench", "park:maze", "water:boat", "water:heron", "monument", "wild", "wild"]


def town(**keys):
    return tilewright.loads(to_toml({"game": "cities", **keys}))


def built(faces, *items, **keys):
    """Tiles laid side by side from [0, 0], with these items on them."""
    tiles = {f"t{index}": face for index, face in enumerate(faces.split())}
    laid = [tile(name, 0, index) for index, name in enumerate(tiles)]
    return town(tiles=tiles, placements=[*laid, *items], **keys)


def tile(name, row, column, turns=0):
    return {"piece": name, "at": [row, column], "turns": turns}


def stack(colour, row, column, height=1):
    return {"building": colour, "space": [row, column], "height": height}


def feature(name, row, column):
    return {"feature": name, "space": [row, column]}


def card(count, points=1, **filters):
    return {"count": count, "points": points, **filters}


def random_tables(seed):
    """Half built or not begun, with every kind of card, and small enough for the brute force."""
    random = Random(seed)
    laid, loose = random.choice([(0, 2), (0, 2), (1, 1), (2, 1), (3, 1), (3, 0), (4, 0)])
    size = random.choice(
        [size for size in ("1x2", "3x1", "2x2", "2x3") if _room(size) >= laid + loose]
    )
    faces = ["{}{}/{}{}".format(*random.choices("pppwwwrrbbgy", k=4)) for _ in range(laid + loose)]
    tables = {"size": size, "tiles": {f"t{index}": face for index, face in enumerate(faces)}}
    places = _places(random, size, laid)
    tiles = [tile(f"t{i}", *place, random.randrange(4)) for i, place in enumerate(places)]
    return tables | {
        "placements": tiles + _fixed_items(random, ground_of(tables, tiles)),
        "buildings": {"red": random.randint(0, 2), random.choice(COLOURS): random.randint(0, 2)},
        "features": random.choices(FEATURES, k=random.randint(0, 2)),
        "cards": [_card(random) for _ in range(4)],
        "achievements": [
            _card(random) | {"at_least": random.randint(1, 3), "claimed": random.random() < 0.15}
            for _ in range(2)
        ],
    }


def _room(size):
    return int(size[0]) * int(size[2])


def _places(random, size, number):
    rows, columns = random.sample([int(size[0]), int(size[2])], 2)
    free = {(row - 1, column - 2) for row in range(rows) for column in range(columns)}
    places = random.sample(sorted(free), min(number, 1))
    while len(places) < number:
        near = {each for place in places for each in around(place)}
        places.append(random.choice(sorted(near & free - set(places))))
    return places


def _fixed_items(random, ground):
    items = []
    for space, terrain in ground.items():
        roll = random.random()
        if roll < 0.08:
            items.append(feature("wild", *space))
            items += [stack(random.choice(COLOURS), *space)] * random.randint(0, 1)
        elif roll < 0.4 and terrain not in COLOURS:
            items.append(feature(random.choice([f for f in FEATURES if terrain in f]), *space))
        elif roll < 0.35:
            items.append(stack(terrain, *space, random.randint(1, 4)))
        elif roll < 0.4:
            items.append(feature("monument", *space))
    return items


def _card(random):
    count = random.choice(["buildings", "colour-sets", "heights", "areas", "largest-area"])
    if "area" in count:
        filters = {"of": random.choice(["park", "water", "park", "water", "city", "red", "blue"])}
        filters |= {"min_size": random.randint(1, 3)} if count == "areas" else {}
        return card(count, random.randint(0, 4), **filters)
    choices = {
        "height": random.randint(1, 3),
        "min_height": random.randint(1, 3),
        "beside": random.choice(["park", "water"]),
        **({"colours": ["red", "blue"]} if count == "colour-sets" else {"colour": "red"}),
    }
    filters = {key: value for key, value in choices.items() if random.random() < 0.35}
    return card(count, random.randint(0, 4), **filters)
