from dataclasses import replace

import pytest

import tilewright
from tests.games.tangram.figures import IN_THE_SQUARE, SQUARE, tangram
from tilewright import InputError
from tilewright.answers import Answer, Foul, Status
from tilewright.games.tangram import rules
from tilewright.protocol import Question

SOLVED = Answer(Status.SOLVED, placements=IN_THE_SQUARE)


def changed(index, **keys):
    return [each | keys if at == index else each for at, each in enumerate(IN_THE_SQUARE)]


def foul_in(answer, verb="solve", **keys):
    with pytest.raises(Foul) as caught:
        rules.verify(tangram(**keys).position, Question(verb), answer)
    return caught.value.reason.kind


def test_a_true_layout_passes():
    verdict = tilewright.score(tangram(), answer=SOLVED)
    assert (verdict.status, verdict.value, verdict.complete) == ("legal", 1, True)


@pytest.mark.parametrize(
    ("placements", "kind"),
    [
        (IN_THE_SQUARE[1:], "incomplete"),
        ([*IN_THE_SQUARE, IN_THE_SQUARE[2]], "supply"),
        (changed(2, vertices=[[4, 4], [2.2, 4], [4, 2.2]]), "shape"),
        (changed(5, vertices=IN_THE_SQUARE[6]["vertices"]), "shape"),
        (changed(5, vertices=[[2, 2], [4, 2], [3, 1], [3, 3]]), "shape"),
        (changed(1, vertices=IN_THE_SQUARE[0]["vertices"]), "overlap"),
        (changed(2, vertices=[[4.3, 4.3], [2.3, 4.3], [4.3, 2.3]]), "outside"),
    ],
)
def test_a_forged_layout_is_caught(placements, kind):
    assert foul_in(replace(SOLVED, placements=placements)) == kind


def test_a_hole_is_no_part_of_the_figure():
    holed = [[[0, 0], [4.25, 0], [4.25, 4], [0, 4]], [[1, 1], [2, 1], [2, 2], [1, 2]]]
    assert foul_in(SOLVED, outline=holed) == "outside"


def test_the_slant_has_one_face_when_pieces_only_rotate():
    flipped = [it | {"vertices": [[y, x] for x, y in it["vertices"]]} for it in IN_THE_SQUARE]
    assert tilewright.score(tangram(turn="rotate", placements=flipped)).status == "legal"
    assert foul_in(SOLVED, turn="rotate") == "flipped"
    assert foul_in(replace(SOLVED, placements=flipped), placements=IN_THE_SQUARE[6:]) == "moved"


def test_forged_claims_are_caught():
    astray = changed(2, vertices=[[9, 9], [7, 9], [9, 7]])
    closest = Answer(Status.SOLVED, "closest", 0.875, 1, placements=astray)
    rules.verify(tangram().position, Question("best"), closest)
    assert foul_in(replace(closest, value=0.9), "best") == "value"
    assert foul_in(replace(closest, bound=0.8), "best") == "bound"
    assert (
        foul_in(Answer(Status.INFEASIBLE, placements=astray, details={"closest": 0.9})) == "value"
    )
    for move in (astray[2], None):
        hint = replace(SOLVED, placements=[], details={"move": move}, _witness=IN_THE_SQUARE)
        assert foul_in(hint, "hint") == "hint"


@pytest.mark.parametrize(
    "outline",
    [
        [SQUARE[::-1]],
        [*SQUARE, SQUARE[0]],
        [[0, 0], [2, 0], [2, 0], [4, 0], [4, 4], [0, 4]],
        [each["vertices"] for each in IN_THE_SQUARE],
    ],
)
def test_an_outline_may_be_written_in_many_ways(outline):
    assert tilewright.score(tangram(outline, placements=IN_THE_SQUARE)).value == 1


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"outline": None}, "no outline"),
        ({"outline": None, "placements": changed(1, vertices=SQUARE[:3])}, "overlaps"),
        ({"outline": []}, "encloses nothing"),
        ({"outline": [[0, 0], [1, 1], [2, 2]]}, "encloses nothing"),
        ({"outline": [[0, 0], [4, 4], [4, 0], [0, 4]]}, r"crosses itself near \[2, 2\]"),
        ({"outline": [SQUARE, [[3, 3], [6, 3], [6, 6]]]}, "cuts across"),
        ({"outline": [[n * n % 997, n**3 % 991] for n in range(3000)]}, "crosses itself"),
        ({"outline": [[n, n * n] for n in range(10_001)]}, "10,000 corners"),
        ({"pieces": {"bow": {"vertices": [[0, 0], [4, 0], [1, 3], [3, 3]]}}}, "crosses or"),
        ({"placements": [{"piece": "lage", "vertices": SQUARE}]}, "Did you mean 'large'"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(keys, words):
    with pytest.raises(InputError, match=words):
        tangram(**keys)


def test_a_whole_layout_without_an_outline_stands_for_its_figure():
    position = tangram(None, placements=IN_THE_SQUARE).position
    assert position.laid == ()
    assert [set(ring) for ring in position.outline] == [{0, 4, 4 + 4j, 4j}]
