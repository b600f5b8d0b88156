from dataclasses import replace

import pytest

import tilewright
from tilewright.answers import Answer, Foul, Reason, Status
from tilewright.games.tiling.rules import verify
from tilewright.games.tiling.solve import verbs as solving
from tilewright.protocol import Question

TEXT = """
board = ["###?", "###."]
placements = [{ piece = "I", cells = [[0, 0], [1, 0]] }]
pieces.I = { shape = "##", count = [1, 2] }
pieces.L = { shape = ["#.", "##"], turn = "fixed", count = [0, 1] }
pieces.M = { shape = "#", count = [1, 3] }
"""


def laid(piece, *cells):
    return {"piece": piece, "cells": [list(cell) for cell in cells]}


FIRST, BEND, DOT = laid("I", (0, 0), (1, 0)), laid("L", (0, 1), (1, 1), (1, 2)), laid("M", (0, 2))
TOP, BOTTOM = laid("I", (0, 1), (0, 2)), laid("I", (1, 1), (1, 2))


def judged(*placements, **more):
    return tilewright.score(tilewright.loads(TEXT), answer={"placements": list(placements), **more})


def test_a_finished_layout_is_legal_with_or_without_its_optional_cell():
    assert (judged(FIRST, BEND, DOT).status, judged(FIRST, BEND, DOT).value) == ("legal", 6)
    assert judged(FIRST, BEND, DOT, laid("M", (0, 3))).value == 7


def test_an_unfinished_position_is_legal_but_not_complete():
    answer = tilewright.score(tilewright.loads(TEXT))
    assert (answer.status, answer.complete, answer.value) == ("legal", False, 2)


@pytest.mark.parametrize(
    ("kind", "placements"),
    [
        ("shape", [FIRST, laid("L", (0, 1), (0, 2), (1, 1)), laid("M", (1, 2))]),
        ("shape", [FIRST, BEND, laid("M")]),
        ("off-board", [FIRST, BEND, DOT, laid("M", (1, 3))]),
        ("overlap", [FIRST, BEND, TOP]),
        ("too-many", [FIRST, TOP, BOTTOM, laid("M", (0, 3))]),
        ("too-few", [FIRST, BEND, laid("I", (0, 2), (0, 3))]),
        ("gap", [FIRST, BEND, laid("M", (0, 3))]),
        ("moved", [laid("M", (0, 0)), laid("M", (1, 0)), TOP, BOTTOM]),
    ],
)
def test_each_foul_is_named(kind, placements):
    answer = judged(*placements)
    assert (answer.status, answer.reason.kind) == ("illegal", kind)


def test_an_answer_to_a_packing_goal_may_leave_gaps():
    assert judged(FIRST, DOT, goal="most-cells").status == "legal"
    assert judged(FIRST, DOT, goal="fewest-pieces").status == "illegal"


def test_pieces_laid_against_the_rules_make_every_question_infeasible():
    puzzle = tilewright.loads(TEXT.replace("[1, 0]]", "[1, 1]]"))
    for verb in (tilewright.solve, tilewright.count, tilewright.best, tilewright.hint):
        assert (verb(puzzle).status, verb(puzzle).reason.kind) == ("infeasible", "shape")


@pytest.mark.parametrize(
    "claim",
    [
        Answer(Status.OPTIMAL, value=2, bound=2, placements=[FIRST, BEND]),
        Answer(Status.OPTIMAL, value=2, bound=2, placements=[FIRST, BEND, DOT]),
        Answer(Status.OPTIMAL, value=3, bound=2, placements=[FIRST, BEND, DOT]),
        Answer(Status.INFEASIBLE, reason=tilewright.Reason("area", "it seemed so")),
    ],
)
def test_a_solver_that_errs_is_never_believed(monkeypatch, claim):
    monkeypatch.setattr(solving, "best", lambda *_: claim)
    with pytest.raises(tilewright.SolverError):
        tilewright.best(tilewright.loads(TEXT))


SOLVE, HINT, WHOLE = Question("solve"), Question("hint"), [FIRST, BEND, DOT]
VALUES = {"fewest-pieces": 3, "least-cost": 3, "most-cells": 6, "largest-rectangle": 6}


def best_answer(value, rectangle=(0, 0, 2, 3)):
    return Answer(Status.OPTIMAL, value=value, placements=WHOLE, details={"rectangle": rectangle})


def hint_answer(move):
    return Answer(Status.SOLVED, placements=[FIRST], details={"move": move}, _witness=WHOLE)


def foul_of(question, answer):
    try:
        verify(tilewright.loads(TEXT).position, question, answer)
    except Foul as foul:
        return foul.reason.kind
    return None


@pytest.mark.parametrize(("goal", "value"), VALUES.items())
def test_a_forged_value_is_caught(goal, value):
    fouls = [foul_of(Question("best", goal=goal), best_answer(value + by)) for by in (-1, 0, 1)]
    assert fouls == ["value", None, "value"]


@pytest.mark.parametrize("rectangle", [(0, 1, 2, 3), (0, 0, 2, 2)])
def test_a_forged_rectangle_is_caught(rectangle):
    question = Question("best", goal="largest-rectangle")
    assert foul_of(question, best_answer(6, rectangle)) == "rectangle"


def test_a_forged_layout_is_caught():
    turned = [FIRST, laid("L", (0, 1), (0, 2), (1, 1)), laid("M", (1, 2))]
    layouts = WHOLE, turned, [*WHOLE, DOT], WHOLE[:2], WHOLE[1:]
    fouls = [foul_of(SOLVE, Answer(Status.SOLVED, placements=layout)) for layout in layouts]
    assert fouls == [None, "shape", "overlap", "too-few", "moved"]


def test_a_forged_hint_is_caught():
    fouls = [foul_of(HINT, hint_answer(move)) for move in (BEND, TOP, FIRST, None)]
    assert fouls == [None, "hint", "hint", "hint"]
    assert foul_of(HINT, replace(hint_answer(BEND), _witness=WHOLE[:2])) == "too-few"


@pytest.mark.parametrize(
    ("kind", "evidence"),
    [
        ("area", {}),
        ("no-place", {"piece": "M"}),
        ("unreachable", {"cell": [1, 2]}),
        ("region", {"cells": [[0, 1]]}),
        ("region", {"cells": []}),
        ("colouring", {"weights": [[0, 1, 1], [1, 2, 1]]}),
        ("parity", {"weights": [[0, 1, 1]], "modulus": 2}),
    ],
)
def test_a_forged_certificate_is_caught(kind, evidence):
    forged = Answer(Status.INFEASIBLE, reason=Reason(kind, "", evidence))
    assert foul_of(SOLVE, forged) == "certificate"
