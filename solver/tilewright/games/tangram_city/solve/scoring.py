"""What some steps score, by the kernels' reckoning. The checker compares it with its own."""

from dataclasses import replace

import numpy as np

from ....answers import Json
from ..position import FOUNTAIN, PLANNING_BONUS, Position
from .chains import ENDINGS
from .kernels.board import VOID, largest_rectangle
from .problem import PAINTS, Problem, kit_of, lead_of


def rectangle_on(position: Position) -> int:
    kit = kit_of(position.board, position.tiles)
    heights = np.zeros(kit.placements.columns, np.int64)
    return largest_rectangle(kit.placements, kit.state_of(position), heights)


def rounds_scored(position: Position) -> list[int]:
    ends = (number for number, step in enumerate(position.steps, 1) if step.piece == FOUNTAIN)
    return [rectangle_on(replace(position, steps=position.steps[:end])) for end in ends]


def score_parts(end: Position) -> Json:
    """Of a game that is over."""
    problem = Problem.of(end)
    lead = lead_of(problem.state)
    # A state holds only the lead, which is red's whole count when green counts for nothing.
    red = lead_of(problem.kit.state_of(end, {**PAINTS, "green": VOID}))
    return {
        "rounds": rounds_scored(end),
        "red": red,
        "green": red - lead,
        "planning": 0 if problem.empty_halves().any() else PLANNING_BONUS,
        "balance": max(
            each.bonus for each in ENDINGS if not each.is_full and abs(lead) <= each.tolerance
        ),
    }
