"""How hard the best turn is to find, for `report`."""

import math

from ...answers import Budget
from ...gamekit.turns import Plan, turn_row
from ...protocol.analysis import Row
from .position import Position
from .solve.actions import Actions, State
from .solve.search import points_and_resources, rank_turns


def measure(position: Position, budget: Budget) -> Row:
    ranking = rank_turns(position, "points", budget, math.inf)
    return turn_row(ranking, "points", "search", greedy(position), budget)


def greedy(position: Position) -> Plan:
    """What a player gets who always takes an action that gains most at once.

    Ties fall as luckily as they can, so the result does not depend on how the board is turned.
    """
    actions = Actions(position)

    def worth(state: State) -> tuple[int, int]:
        return points_and_resources(position, state)

    states, best = {actions.start}, worth(actions.start)
    while following := {after for state in states for _, after in actions.successors(state)}:
        if (most := max(map(worth, following))) <= best:
            break
        states, best = {state for state in following if worth(state) == most}, most
    return Plan(best[0], [])
