import pytest

from tilewright import InputError, best, dumps, loads, play
from tilewright.api.playing import make_move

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


@pytest.mark.parametrize(
    ("placed", "discs", "after"),
    [
        (0, 2, (1, 2, False)),
        (2, 2, (3, 2, False)),
        (3, 2, (4, 3, True)),
        (3, 3, (4, 3, True)),
        (4, 2, (5, 2, True)),
    ],
)
def test_the_fourth_house_unlocks_repeat_and_a_disc(placed, discs, after):
    puzzle, said = make_move(loads(f"{STREET}houses_placed = {placed}\ndiscs = {discs}"), TURN)
    position = loads(dumps(puzzle)).position
    assert (position.houses_placed, position.discs, position.repeat) == after
    assert ("unlocks Repeat" in said) == (placed == 3)


def test_a_file_with_four_houses_has_what_they_unlock_unless_it_says_otherwise():
    assert loads(f"{STREET}houses_placed = 4").position.discs == 3
    assert not loads(f"{STREET}houses_placed = 4\nrepeat = false").position.repeat


@pytest.mark.parametrize(
    ("pieces", "ends"),
    [
        ("houses = 1, statues = 0", True),
        ("houses = 1, statues = 1", False),
        ("houses = 2, statues = 0", False),
        ("houses = 0, statues = 0", False),
        ("houses = 1", False),
    ],
)
def test_the_last_house_and_statue_trigger_the_end(pieces, ends):
    puzzle = loads(STREET.replace("houses = 2", pieces))
    answer = best(puzzle)
    assert [flag["kind"] for flag in answer.flags] == ["game-end"] * ends
    assert ("the end of the game" in make_move(puzzle, answer).said) == ends
