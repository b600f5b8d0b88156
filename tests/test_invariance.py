"""Turning, mirroring, padding or renaming a position never changes a count or an optimum."""

import random

import pytest

import tilewright
from tests.test_every_game import tables_of
from tilewright.catalog import GAMES
from tilewright.files.saving import to_toml
from tilewright.geometry import SQUARES, Shape
from tilewright.input.drawings import read_board, write_drawing


def redrawn(drawing, symmetry, chance=None):
    """Turned or mirrored, and with `chance`, padded on every side."""
    shape, optional = map(symmetry, read_board(drawing))
    top, left, _, _ = shape.bounds
    down, right = (chance.randint(0, 1), chance.randint(0, 2)) if chance else (0, 0)
    moved = (part.moved(down - top, right - left) for part in (shape, optional))
    text = write_drawing(*moved)
    return text.replace("\n", "..\n") + "." if chance else text


def renamed(table, chance):
    """In another order, too."""
    entries = chance.sample(list(table.items()), len(table))
    return {other_name(name): entry for name, entry in entries}


def other_name(name):
    return f"new {name[::-1]}"


def blot(chance, rows, columns, marks):
    return ["#" + "".join(chance.choices(marks, k=columns - 1)) for _ in range(rows)]


def some_tiling(chance):
    shapes = ["#", "##", ["##", "#."], ["##.", ".##"], ["###", "#.."], "#.#"]
    pieces = {
        name: {
            "shape": chance.choice(shapes[: 2 + 2 * index]),
            "count": chance.choice(["any", [0, 3], [1, 4]]),
            "turn": chance.choice(["free", "rotate", "fixed"]),
            "cost": chance.randint(0, 5),
        }
        for index, name in enumerate("ABC")
    }
    return {"board": blot(chance, 3, 4, "####?."), "pieces": pieces}


def vary_tiling(tables, symmetry, chance):
    for piece in tables["pieces"].values():
        piece["shape"] = redrawn(piece["shape"], symmetry, chance)
    tables["board"] = redrawn(tables["board"], symmetry, chance)
    tables["pieces"] = renamed(tables["pieces"], chance)


def some_tangram(chance):
    name = chance.choice(["swan", "classic-square", "cat", "runner"])
    return {"outline": tables_of(tilewright.load(name))["outline"]}


def vary_tangram(tables, symmetry, chance):
    scale = 10_000 * chance.randint(1, 9)  # a symmetry maps whole numbers
    tables["outline"] = [
        [list(symmetry.place([round(scale * along) + 3 for along in corner])) for corner in ring]
        for ring in tables["outline"]
    ]


def some_cityblox(chance):
    cards = {"a": {"kind": "school", "cutout": blot(chance, 2, 4, "####.")}}
    reserve = {"1x1": chance.randint(1, 3), "1x2": chance.randint(1, 3)}
    return {"level": chance.choice(["1", "2", "2B"]), "cards": cards, "reserve": reserve}


def vary_cityblox(tables, symmetry, chance):
    for card in tables["cards"].values():
        card["cutout"] = redrawn(card["cutout"], symmetry, chance)
    tables["cards"] = renamed(tables["cards"], chance)


def some_tangram_city(chance):
    shapes = ["#◣", "◢#", "##", ["#◣", "#."], ["##", "#."], "◢#◤", ["##", "◥#"]]
    tiles = dict(zip("abcd", chance.sample(shapes, 4), strict=True))
    board = blot(chance, 3, 4, "######.")
    return {"board": board, "rounds": [2, 2], "order": list(tiles), "tiles": tiles}


def vary_tangram_city(tables, symmetry, chance):
    tiles = {name: redrawn(tile, symmetry, chance) for name, tile in tables["tiles"].items()}
    tables["board"] = redrawn(tables["board"], symmetry)
    tables["tiles"] = renamed(tiles, chance)
    tables["order"] = list(map(other_name, tables["order"]))


def some_cities(chance):
    tiles = {name: "{}{}/{}{}".format(*chance.choices("ppwwrb", k=4)) for name in "abc"}
    return {
        "size": "2x2",
        "tiles": tiles,
        "buildings": {"red": 2, "blue": 1},
        "features": ["park:bench", "park:maze", "water:boat"],
        "cards": [
            {"count": "buildings", "beside": "water", "points": 3},
            {"count": "areas", "of": "park", "points": 2},
        ],
    }


def vary_cities(tables, symmetry, chance):
    tiles = {name: turned_grid(tile.split("/"), symmetry) for name, tile in tables["tiles"].items()}
    tables["tiles"] = renamed({name: "/".join(map("".join, tiles[name])) for name in tiles}, chance)


def turned_grid(grid, symmetry):
    moved = {
        symmetry.place((r, c)): item for r, row in enumerate(grid) for c, item in enumerate(row)
    }
    top, left, bottom, right = Shape.from_squares(moved).bounds
    return [[moved[row, column] for column in range(left, right)] for row in range(top, bottom)]


def some_blue_moon_city(chance):
    tables = tables_of(tilewright.load("last-offering"))
    return tables | {"hand": chance.sample(tables["hand"], 5), "crystals": chance.randint(0, 12)}


def vary_blue_moon_city(tables, symmetry, chance):
    for building in tables["buildings"].values():
        building["at"] = [along + 7 for along in symmetry.place(building["at"])]
    tables["buildings"] = renamed(tables["buildings"], chance)
    tables["dragons"] = {colour: other_name(at) for colour, at in tables["dragons"].items()}
    tables |= {key: other_name(tables[key]) for key in ("at", "target")}


def some_cathood(chance):
    tables = tables_of(tilewright.load("alley-cat"))
    tiles = [[chance.sample(tile.split(), 4) for tile in row] for row in tables["tiles"]]
    return tables | {"tiles": [[" ".join(tile) for tile in row] for row in tiles]}


def vary_cathood(tables, symmetry, chance):
    def turned_tile(tile):
        north, east, south, west = tile.split()
        grid = turned_grid([[0, north, 0], [west, 0, east], [0, south, 0]], symmetry)
        return " ".join([grid[0][1], grid[1][2], grid[2][1], grid[1][0]])

    def turned_space(row, column):
        return [along + 2 for along in symmetry.place((row - 2, column - 2))]

    tiles = turned_grid(tables["tiles"], symmetry)
    tables["tiles"] = [list(map(turned_tile, row)) for row in tiles]
    tables["cat"] = turned_space(*tables["cat"])
    tables["others"] = [turned_space(*other) for other in tables["others"]]


MAKE_AND_VARY = {
    "tiling": (some_tiling, vary_tiling),
    "tangram": (some_tangram, vary_tangram),
    "cityblox": (some_cityblox, vary_cityblox),
    "tangram-city": (some_tangram_city, vary_tangram_city),
    "cities": (some_cities, vary_cities),
    "blue-moon-city": (some_blue_moon_city, vary_blue_moon_city),
    "cathood": (some_cathood, vary_cathood),
}


def proven_figures(game, tables):
    puzzle, verbs = tilewright.loads(to_toml(tables), game=game), GAMES[game].verbs
    goals = [goal for goal in verbs["best"].goals if goal != "most-value"]  # nothing has a value
    answers = [tilewright.best(puzzle, goal=goal, threads=1) for goal in goals]
    if "count" in verbs:
        distinct = "distinct" in verbs["count"].settings
        answers.append(tilewright.count(puzzle, distinct=distinct, threads=1))
    assert {answer.status for answer in answers} <= {"optimal", "counted", "infeasible"}
    return [(answer.status, answer.value, answer.count, answer.distinct) for answer in answers]


@pytest.mark.parametrize("game", GAMES)
def test_a_position_and_its_image_have_the_same_figures(game, seed=3):
    make, vary = MAKE_AND_VARY[game]
    chance, seen = random.Random(seed), set()
    for symmetry in SQUARES.symmetries:
        figures = proven_figures(game, tables := make(chance))
        vary(tables, symmetry, chance)
        assert proven_figures(game, tables) == figures, tables
        seen.add(tuple(figures))
    assert len(seen) > 1
