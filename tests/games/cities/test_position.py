import pickle

import pytest

import tilewright
from tests.games.cities.towns import built, card, random_tables, stack, town
from tilewright.api.verbs import scene_of
from tilewright.geometry import Shape
from tilewright.scene import Patch

SHIPPED = ["cities-hamlet", "cities-lakeside", "cities-long-game", "cities-market-day"]


@pytest.mark.parametrize("source", [*SHIPPED, *range(10)])
def test_a_position_is_written_as_it_was_read(source):
    puzzle = tilewright.load(source) if source in SHIPPED else town(**random_tables(source))
    assert tilewright.loads(tilewright.dumps(puzzle)).position == puzzle.position
    assert pickle.loads(pickle.dumps(puzzle.position)) == puzzle.position


def test_a_file_may_be_typed_freely():
    typed = town(
        Size="3 × 5",
        Tiles={"a": "P W / R B", "b": ["ww", "gp"], "c": "ry\nbg\n"},
        Buildings={"RED": "3"},
        Features=["Park: bench", "WILD"],
        Cards=[{"Count": "Color Sets", "Colors": ["Red", "blue"], "Min-Height": "2", "points": 4}],
        Placements=[
            {"Piece": "a", "At": [0, 0], "Turns": -1},
            {"Building": "Red", "space": [1, 1]},
        ],
    )
    clean = town(
        size="3x5",
        tiles={"a": "pw/rb", "b": "ww/gp", "c": "ry/bg"},
        buildings={"red": 3},
        features=["park:bench", "wild"],
        cards=[card("colour-sets", 4, colours=["red", "blue"], min_height=2)],
        placements=[{"piece": "a", "at": [0, 0], "turns": 3}, stack("red", 1, 1)],
    )
    assert typed.position == clean.position


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"tiles": {}}, ["no tiles"]),
        ({"tiles": {"a": "pw/r"}}, ["tiles.a", "2x2"]),
        ({"tiles": {"a": "pw/rx"}}, ["tiles.a", "'x'", "row 1, column 1"]),
        ({"size": "big"}, ["size"]),
        ({"size": "6x6"}, ["size", "limit"]),
        ({"buildings": {"pink": 1}}, ["buildings", "pink"]),
        ({"buildings": {"red": -1}}, ["buildings.red"]),
        ({"features": ["park"]}, ["features[0]", "name"]),
        ({"features": ["monumnet"]}, ["features[0]", "'monument'"]),
        ({"features": ["wild"] * 201}, ["features", "limit"]),
        ({"cards": [card("towers")]}, ["cards[0].count", "towers"]),
        ({"cards": [card("areas")]}, ["cards[0]", "'of'"]),
        ({"cards": [card("colour-sets", colour="red")]}, ["cards[0].colour", "colours"]),
        ({"cards": [card("colour-sets", colours=["red", "red"])]}, ["cards[0].colours"]),
        ({"cards": [card("buildings", height=5)]}, ["cards[0].height"]),
        ({"cards": [card("buildings", 10**6)]}, ["cards[0].points", "limit"]),
        ({"achievements": [card("buildings")]}, ["achievements[0]", "at_least"]),
        ({"placements": [{"piece": "b", "at": [0, 0]}]}, ["placements[0]", "unknown tile"]),
        ({"placements": [{"space": [0, 0]}]}, ["placements[0]", "piece, building or feature"]),
        ({"placements": [stack("pink", 0, 0)]}, ["placements[0].building", "pink"]),
        ({"offers": [{"tiles": {"a": "ww/ww"}}]}, ["offers[0].tiles.a", "already"]),
    ],
)
def test_a_bad_file_is_refused_by_key(keys, words):
    with pytest.raises(tilewright.InputError) as refusal:
        town(**{"tiles": {"a": "pw/rb"}} | keys)
    assert [word for word in words if word not in str(refusal.value)] == []


@pytest.mark.parametrize("answer", [{}, {"placements": 3}, {"placements": [], "offer": 0}])
def test_a_bad_answer_is_refused(answer):
    with pytest.raises(tilewright.InputError):
        tilewright.score(built("pw/rb"), answer=answer)


def test_a_foul_is_pointed_at():
    puzzle = built("pw/rb", stack("red", 0, 0))
    scene = scene_of(puzzle, tilewright.score(puzzle))
    outlines = [patch.polygons for patch in scene.panels[0].patches if patch.style == "outline"]
    assert outlines == [Patch.of(Shape.from_squares([(0, 0)])).polygons]


def test_a_hint_is_drawn_with_its_ranking():
    puzzle = built("pw/rb", offers=[{"buildings": {"red": 1}}, {"features": ["park:maze"]}])
    scene = scene_of(puzzle, tilewright.hint(puzzle, threads=1))
    assert [row[:3] for row in scene.table.rows] == [
        ("1", "the maze (park)", "1"),
        ("0", "1 red piece", "0"),
    ]
    assert scene.notes[0] == "Take offer 1: the maze (park). Put the maze at row 0, column 0."
