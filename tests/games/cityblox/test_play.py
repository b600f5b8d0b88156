import pytest

import tilewright
from tilewright import MoveError, dumps, loads, play
from tilewright.api.verbs import scene_of

TWINS = '[cards.twins]\ncutout = "##.##\\n#..#."\n'
LEFT = {"piece": "corner", "cells": [[0, 0], [0, 1], [1, 0]]}


def lot(text, **options):
    return loads(f'game = "cityblox"\n{text}', **options)


def refusal(*arguments, **options):
    with pytest.raises(MoveError) as error:
        play(*arguments, **options)
    return error.value.reason


@pytest.mark.parametrize("left", [0, 1])
def test_the_last_block_is_built_once(left):
    puzzle = lot(f'pile = ["corner"]\nreserve = {{ corner = {left} }}\n{TWINS}')
    answer = tilewright.hint(puzzle, threads=1)
    assert answer.value == 2
    assert answer.details.get("last_in_pile") == (None if left else ["corner"])
    assert any("counted as the last" in it for it in scene_of(puzzle, answer).notes) != bool(left)
    assert tilewright.best(loads(dumps(play(puzzle, answer))), threads=1).value == 2
    assert refusal(puzzle, answer, pile="corner,1x1").kind == "reserve"
    assert loads(dumps(play(puzzle, "pass"))).position.stock["corner"] == 1


@pytest.mark.parametrize("reserve", ["", "reserve = { corner = 0 }\n"])
def test_a_pile_adds_nothing_to_the_box(reserve):
    text = f'pile = ["corner"]\n{reserve}blocks.corner.count = 1\n{TWINS}built = "AA\\nA."'
    assert tilewright.hint(lot(text), threads=1).move is None


def test_a_block_must_be_on_offer_and_the_next_pile_is_set():
    assert refusal(lot(f'pile = ["1x1"]\n{TWINS}'), LEFT).kind == "pile"
    assert play(lot(TWINS), LEFT, pile="2x1").position.pile == ("1x2",)


def test_a_stuck_lot_is_freed_and_its_blocks_go_back():
    stuck = tilewright.load("stuck-lot")
    freed = play(stuck, threads=1)
    assert sum(freed.position.reserve) == sum(stuck.position.reserve) + 1
    assert tilewright.solve(freed, threads=1).status == "solved"


def test_a_block_comes_off_with_those_above_it():
    puzzle = lot(f'height = 2\n{TWINS}built = ["AA.C\\nA...", "BB"]')
    assert [it.piece for it in play(puzzle, {"remove": [LEFT]}).position.built] == ["1x1"]


def test_the_later_of_two_overlapping_blocks_is_blamed():
    reason = refusal(play(lot(TWINS), LEFT), {"piece": "1x1", "cells": [[0, 1]]})
    assert (reason.kind, reason.data["piece"]) == ("overlap", "1x1")


def test_a_reserve_overdrawn_on_another_card_is_a_foul_with_no_cure_here():
    cards = f'{TWINS}built = "AA.BB\\nA..B."\n[cards.hut]\ncutout = "1x2"\nbuilt = "A"'
    answer = tilewright.solve(lot(f"blocks.corner.count = 1\n{cards}", card="hut"), threads=1)
    assert (answer.status, answer.reason.kind) == ("infeasible", "reserve")
    assert "remove" not in answer.details


def test_the_advice_to_pass_is_followed_from_an_answer_and_from_its_json():
    puzzle = lot(f'pile = ["2x4"]\n{TWINS}')
    answer = tilewright.hint(puzzle, threads=1)
    assert answer.move is None
    for advice in (answer, answer.to_json()):
        assert play(puzzle, advice) == play(puzzle, "pass") != puzzle


def test_a_plan_is_told_from_what_is_built_and_its_notch_is_explained():
    puzzle = play(lot(f'level = "2"\n{TWINS}'), LEFT)
    scene = scene_of(puzzle, tilewright.best(puzzle, threads=1))
    built = next(patch for patch in scene.panels[0].patches if len(patch.parts) == 3)
    assert [words for words, colour in scene.legend if colour == built.colour] == ["already built"]
    assert "notch" in scene.legend[-1][0]


def trio(level, reserve):
    """Three cards alike, with blocks for only one of them."""
    empty = dict.fromkeys(("1x1", "1x2", "corner", "2x2", "2x3", "2x4"), 0)
    counts = ", ".join(f"{name} = {left}" for name, left in (empty | reserve).items())
    cards = (f'cards.{name} = {{ kind = "residence", cutout = "1x3" }}\n' for name in "abc")
    return lot(f'level = "{level}"\nreserve = {{ {counts} }}\n{"".join(cards)}')


def finish(puzzle, **options):
    """Every position on the way, each read back from its text."""
    positions = [puzzle]
    while not tilewright.score(puzzle).complete:
        assert len(positions) < 30
        after = play(puzzle, threads=1, **options)
        positions.append(puzzle := loads(dumps(after)))
        assert puzzle.position == after.position
    return positions


@pytest.mark.parametrize("level", ["1B", "2", "2B"])
def test_cards_that_only_fit_in_turn_are_played_to_the_end_and_back(level):
    start = trio(level, {"1x2": 1, "1x1": 1 if level == "1B" else 2})
    assert tilewright.solve(start, threads=1).in_turn
    answer = tilewright.hint(start, threads=1)
    positions = finish(start)
    assert answer.in_turn
    assert answer.value == len(positions) - 2
    assert len(positions[-1].position.returned) == 2
    puzzle = positions.pop()
    for earlier in reversed(positions):
        puzzle = play(puzzle, undo=True)
        assert puzzle.position == earlier.position


def test_a_lot_keeps_its_blocks_at_level_1_and_at_1b_while_no_size_runs_out():
    assert refusal(trio("1", {"1x2": 1, "1x1": 1}), threads=1).kind == "area"
    assert not finish(trio("1B", {"1x2": 4, "1x1": 4}))[-1].position.returned


def test_a_returned_lot_gives_its_blocks_only_once():
    end = finish(trio("1B", {"1x2": 1, "1x1": 1}))[-2]
    first = [block.to_json() for block in end.position.built[:2]]
    assert play(end, {"remove": first}).position.stock == end.position.stock
    assert refusal(end, {"remove": first[1:]}).kind == "reserve"


def test_a_typed_lot_that_is_finished_returns_its_blocks_to_the_box():
    cards = 'cards.a = { cutout = "2x2", built = "AA\\nAA" }\ncards.b.cutout = "2x2"\n'
    after = finish(lot(f'level = "1B"\nblocks.2x2.count = 1\n{cards}'))
    assert after[-1].position.returned == {"a"}
    assert "reserve" not in dumps(after[-1])
