import pytest

import tilewright
from tests.games.tiling.puzzles import rows, with_any, with_set
from tilewright.answers import Budget
from tilewright.bitboard import OutOfTimeError
from tilewright.games.tiling.solve.problem import Problem

DOMINO = '[pieces.d]\nshape = "##"\ncount = "any"\n'
LOZENGE = 'grid = "triangles"\n[pieces.d]\nshape = "^v"\ncount = "any"\n'
HEXAGON = ".^v^v^./^v^v^v^/v^v^v^v/.v^v^v."


def puzzle_of(board, rest, **options):
    return tilewright.loads(f'board = "{rows(board)}"\n{rest}', **options)


@pytest.mark.parametrize(
    ("board", "rest", "counts"),
    [
        ("3x3x3", 'pieces = "soma"', (11_520, 240)),
        ("2x2x2", DOMINO, (9, 2)),
        ("1x3x20", 'pieces = "pentominoes"', (8, 2)),
        (HEXAGON, LOZENGE, (20, 6)),
    ],
)
def test_published_counts(board, rest, counts):
    answer = tilewright.count(puzzle_of(board, rest), distinct=True, threads=1)
    assert (answer.count, answer.distinct) == counts


def test_dominoes_on_a_torus():
    assert tilewright.count(puzzle_of("4x4", f'wrap = "both"\n{DOMINO}')).count == 272


def test_many_tilings_are_shared_out_by_counting():
    answer = tilewright.count(with_any("1x16", "#", "##"), by_pieces=True, threads=1)
    # A row of k dominoes and 16 - 2k squares can be ordered in (16 - k choose k) ways.
    assert [row["count"] for row in answer.by_pieces] == [1, 15, 91, 286, 495, 462, 210, 36, 1]
    assert answer.by_pieces[1]["pieces"] == ["p0"] * 14 + ["p1"]


@pytest.mark.parametrize(
    ("board", "rest", "without"),
    [("4x4x4", DOMINO, ["0,0,0", "3,3,0"]), (HEXAGON, LOZENGE, ["0,1", "2,5"])],
)
def test_a_mutilated_board_has_a_colouring_argument(board, rest, without):
    answer = tilewright.solve(puzzle_of(board, rest, without=without), threads=1)
    assert answer.reason.kind == "colouring"


@pytest.mark.parametrize(
    ("board", "rest", "letters", "cells"),
    [
        ("2x2x2", DOMINO, "d./..//d./..", [[0, 0, 0], [1, 0, 0]]),
        (HEXAGON, LOZENGE, ".dv^v^./^d^v^v^", [[0, 1], [1, 1]]),
        ("2x4", f'wrap = "columns"\n{DOMINO}', "d..d", [[0, 0], [0, 3]]),
    ],
)
def test_laid_pieces_are_read_from_letters(board, rest, letters, cells):
    puzzle = puzzle_of(board, f'placements = "{rows(letters)}"\n{rest}')
    assert tilewright.score(puzzle).placements == [{"piece": "d", "cells": cells}]


@pytest.mark.parametrize(
    ("board", "rest"),
    [
        ("2x2x2", f'labels = "{rows("a b/c d//e ./. f")}"\n{DOMINO}paint = "Light blue"'),
        ("# #/ # #", f'labels = "{rows("a b/c d")}"\npieces = "dihexes"'),
    ],
)
def test_labels_and_paint_read_back(board, rest):
    puzzle = puzzle_of(board, rest, without=["c"])
    assert len(puzzle.position.board.parts) in (3, 7)
    assert tilewright.loads(tilewright.dumps(puzzle)).position == puzzle.position


@pytest.mark.parametrize(
    ("board", "rest", "words"),
    [
        ("3x3x3", 'pieces = "hexiamonds"', "made of triangles, but the grid is of cubes"),
        ("3x3", 'pieces = ["trihexes", "trominoes"]', "made of squares"),
        ("3x3", '[pieces.a]\nshape = "^v"', "row 0, column 0"),
        ("2x2", f'colours = "{rows("ab/a")}"\n{DOMINO}', "row 1, column 1"),
        ("2x2x2", f'wrap = "both"\n{DOMINO}', "squares only"),
        ("2x2", 'apart = "edges"\npieces = "tangram"', "squares only"),
        ("2x2", f'{DOMINO}paint = "rde"', "unknown colour"),
        ("2x2", f'{DOMINO}faces = [{{shape = "#"}}]', "no shape or colours of its own"),
        ("2x2", "[pieces.a]\ncount = 2", "'shape' is missing"),
        ("2x2x2", f'placements = [{{piece = "d", cells = [[0, 0]]}}]\n{DOMINO}', "layer, row"),
        ("40x40x40", DOMINO, "past the limit"),
        ("34x34x34", 'pieces = "hexacubes"', "candidate placements"),
    ],
)
def test_refusals(board, rest, words):
    with pytest.raises(tilewright.InputError, match=words):
        tilewright.solve(puzzle_of(board, rest))


def test_there_are_rectangles_only_on_flat_squares():
    for puzzle in (puzzle_of(HEXAGON, LOZENGE), puzzle_of("2x2", f'wrap = "rows"\n{DOMINO}')):
        with pytest.raises(tilewright.InputError, match="does not apply"):
            tilewright.best(puzzle, goal="largest-rectangle")


def test_coloured_emoji_are_plain_cells_with_a_notice(caplog):
    assert tilewright.count(puzzle_of("🟥🟦/🟦🟥", DOMINO)).count == 2
    assert "'colours'" in caplog.text


def test_a_tangram_of_the_wrong_area_points_to_its_own_game():
    assert 'game = "tangram"' in tilewright.solve(with_set("4x4", "tangram")).reason.text
    assert "tangram" not in tilewright.solve(with_set("4x4", "tetrabolos")).reason.text


def test_a_checkpoint_tells_the_rules_apart(tmp_path):
    path = tmp_path / "count.checkpoint"
    torus = puzzle_of("4x4", f'wrap = "both"\n{DOMINO}')
    first, again = (tilewright.count(torus, distinct=True, checkpoint=path) for _ in range(2))
    assert (first.count, first.distinct) == (again.count, again.distinct)
    with pytest.raises(tilewright.InputError, match="another puzzle"):
        tilewright.count(puzzle_of("4x4", DOMINO), checkpoint=path)


def test_a_large_table_is_held_to_the_budget():
    puzzle = with_any("100x100", "50x50")
    with pytest.raises(tilewright.InputError, match="--memory"):
        tilewright.count(puzzle, memory="20 MB")
    with pytest.raises(OutOfTimeError):
        Problem.of(puzzle.position, Budget(time_limit=0))
