"""True answers pass the checker, and each with one thing changed does not."""

from dataclasses import replace

import pytest

import tilewright
from tests.games.tangram_city.test_rules import OPENING, RAMP, puzzle
from tilewright.answers import Foul
from tilewright.games.tangram_city import rules
from tilewright.protocol import Question

BEST = Question("best", "score")
RECTANGLE = Question("best", "largest-rectangle")
PLOT = {"piece": "plot", "cells": [[1, 1]], "colour": "red"}


def skips(*pieces):
    return [{"piece": piece, "skip": True} for piece in pieces]


def fault_in(case, question, forge):
    goal = {"goal": question.goal} if question.goal else {}
    answer = getattr(tilewright, question.verb)(case, threads=1, **goal)
    rules.verify(case.position, question, answer)
    with pytest.raises(Foul) as caught:
        rules.verify(case.position, question, forge(answer))
    return caught.value.reason.kind


@pytest.mark.parametrize("question", [BEST, Question("solve"), RECTANGLE], ids=str)
@pytest.mark.parametrize(
    ("number", "steps", "kind"),
    [
        (0, skips("ramp"), "moved"),
        (1, skips("pair"), "order"),
        (1, [PLOT | {"cells": [[0, 1]]}], "overlap"),
        (1, [PLOT | {"cells": [[2, 0]]}], "off-board"),
        (1, [PLOT | {"cells": [[1, 0], [1, 1]]}], "shape"),
        (5, [], "unfinished"),
    ],
)
def test_a_forged_step(question, number, steps, kind):
    def forge(answer):
        true = answer.placements
        return replace(answer, placements=[*true[:number], *steps, *true[number + 1 :]])

    assert fault_in(puzzle(RAMP), question, forge) == kind


def test_a_board_with_gaps_is_not_solved():
    def forge(answer):
        return replace(
            answer, placements=answer.placements[:3] + skips("shard", "pair", "fountain")
        )

    assert fault_in(puzzle(*OPENING), Question("solve"), forge) == "gap"


@pytest.mark.parametrize("question", [BEST, RECTANGLE], ids=str)
@pytest.mark.parametrize("changes", [{"value": 99, "bound": 99}, {"value": 1}, {"bound": 1}])
def test_a_forged_value(question, changes):
    assert fault_in(puzzle(), question, lambda answer: replace(answer, **changes)) == "value"


@pytest.mark.parametrize(
    "part", [{"rounds": [4, 2]}, {"red": 3}, {"green": 3}, {"planning": 0}, {"balance": 5}]
)
def test_a_forged_part_of_the_score(part):
    assert fault_in(puzzle(*OPENING), BEST, lambda answer: answer.with_details(**part)) == "value"


def test_a_forged_rectangle():
    moved = {"rectangle": [0, 1, 2, 2]}
    assert fault_in(puzzle(), RECTANGLE, lambda answer: answer.with_details(**moved)) == "value"


@pytest.mark.parametrize(
    ("move", "is_laid", "other", "kind"),
    [
        (PLOT | {"cells": [[0, 1]]}, True, PLOT, "overlap"),
        (*skips("pair"), True, PLOT, "order"),
        (PLOT, True, PLOT | {"cells": [[2, 0]]}, "off-board"),
        (PLOT, False, PLOT, "hint"),
        (None, False, PLOT, "hint"),
    ],
)
def test_a_forged_hint(move, is_laid, other, kind):
    def forge(answer):
        answer = replace(answer, placements=answer.placements[:1] + [move] * is_laid)
        return answer.with_details(move=move, alternatives=[{"move": other, "estimate": 0}])

    assert fault_in(puzzle(RAMP), Question("hint"), forge) == kind
