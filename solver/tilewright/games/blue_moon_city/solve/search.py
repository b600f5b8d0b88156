"""The best turns over all tiles. A tile's model is solved only once its best prospect leads."""

import heapq
from collections import Counter
from dataclasses import dataclass, field

from ....answers import Budget, Status
from ....gamekit.turns import Plan, Ranking
from ..file import target_of
from ..position import Building, Position
from .discards import reset
from .model import Play, TurnModel
from .prospects import Destination, Prospect

Rank = tuple[int, ...]
"""Lower is better."""


def rank_turns(
    position: Position, goal: str, budget: Budget, most: float, *, may_win: bool = True
) -> Ranking:
    """Up to `most` turns, no two of which do as much as each other on the same tile."""
    tiles = [_Tile(position, building, goal, may_win) for building in position.buildings]
    queue = [tile.awaited() for tile in tiles if tile.prospects]
    if goal != "fewest-cards":
        idle = _Tile(position, position.building_named[position.at], goal, may_win)
        idle.prospects = []
        queue.append(idle.found(Play(Prospect(), [], Counter()), last=True))
    heapq.heapify(queue)
    plans: list[Plan] = []
    while queue and len(plans) < most:
        tile, play = (entry := heapq.heappop(queue)).tile, entry.play
        if play is not None:
            plans.append(tile.plan(play))
            tile.strike_off(play)
            if tile.prospects:
                heapq.heappush(queue, tile.awaited())
            continue
        status, play = tile.best(budget)
        if play is not None:
            heapq.heappush(queue, tile.found(play))
        if status not in (Status.OPTIMAL, Status.INFEASIBLE):
            return Ranking(plans, is_proved=True) if plans else _unproved(queue, tiles, goal)
    return Ranking(plans, is_proved=True)


@dataclass(order=True)
class _Entry:
    """A tile's best play; or, until it is known, a rank that it cannot beat."""

    rank: Rank
    tile: "_Tile" = field(compare=False)
    play: Play | None = field(compare=False, default=None)


class _Tile:
    def __init__(self, position: Position, building: Building, goal: str, may_win: bool) -> None:
        self.destination, self.goal = Destination(position, building), goal
        self.prospects = list(self.destination.prospects())
        if goal == "fewest-cards":
            self.prospects = [it for it in self.prospects if it.wins and may_win] + self._finishes()
        self._model: TurnModel | None = None

    def awaited(self) -> _Entry:
        return _Entry((*min(map(self._rank, self.prospects)), 0, 1), self)

    def found(self, play: Play, *, last: bool = False) -> _Entry:
        return _Entry((*self._rank(play.prospect), play.spent.total(), 2 * last), self, play)

    def best(self, budget: Budget) -> tuple[Status, Play | None]:
        if self._model is None:
            ranks = sorted(set(map(self._rank, self.prospects)), reverse=True)
            merits = {it: ranks.index(self._rank(it)) for it in self.prospects}
            self._model = TurnModel(self.destination, merits)
        return self._model.best(budget)

    def strike_off(self, play: Play) -> None:
        """Rule out this play and its like. Those that finish the target differ in their cards."""
        if self._model is None:
            return
        if self.goal == "fewest-cards" and not play.prospect.wins:
            self._model.forbid_spending(play.spent)
            return
        size = play.prospect.contributions, play.prospect.offerings
        for prospect in [it for it in self.prospects if (it.contributions, it.offerings) == size]:
            self.prospects.remove(prospect)
            self._model.forbid_prospect(prospect)

    def plan(self, play: Play) -> Plan:
        is_cards = self.goal == "fewest-cards"
        value = play.spent.total() if is_cards else getattr(play.prospect, self.goal)
        if play.prospect.wins:
            return Plan(value, play.steps, wins=True)
        return Plan(value, [*play.steps, reset(self.destination, play.prospect, play.spent)])

    def _finishes(self) -> list[Prospect]:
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


def _unproved(queue: list[_Entry], tiles: list[_Tile], goal: str) -> Ranking:
    found = [(entry.tile, entry.play) for entry in sorted(queue) if entry.play and entry.play.steps]
    plans = [tile.plan(play) for tile, play in found[:1]]
    if goal == "fewest-cards":
        return Ranking(plans, is_proved=False, bound=0)
    bound = max(getattr(prospect, goal) for tile in tiles for prospect in tile.prospects)
    return Ranking(plans, is_proved=False, bound=bound)
