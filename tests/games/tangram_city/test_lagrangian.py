"""Small games are over before the search turns to prices, so these tests make it use them."""

import math
import random
from itertools import repeat

import numpy as np
import pytest

import tilewright
from tests.games.tangram_city.brute_force import exhaust, played_at_random, small_game
from tests.games.tangram_city.examples import SAMPLE, puzzle_of
from tilewright.answers import Budget
from tilewright.games.tangram_city.solve.kernels.frames import FOUND, NEVER, UNPRICED
from tilewright.games.tangram_city.solve.problem import Problem
from tilewright.games.tangram_city.solve.searcher import ANY_BALANCE, Searcher

ALWAYS = 0
FIVE_BY_FIVE = f'{SAMPLE}board = "5x5"\nrounds = [4, 3, 3]\nstart.red = ".#b"'


def price_from(monkeypatch, placements):
    monkeypatch.setattr(Searcher, "_runs", lambda _: repeat((math.inf, placements)))


@pytest.mark.parametrize("seed", range(46, 60))
def test_pricing_every_state_agrees_with_brute_force(seed, monkeypatch):
    price_from(monkeypatch, ALWAYS)
    position = played_at_random(small_game(seed), seed % 3, seed)
    total, rectangle, fills = exhaust(position)
    puzzle = puzzle_of(position)
    best = tilewright.best(puzzle, threads=1)
    assert (best.status, best.value) == ("optimal", total)
    assert tilewright.best(puzzle, goal="largest-rectangle", threads=1).value == rectangle
    assert tilewright.solve(puzzle, threads=1).status == ("solved" if fills else "infeasible")


def tight_deadline(problem, chance):
    """Squares that spread from one place, each round taking most of the area dealt by then."""
    columns, halves = problem.kit.placements.columns, problem.kit.empty_halves(problem.state)
    centre = divmod(chance.randrange(len(halves)), columns)
    squares = sorted(range(len(halves)), key=lambda at: math.dist(divmod(at, columns), centre))
    areas = [problem.area_dealt_by(at) - chance.randrange(1, 6) for at in range(problem.rounds)]
    deadline = np.full(len(halves), NEVER, np.int64)
    rounds = np.searchsorted(np.maximum.accumulate(areas), halves[squares].cumsum())
    deadline[squares] = np.where(rounds < problem.rounds, rounds, NEVER)
    return deadline


def test_prices_spare_states_and_change_no_verdict(monkeypatch):
    found, dead_ends = {ALWAYS: [], UNPRICED: []}, {ALWAYS: 0, UNPRICED: 0}
    for seed in range(200):
        chance = random.Random(seed)
        problem = Problem.of(tilewright.loads(FIVE_BY_FIVE, deal=seed).position)
        deadline, tolerance = tight_deadline(problem, chance), chance.choice([0, 2, ANY_BALANCE])
        for placements, verdicts in found.items():
            price_from(monkeypatch, placements)
            searcher = Searcher(problem, Budget(), 1 << 12)
            verdicts.append(searcher.attempt(deadline, tolerance, math.inf).verdict == FOUND)
            dead_ends[placements] += np.count_nonzero(searcher._tree.memo[:, 0])
    assert found[ALWAYS] == found[UNPRICED]
    assert 20 < sum(found[ALWAYS]) < 160
    assert dead_ends[ALWAYS] < dead_ends[UNPRICED] / 2
