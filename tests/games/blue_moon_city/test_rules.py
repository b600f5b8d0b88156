import pytest

import tilewright
from tests.games.blue_moon_city.cities import city

HAND = ["red 3", "red 2", "blue 2", "blue 1", "black 2", "white 1", "white 2", "brown 1", "brown 3"]
GO = {"action": "move", "route": ["forge"]}
FILL = {"action": "contribute", "space": 0, "colour": "red", "cards": ["red 3"]}
OFFER = {"action": "offer"}


def judged(steps, goal=None, **keys):
    puzzle = city([*HAND, "yellow 2"], dragons={"red": "tower"}, **{"crystals": 16} | keys)
    return tilewright.score(puzzle, answer={"steps": steps, "goal": goal})


def recoloured(power, *cards):
    return FILL | {"cards": [], "recoloured": [{"power": power, "cards": list(cards)}]}


def dragon(colour, card, *route):
    return {"action": "dragon", "dragon": colour, "cards": [card], "route": list(route)}


@pytest.mark.parametrize(
    ("kind", "steps"),
    [
        ("too-far", [GO | {"route": ["forge", "mill", "inn"]}]),
        ("route", [GO | {"route": ["mill"]}]),
        ("hand", [GO | {"cards": ["grey 1"]}]),
        ("power", [GO | {"cards": ["blue 1"]}]),
        ("order", [GO, GO | {"route": ["mill"]}]),
        ("order", [GO, FILL, dragon("blue", "blue 1", "forge")]),
        ("order", [{"action": "reset"}, GO]),
        ("route", [dragon("blue", "blue 2", "forge")]),
        ("too-far", [dragon("red", "black 2", "dock", "inn", "mill", "forge")]),
        ("power", [dragon("red", "blue 1", "forge")]),
        ("space", [FILL]),
        ("space", [GO, FILL, FILL]),
        ("short", [GO, FILL | {"cards": ["red 2"]}]),
        ("hand", [GO, FILL | {"cards": ["red 2", "red 2"]}]),
        ("colour", [GO, FILL | {"cards": ["red 2", "blue 1"]}]),
        ("colour", [GO, FILL | {"colour": "blue", "cards": ["blue 2", "blue 1"]}]),
        ("power", [GO, FILL | {"pairs": [["brown 1", "brown 3"]]}]),
        ("power", [GO, recoloured("white 2", "blue 2", "blue 1")]),
        ("power", [GO, recoloured("white 1", "blue 2", "black 2")]),
        ("obelisk", [GO, OFFER]),
        ("power", [OFFER, OFFER]),
        ("crystals", [OFFER, OFFER | {"card": "yellow 2"}]),
        ("discard", [{"action": "reset", "discard": HAND[:3]}]),
        ("hand", [GO, FILL, {"action": "reset", "discard": ["red 3"]}]),
    ],
)
def test_each_foul_is_caught_at_its_step(kind, steps):
    verdict = judged(steps)
    assert (verdict.status, verdict.reason.kind) == ("illegal", kind)
    assert verdict.reason.data == {"step": len(steps) - 1}


def test_a_full_obelisk_takes_no_offering():
    assert judged([OFFER], obelisk=[]).reason.kind == "obelisk"


def test_an_answer_is_valued_by_its_own_goal():
    steps = [GO, recoloured("White 1", "blue 2", "blue 1")]
    assert [judged(steps, goal).value for goal in (None, "contributions", "fewest-cards")] == [
        0,
        1,
        3,
    ]
    assert judged([GO], "fewest-cards").reason.kind == "target"


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (None, "no list of steps"),
        ([7], "has no action"),
        ([{"action": "fly"}], "unknown action"),
        ([GO | {"route": ["forje"]}], "Did you mean 'forge'"),
        ([GO, FILL | {"cards": ["red 4"]}], r"steps\[1\].cards\[0\].*does not exist"),
    ],
)
def test_steps_that_cannot_be_read_are_refused(steps, words):
    with pytest.raises(tilewright.InputError, match=words):
        judged(steps)
