"""One meaning of "fits" for every verb, and sets of pieces other than the classic seven."""

import math
import random

import pytest
import shapely

import tilewright
from tests.games.tangram.dissections import (
    LETTER_T,
    T_PIECES,
    box,
    cut_square,
    named,
    stomachion,
)
from tests.games.tangram.figures import (
    IN_THE_SQUARE,
    ROOT,
    outline_of,
    random_figure,
    share_covered,
    tangram,
)
from tilewright.answers import Budget
from tilewright.games.tangram.solve import problem, search, verbs


def test_solve_count_hint_and_score_agree_on_noisy_figures(monkeypatch):
    monkeypatch.setattr(verbs, "_WALKS_FOR_CLOSEST", 0)  # they take most of the time
    statuses = set()
    for seed in range(12):
        chance = random.Random(seed)
        figure = random_figure(chance)
        clean = tilewright.solve(tangram(outline_of(figure))).placements
        stretch = 1 + chance.choice([0.002, 0.01, 0.02, 0.04])
        centre = figure.centroid.coords[0]
        figure = shapely.affinity.scale(figure, stretch, 1 / stretch, origin=centre)
        keys = {"outline": outline_of(figure), "tolerance": chance.choice([0, 0.03, 0.03, 0.06])}
        puzzle = tangram(**keys)
        answer = tilewright.solve(puzzle)
        is_solved = answer.status == "solved"
        statuses.add(answer.status)
        counted = tilewright.count(puzzle)
        assert bool(counted.count) == is_solved, seed
        assert (counted.status == "unknown") == (answer.status == "unknown"), seed
        if answer.status == "unknown":
            assert answer.reason.kind == counted.reason.kind == "near-miss", seed
        if is_solved:
            assert answer.error <= max(keys["tolerance"], 0.001), seed
            assert tilewright.hint(puzzle).error == answer.error, seed
        for layout in (clean, answer.placements):
            laid = tangram(**keys, placements=layout)
            verdict = tilewright.score(laid)
            if verdict.status == "legal":
                assert verdict.complete and is_solved, seed
                assert tilewright.solve(laid).error == verdict.error, seed
                assert tilewright.count(laid).count == 1, seed
            else:
                assert not (is_solved and layout is answer.placements), seed
    assert statuses == {"solved", "infeasible", "unknown"}


@pytest.mark.parametrize("seed", [193, 701, 760])
def test_a_figure_is_not_impossible_if_a_layout_needs_all_of_the_tolerance(seed):
    chance = random.Random(seed)
    figure = random_figure(chance)
    noise = chance.choice([0.005, 0.01, 0.015, 0.02, 0.03]) * math.sqrt(figure.area / 8)
    outline = [
        [[value + chance.uniform(-noise, noise) for value in corner] for corner in ring]
        for ring in outline_of(figure)
    ]
    loose = tilewright.solve(tangram(outline, tolerance=0.06))
    keys = {"outline": outline, "tolerance": loose.error + 0.0002}
    assert tilewright.score(tangram(**keys, placements=loose.placements)).complete
    assert tilewright.solve(tangram(**keys)).status != "infeasible"
    assert tilewright.count(tangram(**keys)).count != 0


def test_a_near_miss_is_unknown_and_a_wider_tolerance_solves_it():
    answer = tilewright.solve(tangram(box(100, 103), tolerance=0.015))
    assert (answer.status, answer.reason.kind) == ("unknown", "near-miss")
    assert "try a wider tolerance" in str(answer)
    assert tilewright.solve(tangram(box(100, 103), tolerance=0.03)).status == "solved"
    assert tilewright.solve(tangram(box(100, 110))).status == "infeasible"


def test_a_rectangle_that_is_nearly_square_is_solved_but_not_exactly():
    answer = tilewright.solve(tangram(box(100, 103)))
    assert (answer.status, answer.exact) == ("solved", False)
    assert 0.005 < answer.error < 0.03
    assert "not exactly" in str(answer)
    assert tilewright.solve(tangram(box(100, 103), tolerance=0)).status == "infeasible"
    square = tilewright.solve(tangram(tolerance=0))
    assert (square.error, square.exact) == (0, True)


@pytest.mark.parametrize(("tolerance", "fits"), [(0.03, False), (0.05, True)])
def test_a_piece_that_is_a_little_off_fits_for_every_verb_or_for_none(tolerance, fits):
    shift = 0.04 * ROOT
    moved = {"piece": "medium", "vertices": [[4 + shift, 4], [2 + shift, 4], [4 + shift, 2]]}
    others = IN_THE_SQUARE[:2] + IN_THE_SQUARE[3:]
    puzzle = tangram(placements=[*others, moved], tolerance=tolerance)
    assert tilewright.count(puzzle).count == fits
    if fits:
        assert tilewright.score(puzzle).error == pytest.approx(0.04, abs=2e-4)
        assert tilewright.solve(puzzle).status == "solved"
        tilewright.play(tangram(placements=others, tolerance=tolerance), moved)
    else:
        assert tilewright.score(puzzle).reason.kind == "outside"
        assert tilewright.solve(puzzle).remove == [moved]
        with pytest.raises(tilewright.MoveError, match="past the tolerance"):
            tilewright.play(tangram(placements=others, tolerance=tolerance), moved)


def test_the_t_puzzle_has_one_layout_and_its_mirror_image():
    answer = tilewright.count(tangram(LETTER_T, pieces=named(T_PIECES)), distinct=True)
    assert (answer.count, answer.distinct) == (2, 1)


def test_the_closest_layout_of_concave_pieces_does_not_overlap():
    disc = shapely.Point(0, 0).buffer(1)
    answer = tilewright.best(tangram(outline_of(disc), pieces=named(T_PIECES)))
    assert answer.value > 0.75
    assert share_covered(disc, answer) == pytest.approx(answer.value, abs=0.002)


def test_a_square_cut_into_sixteen_is_put_together_again():
    for seed in range(6):
        pieces = cut_square(random.Random(seed), 16, digits=(9, 4)[seed % 2])
        answer = tilewright.solve(tangram(box(12, 12), pieces=pieces))
        assert answer.exact, seed
        assert share_covered(shapely.box(0, 0, 12, 12), answer) > 0.9995, seed


def test_the_stomachion_has_its_published_number_of_layouts():
    answer = tilewright.count(tangram(box(12, 12), pieces=stomachion()), distinct=True)
    assert (answer.count, answer.distinct) == (8 * 536, 536)


def test_the_compiled_search_finds_the_layouts_that_the_plain_one_does(monkeypatch):
    puzzles = [tangram(outline_of(random_figure(random.Random(seed)))) for seed in range(12)]
    puzzles += [tangram(box(12, 12), pieces=cut_square(random.Random(n), 5)) for n in range(5)]
    problems = [problem.Problem(puzzle.position) for puzzle in [tangram(), *puzzles]]
    for each in problems:
        each.tolerance = 0.001

    def counts():
        return [len(list(search.each_layout(each, Budget()))) for each in problems]

    plain = counts()
    monkeypatch.setattr(problem, "_MOST_UNCOMPILED", 0)
    assert counts() == plain
    assert all(plain)
