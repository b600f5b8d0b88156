"""The checker is handed a solver's claims, each falsified in one way."""

from dataclasses import replace

import pytest

from tests.games.cities.towns import built, card, feature, stack
from tilewright.answers import Answer, Foul, Status
from tilewright.games.cities.rules import verify
from tilewright.protocol import Question

POSITION = built(
    "rr/pp",
    feature("monument", 0, 0),
    buildings={"red": 1},
    cards=[card("buildings", 3)],
    achievements=[card("heights", at_least=2)],
).position
PLACED = [item.to_json() for item in POSITION.placed]
MOVE = stack("red", 0, 1, 1)
HONEST = Answer(
    Status.SOLVED, value=5, bound=5, placements=[*PLACED, MOVE], details={"achievement_points": 0}
)


def test_honest_claims_get_their_score_lines():
    answer = verify(POSITION, Question("hint"), HONEST.with_details(move=MOVE))
    scored = {line["kind"]: line["points"] for line in answer.lines}
    assert scored == {"area": 0, "monuments": 2, "card": 3, "achievement": 0}


@pytest.mark.parametrize(
    ("verb", "forged", "kind"),
    [
        ("best", replace(HONEST, value=4), "value"),
        ("best", HONEST.with_details(achievement_points=1), "value"),
        ("best", replace(HONEST, bound=4), "bound"),
        ("best", replace(HONEST, placements=[]), "too-few"),
        ("best", replace(HONEST, placements=[PLACED[0], MOVE]), "moved"),
        ("best", replace(HONEST, placements=[*PLACED, stack("red", 0, 1, 2)]), "too-many"),
        ("best", replace(HONEST, placements=[*PLACED, stack("red", 1, 1, 1)]), "terrain"),
        ("solve", HONEST, "achievement"),
        ("hint", HONEST.with_details(move=feature("monument", 0, 0)), "hint"),
        ("hint", HONEST.with_details(move=stack("red", 0, 1, 2)), "hint"),
        ("hint", HONEST.with_details(move=MOVE, offers=[{"value": 5}, {"value": 6}]), "ranking"),
        (
            "hint",
            HONEST.with_details(move=MOVE, offers=[{"expected": 7}, {"expected": 8}]),
            "ranking",
        ),
        ("hint", HONEST.with_details(move=MOVE, placing=[]), "hint"),
    ],
)
def test_a_forged_answer_is_rejected(verb, forged, kind):
    with pytest.raises(Foul) as foul:
        verify(POSITION, Question(verb), forged)
    assert foul.value.reason.kind == kind
