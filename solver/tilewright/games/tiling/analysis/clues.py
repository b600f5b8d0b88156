"""The pieces of an answer that help a solver most, for a booklet's hints.

They are chosen greedily. Each is the piece after which deduction leaves the fewest to guess, so a
piece that the outline forces anyway comes last.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ....answers import Budget
from ....bitboard.deduce import MOST_PLACEMENTS, Ladder
from ..position import Placement, Position
from ..solve.problem import Problem

_MOST_TRIED = 24
"""Of a larger answer's pieces, only so many are tried for each hint, spread over the board."""


def with_clues(
    position: Position, rest: Sequence[Placement], number: int, budget: Budget
) -> Position:
    """With `number` of the answer's other pieces laid. Raises `OutOfTimeError`."""
    for _ in range(number):
        tried = rest[:: -(-len(rest) // _MOST_TRIED)]
        clue = min(tried, key=partial(_left_to_do, position, len(rest) - 1, budget))
        position = replace(position, laid=(*position.laid, clue))
        rest = [placement for placement in rest if placement != clue]
    return position


def _left_to_do(
    position: Position, pieces: int, budget: Budget, clue: Placement
) -> tuple[int, int]:
    """The pieces that deduction cannot lay after the clue, and the moves that still fit."""
    cover = Problem.of(replace(position, laid=(*position.laid, clue))).cover
    cover, _ = cover.within(cover.on_board)
    if cover.placements > MOST_PLACEMENTS:
        return pieces, cover.placements
    return pieces - len(Ladder(cover).run((), budget).steps), cover.placements
