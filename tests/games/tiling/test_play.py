from dataclasses import replace

import pytest

import tilewright
from tests.games.tiling.puzzles import with_any, with_set
from tilewright.answers import Foul
from tilewright.games.tiling import rules
from tilewright.protocol import Question

MIDDLE = {"piece": "p0", "cells": [[0, 1], [0, 2]]}
FAR_END = {"piece": "p0", "cells": [[0, 4], [0, 5]]}


def played(puzzle, *moves):
    for move in moves:
        puzzle = tilewright.play(puzzle, move)
    return puzzle


def refusal(puzzle, *move, **options):
    with pytest.raises(tilewright.MoveError) as caught:
        tilewright.play(puzzle, *move, **options)
    return caught.value.reason.kind


def test_a_spoilt_tiling_is_mended_and_then_finished():
    puzzle = played(with_any("1x6", "##"), MIDDLE, FAR_END)
    for verb in (tilewright.hint, tilewright.solve):
        answer = verb(puzzle)
        assert (answer.status, answer.remove) == ("infeasible", [MIDDLE])
    puzzle = played(puzzle, None, None, None)
    assert tilewright.score(puzzle).complete
    assert refusal(puzzle) == "finished"


def test_a_given_piece_is_never_taken_back():
    puzzle = played(with_any("1x6", "##"), FAR_END, MIDDLE | {"given": True})
    puzzle = tilewright.loads(tilewright.dumps(puzzle))
    assert "remove" not in tilewright.hint(puzzle).details
    assert refusal(puzzle, {"remove": [MIDDLE]}) == "given"
    puzzle = tilewright.play(puzzle, undo=True)
    assert tilewright.score(puzzle).placements == [MIDDLE]
    assert refusal(puzzle, undo=True) == "nothing-laid"


def test_the_checker_refuses_a_forged_removal():
    puzzle = played(with_any("1x6", "##"), MIDDLE, FAR_END)
    answer, position = tilewright.solve(puzzle), puzzle.position
    forgeries = {
        "moved": (position, answer.with_details(remove=[FAR_END])),
        "not-laid": (position, answer.with_details(remove=[MIDDLE, MIDDLE])),
        "given": (replace(position, given=frozenset(position.laid)), answer),
    }
    for kind, (start, forged) in forgeries.items():
        with pytest.raises(Foul) as caught:
            rules.verify(start, Question("solve"), forged)
        assert caught.value.reason.kind == kind


def test_a_whole_answer_is_followed_piece_by_piece():
    puzzle = with_set("3x3x3", "soma")
    answer = tilewright.solve(puzzle, threads=1)
    assert tilewright.score(played(puzzle, *[answer] * 7)).placements == answer.placements


@pytest.mark.parametrize(
    ("keys", "cells", "kind"),
    [
        ("", [[0, 1], [1, 1]], "overlap"),
        ("", [[2, 3], [2, 4]], "off-board"),
        ("", [[2, 0], [2, 3]], "shape"),
        ('wrap = "rows"', [[2, 0], [2, 3]], "shape"),
        ('apart = "edges"', [[1, 1], [2, 1]], "touching"),
        ('apart = "corners"', [[1, 2], [2, 2]], "touching"),
        ('apart = "edges"\nwrap = "columns"', [[0, 3], [1, 3]], "touching"),
        ('colours = ["rb..", "....", "bb.."]', [[2, 0], [2, 1]], "colour"),
    ],
)
def test_an_illegal_move_names_its_rule(keys, cells, kind):
    piece = '[pieces.d]\nshape = "##"\ncolours = "rb"\ncount = "any"'
    puzzle = tilewright.loads(f'board = "3x4"\nplacements = "dd"\n{keys}\n{piece}')
    assert refusal(puzzle, {"piece": "d", "cells": cells}) == kind
