"""Bounds from colourings, against the cheapest of all covers."""

import numpy as np
import pytest

import tilewright
from tests.bitboard.test_methods import larger_cover
from tests.games.tiling.puzzles import with_any
from tilewright.answers import Budget
from tilewright.bitboard.find.portfolio import each_cover
from tilewright.cpsat.relaxation import coloured_bound


@pytest.mark.parametrize("seed", range(30))
def test_no_cover_costs_less_than_the_bound(seed):
    cover = larger_cover(seed)
    costs = np.random.default_rng(seed).integers(-2, 6, len(cover.least))[cover.piece]
    cheapest = min((costs[chosen].sum() for chosen in each_cover(cover, Budget())), default=1000)
    assert coloured_bound(cover, costs, -1000, 1000, Budget()) <= cheapest


def test_the_fewest_pieces_are_proved_above_what_area_gives():
    puzzle = with_any("41x43", "####/####/####", "###/###", "#")
    answer = tilewright.best(puzzle, goal="fewest-pieces", threads=1)
    # Bricks leave at least 11 squares: 3 modulo 4 and 2 modulo 3. Area alone allows 147.
    assert (answer.status, answer.value, answer.engine) == ("optimal", 146 + 1 + 5, "bitboard")
