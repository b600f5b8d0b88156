"""How hard a figure is."""

import statistics
from collections.abc import Hashable
from typing import NamedTuple

from ....answers import Budget, plural
from ....grading import Scale
from ....protocol import Question
from ....protocol.analysis import Measure, Row, Unfinished
from ..position import Position
from ..solve.problem import Problem
from ..solve.search import CornerSearch, State, StoppedError, accepted, each_layout, searches
from ..solve.verbs import solve
from .difficulty import CUTS, difficulty_of, glance_at

SCALE = Scale(
    "Three parts added up: how much of the pieces' edges the outline hides, how solid the figure "
    "is, without limbs or notches, and how often a model player must back up.",
    cuts=CUTS,
)
_MOST_STEPS = 50_000


class _Effort(NamedTuple):
    """The effort of a player who tries the moves at each corner in a random order."""

    tries: float
    """Expected until a layout is found, or until every move has failed."""
    is_solvable: bool


def measure(position: Position, budget: Budget) -> Row:
    answer, problem = solve(position, Question("solve"), budget), Problem(position)
    shape = [
        Measure("corners", "Corners", sum(map(len, problem.rings(problem.tolerance))), True),
        Measure("perimeter", "Perimeter, in sides of the square", round(problem.region.length, 1)),
        Measure("pieces_left", "Pieces to lay", problem.left.total()),
    ]
    if not answer.status.has_layout:
        closest = (
            [Measure("closest", "Share that the closest layout covers", answer.closest)]
            if answer.reason
            else []
        )
        return Row(answer, measures=[*shape, *closest], identity=identity(problem))
    solutions, tries = 0, None
    try:
        tries = expected_tries(problem, budget)
        for _ in each_layout(problem, budget, _MOST_STEPS):
            solutions += 1
        tally: int | Unfinished = solutions or Unfinished(1)
    except StoppedError:
        tally = Unfinished(max(solutions, 1))
    measures = [
        Measure("solutions", "Layouts", tally, is_headline=True),
        Measure("tries", "Tries", Unfinished() if tries is None else round(tries, 1), True),
        *shape,
    ]
    if tries is None:
        return Row(answer, measures=measures, identity=identity(problem))
    glance = glance_at(problem)
    seen = {key: round(value, 2) for key, value in glance._asdict().items()}
    measures.append(Measure("glance", "At a glance", seen))
    why = (
        f"The outline hides {glance.hidden_edges:.0%} of the pieces' edges, and the figure fills "
        f"{glance.solidity:.0%} of the convex shape around it. A player who fills sharp corners "
        f"first expects {plural(round(tries), 'try', 'tries')} to lay "
        f"{plural(problem.left.total(), 'piece')}."
        if problem.left
        else "It is already complete."
    )
    difficulty = difficulty_of(glance, problem.left.total(), tries)
    return Row(
        answer, difficulty=difficulty, why=why, measures=measures, identity=identity(problem)
    )


def expected_tries(problem: Problem, budget: Budget) -> float | None:
    """Worked out from the whole search, with no sampling. Raises `StoppedError`."""
    for search in searches(problem, budget):
        search.steps_left = _MOST_STEPS
        if (effort := _effort(problem, search, search.start)).is_solvable:
            return effort.tries
    return None


def identity(problem: Problem) -> Hashable:
    """How far each corner is from the centre, which no turn, flip or scale changes."""
    rings = (*problem.rings(problem.tolerance), *(corners for _, corners, _ in problem.laid))
    return tuple(sorted(round(abs(corner), 2) for ring in rings for corner in ring))


def _effort(problem: Problem, search: CornerSearch, state: State) -> _Effort:
    if not state.left:
        return _Effort(0, accepted(problem, state.layout, search.slack) is not None)
    efforts = [_effort(problem, search, search.after(state, move)) for move in search.moves(state)]
    right = [1 + tries for tries, is_solvable in efforts if is_solvable]
    wrong = sum(1 + tries for tries, is_solvable in efforts if not is_solvable)
    if not right:
        return _Effort(wrong, False)
    # A wrong move comes before every right one with a chance of 1 in len(right) + 1.
    return _Effort(wrong / (len(right) + 1) + statistics.fmean(right), True)
