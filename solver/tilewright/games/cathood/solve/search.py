"""The best turns, by exhaustive depth-first search with a transposition table.

Different orders of the same actions reach one state, which is expanded once. The last action is
pruned by branch and bound (Land and Doig, 1960): a move is skipped if it cannot gain enough
resources to enter the list of best turns.

Limits: it plans one turn of at most three actions, and counts neither fights nor unseen cards.
"""

from collections.abc import Hashable

from ....answers import Budget, Json
from ....gamekit.turns import Plan, Ranking
from ..position import MOST_HELD, Position
from .actions import Actions, State

Merit = tuple[int, ...]
"""Higher is better: the goal's value, then the tie-breaks, of which the last is few actions."""

_MOST_GAINED = 6
"""The most resources that one action gains: it passes three spaces, with two shops each."""


def rank_turns(position: Position, goal: str, budget: Budget, most: float) -> Ranking:
    """Up to `most` turns that buy different things, or buy nothing and end on different spaces.

    With the goal "purchase", only turns that buy something count, by their points.
    """
    search = _TurnSearch(position, goal, budget, most)
    is_proved = search.explore(search.actions.start, [])
    ranked = sorted(search.kept.values(), key=lambda entry: entry[0], reverse=True)
    plans = [Plan(merit[0], steps) for merit, steps in ranked]
    if not is_proved and plans and not plans[0].steps:
        plans = []
    return Ranking(plans, is_proved, _upper_bound(position, goal))


def merit_of(position: Position, goal: str, state: State, gained: int = 0) -> Merit:
    """The merit of ending the turn now, with `gained` more resources."""
    points, held = points_and_resources(position, state, gained)
    reserves_nothing = not state.market.is_newly_reserved
    has_no_reserved = state.market.reserved is None
    if goal == "resources":
        return held, points, reserves_nothing, has_no_reserved, -len(state.actions)
    return points, reserves_nothing, held, has_no_reserved, -len(state.actions)


def points_and_resources(position: Position, state: State, gained: int = 0) -> tuple[int, int]:
    held = min(MOST_HELD, len(state.purse) + gained)
    return position.resource_points * held + sum([goods[1] for goods in state.bought]), held


class _TurnSearch:
    def __init__(self, position: Position, goal: str, budget: Budget, most: float) -> None:
        self.position, self.goal, self.most = position, goal, most
        self.budget = budget.showing(self._best_value)
        self.actions = Actions(position)
        self.kept: dict[Hashable, tuple[Merit, list[Json]]] = {}
        self._cutoff: Merit = (-1,)
        self._seen: set[State] = set()

    def explore(self, state: State, steps: list[Json]) -> bool:
        """Visit this state and all that follow it. Returns False if the time ran out."""
        self._keep(state, steps)
        if self.budget.expired:
            return False
        if len(steps) == self.position.discs - 1:
            self._take_last_action(state, steps)
            return True
        successors = list(self.actions.successors(state))
        for done, (step, after) in enumerate(successors):
            if not steps:
                self.budget.report("Trying every turn", done / len(successors))
            if after not in self._seen:
                self._seen.add(after)
                if not self.explore(after, [*steps, step]):
                    return False
        return True

    def _best_value(self) -> int | None:
        return max((merit[0] for merit, steps in self.kept.values() if steps), default=None)

    def _take_last_action(self, state: State, steps: list[Json]) -> None:
        for step, after in self.actions.purchases(state):
            self._keep(after, [*steps, step])
        if (needed := self._gain_needed(state)) is None:
            return
        for move in self.actions.moves(state):
            if len(move.passed) + len(move.reached) >= needed:
                for step, after in self.actions.after(state, move):
                    self._keep(after, [*steps, step])

    def _gain_needed(self, state: State) -> int | None:
        """The fewest resources that a last move must bring in for the turn to be kept."""
        cutoff = self._cutoff
        if state.bought in self.kept:
            cutoff = max(cutoff, self.kept[state.bought][0])
        elif self.goal == "purchase" and not state.bought:
            return None
        for gained in range(_MOST_GAINED + 1):
            *merit, minus_actions = merit_of(self.position, self.goal, state, gained)
            if (*merit, minus_actions - 1) > cutoff:
                return gained
        return None

    def _keep(self, state: State, steps: list[Json]) -> None:
        merit = merit_of(self.position, self.goal, state)
        if merit <= self._cutoff or (self.goal == "purchase" and not state.bought):
            return
        kind = state.bought or state.cat
        if kind in self.kept and merit <= self.kept[kind][0]:
            return
        self.kept[kind] = merit, steps
        if len(self.kept) > self.most:
            del self.kept[min(self.kept, key=lambda other: self.kept[other][0])]
        if len(self.kept) == self.most:
            self._cutoff = min(kept for kept, _ in self.kept.values())


def _upper_bound(position: Position, goal: str) -> int:
    """No turn is worth more than this."""
    held = min(MOST_HELD, len(position.resources) + _MOST_GAINED * position.discs)
    if goal == "resources":
        return held
    cards = [*position.toys, *position.buildings, *filter(None, [position.reserved])]
    prizes = [card.points for card in cards] + [position.park_points] * 2
    return sum(sorted(prizes)[-position.discs :]) + position.resource_points * held
