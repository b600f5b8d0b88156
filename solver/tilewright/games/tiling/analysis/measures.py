"""How hard a tiling is."""

from collections.abc import Hashable
from dataclasses import replace

from ....answers import Answer, Budget
from ....gamekit.deduction import cover_row
from ....geometry import turned_together
from ....grading import Scale
from ....protocol.analysis import Measure, Row
from ..file import read_layout
from ..position import Position
from ..solve.problem import Problem
from ..solve.verbs import complete
from .difficulty import CUTS, grade

SCALE = Scale(
    "Five parts added up: the pieces to go through, how little the outline gives away, the moves "
    "that look right, the places for the most awkward piece, and the deducing and backing up.",
    cuts=CUTS,
)


def measure(position: Position, budget: Budget) -> Row:
    answer = complete(position, "auto", budget)
    cover = Problem.of(position).cover
    row = cover_row(cover, answer, budget, "piece", grade)
    if position.apart:  # joints would warm the squares beside each move
        row = replace(row, heat_map=None)
    pieces_left = Measure("pieces_left", "Pieces to lay", int(cover.least.sum()), is_headline=True)
    if (cover.least == cover.most).all():
        row = replace(row, measures=(pieces_left, *row.measures))
    if any(each.key == "solutions" and each.value == 1 for each in row.measures):
        return replace(row, likenesses=[solution_identity(position, answer)])
    return row


def solution_identity(position: Position, answer: Answer) -> Hashable:
    """A canonical form of the solution. Two challenges that share one give each other away."""
    shapes = [shape for _, shape in read_layout(position, answer.placements)]
    turns = position.lattice.symmetries
    return min(tuple(sorted(turned_together(symmetry, shapes))) for symmetry in turns)
