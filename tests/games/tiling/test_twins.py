"""Mirror twins, whether fixed, one-sided or laid, and in any order."""

import random
from functools import cache
from itertools import count

import pytest

import tilewright
from tests.games.tiling import brute_force
from tests.games.tiling.test_against_brute_force import GOALS, tables_for

FAMILIES = [
    ("fixed", ["#./##", ".#/##", "##/#.", "##/.#"]),
    ("fixed", ["#../###", "..#/###", "###/#..", "###/..#"]),
    ("fixed", ["#./##", "#./##", ".#/##", ".#/##"]),
    ("fixed", ["#./##", "##/.#"]),
    ("fixed", ["##", "#/#", "##", "#/#"]),
    ("rotate", ["#../###", "#../###", "..#/###", "..#/###"]),
    ("rotate", ["#../###", "#../###", "..#/###"]),
    ("rotate", ["#../###", "..#/###", ".##/##.", "##./.##"]),
]
BOARDS = ["####/####/####/####", "####/####/####", "###/#?#/###", "####?/####?", "####/####"]


def with_twins(turn, shapes, copies, board, filler="##"):
    pieces = {
        name: {"shape": shape.replace("/", "\n"), "count": copies, "turn": turn, "cost": cost}
        for cost, (name, shape) in enumerate(zip("ABCD", shapes, strict=False))
    }
    pieces["E"] = {"shape": filler, "count": [0, 4], "turn": "free", "cost": 2}
    return {"board": board.replace("/", "\n"), "pieces": pieces}


@cache
def twins_for(seed):
    """Drawn again until it has tilings, but few."""
    for attempt in count():
        chance = random.Random(seed + 1000 * attempt)
        copies, board = chance.choice([1, [0, 1], [0, 2]]), chance.choice(BOARDS)
        tables = with_twins(*FAMILIES[seed % 8], copies, board, chance.choice(["#", "##"]))
        if 1 < len(tilings := brute_force.layouts(tables, at_most=600)) < 600:
            break
    if seed >= 24:
        tables["laid"] = mirrored_pair(tables, chance.sample(tilings, len(tilings)))
    return tables


def mirrored_pair(tables, tilings):
    last = tables["board"].index("\n") - 1
    for tiling in tilings:
        for name, shape in (ordered := sorted(tiling, key=lambda each: min(each[1]))):
            image = brute_force.shifted(brute_force.moved(shape, 0, True), 0, last)
            for other in ordered:
                if other[1] == image != shape and name != "E":
                    return [(name, shape), other]
    return []


def check_distinct(tables):
    tilings = brute_force.layouts(tables)
    answer = tilewright.count(brute_force.puzzle_of(tables), distinct=True, threads=1)
    assert (answer.count, answer.distinct) == (len(tilings), brute_force.distinct(tables, tilings))
    return answer.count, answer.distinct


@pytest.mark.parametrize("seed", range(48))
def test_distinct_is_that_of_trying_every_pairing(seed):
    check_distinct(twins_for(seed))


def test_a_quarter_turn_takes_four_fixed_pieces_round():
    tilings, distinct = check_distinct(with_twins(*FAMILIES[0], 1, BOARDS[0], filler="#"))
    assert tilings / 8 <= distinct < tilings / 4


def figures(tables):
    puzzle = brute_force.puzzle_of(tables)
    answers = [tilewright.count(puzzle, distinct=True, threads=1), tilewright.solve(puzzle)]
    answers += [tilewright.best(puzzle, goal=goal, threads=1) for goal in GOALS]
    return [(answer.status, answer.count, answer.distinct, answer.value) for answer in answers]


@pytest.mark.parametrize("seed", range(0, 48, 3))
@pytest.mark.parametrize("source", [twins_for, tables_for])
def test_the_order_of_pieces_never_changes_an_answer(source, seed):
    tables, chance = source(seed), random.Random(seed)
    pieces, expected = list(tables["pieces"].items()), figures(tables)
    for order in (pieces[::-1], chance.sample(pieces, len(pieces))):
        assert figures(tables | {"pieces": dict(order)}) == expected
