import pickle

import pytest

import tilewright
from tests.games.cathood.brute_force import small_town
from tests.games.cathood.towns import blank, card, judged, town, walk
from tilewright.api.verbs import scene_of
from tilewright.files.saving import to_toml
from tilewright.games.cathood import GAME
from tilewright.games.cathood.position import GOALS


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"cat": (1, 1)}, "cat.*inside a tile"),
        ({"cat": (2, 2)}, "cat.*crossing"),
        ({"cat": (0, 5)}, "cat.*off the board"),
        ({"others": [[0, 1], [3, 3]]}, r"others\[1\].*inside a tile"),
        ({"discs": 4}, "discs.*1 to 3"),
        ({"resources": {"green": 7, "purple": 6}}, "resources.*at most 12"),
        ({"resources": {"blue": 1}}, "resources.*blue"),
        ({"tiles": []}, "tiles.*empty"),
        ({"tiles": [["- - -"]]}, r"tiles\[0\]\[0\].*four sides"),
        ({"tiles": [["- - - dgo"]]}, "tiles.*Did you mean 'dog'"),
        ({"tiles": [["park:closed park:green - -"]]}, "tiles.*whole park"),
        ({"tiles": [["- - - -"], []]}, r"tiles\[1\].*rectangle"),
        ({"tiles": blank(11, 10)}, "tiles.*limit"),
        ({"toys": [card(1)] * 13}, "toys.*limit"),
        ({"toys": [card(1, green=10**9)]}, r"toys\[0\].cost.*limit"),
        ({"reserved": card(1) | {"kind": "park"}}, "reserved.kind"),
    ],
)
def test_an_impossible_position_is_refused(keys, message):
    with pytest.raises(tilewright.InputError, match=message):
        town(**{"tiles": blank(2, 2)} | keys)


def test_a_file_may_be_typed_freely():
    clean = town([["petshop park:green - dog"]], resources={"green": 2}, park_points=4)
    typed = town([[" Pet-Shop, Park: Green  .  DOG"]], Resources={"Green": "2"}, ParkPoints=4)
    assert typed.position == clean.position


@pytest.mark.parametrize("seed", range(5))
def test_a_position_survives_writing_and_pickling(seed):
    puzzle = tilewright.loads(to_toml(small_town(seed, (2, 3), 2)))
    assert tilewright.loads(tilewright.dumps(puzzle)).position == puzzle.position
    assert pickle.loads(pickle.dumps(puzzle.position)) == puzzle.position


def test_the_scene_breaks_a_walk_at_the_border_and_shows_moved_tiles():
    puzzle = town(blank(1, 3), discs=2)
    turn = {"action": "rotate", "tile": [0, 0], "turn": "clockwise"}
    before, after = scene_of(puzzle, judged(puzzle, walk("line", [0, 5]), turn)).panels
    assert [arrow.points for arrow in before.arrows] == [((0, 2), (0, -0.4)), ((0, 12.4), (0, 10))]
    assert {"1", "2↻"} <= {mark.text for mark in before.marks}
    assert [mark.at for mark in after.marks if mark.text == "@"] == [(0, 10)]


def test_the_game_offers_the_goals_that_its_rooms_know():
    assert GAME.verbs["best"].goals == GOALS
