import pytest

from tilewright import InputError, MoveError, loads, play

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
