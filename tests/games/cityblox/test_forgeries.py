"""True answers pass the checker, and each with one thing changed does not."""

from dataclasses import replace

import pytest

import tilewright
from tests.games.cityblox.test_rules import layout, puzzle
from tilewright.answers import Foul
from tilewright.games.cityblox import rules
from tilewright.protocol import Question


def fault_in(case, verb, **changes):
    answer, question = getattr(tilewright, verb)(case, threads=1), Question(verb)
    rules.verify(case.position, question, answer)
    with pytest.raises(Foul) as caught:
        rules.verify(case.position, question, replace(answer, **changes))
    return caught.value.reason.kind


def blocks(*levels):
    return layout(*levels)["placements"]


BUILD = blocks("AAA/AAA/BBC")


@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        ({"placements": BUILD[:2]}, "gap"),
        ({"placements": [*BUILD, BUILD[2]]}, "overlap"),
        ({"placements": [BUILD[0] | {"piece": "2x4"}, *BUILD[1:]]}, "shape"),
        ({"placements": blocks("AAA/AAA/BBC/D")}, "outside"),
        ({"placements": blocks("AAB/ACC/DDE")}, "reserve"),
        ({"value": 2}, "value"),
        ({"value": 4}, "value"),
        ({"bound": 4}, "value"),
    ],
)
def test_a_forged_build(changes, kind):
    assert fault_in(puzzle("height = 1\nreserve = { corner = 0 }"), "best", **changes) == kind


def test_a_forged_card_in_a_deck():
    deck = puzzle("deck = true")
    forged = replace(tilewright.best(deck, threads=1).cards["a"], value=1)
    assert fault_in(deck, "best", details={"cards": {"a": forged}}) == "value"


@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        ({"details": {"move": BUILD[2]}, "placements": BUILD[2:]}, "hint"),
        ({"details": {"move": blocks(".AAA/.AAA")[0]}}, "outside"),
        ({"details": {"move": None}}, "hint"),
        ({"placements": []}, "hint"),
        ({"_witness": blocks("AAB/CCD/EEF")}, "moved"),
        ({"value": 1}, "value"),
    ],
)
def test_a_forged_hint(changes, kind):
    assert fault_in(puzzle("height = 1\npile = ['2x3']"), "hint", **changes) == kind


@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        ({"details": {"remove": blocks("..AA")}}, "left-above"),
        ({"details": {"remove": blocks(".A")}}, "not-built"),
        ({"details": {"remove": []}}, "moved"),
        ({"_witness": blocks("B")}, "gap"),
    ],
)
def test_a_forged_removal(changes, kind):
    assert fault_in(puzzle("height = 2", ["B.AA", ".CC"], "1x3"), "solve", **changes) == kind
