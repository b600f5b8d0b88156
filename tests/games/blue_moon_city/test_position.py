import pickle

import pytest

import tilewright
from tests.games.blue_moon_city.brute_force import small_city
from tests.games.blue_moon_city.cities import city
from tilewright.api.verbs import scene_of
from tilewright.files.saving import to_toml
from tilewright.games.blue_moon_city import GAME
from tilewright.games.blue_moon_city.position import GOALS


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"hand": ["red 4"]}, r"hand\[0\].*does not exist"),
        ({"hand": ["red 1", "green 2"]}, r"hand\[1\].*always worth 1"),
        ({"hand": ["pink 1"]}, r"hand\[0\].*pink"),
        ({"hand": ["3"]}, r"hand\[0\].*not a card"),
        ({"hand": ["red 1"] * 11}, r"hand\[10\].*only ten"),
        ({"players": 5}, "players.*2 to 4"),
        ({"at": "moon"}, "at.*unknown building"),
        ({"target": "forj"}, "target.*Did you mean 'forge'"),
        ({"dragons": {"pink": "mill"}}, "dragons.*pink"),
        ({"dragons": {"green": "mill", "black": "mill"}}, "no black dragon"),
        ({"won": True}, "not won"),
        ({"dragons": {"red": "moon"}}, "dragons.red.*unknown building"),
        ({"scales": {"A": 6, "B": 5}}, "scales.*there are 10"),
        ({"scales": {"B": 1, "C": 1, "D": 1}}, "scales.D.*3 players"),
        ({"offerings": 6}, "offerings.*already won"),
        ({"crystals": -1}, "crystals"),
        ({"forge": {"filled": ["A", "B"]}}, "forge.filled.*2 holders for 1 space"),
        ({"forge": {"spaces": [0]}}, "forge.spaces"),
        ({"forge": {"spaces": [2] * 9}}, "forge.spaces.*limit"),
        ({"forge": {"at": [0, 0]}}, "forge.at.*one tile"),
        ({"forge": {"at": [0, 5000]}}, "forge.at.*limit"),
        ({"mill": {"spaces": [2]}}, "mill.*needs a colour"),
        ({"mill": {"obelisk": True}}, "mill.obelisk.*one obelisk"),
    ],
)
def test_an_impossible_position_is_refused(keys, message):
    with pytest.raises(tilewright.InputError, match=message):
        city(**keys)


def test_a_file_may_be_typed_freely():
    clean = city(["grey 2", "green 1"], scales={"A": 2}, crystals=3, rules="published")
    typed = city(["Gray-2", "GREEN"], scales={"a": "2"}, Crystals="3", rules="Published", at="Yard")
    assert typed.position == clean.position


@pytest.mark.parametrize("seed", range(5))
def test_a_position_survives_writing_and_pickling(seed):
    puzzle = tilewright.loads(to_toml(small_city(seed)))
    assert tilewright.loads(tilewright.dumps(puzzle)).position == puzzle.position
    assert pickle.loads(pickle.dumps(puzzle.position)) == puzzle.position


def test_the_scene_draws_the_route_and_the_spaces_filled():
    puzzle = city(["red 3", "blue 2"], at="inn", dragons={"blue": "yard"}, scales={"A": 9})
    scene = scene_of(puzzle, tilewright.best(puzzle))
    (board,) = scene.panels
    assert [(arrow.colour, len(arrow.points)) for arrow in board.arrows] == [
        ("purple", 3),
        ("blue", 2),
    ]
    assert {"+3", "2."} <= {mark.text for mark in board.marks}
    assert scene.notes[1] == "1. Move to forge by way of mill."


def test_the_game_offers_the_goals_that_its_rooms_know():
    assert GAME.verbs["best"].goals == GOALS
