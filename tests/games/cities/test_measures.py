from random import Random

import pytest

import tilewright
from tests.games.cities import brute_force
from tests.games.cities.towns import built, card, random_tables, tile, town
from tilewright.answers import Budget
from tilewright.games.cities.analysis.greedy import GreedyPlayer
from tilewright.games.cities.analysis.measures import measure
from tilewright.games.cities.rules.checker import check_completion
from tilewright.games.cities.solve.problem import Problem
from tilewright.protocol.analysis import Unfinished


def figures(row):
    return {each.key: each.value for each in row.measures}


@pytest.mark.parametrize("seed", range(20))
def test_greedy_play_is_legal(seed):
    problem = Problem(town(**random_tables(seed)).position)
    layout = GreedyPlayer(problem, problem.frames[-1], Random(seed)).play()
    assert check_completion(problem.position, layout).is_complete


def test_greedy_play_misses_what_pays_only_later():
    cards = [card("buildings"), card("buildings", 9, height=3)]
    row = measure(built("rr/rp", buildings={"red": 3}, cards=cards).position, Budget())
    assert (figures(row)["optimum"], figures(row)["greedy"].mean) == (10, 3)
    assert (figures(row)["options"], row.difficulty) == (1, 7)


def test_options_are_the_ways_to_lay_the_tiles():
    tiles = {"a": "wr/rr", "b": "wb/bb", "c": "wg/gg"}
    cards = [card("largest-area", of="water")]
    tables = {"size": "2x3", "tiles": tiles, "cards": cards, "placements": [tile("a", 0, 0)]}
    found = figures(measure(town(**tables).position, Budget()))
    assert found["options"] == len(list(brute_force.arrangements(tables)))
    assert found["near_best"].high < 0.2


def test_out_of_time_there_is_no_difficulty():
    row = measure(tilewright.load("cities-lakeside").position, Budget(time_limit=0))
    assert row.difficulty is None
    assert isinstance(figures(row)["optimum"], Unfinished)
