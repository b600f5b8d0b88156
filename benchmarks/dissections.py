"""Large sets of pieces: the compiled search, beside the plain one that small sets use."""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial

import tilewright
from tests.games.tangram.dissections import box, cut_square, stomachion
from tests.games.tangram.figures import tangram
from tilewright.answers import Budget
from tilewright.games.tangram.position import Position
from tilewright.games.tangram.solve.problem import Problem
from tilewright.games.tangram.solve.search import StoppedError, searches

from .harness import duration, print_table

SQUARES = 10
PLAIN_SECONDS = 1


def _cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def _is_solved_plainly(position: Position) -> bool:
    search = next(searches(Problem(position), Budget(time_limit=PLAIN_SECONDS)))
    try:
        return next(search.layouts(search.start), None) is not None
    except StoppedError:
        return False


def _row(title: str, sets: list[dict]) -> list[object]:
    puzzles = [tangram(box(12, 12), pieces=pieces) for pieces in sets]
    solved = sum(tilewright.solve(puzzle).status.has_layout for puzzle in puzzles)
    seconds = [_cpu_seconds(partial(tilewright.solve, puzzle)) for puzzle in puzzles]
    plain = sum(_is_solved_plainly(puzzle.position) for puzzle in puzzles)
    times = map(duration, (statistics.median(seconds), max(seconds)))
    return [title, f"{solved} of {len(sets)}", *times, f"{plain} of {len(sets)}"]


def main(arguments: list[str]) -> None:
    groups = {"Stomachion": [stomachion()]}
    for pieces in (16, 20):
        sets = [cut_square(random.Random(seed), pieces) for seed in range(SQUARES)]
        groups[f"squares cut into {pieces}"] = sets
    print_table(
        "Dissections: CPU time to a checked layout",
        ["pieces", "solved", "median", "slowest", f"plain search, in {PLAIN_SECONDS} s"],
        (_row(title, sets) for title, sets in groups.items()),
    )
    started = time.process_time()
    answer = tilewright.count(tangram(box(12, 12), pieces=stomachion()), distinct=True)
    spent = duration(time.process_time() - started)
    print(f"The Stomachion has {answer.count} layouts, {answer.distinct} distinct: {spent}.")
