"""Cities: the best score and its bound within a time limit, beside CP-SAT alone and greedy play.

The arguments are position files; without any, shipped positions are used.
"""

import statistics
from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from .harness import duration, print_table

if TYPE_CHECKING:
    from tilewright import Answer, Puzzle

SHIPPED = ["cities-hamlet", "cities-market-day", "cities-lakeside", "cities-long-game"]
SHORT, LONG = 2, 10
"""Time limits, in seconds."""
GREEDY_GAMES = 20


def main(arguments: list[str]) -> None:
    import tilewright

    tilewright.best(SHIPPED[0], threads=1)
    print_table(
        "Cities: points, on one thread",
        [
            "position",
            f"within {SHORT} s",
            f"within {LONG} s",
            "bound",
            "gap",
            "ended after",
            f"CP-SAT alone, {LONG} s",
            "greedy, mean",
        ],
        (list(_figures(tilewright.load(source))) for source in arguments or SHIPPED),
    )


def _figures(puzzle: "Puzzle") -> Iterator[object]:
    import tilewright

    yield puzzle.name
    yield tilewright.best(puzzle, threads=1, time_limit=SHORT).value
    answer = tilewright.best(puzzle, threads=1, time_limit=LONG)
    yield from (answer.value, answer.bound, _gap(answer), duration(answer.seconds))
    yield tilewright.best(puzzle, threads=1, time_limit=LONG, engine="cp-sat").value
    yield f"{_greedy(puzzle):.0f}"


def _gap(answer: "Answer") -> str:
    if answer.status == "optimal":
        return "proved"
    return f"{answer.bound / max(answer.value, 1) - 1:.1%}"


def _greedy(puzzle: "Puzzle") -> float:
    from tilewright.games.cities.analysis.greedy import greedy_score
    from tilewright.games.cities.solve.problem import Problem

    problem, random = Problem(puzzle.position), Random(0)
    frames = random.choices(problem.frames, k=GREEDY_GAMES)
    return statistics.mean(greedy_score(problem, frame, random) for frame in frames)
