"""The best turns over all tiles, by best-first branch and bound.

It branches on the tile where the turn ends. A tile's bound is its best prospect, and its CP-SAT
model is solved only when that bound leads the queue. A no-good cut then excludes each turn that is
listed, so that the next solve gives the runner-up. See Land and Doig, "An Automatic Method of
Solving Discrete Programming Problems" (1960).

Limits: it plans one turn. Later turns, the cards to be drawn and the other players' replies are not
considered.
"""

import heapq
from collections import Counter
from dataclasses import dataclass, field

from ....answers import Budget, Status
from ....gamekit.turns import Plan, Ranking
from ..file import target_of
from ..position import Building, Position
from .discards import reset
from .model import SolvedTurn, TurnModel
from .prospects import Destination, Prospect

Rank = tuple[int, ...]
"""Lower is better."""


def rank_turns(
    position: Position, goal: str, budget: Budget, most: float, *, may_win: bool = True
) -> Ranking:
    """Up to `most` turns. No two make the same contributions and offerings on the same tile."""
    tiles = [_Subproblem(position, building, goal, may_win) for building in position.buildings]
    queue = [tile.bound_node() for tile in tiles if tile.prospects]
    if goal != "fewest-cards":
        idle = _Subproblem(position, position.building_named[position.at], goal, may_win)
        idle.prospects = []
        queue.append(idle.solved_node(SolvedTurn(Prospect(), [], Counter()), last=True))
    heapq.heapify(queue)
    plans: list[Plan] = []
    budget = budget.showing(lambda: next((it.value for it in plans or _incumbent(queue)), None))
    while queue and len(plans) < most:
        tile, turn = (node := heapq.heappop(queue)).tile, node.turn
        if turn is not None:
            plans.append(tile.plan(turn))
            tile.exclude(turn)
            if tile.prospects:
                heapq.heappush(queue, tile.bound_node())
            continue
        budget.report("Searching")
        status, turn = tile.best(budget)
        if turn is not None:
            heapq.heappush(queue, tile.solved_node(turn))
        if status not in (Status.OPTIMAL, Status.INFEASIBLE):
            return Ranking(plans, is_proved=True) if plans else _unproved(queue, tiles, goal)
    return Ranking(plans, is_proved=True)


@dataclass(order=True)
class _Node:
    """A tile's best turn or, until its model is solved, a bound on that turn's rank."""

    rank: Rank
    tile: "_Subproblem" = field(compare=False)
    turn: SolvedTurn | None = field(compare=False, default=None)


class _Subproblem:
    """The turns that end on one tile."""

    def __init__(self, position: Position, building: Building, goal: str, may_win: bool) -> None:
        self.destination, self.goal = Destination(position, building), goal
        self.prospects = list(self.destination.prospects())
        if goal == "fewest-cards":
            winning = [it for it in self.prospects if it.wins and may_win]
            self.prospects = winning + self._finishing_prospects()
        self._model: TurnModel | None = None

    def bound_node(self) -> _Node:
        return _Node((*min(map(self._rank, self.prospects)), 0, 1), self)

    def solved_node(self, turn: SolvedTurn, *, last: bool = False) -> _Node:
        """Ties go to fewer cards, then to solved turns, then to bounds, and then to `last`."""
        return _Node((*self._rank(turn.prospect), turn.spent.total(), 2 * last), self, turn)

    def best(self, budget: Budget) -> tuple[Status, SolvedTurn | None]:
        if self._model is None:
            ranks = sorted(set(map(self._rank, self.prospects)), reverse=True)
            merits = {it: ranks.index(self._rank(it)) for it in self.prospects}
            self._model = TurnModel(self.destination, merits)
        return self._model.best(budget)

    def exclude(self, turn: SolvedTurn) -> None:
        """Cut off the turns that do the same or, for fewest cards, spend all the same cards."""
        if self._model is None:
            return
        if self.goal == "fewest-cards" and not turn.prospect.wins:
            self._model.forbid_spending(turn.spent)
            return
        size = turn.prospect.contributions, turn.prospect.offerings
        for prospect in [it for it in self.prospects if (it.contributions, it.offerings) == size]:
            self.prospects.remove(prospect)
            self._model.forbid_prospect(prospect)

    def plan(self, turn: SolvedTurn) -> Plan:
        is_cards = self.goal == "fewest-cards"
        value = turn.spent.total() if is_cards else getattr(turn.prospect, self.goal)
        if turn.prospect.wins:
            return Plan(value, turn.steps, wins=True)
        return Plan(value, [*turn.steps, reset(self.destination, turn.prospect, turn.spent)])

    def _finishing_prospects(self) -> list[Prospect]:
        destination = self.destination
        if destination.building != target_of(destination.position) or not destination.is_in_reach:
            return []
        if not (free := len(destination.building.free_spaces)):
            return [Prospect()]
        return [prospect for prospect in self.prospects if prospect.contributions == free]

    def _rank(self, prospect: Prospect) -> Rank:
        if self.goal == "fewest-cards":
            return (-prospect.wins,)
        value = getattr(prospect, self.goal)
        return -prospect.wins, -value, -prospect.crystals, -prospect.contributions


def _incumbent(queue: list[_Node]) -> list[Plan]:
    """The best of the turns that are solved, if any is."""
    solved = [(node.tile, node.turn) for node in sorted(queue) if node.turn and node.turn.steps]
    return [tile.plan(turn) for tile, turn in solved[:1]]


def _unproved(queue: list[_Node], tiles: list[_Subproblem], goal: str) -> Ranking:
    plans = _incumbent(queue)
    if goal == "fewest-cards":
        return Ranking(plans, is_proved=False, bound=0)
    bound = max(getattr(prospect, goal) for tile in tiles for prospect in tile.prospects)
    return Ranking(plans, is_proved=False, bound=bound)
