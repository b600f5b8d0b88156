"""A spell of CP-SAT within the engine `auto`, for what only clause learning settles.

A ragged board has many local dead ends. The engine's searches meet each again and again, while
CP-SAT learns it once. CP-SAT cannot pause, so it has one spell: early on such a board, and late on
any other. The constants were chosen on the suite of `benchmarks/cliffs.py`.
"""

from contextlib import suppress

import numpy as np

from ....answers import Budget, Status, off_the_clock
from ....bitboard import Cover, Found, OutOfTimeError
from ....geometry.grid import NO_CELL

_SECONDS, _MOST_SHARE = 12.0, 0.8
_MOST_PLACEMENTS = 100_000
_BYTES_PER_CELL, _LEAST_BYTES = 2_000, 256 * 1024**2
_RAGGED_SHARE = 0.5


def is_ragged(cover: Cover) -> bool:
    """Whether most cells are beside a hole in the board, or a bay in its edge."""
    neighbours = cover.grid.neighbours[cover.on_board]
    is_beside_hole = ((neighbours != NO_CELL) & ~cover.on_board[neighbours]).any(axis=1)
    return bool(np.count_nonzero(is_beside_hole) > _RAGGED_SHARE * len(neighbours))


def by_clause_learning(cover: Cover, budget: Budget) -> Found | None:
    """None if it settles nothing. CP-SAT heeds no limit on memory, so it needs plenty to spare."""
    memory = _LEAST_BYTES + _BYTES_PER_CELL * len(cover.cells)
    if cover.placements > _MOST_PLACEMENTS or memory > budget.memory:
        return None
    with off_the_clock():
        from ....cpsat import CoverModel, run

    spell = budget.share(min(_SECONDS, _MOST_SHARE * budget.remaining), threads=1)
    with suppress(OutOfTimeError):
        model = CoverModel(cover, spell)
        # Our default seed is 0, and CP-SAT's is 1.
        outcome = run(model.model, spell, random_seed=(budget.seed + 1) % 2**31)
        if outcome.status is not Status.UNKNOWN:
            chosen = model.chosen(outcome.values) if outcome.status.has_layout else None
            return Found(chosen, "cp-sat")
    return None
