"""The priced search against CP-SAT, on cards too large for the brute force."""

import random
from dataclasses import replace

import pytest

import tilewright
from tests.games.cityblox.brute_force import blob, puzzle_of, sizes
from tilewright.games.cityblox.position import BOX, Card, Position


def tight_table(seed, cards, studs):
    rng = random.Random(seed)
    lots = tuple(
        Card(f"{n}", rng.choice(["residence", "school"]), blob(rng, studs, 5)) for n in range(cards)
    )
    reserve = [0] * len(BOX)
    while sum(count * block.studs for count, block in zip(reserve, BOX, strict=True)) < cards * (
        studs + 2
    ):
        reserve[rng.choice([0, 0, 1, 1, 1, 2, 2, 3, 4, 5])] += 1
    return Position(lots, reserve=tuple(reserve), level="2B" if seed % 2 else "1")


@pytest.mark.parametrize("seed", range(16))
def test_the_engines_agree_on_tight_tables(seed):
    height = 1 if seed % 4 == 2 else None
    puzzle = puzzle_of(replace(tight_table(seed, 3, 13), height=height, at_once=True))
    ours = tilewright.best(puzzle, engine="bitboard", threads=1)
    theirs = tilewright.best(puzzle, engine="cp-sat", threads=1)
    assert (ours.status, ours.value) == (theirs.status, theirs.value)


def test_prices_that_prove_a_shortage_can_be_checked():
    """Each card takes a 1x1 or a corner, and there are three of those for four cards."""
    cards = "".join(f'[cards.{name}]\ncutout = ["##", "#."]\n' for name in "abcd")
    puzzle = tilewright.loads(
        f'game = "cityblox"\nreserve = {{ 1x1 = 2, corner = 1 }}\n{cards}', height=1
    )
    reason = tilewright.solve(puzzle, threads=1).reason
    assert reason.data == {"prices": {"1x1": 1, "corner": 1}, "needed": 4, "reserve": 3}
    assert not sizes(puzzle.position)
