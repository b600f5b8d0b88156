"""`review`, against a brute force and against the other verbs."""

import random
from dataclasses import replace

import pytest

import tilewright as tw
from tests.games.tangram_city.brute_force import exhaust, played_at_random, small_game
from tests.games.tangram_city.examples import puzzle_of
from tilewright.games.tangram_city.dealing import in_view
from tilewright.games.tangram_city.file import read_step
from tilewright.games.tiling.solve.problem import Problem

BAR = 'game = "cityblox"\nheight = 1\n[cards.bar]\ncutout = ["########", "########"]\n'


def played(puzzle, *moves):
    for move in moves:
        puzzle = tw.play(puzzle, move)
    return puzzle


def moves_in(tiling):
    problem = Problem.of(tiling.position)
    return [problem.placement(number).to_json() for number in range(problem.cover.placements)]


def block(piece, rows, columns, **keys):
    return {"piece": piece, "cells": [[row, column] for row in rows for column in columns], **keys}


def dominoes(*placements):
    tables = ", ".join(
        f'{{ piece = "D", cells = {cells}, given = {str(number == 0).lower()} }}'
        for number, cells in enumerate(placements)
    )
    pieces = '[pieces]\nD = { shape = "##", count = "any" }'
    return tw.loads(f'board = "2x8"\nplacements = [{tables}]\n{pieces}')


@pytest.mark.parametrize("seed", range(8))
def test_tangram_city_agrees_with_a_brute_force(seed):
    game = played_at_random(small_game(seed, boards=((2, 3),)), 99 if seed % 2 else 2, seed)
    review = tw.review(puzzle_of(game), threads=1)
    before = replace(game, steps=())
    assert review.proved
    assert review.start == {"reachable": exhaust(before)[0]}
    for step, entry in zip(game.steps, review.steps, strict=True):
        was, now = exhaust(before)[0], exhaust(before.after(step))[0]
        assert (entry["move"], entry["reachable"], entry["lost"]) == (
            step.to_json(),
            now,
            was - now,
        )
        assert ("better" in entry) == (now < was)
        if now < was:
            assert exhaust(before.after(read_step(before, entry["better"])))[0] == was
            hint = read_step(before, tw.hint(puzzle_of(in_view(before))).move)
            assert entry["foreseeable"] == (exhaust(before.after(hint))[0] > now)
        before = before.after(step)


@pytest.mark.parametrize("seed", range(4))
def test_out_of_time_the_truth_lies_within_the_bounds(seed):
    game = played_at_random(small_game(seed, boards=((2, 3),)), 99, seed)
    hurried, truth = tw.review(puzzle_of(game), time_limit=0), tw.review(puzzle_of(game))
    assert not hurried.proved
    assert "longer time limit" in str(hurried)
    for entry, true in zip(hurried.steps, truth.steps, strict=True):
        assert entry["reachable"] <= true["reachable"] <= entry.get("bound", entry["reachable"])
        assert entry["lost"] <= true["lost"] <= entry.get("lost_at_most", entry["lost"])
        assert entry["foreseeable"] in (None, true["foreseeable"])


@pytest.mark.parametrize("seed", range(6))
def test_a_tiling_is_completable_exactly_when_solve_says_so(seed):
    chance, puzzle = random.Random(seed), tw.tiling("3x5", "P,U,V")
    positions = []
    for _ in range(3):
        if moves := moves_in(puzzle):
            positions.append(puzzle := tw.play(puzzle, chance.choice(moves)))
    review = tw.review(puzzle)
    expected = [tw.solve(each).status == "solved" for each in positions]
    assert [step["completable"] for step in review.steps] == expected
    assert review.spoilt_at == expected.index(False) + 1


def test_given_pieces_are_no_moves_and_the_better_move_works():
    laid = [[0, 0], [1, 0]], [[0, 1], [0, 2]], [[1, 4], [1, 5]], [[0, 5], [0, 6]]
    assert tw.review(dominoes(*laid[:2])).spoilt_at is None
    review = tw.review(dominoes(*laid))
    assert (len(review.steps), review.spoilt_at) == (3, 3)
    assert tw.solve(tw.play(dominoes(*laid[:3]), review.steps[2]["better"])).status == "solved"
    assert "Step 3 of 3 spoilt it" in str(review)


def test_no_move_is_blamed_for_an_impossible_start():
    board = tw.tiling("3x3", "dominoes")
    review = tw.review(tw.play(board, moves_in(board)[0]))
    assert (review.status, review.spoilt_at) == ("infeasible", None)
    assert "No move is to blame" in str(review)


def test_a_tiling_out_of_time_is_unknown():
    review = tw.review(tw.play("pentominoes-6x10"), time_limit=0)
    assert (review.status, review.steps[0]["completable"]) == ("unknown", None)


def test_the_piece_that_spoils_a_tangram_is_named():
    begun = tw.play("classic-square")
    corners = [[0.2, 0.9], [0.2, 1.9], [1.2, 1.9], [1.2, 0.9]]
    review = tw.review(tw.play(begun, {"piece": "square", "vertices": corners}))
    assert [step["completable"] for step in review.steps] == [True, False]
    assert review.steps[1]["better"]["piece"] == "square"
    assert tw.solve(tw.play(begun, review.steps[1]["better"])).status == "solved"
    assert "Step 2 of 2 spoilt it" in str(review)


def test_city_blox_counts_the_blocks_that_each_move_costs():
    moves = block("2x4", (0, 1), range(4)), block("2x2", (0, 1), (4, 5)), block("1x1", [0], [6])
    review = tw.review(played(tw.loads(BAR), *moves))
    assert review.start["reachable"] == 2
    assert [(step["reachable"], step["lost"]) for step in review.steps] == [(2, 0), (3, 1), (4, 1)]
    assert review.steps[1]["better"] == block("2x4", (0, 1), range(4, 8), card="bar", level=1)
    assert "2 blocks more" in str(review)


def test_city_blox_names_the_block_that_left_it_stuck():
    review = tw.review("stuck-lot")
    assert (review.spoilt_at, review.steps[0]["reachable"]) == (1, None)


def test_city_blox_may_reuse_the_blocks_of_a_finished_lot():
    cards = "".join(f'[cards.{name}]\ncutout = ["####", "####"]\n' for name in "ab")
    table = tw.loads(f'game = "cityblox"\nlevel = "1B"\n[reserve]\n2x4 = 1\n{cards}')
    review = tw.review(tw.play(table, block("2x2", (0, 1), (0, 1), card="a")))
    assert (review.start["reachable"], review.steps[0]["lost"], review.proved) == (2, 1, True)


def test_an_illegal_game_names_the_step():
    city = played_at_random(small_game(1), 2, 1)
    lot = '[[placements]]\npiece = "1x2"\ncells = [[0, 0], [0, 1]]\n'
    square = tw.dumps(tw.play("classic-square")).splitlines()
    puzzles = [
        puzzle_of(replace(city, steps=(city.steps[0], city.steps[0]))),
        dominoes([[0, 0], [1, 0]], [[0, 1], [0, 2]], [[0, 2], [0, 3]], [[0, 7], [1, 7]]),
        tw.loads(BAR + 3 * lot),
        tw.loads("\n".join([*square[:-1], *square[-2:]])),
    ]
    for puzzle in puzzles:
        review = tw.review(puzzle)
        assert (review.status, review.reason.data["step"]) == ("illegal", 2)
        assert "step 2" in str(review)


@pytest.mark.parametrize(
    "name, message",
    [("swan", "no moves"), ("moonrise", "It is for"), ("deal-midgame", "whole order")],
)
def test_what_cannot_be_reviewed_is_refused(name, message):
    with pytest.raises(tw.InputError, match=message):
        tw.review(name)


def test_best_and_report_say_that_a_finished_game_is_over():
    city = puzzle_of(played_at_random(small_game(0), 99, 0))
    lot = played(tw.loads(BAR), *(block("2x2", (0, 1), (at, at + 1)) for at in range(0, 8, 2)))
    for puzzle in (city, lot):
        best, (row,) = tw.best(puzzle), tw.report(puzzle).puzzles
        assert best.complete
        assert "Optimal" not in str(best)
        assert row.difficulty is None
        for text in (str(best), best.summary, row.why):
            assert "is over" in text
            assert "review" in text
    assert "summary" not in tw.best(tw.play(tw.loads(BAR))).details
