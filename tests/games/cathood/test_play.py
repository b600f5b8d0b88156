import pytest

from tilewright import InputError, loads, play
from tilewright.playing import make_move

STREET = """\
game = "cathood"
tiles = [["petshop - - -"]]
cat = [0, 1]
resources = { purple = 2, green = 1 }
toys = [{ cost = { purple = 2 }, points = 2 }, { cost = { orange = 1 }, points = 1 }]
pieces = { houses = 2 }
"""
TURN = [
    {"action": "pet-shop", "tile": [0, 0], "card": 0},
    {"action": "rotate", "tile": [0, 0], "turn": "clockwise"},
]


def test_a_turn_changes_the_tiles_resources_cards_and_pieces():
    puzzle, said = make_move(loads(STREET), TURN)
    after = puzzle.position
    assert after.tiles == ((("-", "petshop:closed", "-", "-"),),)
    assert (after.resources, after.houses) == (("green",), 1)
    assert [toy.points for toy in after.toys] == [1]
    assert "it is 1 card short" in said


@pytest.mark.parametrize(
    "row",
    [
        "2 Purple + 1 green = 3",
        "[{ cost = { purple = 2, green = 1 }, points = 3 }]",
        [{"cost": {"purple": 2, "green": 1}, "points": 3}],
    ],
)
def test_a_refilled_row_is_given_whole(row):
    toys = play(loads(STREET), TURN, toys=row).position.toys
    assert toys == (("toy", ("green", "purple", "purple"), 3),)


@pytest.mark.parametrize("row", ["purple", "2 pink = 3", "[1]", "[", 7])
def test_a_row_that_cannot_be_read_is_refused(row):
    with pytest.raises(InputError, match=r"^(line 1, )?toys"):
        play(loads(STREET), TURN, toys=row)
