"""How long it takes to prove the best turn of Blue Moon City and of Cathood, on seeded positions.

Any arguments are files of either game, to be measured in place of those.
"""

import random
import statistics
from collections.abc import Iterator, Sequence
from typing import Any

import tilewright
from tilewright.files.saving import to_toml
from tilewright.games.blue_moon_city.analysis import greedy as greedy_in_the_city
from tilewright.games.cathood.analysis import greedy as greedy_cat

from .harness import duration, print_table

POSITIONS = 20
COLOURS = ["black", "red", "blue", "white", "grey", "yellow", "brown"]
DRAGONS = ("red", "green", "blue")
RESOURCES = ["purple", "orange", "green"]
SIDES = ["-"] * 6 + RESOURCES * 2 + ["dog", "coffee", "bee", "petshop", "building"]

_GREEDY = {"blue-moon-city": greedy_in_the_city, "cathood": greedy_cat}


def blue_moon_city(seed: int, cards: int) -> dict[str, Any]:
    """21 tiles in the middle of a game of three."""
    dice = random.Random(seed)
    places = [(r, c) for r in range(5) for c in range(5) if r in (1, 2, 3) or c in (1, 2, 3)]
    buildings = {f"b{r}{c}": _building(dice, [r, c]) for r, c in places if (r, c) != (2, 2)}
    unfinished = [name for name, building in buildings.items() if "" in building["filled"]]
    deck = [f"{colour} {value}" for colour in COLOURS for value in (1, 1, 1, 1, 2, 2, 2, 3, 3, 3)]
    return {
        "game": "blue-moon-city",
        "players": 3,
        "you": "A",
        "at": dice.choice(list(buildings)),
        "hand": dice.sample(deck + ["green 1"] * 10, cards),
        "crystals": dice.randrange(20),
        "obelisk": [7, 8, 8],
        "target": dice.choice(unfinished),
        "scales": {player: dice.randint(1, 3) for player in "ABC"},
        "dragons": {dragon: dice.choice(list(buildings)) for dragon in dice.sample(DRAGONS, 2)},
        "buildings": {"courtyard": {"at": [2, 2], "obelisk": True}, **buildings},
    }


def cathood(seed: int, side: int) -> dict[str, Any]:
    """Three actions with Repeat, and every kind of side."""
    dice = random.Random(seed)
    grid = range(2 * side + 1)
    cat, other = dice.sample([[r, c] for r in grid for c in grid if (r + c) % 2], 2)
    return {
        "game": "cathood",
        "tiles": [[_tile(dice) for _ in range(side)] for _ in range(side)],
        "cat": cat,
        "others": [other],
        "discs": 3,
        "repeat": True,
        "toys": [_card(dice) for _ in range(3)],
        "buildings": [_card(dice) for _ in range(3)],
        "resources": {resource: dice.randint(0, 3) for resource in RESOURCES},
    }


def _building(dice: random.Random, at: list[int]) -> dict[str, Any]:
    spaces = sorted((dice.randint(2, 5) for _ in range(dice.randint(1, 4))), reverse=True)
    return {
        "at": at,
        "colour": dice.choice([*COLOURS, "any"]),
        "spaces": spaces,
        "filled": [dice.choice(["", "", "", "A", "B", "C"]) for _ in spaces],
        "construction": {"crystals": dice.randint(1, 3)},
        "majority": dice.choice([{"crystals": 1}, {"crystals": 2}, {"scales": 1}]),
        "neighbourhood": dice.choice([{"crystals": 1}, {"crystals": 2}, {"cards": 1}]),
    }


def _tile(dice: random.Random) -> str:
    sides = dice.choices(SIDES, k=4)
    if dice.random() < 0.25:
        sides[:2] = [f"park:{dice.choice(RESOURCES)}"] * 2
    return " ".join(sides)


def _card(dice: random.Random) -> dict[str, Any]:
    cost = dice.choices(RESOURCES, k=dice.randint(2, 4))
    return {"cost": {it: cost.count(it) for it in sorted(set(cost))}, "points": dice.randint(2, 7)}


def _rows(title: str, puzzles: Sequence[tilewright.Puzzle]) -> Iterator[list[object]]:
    game = puzzles[0].definition
    goals = game.verbs["best"].goals
    tilewright.best(puzzles[0], threads=1)
    greedy = statistics.fmean(_GREEDY[it.game](it.position).value for it in puzzles)
    for goal in goals:
        if goal == "fewest-cards" and not all(puzzle.position.target for puzzle in puzzles):
            continue
        answers = [tilewright.best(puzzle, goal=goal, threads=1) for puzzle in puzzles]
        seconds = [answer.seconds for answer in answers]
        values = [answer.value for answer in answers if answer.value is not None]
        yield [
            title,
            goal,
            f"{sum(it.status in ('optimal', 'infeasible') for it in answers)} of {len(answers)}",
            duration(statistics.median(seconds)),
            duration(max(seconds)),
            f"{statistics.fmean(values):.1f}" if values else "",
            f"{greedy:.1f}" if goal == goals[0] else "",
        ]


def main(arguments: list[str]) -> None:
    families = {
        "Blue Moon City, 21 tiles, 8 cards": (blue_moon_city, 8),
        "Blue Moon City, 21 tiles, 14 cards": (blue_moon_city, 14),
        "Cathood, 3x3 tiles, 3 actions": (cathood, 3),
    }
    groups = {path: [tilewright.load(path)] for path in arguments} or {
        title: [tilewright.loads(to_toml(make(seed, size))) for seed in range(POSITIONS)]
        for title, (make, size) in families.items()
    }
    print_table(
        "The best turn and four alternatives, one thread",
        ["positions", "goal", "proved", "median", "slowest", "mean value", "greedy play"],
        (row for title, puzzles in groups.items() for row in _rows(title, puzzles)),
    )
