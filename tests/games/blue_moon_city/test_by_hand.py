"""A turn made step by step, and the turns of other players."""

import pytest

import tilewright
from tilewright.games.blue_moon_city.next_steps import next_steps
from tilewright.protocol import Picked


def cards_of(step):
    recoloured = (
        it for each in step.get("recoloured", ()) for it in (each["power"], *each["cards"])
    )
    paired = (card for pair in step.get("pairs", ()) for card in pair)
    lone = [step["card"]] if "card" in step else []
    return (*step.get("cards", ()), *step.get("discard", ()), *lone, *paired, *recoloured)


@pytest.mark.parametrize("name", ["moonrise", "last-offering"])
def test_each_advised_step_is_listed_for_its_cards(name):
    puzzle = tilewright.load(name)
    best = tilewright.best(puzzle, threads=1)
    for steps in (best.steps, *(turn["steps"] for turn in best.alternatives)):
        for done, step in enumerate(steps):
            picked = Picked(step.get("route", [None])[-1], cards_of(step))
            if step["action"] == "reset" and not picked.cards:
                continue
            options = next_steps(puzzle.position, steps[:done], picked).steps
            reached = [tilewright.play(puzzle, [*steps[:done], it]).position for it in options]
            assert tilewright.play(puzzle, steps[: done + 1]).position in reached


def test_a_building_that_another_finishes_pays_those_who_helped():
    """A holds the left space of two, so wins the majority, and 2 for the finished exchange."""
    move = {"player": "b", "at": "kiln", "spaces": [1]}
    before = tilewright.load("moonrise").position
    after = tilewright.play("moonrise", move, draw="red 1").position
    assert after.building_named["kiln"].filled == ("A", "B")
    assert after.crystals == before.crystals + 1 + 2
    assert (after.you, after.at, after.hand[:-1]) == (before.you, before.at, before.hand)


def test_the_scales_that_another_earns_may_empty_the_supply():
    """Three more scales make 10 of 10: B has most, and hands them back."""
    first = tilewright.play("moonrise", {"player": "B", "at": "quarry", "spaces": [0]})
    assert dict(first.position.scales) == {"A": 2, "B": 4, "C": 2}
    second = tilewright.play(first, {"player": "B", "at": "forge", "spaces": [1, 2]})
    assert dict(second.position.scales) == {"A": 2, "B": 0, "C": 2}


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ({"player": "A", "offerings": 1}, "is you"),
        ({"player": "Z", "offerings": 1}, "no player"),
        ({"player": "B", "spaces": [0]}, "'at' and 'spaces'"),
        ({"player": "B", "offerings": 6}, "5 free spaces"),
        ({"player": "B", "at": "kiln", "spaces": [0]}, "held by A"),
    ],
)
def test_an_impossible_turn_of_another_is_refused(move, words):
    with pytest.raises((tilewright.InputError, tilewright.MoveError), match=words):
        tilewright.play("moonrise", move)
