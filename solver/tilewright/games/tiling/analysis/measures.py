"""How hard a tiling is."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ....answers import Answer, Budget
from ....bitboard import OutOfTimeError
from ....bitboard.count.counting import count_covers
from ....bitboard.deduce import safe_moves
from ....bitboard.purse import affordable_covers
from ....gamekit.deduction import cover_row
from ....geometry import turned_together
from ....grading import Scale
from ....protocol.analysis import Measure, Row, Unfinished
from ..file import read_layout
from ..position import Position
from ..solve.problem import Problem
from ..solve.verbs import complete
from .difficulty import CUTS, grade

SCALE = Scale(
    "Four parts added up: the pieces to go through, how little the outline gives away, the moves "
    "that look right, and the deducing and backing up.",
    cuts=CUTS,
)


def measure(position: Position, budget: Budget) -> Row:
    answer = complete(position, "auto", budget)
    problem = Problem.of(position)
    cover = problem.cover
    if problem.purse and answer.status.has_layout:
        row = cover_row(cover, answer, budget.share(budget.remaining / 2), "piece", grade)
        row = _within_budget(row, problem, budget)
    else:
        row = cover_row(cover, answer, budget, "piece", grade)
    if position.apart:  # joints would warm the squares beside each move
        row = replace(row, heat_map=None)
    pieces_left = Measure("pieces_left", "Pieces to lay", int(cover.least.sum()), is_headline=True)
    if (cover.least == cover.most).all():
        row = replace(row, measures=(pieces_left, *row.measures))
    if any(each.key == "solutions" and each.value == 1 for each in row.measures):
        return replace(row, likenesses=[solution_identity(position, answer)])
    return row


def _within_budget(row: Row, problem: Problem, budget: Budget) -> Row:
    """The row with only the affordable tilings counted, and only their moves called safe."""
    cover = problem.cover
    found, safe, is_complete = 0, np.zeros(cover.placements, np.bool_), False
    with suppress(OutOfTimeError):
        for part in affordable_covers(cover, problem.purse, budget):
            part, numbers = part.within(part.on_board)
            tally = count_covers(part, budget)
            found += tally.found
            if tally.found and tally.is_complete:
                safe[numbers] |= safe_moves(part, tally.found, budget)[0]
            if not tally.is_complete or budget.expired:
                raise OutOfTimeError
        is_complete = True
    counted: dict[str, int | Unfinished] = {
        key: number if is_complete else Unfinished(at_least=number)
        for key, number in (("solutions", max(found, 1)), ("safe_moves", int(safe.sum())))
    }
    measures = [each._replace(value=counted.get(each.key, each.value)) for each in row.measures]
    why = f"{row.why} The grade is for fitting the pieces, and leaves out keeping to the budget."
    return replace(row, measures=measures, heat_map=None, why=why.lstrip())


def solution_identity(position: Position, answer: Answer) -> Hashable:
    """A canonical form of the solution. Two challenges that share one give each other away."""
    shapes = [shape for _, shape in read_layout(position, answer.placements)]
    turns = position.lattice.symmetries
    return min(tuple(sorted(turned_together(symmetry, shapes))) for symmetry in turns)
