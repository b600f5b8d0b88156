"""Each way to count against a brute force on every grid: on threads, resumed, and on a cluster."""

import pytest

import tilewright
from tests.bitboard.test_checkpoint import interrupted
from tests.games.tiling.puzzles import cover_of, with_set
from tests.games.tiling.real_space import random_puzzle
from tilewright.answers import Budget
from tilewright.bitboard.count.counting import Spread, count_covers
from tilewright.jobs import connected

SEEDS = range(28)


@pytest.fixture(params=["depth-first", "small frontier", "frontier"])
def method(request, monkeypatch):
    """It pauses every few steps, and backtracking does not finish for it."""
    is_frontier = request.param != "depth-first"
    for name, value in {
        "count.methods._suits_frontier": lambda *_, **__: is_frontier,
        "sweep.frontier_count.BYTES": 2**62 if request.param == "frontier" else 0,
        "count.counting._STEPS": 20,
        "count.counting._LAST_LOOK_STEPS": 0,
    }.items():
        monkeypatch.setattr(f"tilewright.bitboard.{name}", value)
    return request.param.removeprefix("small ")


def solvable():
    cases = map(random_puzzle, SEEDS)
    return [(puzzle, tilings) for puzzle, tilings in cases if len(tilings) > 1]


def test_a_count_on_threads_is_resumed_until_it_is_exact(method, tmp_path):
    resumed = set()
    for number, (puzzle, tilings) in enumerate(solvable()):
        count = (tilewright.loads(puzzle.text()), tmp_path / f"{number}.checkpoint")
        ticks = 1
        while (answer := interrupted(*count, ticks, distinct=True, threads=2)).status == "unknown":
            resumed.add(puzzle.grid)
            ticks *= 3
        expected = method, len(tilings), len(puzzle.classes(tilings))
        assert (answer.method, answer.count, answer.distinct) == expected
    assert resumed == {puzzle.grid for puzzle, _ in solvable()}
    assert len(resumed) >= 5


@pytest.fixture(scope="module")
def cluster():
    with connected("local", 1) as cluster:
        yield cluster


def test_a_cluster_counts_alike(method, cluster):
    spread = Spread(cluster, lead_in_seconds=0)
    for puzzle, tilings in {case[0].grid: case for case in solvable()}.values():
        tally = count_covers(cover_of(tilewright.loads(puzzle.text())), Budget(), spread=spread)
        assert tally[:3] == (len(tilings), True, method)


def test_a_cluster_hands_back_what_its_tasks_leave(cluster):
    spread = Spread(cluster, lead_in_seconds=0, task_seconds=0.02)
    tally = count_covers(cover_of(with_set("2x5x6", "pentominoes")), Budget(), spread=spread)
    assert tally[:3] == (2112, True, "depth-first")
