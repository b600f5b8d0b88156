"""Cities: whole games played by following `hint`, beside the same deals played greedily.

The arguments are the number of games and the first seed. Each round deals four offers of each
kind, and before each of the player's turns the others take some at random, as in a game of four.
The greedy player tries every way to place every offer, and takes the best score now. Of equals it
prefers to place more, and then chooses at random.
"""

import math
import statistics
from collections import Counter
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Any

from .harness import duration, print_table

if TYPE_CHECKING:
    from tilewright import Puzzle

Json = dict[str, Any]
Rows = dict[str, list[tuple[Json, float]]]
"""By kind: each offer, and the turn at which another player takes it."""

GAMES, FIRST_SEED = 100, 1_000
"""The advice was tuned on seeds below 100."""
ROUNDS, PLAYERS = 8, 4
ACHIEVEMENTS = [
    {"count": "largest-area", "of": "park", "at_least": 6, "points": 8},
    {"count": "largest-area", "of": "water", "at_least": 6, "points": 8},
    {"count": "buildings", "height": 4, "at_least": 2, "points": 8},
    {"count": "buildings", "beside": "water", "at_least": 6, "points": 8},
    {"count": "colour-sets", "at_least": 2, "points": 8},
    {"count": "heights", "at_least": 4, "points": 8},
]
"""Our own. A game has three."""


def main(arguments: list[str]) -> None:
    numbers = [int(argument) for argument in arguments]
    games, first = (*numbers, *(GAMES, FIRST_SEED)[len(numbers) :])
    seeds, seconds, forecasts = range(first, first + games), [], []

    def advised(puzzle: "Puzzle", _: Random) -> Json:
        import tilewright

        answer = tilewright.hint(puzzle, threads=1)
        seconds.append(answer.seconds)
        if not puzzle.position.taken and len(puzzle.position.tiles) == 1:
            forecasts.append(answer.expected)
        return answer.to_json()

    by_hint = [final_score(seed, advised) for seed in seeds]
    by_greed = [final_score(seed, greedy) for seed in seeds]
    gains = [one - other for one, other in zip(by_hint, by_greed, strict=True)]
    base = statistics.mean(by_greed)
    print_table(
        f"Cities: {games} games of {ROUNDS} rounds, with 95% intervals",
        [
            "following hint",
            "best score now",
            "gain",
            "games won",
            "first forecast",
            "a hint, mean",
            "slowest",
        ],
        [
            [
                _interval(by_hint),
                _interval(by_greed),
                _interval([100 * gain / base for gain in gains]) + " %",
                sum(gain > 0 for gain in gains),
                f"{statistics.mean(forecasts):.1f}",
                duration(statistics.mean(seconds)),
                duration(max(seconds)),
            ]
        ],
    )


def final_score(seed: int, player: Callable[["Puzzle", Random], Json]) -> float:
    """The deal, and the order in which the others take from each row, depend only on the seed."""
    import tilewright
    from tilewright.files.saving import to_toml

    dealer, whim = Random(seed), Random(seed)
    start, rounds = deal(dealer)
    opening = {"game": "cities", "tiles": start, "achievements": dealer.sample(ACHIEVEMENTS, 3)}
    puzzle = tilewright.loads(to_toml(opening | {"placements": [{"piece": "start", "at": [0, 0]}]}))
    turns = [(number, rows, turn) for number, rows in enumerate(rounds) for turn in range(4)]
    move: Json = tilewright.score(puzzle).to_json()
    taken: list[str] = []
    for number, rows, turn in turns:
        taken = taken if turn else []
        offers = _still_open(rows, taken, turn, seat=number % PLAYERS)
        puzzle = tilewright.play(puzzle, move, offers=offers)
        move = player(puzzle, whim)
        taken.extend(offers[move["offer"]])
    return tilewright.score(tilewright.play(puzzle, move)).value


def deal(dealer: Random) -> tuple[Json, list[Rows]]:
    """A starting tile and each round's market, from the shipped pool without replacement."""
    from tilewright.games.cities.file.reading import shipped_pool, write_items

    pool = write_items(shipped_pool())

    def shuffled(items: list[Any]) -> list[Any]:
        return dealer.sample(items, len(items))

    tiles, cards = shuffled([*pool["tiles"].items()]), shuffled(pool["cards"])
    pieces = shuffled([*Counter(pool["buildings"]).elements()])
    features = shuffled(pool["features"] * 5)
    rounds = []
    for _ in range(ROUNDS):
        market = {
            "tiles": [dict([tiles.pop()]) for _ in range(PLAYERS)],
            "buildings": [dict(Counter(pieces.pop() for _ in range(n))) for n in (2, 3, 3, 4)],
            "features": [[features.pop() for _ in range(n)] for n in (1, 1, 2, 2)],
            "cards": [[cards.pop()] for _ in range(PLAYERS)],
        }
        others = [shuffled([*market]) for _ in range(PLAYERS - 1)]
        rounds.append({kind: _row(kind, shuffled(row), others) for kind, row in market.items()})
    return {"start": dealer.choice([*pool["tiles"].values()])}, rounds


def _row(kind: str, items: list[Any], others: list[list[str]]) -> list[tuple[Json, float]]:
    """`others` has the order in which each of them takes the kinds."""
    gone = [kinds.index(kind) * PLAYERS + seat for seat, kinds in enumerate(others)]
    return [({kind: each}, when) for each, when in zip(items, [*gone, math.inf], strict=True)]


def _still_open(rows: Rows, taken: list[str], turn: int, seat: int) -> list[Json]:
    now = turn * PLAYERS + seat
    return [
        offer for kind in rows if kind not in taken for offer, gone in rows[kind] if gone >= now
    ]


def greedy(puzzle: "Puzzle", whim: Random) -> Json:
    from tilewright.games.cities.position import Items
    from tilewright.games.cities.solve.turns import TurnGenerator

    choices = []
    for offer in range(len(puzzle.position.offers)):
        taken = puzzle.position.taking(offer)
        turns, _ = TurnGenerator(taken, Items()).listed()
        turn = max(turns, key=lambda turn: (turn.rank, turn.items_placed, whim.random()))
        choices.append((turn.rank, whim.random(), offer, turn.layout(taken)))
    *_, offer, layout = max(choices)
    placements = [item.to_json() for item in layout]
    return {"status": "solved", "offer": offer, "move": None, "placements": placements}


def _interval(values: list[float]) -> str:
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):.1f} ± {margin:.1f}"
