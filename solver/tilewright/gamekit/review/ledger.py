"""What is known of the best result that could still be reached after each move.

A move never raises that result. So a plan found after some moves also holds for every earlier
point, and a proved limit for every later one. That settles many points without a search.
"""

import math
from collections.abc import Sequence

from ...answers import Json
from ...input import InputError


def require_moves(moves: Sequence[object]) -> None:
    if not moves:
        cure = "Make some with play, or list them under placements."
        raise InputError("there are no moves to review", cure)


class Ledger:
    """A floor and a ceiling on the best result, for each number of moves made, from none to all.

    Higher is better. Minus infinity is the result of a puzzle that cannot be completed.
    """

    def __init__(self, moves: Sequence[Json]) -> None:
        self.moves = moves
        self.floors = [-math.inf] * (len(moves) + 1)
        self.ceilings = [math.inf] * (len(moves) + 1)
        self._next_moves: dict[int, Json | None] = {}

    def note_plan(self, made: int, result: float, next_move: Json | None) -> None:
        """After `made` moves, a plan that begins with `next_move` reaches `result`."""
        if result > self.floors[made]:
            self._next_moves[made] = next_move
        for earlier in range(made + 1):
            self.floors[earlier] = max(self.floors[earlier], result)

    def note_limit(self, made: int, limit: float) -> None:
        """After `made` moves, no plan beats `limit`."""
        for later in range(made, len(self.ceilings)):
            self.ceilings[later] = min(self.ceilings[later], limit)

    def is_settled(self, made: int) -> bool:
        return self.floors[made] >= self.ceilings[made]

    def is_dead(self, made: int) -> bool:
        return self.ceilings[made] == -math.inf

    @property
    def unsettled(self) -> list[int]:
        return [made for made in range(len(self.floors)) if not self.is_settled(made)]

    def completable(self, made: int) -> bool | None:
        """None if that is not known."""
        if self.floors[made] > -math.inf:
            return True
        return False if self.is_dead(made) else None

    def is_mistake(self, step: int) -> bool:
        """Whether a step, counted from 1, is proved to have lowered the result."""
        return self.floors[step - 1] > self.ceilings[step]

    @property
    def spoilt_at(self) -> int | None:
        """The step that is proved to have made the puzzle impossible."""
        steps = range(1, len(self.floors))
        return next((step for step in steps if self.is_dead(step) and self.is_mistake(step)), None)

    def entry(self, step: int) -> Json:
        """The keys that a step has in every game."""
        entry: Json = {"step": step, "move": self.moves[step - 1]}
        return entry | {"better": self._next_moves[step - 1]} if self.is_mistake(step) else entry

    def loss(self, before: int, after: int) -> Json:
        """The proved fall between two points, and the most that it can be if that is more."""
        least = max(0.0, self.floors[before] - self.ceilings[after])
        most = self.ceilings[before] - self.floors[after]
        if most == least:
            return {"lost": int(least)}
        return {"lost": int(least), "lost_at_most": int(most) if math.isfinite(most) else None}
