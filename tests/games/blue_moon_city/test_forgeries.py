"""The checker is handed a solver's claims, each falsified in one way."""

from dataclasses import replace

import pytest

from tests.games.blue_moon_city.cities import city
from tilewright.answers import Answer, Foul, Status
from tilewright.games.blue_moon_city.rules import verify
from tilewright.protocol import Question

WALK = {"action": "move", "route": ["forge"]}
WIN = [{"action": "offer"}]


def fill(*cards):
    return [WALK, {"action": "contribute", "space": 0, "colour": "red", "cards": list(cards)}]


def claimed(goal, value, steps, *alternatives, bound=None):
    others = [{"value": worth, "steps": turn} for worth, turn in alternatives]
    details = {"steps": steps, "alternatives": others}
    return Answer(Status.SOLVED, goal, value, bound, details=details)


def verified(answer, verb="best"):
    forge = {"construction": {"crystals": 2}}
    puzzle = city(["red 3", "red 2", "red 1"], forge=forge, crystals=7, offerings=5)
    return verify(puzzle.position, Question(verb, answer.goal), answer)


HONEST = claimed("crystals", 2, fill("red 3"), (0, [WALK]), bound=2)


def test_honest_claims_get_their_account():
    answer = verified(HONEST)
    assert (answer.summary, answer.gains) == ("Finish forge, with 1 card.", {"crystals": 2})
    assert answer.alternatives[0]["summary"] == "Go to forge."
    assert verified(claimed("crystals", 0, WIN, (2, fill("red 3"))).with_details(wins=True)).wins


@pytest.mark.parametrize(
    ("forged", "kind"),
    [
        (HONEST.with_details(steps=fill("red 2")), "short"),
        (HONEST.with_details(steps=fill("red 2", "red 2")), "hand"),
        (replace(HONEST, value=1), "claim"),
        (replace(HONEST, bound=1), "bound"),
        (HONEST.with_details(wins=True), "claim"),
        (HONEST.with_details(others={"B": {"crystals": 1}}), "claim"),
        (claimed("crystals", 0, WIN).with_details(wins=False), "claim"),
        (claimed("crystals", 2, fill("red 3"), (1, [WALK])), "claim"),
        (claimed("crystals", 2, fill("red 3"), (2, fill("red 1"))), "short"),
        (claimed("crystals", 0, [WALK], (2, fill("red 3"))), "ranking"),
        (claimed("crystals", 2, fill("red 3"), (0, WIN)), "ranking"),
        (claimed("fewest-cards", 2, fill("red 2", "red 1"), (1, fill("red 3"))), "ranking"),
        (claimed("fewest-cards", 1, fill("red 3"), bound=2), "bound"),
        (claimed("fewest-cards", 0, [WALK]), "target"),
    ],
)
def test_a_forged_answer_is_rejected(forged, kind):
    with pytest.raises(Foul) as foul:
        verified(forged)
    assert foul.value.reason.kind == kind


def test_a_solution_must_finish_the_target_even_if_it_wins():
    with pytest.raises(Foul, match="finish forge"):
        verified(Answer(Status.SOLVED, details={"steps": WIN}), "solve")
