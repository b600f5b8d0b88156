import pytest

import tilewright
from tilewright import Status


def puzzle(settings="", built=None, cutout="3x3"):
    card = f'[cards.a]\nkind = "school"\ncutout = "{cutout}"\nbuilt = {built or []}'
    return tilewright.loads(
        f'game = "cityblox"\n{settings}\n{card}'.replace("/", "\\n").replace("'", '"')
    )


def layout(*levels):
    return {"placements": [block.to_json() for block in puzzle(built=list(levels)).position.built]}


@pytest.mark.parametrize(
    ("settings", "levels", "kind"),
    [
        ("", ["AAA/AAA/..."], "gap"),
        ("", ["AAA/AAA/BBC/D"], "outside"),
        ("height = 1", ["AAA/AAA", ".../BBB/BBB"], "too-high"),
        ("", ["AAA/AAA", ".", ".../BBB/BBB"], "unsupported"),
        ("height = 2", ["AAA/AAA", ".../.../BBC"], "unsupported"),
        ("height = 3", ["AAA/AAA/BBC", ".", "D"], "unsupported"),
        ("reserve = { 2x3 = 0 }", ["AAA/AAA/BBC"], "reserve"),
        ("level = 2", ["AAA/AAA/BBC", "D"], "notches"),
        ("level = 2", ["AAA/AAA/B..", ".../BBB/BBB"], "notches"),
        ("level = 2", ["AAB/D.B/DCC", "EE/EE"], "hidden-notch"),
        ("level = '2B'", ["AAA/AAA/BB.", ".../..C/..C"], "notches"),
        ("level = '2B'\nextra_notches = true", ["AAB/D.B/DC.", ".../.EE/.EE"], "notches"),
    ],
)
def test_each_foul_in_an_answer_is_caught(settings, levels, kind):
    verdict = tilewright.score(puzzle(settings), answer=layout(*levels))
    assert (verdict.status, verdict.reason.kind) == (Status.ILLEGAL, kind)


@pytest.mark.parametrize(
    ("settings", "levels"),
    [
        ("", ["AAA/AAA/BBC"]),
        ("", ["AA/AA", ".BB/.BB", ".../CC./CC.", ".../.DD/.DD"]),
        ("height = 2", ["AAB/D.B/DCC", "EE/EE"]),
        ("level = '2B'", ["AAB/D.B/D.C", ".../EE/EE"]),
        ("level = 2\nextra_notches = true", ["AAB/D.B/DC.", ".../.EE/.EE"]),
    ],
)
def test_legal_answers_pass(settings, levels):
    answer = layout(*levels)
    verdict = tilewright.score(puzzle(settings), answer=answer)
    assert (verdict.status, verdict.value) == (Status.LEGAL, len(answer["placements"]))


def test_overlaps_and_wrong_shapes_are_caught():
    blocks = layout("AAA/AAA/BBC")["placements"]
    twice = tilewright.score(puzzle(), answer={"placements": [*blocks, blocks[-1]]})
    misnamed = tilewright.score(puzzle(), answer={"placements": [blocks[0] | {"piece": "2x4"}]})
    assert (twice.reason.kind, misnamed.reason.kind) == ("overlap", "shape")


def test_built_blocks_stay_and_get_nothing_beneath():
    begun = puzzle("height = 2", ["A", "BB"], "1x3")
    assert tilewright.score(begun, answer=layout("A.C", "BB")).value == 1
    assert tilewright.score(begun, answer=layout("ACC", "BB")).reason.kind == "beneath"
    assert tilewright.score(begun, answer=layout("AAC", "BB")).reason.kind == "moved"


def test_an_unfinished_position_is_legal_until_it_breaks_a_rule():
    assert tilewright.score(puzzle("level = 2", ["AA"])).complete is False
    assert tilewright.score(puzzle("", ["AAA/AAA/BBC"])).complete is True
    assert tilewright.score(puzzle("level = 2", ["A", "BB/BB"])).reason.kind == "notches"
    corners = ["AABBCCDD/A.B.C.D./EE/E"]
    assert tilewright.score(puzzle("", corners, "8x8")).reason.kind == "reserve"
