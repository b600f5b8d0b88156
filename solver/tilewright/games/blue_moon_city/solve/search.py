"""The best turns over all tiles. A tile's model is solved only once its best prospect leads."""

import heapq
from collections import Counter
from dataclasses import dataclass, field

from ....answers import Budget, Status
from ....protocol.turns import Plan, Ranking
from ..file import target_of
from ..position import Position
from .discards import reset
from .model import Turn, TurnModel
from .prospects import Prospect, Site

Rank = tuple[int, ...]
"""Lower is better."""


def rank_turns(
    position: Position, goal: str, budget: Budget, most: float, *, may_win: bool = True
) -> Ranking:
    """Up to `most` turns, no two of which do as much as each other on the same tile."""
    tiles = [_Tile(Site(position, building), goal, may_win) for building in position.buildings]
    queue = [tile.awaited() for tile in tiles if tile.prospects]
    if goal != "fewest-cards":
        idle = _Tile(Site(position, position.building_named[position.at]), goal, may_win)
        idle.prospects = []
        queue.append(idle.found(Turn(Prospect(), [], Counter()), last=True))
    heapq.heapify(queue)
    plans: list[Plan] = []
    while queue and len(plans) < most:
        tile, turn = (entry := heapq.heappop(queue)).tile, entry.turn
        if turn is not None:
            plans.append(tile.plan(turn))
            tile.strike_off(turn)
            if tile.prospects:
                heapq.heappush(queue, tile.awaited())
            continue
        status, turn = tile.best(budget)
        if turn is not None:
            heapq.heappush(queue, tile.found(turn))
        if status not in (Status.OPTIMAL, Status.INFEASIBLE):
            return Ranking(plans, is_proved=True) if plans else _unproved(queue, tiles, goal)
    return Ranking(plans, is_proved=True)


@dataclass(order=True)
class _Entry:
    """A tile's best turn; or, until it is known, a rank that the turn cannot beat."""

    rank: Rank
    tile: "_Tile" = field(compare=False)
    turn: Turn | None = field(compare=False, default=None)


class _Tile:
    def __init__(self, site: Site, goal: str, may_win: bool) -> None:
        self.site, self.goal = site, goal
        self.prospects = list(site.prospects())
        if goal == "fewest-cards":
            self.prospects = [it for it in self.prospects if it.wins and may_win] + self._finishes()
        self._model: TurnModel | None = None

    def awaited(self) -> _Entry:
        return _Entry((*min(map(self._rank, self.prospects)), 0, 1), self)

    def found(self, turn: Turn, *, last: bool = False) -> _Entry:
        return _Entry((*self._rank(turn.prospect), turn.spent.total(), 2 * last), self, turn)

    def best(self, budget: Budget) -> tuple[Status, Turn | None]:
        if self._model is None:
            ranks = sorted(set(map(self._rank, self.prospects)), reverse=True)
            merits = {it: ranks.index(self._rank(it)) for it in self.prospects}
            self._model = TurnModel(self.site, merits)
        return self._model.best(budget)

    def strike_off(self, turn: Turn) -> None:
        """Rule out this turn and its like. Those that finish the target differ in their cards."""
        if self._model is None:
            return
        if self.goal == "fewest-cards" and not turn.prospect.wins:
            self._model.forbid_spending(turn.spent)
            return
        size = turn.prospect.contributions, turn.prospect.offerings
        for prospect in [it for it in self.prospects if (it.contributions, it.offerings) == size]:
            self.prospects.remove(prospect)
            self._model.forbid_prospect(prospect)

    def plan(self, turn: Turn) -> Plan:
        is_cards = self.goal == "fewest-cards"
        value = turn.spent.total() if is_cards else getattr(turn.prospect, self.goal)
        if turn.prospect.wins:
            return Plan(value, turn.steps, wins=True)
        return Plan(value, [*turn.steps, reset(self.site, turn.prospect, turn.spent)])

    def _finishes(self) -> list[Prospect]:
        site = self.site
        if site.building != target_of(site.position) or not site.is_in_reach:
            return []
        if not (free := len(site.building.free_spaces)):
            return [Prospect()]
        return [prospect for prospect in self.prospects if prospect.contributions == free]

    def _rank(self, prospect: Prospect) -> Rank:
        if self.goal == "fewest-cards":
            return (-prospect.wins,)
        value = getattr(prospect, self.goal)
        return -prospect.wins, -value, -prospect.crystals, -prospect.contributions


def _unproved(queue: list[_Entry], tiles: list[_Tile], goal: str) -> Ranking:
    found = [(entry.tile, entry.turn) for entry in sorted(queue) if entry.turn and entry.turn.steps]
    plans = [tile.plan(turn) for tile, turn in found[:1]]
    if goal == "fewest-cards":
        return Ranking(plans, is_proved=False, bound=0)
    bound = max(getattr(prospect, goal) for tile in tiles for prospect in tile.prospects)
    return Ranking(plans, is_proved=False, bound=bound)
