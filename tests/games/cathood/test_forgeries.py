"""The checker is handed a solver's claims, each falsified in one way."""

from dataclasses import replace

import pytest

from tests.games.cathood.towns import blank, card, town, walk
from tilewright.answers import Answer, Foul, Status
from tilewright.games.cathood.rules import verify
from tilewright.protocol import Question

SHOP = [walk("line", [0, 3]), {"action": "building", "tile": [0, 1], "card": 0}]
STROLL = {"value": 0, "steps": SHOP[:1]}
HONEST = Answer(
    Status.OPTIMAL, "points", value=5, bound=5, details={"steps": SHOP, "alternatives": [STROLL]}
)


def verified(answer, verb="best"):
    tiles = blank(1, 3, t01="building - - -")
    puzzle = town(tiles, discs=2, resources={"green": 1}, buildings=[card(5, green=1)])
    return verify(puzzle.position, Question(verb, answer.goal), answer)


def test_honest_claims_get_their_account():
    answer = verified(HONEST, "hint")
    assert (answer.bought, answer.alternatives[0]["cat"]) == (5, [0, 3])
    assert answer.move == SHOP[0] | {"text": "Walk along the street to row 0, column 3."}


@pytest.mark.parametrize(
    ("forged", "kind"),
    [
        (HONEST.with_details(steps=SHOP[1:]), "site"),
        (HONEST.with_details(steps=[*SHOP, walk("diagonal", [1, 2])]), "discs"),
        (HONEST.with_details(steps=SHOP[:1]), "claim"),
        (replace(HONEST, value=6, bound=6), "claim"),
        (replace(HONEST, goal="resources"), "claim"),
        (replace(HONEST, bound=4), "bound"),
        (HONEST.with_details(cat=[0, 1]), "claim"),
        (HONEST.with_details(wins=True), "claim"),
        (HONEST.with_details(alternatives=[STROLL | {"value": 1}]), "claim"),
        (HONEST.with_details(alternatives=[STROLL | {"steps": [walk("line", [2, 1])]}]), "route"),
        (
            replace(HONEST, value=0).with_details(
                steps=[], alternatives=[{"value": 5, "steps": SHOP}]
            ),
            "ranking",
        ),
    ],
)
def test_a_forged_answer_is_rejected(forged, kind):
    with pytest.raises(Foul) as foul:
        verified(forged)
    assert foul.value.reason.kind == kind


def test_a_solution_must_buy_something():
    with pytest.raises(Foul, match="buys nothing"):
        verified(Answer(Status.SOLVED, details={"steps": SHOP[:1]}), "solve")
