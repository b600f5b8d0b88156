import pytest

import tilewright
from tests.games.blue_moon_city.cities import city
from tilewright import InputError, MoveError, dumps, loads, play
from tilewright.api.playing import make_move

CITY = """\
game = "blue-moon-city"
players = 2
you = "A"
at = "kiln"
hand = ["black 2", "blue 3", "red 2", "black 1"]
scales = { A = 3, B = 3 }
buildings.yard = { at = [0, 0], obelisk = true }
buildings.kiln = { at = [0, 1], colour = "blue", spaces = [3, 5] }
"""
FILL = {"action": "contribute", "space": 0, "colour": "blue", "cards": ["blue 3"]}


def send(dragon, card):
    return {"action": "dragon", "dragon": dragon, "cards": [card], "route": ["kiln"]}


def test_a_turn_changes_the_place_hand_spaces_dragons_crystals_and_scales():
    puzzle = loads(CITY + 'dragons = { red = "yard" }')
    after = play(puzzle, [send("red", "black 2"), FILL], draw="grey 3, white 1").position
    assert list(map(str, after.hand)) == ["red 2", "black 1", "grey 3", "white 1"]
    assert (after.crystals, dict(after.scales)) == (6, {"A": 0, "B": 0})
    assert (after.dragons, after.buildings[1].filled) == ((("red", "kiln"),), ("A", ""))
    with pytest.raises(InputError, match=r"^draw.*does not exist"):
        play(puzzle, "pass", draw="red 4")


@pytest.mark.parametrize(
    ("dragons", "steps", "scales"),
    [
        ('black = "yard"', [send("black", "black 2")], 1),
        ('black = "kiln", red = "yard"', [send("red", "red 2")], 2),
        ('red = "yard"', [send("red", "red 2")], 1),
        ('red = "kiln"', [send("black", "black 1")], 2),
    ],
)
def test_an_answer_that_names_dragons_after_their_cards_replays(dragons, steps, scales):
    puzzle = loads(CITY + f"dragons = {{ {dragons} }}")
    gains = {"scales": scales, "crystals": 6, "scales_returned": 3 + scales}
    stored = {"status": "optimal", "steps": [*steps, FILL], "gains": gains}
    assert tilewright.score(puzzle, answer=stored).gains == gains
    after = play(puzzle, stored)
    assert loads(dumps(after)).position == after.position
    assert [at for _, at in after.position.dragons] == ["kiln"] * scales


def test_a_won_game_is_saved_and_goes_no_further():
    won = loads(dumps(play(loads(CITY + "offerings = 4\ncrystals = 9\nobelisk = [7]"), threads=1)))
    assert (won.position.offerings, won.position.crystals, won.position.prices) == (5, 2, ())
    assert tilewright.score(won).complete
    for move in (None, "pass"):
        with pytest.raises(MoveError, match="the game is over"):
            play(won, move)


def test_another_players_offerings_add_up_and_end_the_game():
    offer = {"player": "B", "offerings": 1}
    game = loads(CITY + "others_offerings = { B = 3 }\nobelisk = [7, 8, 9]")
    game = play(game, offer)
    assert not tilewright.score(game).complete
    lost = loads(dumps(play(game, offer)))
    assert (tilewright.score(lost).winner, lost.position.prices) == ("B", (9,))
    for move in (None, offer):
        with pytest.raises(MoveError, match="B's offerings have won"):
            play(lost, move)


def test_play_tells_every_step_and_the_cards_still_to_be_entered():
    said = make_move(loads(CITY), [{"action": "reset", "discard": ["red 2"]}], draw="red 1").said
    assert "Discard red 2" in said
    assert said.endswith("The hand still lacks 2 cards that you draw.")


def test_a_hint_tells_of_an_offering_that_can_be_afforded():
    forge = {"majority": {"crystals": 2}}
    assert "offering" not in tilewright.hint(city(["red 3"], forge=forge, crystals=6)).details
    puzzle = city(["red 3"], forge=forge, crystals=7)
    answer = tilewright.hint(puzzle)
    assert (answer.value, answer.at) == (2, "forge")
    assert play(puzzle, answer.offering["steps"]).position.offerings == 1
