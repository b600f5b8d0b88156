"""Levels 1 and 1B without a height, and cards that are built in turn."""

import random
from dataclasses import replace
from functools import cache

import pytest

import tilewright
from tests.games.cityblox import brute_force
from tests.games.cityblox.brute_force import blob, legal_moves, places, puzzle_of
from tests.games.cityblox.test_solving import card, only
from tilewright import MoveError, Status, play
from tilewright.games.cityblox.position import BOX, Card, Position

ENGINES = ["bitboard", "cp-sat"]


def stacked_position(seed, studs, cards=1, level="1"):
    """On a short reserve, with a few blocks dropped at random."""
    rng = random.Random(seed)
    lots = tuple(Card(name, "residence", blob(rng, studs, 4)) for name in "abc"[:cards])
    reserve = tuple(rng.choice([0, 1, 1, 2, 3, 4]) for _ in BOX)
    position = Position(lots, reserve=reserve, level=level)
    for _ in range(rng.choice([0, 1, 2, 3])):
        if moves := list(legal_moves(position)):
            position = position.after(rng.choice(moves))
    pile = tuple(name for name, left in position.stock.items() if left and rng.random() < 0.4)
    return replace(position, pile=pile)


def fewest_dropped(position):
    """The fewest blocks that cover every bare stud, by trying all; None if none do."""
    options = [
        (list(position.stock).index(name), frozenset((lot.name, stud) for stud in studs))
        for lot in position.cards
        for name, studs in places(position, lot)
    ]

    @cache
    def fewest(bare, left):
        if not bare:
            return 0
        rests = (
            fewest(bare - studs, (*left[:piece], left[piece] - 1, *left[piece + 1 :]))
            for piece, studs in options
            if left[piece] and min(bare) in studs
        )
        return min((1 + rest for rest in rests if rest is not None), default=None)

    studs = {(lot.name, stud) for lot in position.cards for stud in lot.cutout.squares}
    covered = {(block.card, stud) for block in position.built for stud in block.shape.squares}
    return fewest(frozenset(studs - covered), position.reserve)


def top_level(answer):
    return max(block["level"] for block in answer.placements)


@pytest.mark.parametrize("seed", range(24))
def test_the_set_cover_agrees_with_the_model_of_each_level(seed):
    position = stacked_position(seed, studs=9 - 3 * (seed % 2), cards=1 + seed % 2)
    ours, theirs = (tilewright.best(puzzle_of(position), engine=it, threads=1) for it in ENGINES)
    height = top_level(ours) + 1 if ours.placements else 4
    tall = tilewright.best(puzzle_of(replace(position, height=height)), engine="cp-sat", threads=1)
    assert ours.value == theirs.value == tall.value == fewest_dropped(position)
    assert ours.status is theirs.status is tall.status
    if ours.status is Status.OPTIMAL:
        flat = tilewright.best(puzzle_of(replace(position, height=1)), threads=1).value
        assert ours.flat == theirs.flat == flat
        assert (top_level(ours) == 1) == (top_level(theirs) == 1) == (flat == ours.value)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("seed", range(20))
def test_a_hint_is_the_best_block_to_drop(seed, engine):
    position = stacked_position(seed, studs=10)
    moves = [move for move in legal_moves(position) if move.piece in position.pile]
    values = [fewest_dropped(after) for after in (position, *map(position.after, moves))]
    expected = min((value for value in values if value is not None), default=None)
    assert tilewright.hint(puzzle_of(position), engine=engine, threads=1).value == expected


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("seed", range(20))
def test_the_verdict_and_what_to_take_off_go_by_the_same_rule(seed, at_once):
    def can_finish(position):
        if at_once or len(position.cards) == 1:
            return fewest_dropped(position) is not None
        return any(
            fewest_dropped(position.only(first)) is not None
            and can_finish(position.returning([first]).only(*set(position.cards) - {first}))
            for first in position.cards
        )

    position = replace(stacked_position(seed, studs=6, cards=3, level="1B"), at_once=at_once)
    answer = tilewright.solve(puzzle_of(position), threads=1)
    assert (answer.status is Status.SOLVED) == can_finish(position)
    if answer.status is Status.SOLVED:
        assert answer.details.get("in_turn", False) == (fewest_dropped(position) is None)
        assert tilewright.score(puzzle_of(position), answer=answer).status is Status.LEGAL
    else:
        removed = answer.details.get("remove")
        assert (removed and len(removed)) == brute_force.fewest_removed(position, can_finish)


def test_only_the_wrong_block_comes_off_where_lots_return_theirs():
    """To stand together, the right block on `a` would have to go as well."""
    cards = """cards.a = { cutout = "2x3", built = "AA\\nAA" }
cards.b = { cutout = "2x2", built = "..B" }"""
    text = f'game = "cityblox"\nlevel = "1B"\n{only(_1x2=1, _2x3=1)}\n{cards}'
    answer = tilewright.solve(tilewright.loads(text.replace("2x3 = 1", "2x3 = 0")), threads=1)
    assert [block["card"] for block in answer.remove] == ["b"]
    together = tilewright.solve(tilewright.loads(text, at_once=True), threads=1)
    assert len(together.remove) == 2


def test_a_plan_in_turn_is_refused_where_the_cards_must_stand_together():
    text = f'game = "cityblox"\n{only(_2x2=1)}\ncards.a.cutout = "2x2"\ncards.b.cutout = "2x2"'
    plan = tilewright.best(tilewright.loads(text, level="1B"), threads=1)
    assert (plan.status, plan.in_turn, plan.value, plan.flat) == (Status.SOLVED, True, 2, 2)
    for rules in ({"level": "1"}, {"level": "1B", "at_once": True}):
        assert (
            tilewright.score(tilewright.loads(text, **rules), answer=plan).reason.kind == "reserve"
        )


@pytest.mark.parametrize("engine", ENGINES)
def test_a_build_is_no_higher_than_it_need_be(engine):
    assert top_level(tilewright.solve(card("3x3"), engine=engine, threads=1)) == 1
    square = tilewright.best(card("3x3"), engine=engine, threads=1)
    assert (square.value, square.flat, top_level(square)) == (2, 3, 2)
    assert top_level(tilewright.best(card("2x7", only(_2x2=4)), engine=engine, threads=1)) == 2
    cross = tilewright.best(card(".#.\n###\n.#.", only(_1x2=4)), engine=engine, threads=1)
    assert (cross.flat, top_level(cross)) == (None, 4)


def test_counts_without_a_height_are_of_flat_builds_and_say_so():
    free, flat = tilewright.count(card("3x3")), tilewright.count(card("3x3"), height=1)
    assert (free.count, free.flat_only) == (417, True)
    assert (flat.count, flat.details) == (417, {})
    assert next(tilewright.solutions(card("3x3"))).flat_only


def test_a_floating_block_and_one_of_two_that_overlap_come_off():
    blocks = [("1x2", 1, [0, 1]), ("1x2", 1, [1, 2]), ("1x1", 3, [4])]
    placements = [
        {"piece": piece, "level": level, "cells": [[0, column] for column in columns]}
        for piece, level, columns in blocks
    ]
    answer = tilewright.solve(tilewright.cityblox("1x5", placements=placements), threads=1)
    assert sorted(block["level"] for block in answer.remove) == [1, 3]


def test_hints_play_a_card_that_needs_stacking_to_its_end():
    puzzle = card(".#.\n###\n.#.", only(_1x2=4))
    for _ in range(4):
        puzzle = play(puzzle, threads=1)
    assert tilewright.score(puzzle).complete


def test_a_built_block_is_moved_instead_of_taking_one():
    stuck = tilewright.load("stuck-lot", pile="2x4")
    (wrong,) = tilewright.solve(stuck, threads=1).remove
    chimney = {"cells": [[2, 5], [3, 5]]}
    moved = play(stuck, {"from": wrong, "to": chimney})
    assert (moved.position.stock, moved.position.pile) == (stuck.position.stock, None)
    assert tilewright.solve(moved, threads=1).status is Status.SOLVED

    lid = {"piece": "2x2", "level": 2, "cells": [[3, 1], [3, 2], [4, 1], [4, 2]]}
    refusals = [
        (stuck, wrong, {"cells": [[0, 0], [0, 1]]}, "outside"),
        (stuck, wrong, {"piece": "1x1", "cells": [[2, 5]]}, "shape"),
        (stuck, wrong, wrong, "unmoved"),
        (stuck, wrong | chimney, wrong, "not-built"),
        (play(tilewright.load("stuck-lot"), lid), wrong, chimney, "left-above"),
    ]
    for puzzle, old, new, kind in refusals:
        with pytest.raises(MoveError) as error:
            play(puzzle, {"from": old, "to": new})
        assert error.value.reason.kind == kind
