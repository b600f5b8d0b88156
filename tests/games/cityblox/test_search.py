"""The priced search against CP-SAT, on cards too large for the brute force."""

import random
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from ortools.linear_solver import pywraplp

import tilewright
from tests.games.cityblox.brute_force import blob, puzzle_of, sizes
from tilewright.games.cityblox.position import BOX, Card, Position
from tilewright.games.cityblox.solve.search.master import _BIG_M, restricted_duals

FOUR_CORNERS = 'game = "cityblox"\nreserve = { 1x1 = 2, corner = 1 }\n' + "".join(
    f'[cards.{name}]\ncutout = ["##", "#."]\n' for name in "abcd"
)
"""Each card takes a 1x1 or a corner, and there are three of those for four cards."""


def tight_table(seed, cards, studs):
    rng = random.Random(seed)
    lots = tuple(
        Card(f"{n}", rng.choice(["residence", "school"]), blob(rng, studs, 5)) for n in range(cards)
    )
    reserve = [0] * len(BOX)
    while sum(count * block.studs for count, block in zip(reserve, BOX, strict=True)) < cards * (
        studs + 2
    ):
        reserve[rng.choice([0, 0, 1, 1, 1, 2, 2, 3, 4, 5])] += 1
    return Position(lots, reserve=tuple(reserve), level="2B" if seed % 2 else "1")


@pytest.mark.parametrize("seed", range(16))
def test_the_engines_agree_on_tight_tables(seed):
    height = 1 if seed % 4 == 2 else None
    puzzle = puzzle_of(replace(tight_table(seed, 3, 13), height=height, at_once=True))
    ours = tilewright.best(puzzle, engine="bitboard", threads=1)
    theirs = tilewright.best(puzzle, engine="cp-sat", threads=1)
    assert (ours.status, ours.value) == (theirs.status, theirs.value)


def test_prices_that_prove_a_shortage_can_be_checked():
    puzzle = tilewright.loads(FOUR_CORNERS, height=1)
    reason = tilewright.solve(puzzle, threads=1).reason
    assert reason.data == {"prices": {"1x1": 1, "corner": 1}, "needed": 4, "reserve": 3}
    assert not sizes(puzzle.position)


@pytest.mark.parametrize("seed", range(20))
def test_the_duals_give_the_optimum_that_glop_finds_for_the_master_problem(seed):
    rng = np.random.default_rng(seed)
    usages = [rng.integers(0, 3, (rng.integers(1, 8), 6)) for _ in range(12)]
    reserve = rng.integers(6, 16, 6)

    glop = pywraplp.Solver.CreateSolver("GLOP")
    mixes = [[glop.NumVar(0, 1, "") for _ in own] for own in usages]
    for mix in mixes:
        glop.Add(sum(mix) == 1)
    taken = sum(np.array(mix) @ own for mix, own in zip(mixes, usages, strict=True))
    excess = [glop.NumVar(0, glop.infinity(), "") for _ in reserve]
    for blocks, over, held in zip(taken, excess, reserve.tolist(), strict=True):
        glop.Add(blocks - over <= held)
    glop.Minimize(sum(taken) + _BIG_M * sum(excess))
    assert glop.Solve() == glop.OPTIMAL

    duals = restricted_duals(usages, reserve)
    bound = sum((own @ (1 + duals)).min() for own in usages) - duals @ reserve
    assert bound == pytest.approx(glop.Objective().Value())


def test_only_a_short_reserve_loads_the_lp_solver_and_nothing_loads_or_tools():
    program = """if True:
        import sys, tilewright
        tilewright.best("town", card="bakery", threads=1)
        assert "daqp" not in sys.modules
        table = tilewright.loads(sys.argv[1], height=1)
        assert tilewright.solve(table, threads=1).reason.kind == "prices"
        assert {"daqp", "ortools", "scipy"} & set(sys.modules) == {"daqp"}
    """
    subprocess.run([sys.executable, "-c", program, FOUR_CORNERS], check=True)
