import math
import random
from dataclasses import replace

import pytest

import tilewright
from tests.analysis.small_tilings import naive_moves, naive_solutions, random_position, turned
from tilewright.answers import Budget
from tilewright.bitboard.deduce import Ladder, attempts
from tilewright.bitboard.find.portfolio import find_cover
from tilewright.games.tiling.analysis.measures import SCALE, measure
from tilewright.games.tiling.solve.problem import Problem
from tilewright.geometry import SQUARES

FULL_BOX = """
board = "6x10"
pieces = "pentominoes"
placements = ["LLXFFTTTWW", "LXXXFFTWWN", "LUXUFZTWNN", "LUUUYZZZNV", "PPPYYYYZNV", "PPIIIIIVVV"]
"""


def values(row):
    return {each.key: each.value for each in row.measures}


def dominoes(size):
    text = f'board = "{size}"\npieces.domino = {{ shape = "1x2", count = "any" }}'
    return tilewright.loads(text).position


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


def test_only_needs_beyond_forced_moves_take_thinking(begun):
    rows = [values(measure(position, Budget())) for position in begun]
    assert {row["points"]["pieces"] for row in rows} == {3.91}  # log2(5 + 4 + 3 + 2 + 1)
    tried = [attempts(Ladder(Problem.of(position).cover), Budget())[0] for position in begun]
    is_forced = [row["rung"] in ("cell", "piece") for row in rows]
    assert is_forced == [attempt.thinking == 0 for attempt in tried]
    assert set(is_forced) == {True, False}


def test_a_difficulty_worked_out_by_hand():
    # Two dominoes in a square: 8 of their 12 edges are on the outline, each cell has two moves,
    # and each copy two places. The second copy costs half, and the one guess costs 2.
    row = measure(dominoes("2x2"), Budget())
    glance = {"hidden_edges": 0.33, "moves_on_a_cell": 2, "awkward_places": 2}
    assert values(row)["glance"] == glance
    assert row.difficulty == round(math.log2(1 + 1 / 2 + 2 / 256) + 1 / 3 + 1 / 4, 2)
    assert "the outline, which hides 33% of their edges" in row.why


def test_of_two_forced_puzzles_the_compact_one_is_harder():
    pieces = 'turn = "fixed"\npieces.bar = { shape = "1x3", count = 2 }'
    strip, block = (
        measure(tilewright.loads(f'board = "{size}"\n{pieces}').position, Budget())
        for size in ("1x6", "2x3")
    )
    assert values(strip)["rung"] == values(block)["rung"] == "cell"
    assert block.difficulty - strip.difficulty == pytest.approx((14 - 10) / 16, abs=0.01)


@pytest.mark.parametrize("name", ["soma", "tetrahexes", "sphere-pyramid", "tangram-boat"])
def test_the_hidden_edges_are_the_seams_of_a_solution_on_any_grid(name):
    cover = Problem.of(tilewright.load(name).position).cover
    solution, neighbours = find_cover(cover, Budget()).placements, cover.grid.neighbours.tolist()
    owner = {cell: move for move in solution for cell in cover.cells_of(move).tolist()}
    edges = [
        beyond in owner
        for cell, move in owner.items()
        for beyond in neighbours[cell]
        if owner.get(beyond) != move
    ]
    assert Ladder(cover).glance(Budget()).hidden_edges == pytest.approx(sum(edges) / len(edges))


def test_length_alone_is_not_hard():
    assert SCALE.grade(measure(dominoes("1x300"), Budget()).difficulty) == "starter"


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


def test_the_region_rung_adds_up_the_areas_of_either_face():
    # Two bars of 2 or 3 fill 5 cells. One laid a cell from the end leaves a gap that neither fills.
    puzzle = tilewright.loads("""
        board = "1x5"
        pieces.bar = { count = 2, faces = [{ shape = "1x2" }, { shape = "1x3" }] }
    """)
    row = measure(puzzle.position, Budget())
    assert [values(row)[key] for key in ("solutions", "moves", "safe_moves")] == [2, 7, 4]
    assert (values(row)["taken_back"].mean, SCALE.grade(row.difficulty)) == (0, "starter")
    assert row.difficulty > 0 and not row.flags
