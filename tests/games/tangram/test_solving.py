import math
import random

import pytest
import shapely

import tilewright
from tests.games.tangram.dissections import L_TROMINO, box
from tests.games.tangram.figures import (
    IN_THE_SQUARE,
    outline_of,
    random_figure,
    share_covered,
    tangram,
)
from tilewright.api.verbs import scene_of
from tilewright.files import shipped_puzzles
from tilewright.render.composite import Composite

FIGURES = [name for name, path in shipped_puzzles().items() if path.parent.name == "tangram"]
FRAME = [[[0, 0], [3, 0], [3, 3], [0, 3]], [[1, 1], [2, 1], [2, 2], [1, 2]]]
ASTRAY = {"piece": "square", "vertices": [[0, 0], [1.414, 0], [1.414, 1.414], [0, 1.414]]}


def heart():
    angles = [math.tau * step / 90 for step in range(90)]
    downs = (sum(w * math.cos(k * a) for k, w in enumerate((-13, 5, 2, 1), 1)) for a in angles)
    return [[16 * math.sin(angle) ** 3, down] for angle, down in zip(angles, downs, strict=True)]


@pytest.mark.parametrize("name", FIGURES)
def test_a_shipped_figure_is_covered_exactly(name):
    puzzle = tilewright.load(name)
    assert tilewright.score(puzzle, answer=tilewright.solve(puzzle)).value >= 0.9999


def test_a_figure_that_has_a_layout_is_solved_however_it_was_laid_turned_and_scaled():
    for seed in range(120):
        figure = random_figure(random.Random(seed))
        answer = tilewright.solve(tangram(outline_of(figure)))
        assert answer.status == "solved", seed
        assert share_covered(figure, answer) > 0.9995, seed


def test_so_is_one_of_other_convex_pieces():
    shapes = [[0, 3, 1 + 2j], [0, 2, 2.5 + 1j, 1 + 2j, -0.3 + 1j], [0, 1, 1 + 3j, 2j], [0, 2, 0.7j]]
    pieces = {
        f"p{number}": {"vertices": [[z.real, z.imag] for z in map(complex, shape)]}
        for number, shape in enumerate(shapes)
    }
    for seed in range(25):
        figure = random_figure(random.Random(seed), shapes)
        answer = tilewright.solve(tangram(outline_of(figure), pieces=pieces))
        assert answer.status == "solved", seed
        assert share_covered(figure, answer) > 0.9995, seed


@pytest.mark.parametrize(
    ("outline", "known"),
    [([[0, 0], [4, 0], [4, 4], [0, 4]], (8, 1)), ([[0, 0], [7, 1], [-1, 7]], (12, 6))],
)
def test_the_square_and_the_triangle_count_as_they_do_on_a_grid(outline, known):
    answer = tilewright.count(tangram(outline), distinct=True)
    assert (answer.count, answer.distinct) == known


def test_dominoes_fill_a_turned_box_in_the_known_number_of_ways():
    domino = {"domino": {"vertices": [[0, 0], [2, 0], [2, 1], [0, 1]], "count": 6}}
    answer = tilewright.count(tangram([[0, 0], [16, 12], [7, 24], [-9, 12]], pieces=domino))
    assert answer.count == 11


@pytest.mark.parametrize(
    ("piece", "copies", "outline", "known"),
    [(L_TROMINO, 4, box(3, 4), 4), (L_TROMINO, 8, box(4, 6), 18), (box(2, 1), 8, box(4, 4), 36)],
)
def test_polyominoes_count_as_they_do_on_a_grid(piece, copies, outline, known):
    pieces = {"piece": {"vertices": piece, "count": copies}}
    assert tilewright.count(tangram(outline, pieces=pieces)).count == known


def test_without_flipping_half_of_the_squares_layouts_remain():
    answer = tilewright.count(tangram(turn="rotate"), distinct=True)
    assert (answer.count, answer.distinct) == (4, 1)


def test_layouts_are_listed_and_a_count_stops_where_it_is_told():
    assert len({str(each.placements) for each in tilewright.solutions(tangram())}) == 8
    assert tilewright.count(tangram(), at_most=2).at_least == 2
    assert tilewright.count(tangram(placements=IN_THE_SQUARE[:2]), distinct=True).count == 2


def test_an_impossible_figure_gives_its_closest_layout():
    answer = tilewright.solve(tangram(FRAME))
    assert (answer.status, answer.reason.kind) == ("infeasible", "search")
    assert 0.85 < answer.closest < 0.98


def test_the_tolerance_says_how_far_an_edge_may_be_off():
    stretched = [[0, 0], [4.06, 0], [4.06, 4], [0, 4]]
    assert tilewright.solve(tangram(stretched)).status == "solved"
    assert tilewright.count(tangram(stretched, tolerance=0.001)).count == 0


@pytest.mark.parametrize("verb", [tilewright.solve, tilewright.count, tilewright.hint])
def test_out_of_time_is_unknown(verb):
    assert verb(tangram(FRAME), time_limit=1e-9).status == "unknown"


def test_best_out_of_time_still_gives_a_legal_layout():
    puzzle = tangram(heart())
    answer = tilewright.best(puzzle, time_limit=1e-9)
    assert tilewright.score(puzzle, answer=answer).status == "legal"


def test_best_covers_most_of_a_heart_and_all_of_a_tangram():
    answer = tilewright.best(tangram(heart()))
    assert (answer.status, answer.bound) == ("solved", 1)
    assert answer.value > 0.92
    assert share_covered(shapely.Polygon(heart()), answer) == pytest.approx(answer.value, abs=0.002)
    assert tilewright.best("cat").status == "optimal"


def test_hints_played_one_by_one_finish_the_figure_and_undo_takes_one_back():
    puzzle = tilewright.load("runner")
    for _ in range(7):
        assert not tilewright.score(puzzle).complete
        puzzle = tilewright.loads(tilewright.dumps(tilewright.play(puzzle)))
    assert tilewright.score(puzzle).complete
    assert tilewright.hint(puzzle).move is None
    assert tilewright.play(puzzle, undo=True).position.laid == puzzle.position.laid[:6]


def test_a_piece_that_is_in_the_way_is_named_and_taken_back():
    puzzle = tangram(placements=[ASTRAY, IN_THE_SQUARE[2]])
    answer = tilewright.hint(puzzle)
    assert (answer.status, answer.remove) == ("infeasible", [ASTRAY])
    assert tilewright.solve(tilewright.play(puzzle, answer)).status == "solved"


def test_a_move_onto_another_piece_is_refused():
    with pytest.raises(tilewright.MoveError, match="overlaps"):
        tilewright.play(tangram(placements=IN_THE_SQUARE[:1]), ASTRAY)


@pytest.mark.parametrize("corners", ["[1e9, 0], [0, 1]", "[1e6, 1e6], [1e6, 1000001]"])
def test_a_needle_from_a_mistyped_corner_is_answered_and_drawn_small(corners):
    puzzle = tilewright.loads(f'game = "tangram"\noutline = [[0, 0], {corners}]')
    answer = tilewright.solve(puzzle, time_limit=0.3, threads=1)
    assert answer.status in ("infeasible", "unknown")
    (panel,) = scene_of(puzzle, answer).panels
    assert sum(map(len, Composite(panel).raster.rows)) < 500_000
