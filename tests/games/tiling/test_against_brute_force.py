import os
from functools import cache
from itertools import count

import pytest

import tilewright
from tests.games.tiling import brute_force

SEEDS = range(int(os.environ.get("TILEWRIGHT_TEST_SEEDS", "60")))
GOALS = ("fewest-pieces", "least-cost", "most-cells", "largest-rectangle")


@cache
def tables_for(seed):
    """Drawn again until the brute force is quick."""
    for attempt in count():
        tables = brute_force.random_tables(seed + 10_000 * attempt, halves=seed % 5 == 4)
        if len(brute_force.layouts(tables, True, seed < len(SEEDS) // 3, at_most=400)) < 400:
            return tables
    raise AssertionError


def test_the_random_puzzles_go_both_ways():
    solvable = [bool(brute_force.layouts(tables_for(seed))) for seed in range(30)]
    assert 8 <= sum(solvable) <= 22


@pytest.mark.parametrize("engine", ["bitboard", "cp-sat"])
@pytest.mark.parametrize("seed", SEEDS)
def test_counts_and_solutions(seed, engine):
    tables = tables_for(seed)
    puzzle, tilings = brute_force.puzzle_of(tables), brute_force.layouts(tables)
    counted = tilewright.count(puzzle, distinct=True, engine=engine, threads=1)
    assert counted.count == len(tilings)
    assert counted.distinct == brute_force.distinct(tables, tilings)
    solved = tilewright.solve(puzzle, engine=engine, threads=1, seed=seed % 2)
    assert solved.status == ("solved" if tilings else "infeasible")
    listed = tilewright.solutions(puzzle, engine=engine, at_most=40)
    layouts = [str(sorted(map(str, answer.placements))) for answer in listed]
    assert len(set(layouts)) == len(layouts) == min(len(tilings), 40)


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("seed", SEEDS[: len(SEEDS) // 3])
def test_optima(seed, goal):
    tables = tables_for(seed)
    optimum = brute_force.optimum(tables, goal)
    for engine in ("auto", "cp-sat"):
        answer = tilewright.best(brute_force.puzzle_of(tables), goal=goal, engine=engine, threads=1)
        assert (answer.status, answer.value) == (
            "infeasible" if optimum is None else "optimal",
            optimum,
        )
