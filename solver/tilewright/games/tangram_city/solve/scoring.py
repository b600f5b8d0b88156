"""What some steps score, by the solver's reckoning. The checker compares it with its own."""

from dataclasses import replace

from ....answers import Json
from ..position import FOUNTAIN, PLANNING_BONUS, Position
from .chains import ENDINGS
from .kernels.board import VOID
from .problem import PAINTS, Problem, kit_of, lead_of
from .rectangles import largest_built


def rectangle_on(position: Position) -> int:
    kit = kit_of(position.board, position.tiles)
    return largest_built(kit, kit.state_of(position))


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
        "planning": 0 if problem.kit.empty_halves(problem.state).any() else PLANNING_BONUS,
        "balance": max(
            each.bonus for each in ENDINGS if not each.is_full and abs(lead) <= each.tolerance
        ),
    }
