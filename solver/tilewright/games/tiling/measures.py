"""How hard a tiling is."""

from collections.abc import Hashable
from dataclasses import replace

from ...answers import Answer, Budget
from ...game import Question
from ...game.analysis import Measure, Row, Scale
from ...game.deduction import cover_row
from ...geometry import SYMMETRIES, Shape
from .position import Position, read_layout
from .problem import Problem
from .solving import solve

SCALE = Scale(
    "The effort of a model player who deduces what it can, and then guesses and backs up. "
    "Each point doubles the effort.",
    cuts=(3.5, 5.5, 7.5, 9.5),
)


def measure(position: Position, budget: Budget) -> Row:
    answer = solve(position, Question("solve"), budget)
    cover = Problem.of(position).cover
    row = cover_row(cover, answer, budget)
    pieces_left = Measure("pieces_left", "Pieces to lay", int(cover.least.sum()), is_headline=True)
    if (cover.least == cover.most).all():
        row = replace(row, measures=(pieces_left, *row.measures))
    if any(each.key == "solutions" and each.value == 1 for each in row.measures):
        return replace(row, likenesses=[solution_identity(position, answer)])
    return row


def solution_identity(position: Position, answer: Answer) -> Hashable:
    """Two challenges with one solution between them give each other away."""
    shapes = [shape for _, shape in read_layout(position, answer.placements)]
    images = []
    for symmetry in SYMMETRIES:
        turned = [symmetry(shape) for shape in shapes]
        top, left, _, _ = Shape.union(turned).bounds
        images.append(sorted(shape.moved(-top, -left).parts for shape in turned))
    return tuple(min(images))
