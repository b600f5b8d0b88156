import pytest

from tilewright import InputError, MoveError, dumps, loads, play, score

GAME = 'game = "tangram-city"\ntiles = "sample"\n'


def game(order):
    return loads(GAME, order=order)


@pytest.mark.parametrize(
    ("order", "draw", "after"),
    [
        ("hook", "ramp", "hook,ramp"),
        ("hook", "?,?,fox", "hook,?,?,fox"),
        ("hook,?,?,fox", "ramp", "hook,ramp,?,fox"),
        ("hook,?,?,fox", "?,Ramp,gem", "hook,?,ramp,fox,gem"),
    ],
)
def test_drawn_cards_take_the_unknown_places_in_turn(order, draw, after):
    assert ",".join(play(game(order), "pass", draw=draw).position.order) == after


def test_a_hidden_card_that_is_played_is_written_into_the_order_and_stays_seen():
    after = play(game("?,fox"), {"piece": "hook", "skip": True}, draw="gem")
    assert after.position.order == play(after, undo=True).position.order == ("hook", "fox", "gem")


def test_cards_that_the_hint_needs_are_drawn_before_it():
    after = play(game("?,fox"), draw="hook", threads=1, time_limit=0.05)
    assert (after.position.order, after.position.steps[0].piece) == (("hook", "fox"), "hook")


def test_a_card_comes_up_once_and_in_its_turn():
    with pytest.raises(InputError, match="'fox' is in view already"):
        play(game("hook,fox"), "pass", draw="fox")
    with pytest.raises(MoveError, match="out of order"):
        play(game("hook,fox"), {"piece": "fox", "skip": True})


THURSDAY = """\
# Thursday, with Ann and Bo
Game = "Tangram City"
Board = "4 x 4"   # the small mat
Rounds = [3, 3]
Order = [
  "Row",  # face up
  "?",  # Ann's hand
  "?",  # Bo's hand
]

# Our box
[Tiles]
row = "###"
ramp = "◢#"
dot = "#"   # chewed
pair = "##"
hook = ["#.", "##"]
wedge = "◣"
"""


def test_three_play_to_the_end_on_a_freely_spelt_file():
    text = THURSDAY
    for draw in (None, "PAIR", "dot", None, "ramp, Wedge, hook", None, None, None):
        text = dumps(play(loads(text), draw=draw, threads=1))
    assert score(loads(text)).complete
    assert loads(text).position.order[:3] == ("row", "pair", "dot")
    assert all(line in text for line in THURSDAY.splitlines() if "?" not in line)
    assert '"pair",  # Ann\'s hand' in text
