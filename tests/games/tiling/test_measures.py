import random
from dataclasses import replace

import pytest

import tilewright
from tests.analysis.small_tilings import naive_moves, naive_solutions, random_position, turned
from tilewright.answers import Budget
from tilewright.games.tiling.analysis.measures import measure
from tilewright.geometry import SQUARES

FULL_BOX = """
board = "6x10"
pieces = "pentominoes"
placements = ["LLXFFTTTWW", "LXXXFFTWWN", "LUXUFZTWNN", "LUUUYZZZNV", "PPPYYYYZNV", "PPIIIIIVVV"]
"""


def values(row):
    return {each.key: each.value for each in row.measures}


@pytest.fixture(scope="module")
def begun():
    """6x10 boxes with five pieces left to lay."""
    position, chance = tilewright.loads(FULL_BOX).position, random.Random(0)
    return [replace(position, laid=tuple(chance.sample(position.laid, 7))) for _ in range(20)]


def test_counts_are_the_naive_ones():
    for seed in range(200, 240):
        position = random_position(seed)
        solutions, row = naive_solutions(position), measure(position, Budget())
        counts = [values(row)[key] for key in ("solutions", "moves", "safe_moves")]
        assert counts == [len(solutions), len(naive_moves(position)), len(set().union(*solutions))]
        assert (row.difficulty is None) == (not solutions) == (row.answer.reason is not None)


def test_any_need_beyond_forced_moves_makes_it_harder(begun):
    rows = [measure(position, Budget()) for position in begun]
    forced = {row.difficulty for row in rows if values(row)["rung"] in ("cell", "piece")}
    others = {row.difficulty for row in rows if values(row)["rung"] not in ("cell", "piece")}
    assert forced == {3.91}  # log2(5 + 4 + 3 + 2 + 1)
    assert min(others) > 3.91


def test_turning_a_challenge_changes_only_its_heat_map(begun):
    position = replace(begun[0], laid=begun[0].laid[:5])
    rows = [measure(turned(position, symmetry), Budget()) for symmetry in SQUARES.symmetries]
    assert all(values(row) == values(rows[0]) for row in rows)
    assert len({(row.difficulty, row.identity, *row.likenesses) for row in rows}) == 1
    assert len({tuple(sorted(row.heat_map.heat.values())) for row in rows}) == 1


def test_the_heat_map_counts_only_moves_that_look_right():
    # Two dominoes are the one solution. The middle domino leaves two gaps that the monomino
    # could each fill, so it is a trap. A monomino leaves an odd gap, so it fools nobody.
    puzzle = tilewright.loads("""
        board = "####"
        pieces.domino = { shape = "1x2", count = [0, 2] }
        pieces.monomino = { shape = "1x1", count = [0, 1] }
    """)
    heat = measure(puzzle.position, Budget()).heat_map.heat
    assert heat == {(0, 0): 0, (0, 1): 0.5, (0, 2): 0.5, (0, 3): 0}


def test_a_finished_tiling_is_no_work():
    row = measure(tilewright.loads(FULL_BOX).position, Budget())
    assert (row.difficulty, values(row)["solutions"], values(row)["moves"]) == (0, 1, 0)
