"""What the exact search must know before it starts: deadlines, waste and slack."""

import numpy as np

from ....geometry import WHOLE
from .kernels.board import FOUNTAIN_KIND, FOUNTAINS, SPENT
from .kernels.frames import LANES, NEVER, Goal, Search
from .problem import Problem

_HALVES = np.array([0, *[1] * (WHOLE - 1), 2], np.uint16)
"""The area of a part, by its quarters. Parts with none pad the placements of small tiles."""
_UNARY = np.array([(1 << number) - 1 for number in range(LANES + 1)], np.uint8)


def survey(problem: Problem, goal: Goal, search: Search) -> None:
    """Fill in each placement's deadline and waste, and each round's slack in the first state."""
    table, state, rounds = problem.kit.placements, search.states[0], np.arange(problem.rounds)
    is_spent = state[SPENT] >> np.arange(len(table.area)) & 1
    dealt = np.where(is_spent, NEVER, goal.dealt)[:, None]
    fountains = np.cumsum(state[FOUNTAINS] >> rounds & 1)
    needed = problem.kit.empty_halves(state) @ (goal.deadline[:, None] <= rounds)
    search.slack[0] = fountains + table.area @ (dealt <= rounds) - needed

    lanes, deadline = np.arange(LANES), goal.deadline[:, None]
    part_due = np.where(_HALVES, deadline, NEVER).ravel()
    part_waste = (_HALVES[:, None] * (deadline > lanes)[:, None]).reshape(-1, LANES)
    search.due[:], waste = NEVER, np.zeros((len(table.kind), LANES), np.uint16)
    for parts in table.parts.T:
        np.minimum(search.due, part_due.take(parts), out=search.due)
        waste += part_waste.take(parts, axis=0)
    # A tile wastes nothing before it is dealt. A fountain's round is not known until it is laid.
    is_tracked = dealt <= lanes
    is_tracked[FOUNTAIN_KIND] = False
    waste *= is_tracked.take(table.kind, axis=0)
    search.waste[:] = _UNARY.take(waste, mode="clip").view("<i8").ravel()
