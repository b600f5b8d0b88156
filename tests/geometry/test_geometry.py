import random

import pytest

from tilewright.geometry import (
    HALF_SQUARES,
    HALVES,
    ROTATIONS,
    SQUARES,
    Shape,
    largest_rectangle,
    orientations,
    regions,
)
from tilewright.geometry.sets import SET_NAMES, named_set, polyforms


def test_published_numbers_of_free_shapes():
    assert [len(polyforms(n)) for n in range(1, 9)] == [1, 1, 2, 5, 12, 35, 108, 369]
    assert [len(polyforms(n, HALF_SQUARES)) for n in range(1, 7)] == [1, 3, 4, 14, 30, 107]


def test_published_numbers_of_one_sided_and_fixed_shapes():
    assert len(named_set("one-sided hexominoes")) == 60
    assert len(named_set("one-sided tetrabolos")) == 22
    assert sum(len(orientations(shape)) for shape in polyforms(5)) == 63


@pytest.mark.parametrize(
    ("name", "letters"),
    [
        ("tetrominoes", "ILOST"),
        ("pentominoes", "FILNPTUVWXYZ"),
        ("one-sided pentominoes", "FfILlNnPpTUVWXYyZz"),
    ],
)
def test_sets_have_their_customary_letters(name, letters):
    assert "".join(member.name for member in named_set(name)) == letters


@pytest.mark.parametrize("name", SET_NAMES)
def test_names_within_a_set_differ(name):
    assert len({member.name for member in named_set(name)}) == len(named_set(name))


def test_a_quarter_turn_is_clockwise_and_half_the_symmetries_mirror():
    top_left = Shape.of([(0, 0, HALVES["NW"]), (0, 1, 15)])
    assert ROTATIONS[1](top_left) == Shape.of([(0, 0, HALVES["NE"]), (1, 0, 15)])
    assert [symmetry.mirrors for symmetry in SQUARES.symmetries] == [False] * 4 + [True] * 4


def test_halves_that_touch_at_a_corner_are_separate_regions():
    assert len(regions(Shape.of([(0, 0, HALVES["SW"]), (0, 1, HALVES["SW"])]))) == 2
    assert len(regions(Shape.of([(0, 0, HALVES["SE"]), (0, 1, HALVES["SW"])]))) == 1


@pytest.mark.parametrize("seed", range(30))
def test_the_largest_rectangle_is_that_of_trying_them_all(seed):
    chance = random.Random(seed)
    squares = {(r, c) for r in range(5) for c in range(6) if chance.random() < 0.75}
    boxes = [
        {(r, c) for r in range(top, bottom + 1) for c in range(left, right + 1)}
        for top, left in squares
        for bottom, right in squares
    ]
    found = largest_rectangle(squares)
    assert set(found.squares) <= squares
    assert found.area == max(len(box) for box in boxes if box <= squares)
