"""The game as a player knows it, and two simple ways to play: greedily, and by rule of thumb."""

from dataclasses import dataclass

import numpy as np

from ....compiled.bits import Ints
from ..dealing import known_order, unseen_cards
from ..position import Position, Step
from .kernels.board import EITHER, FOUNTAIN_KIND, GREEN, RED, WATER, after_move
from .kernels.policy import HIDDEN_KIND
from .kernels.rule_of_thumb import Noise, greediest, play_out
from .problem import Problem, lead_of
from .rectangles import targets_of

_NOISE = 12


@dataclass
class Move:
    kind: int
    placement: int
    """Negative to give the piece up."""
    paint: int
    state: Ints
    prior: float = 0
    """What it gains or loses before any playout."""
    games: int = 0
    points: float = 0
    """What its playouts are worth in all, for ranking."""
    rectangles: int = 0
    """The points for rectangles that they promise in all."""

    @property
    def merit(self) -> float:
        return self.prior + self.points / max(self.games, 1)


class PlayerView:
    """The rest of the game as the player knows it."""

    def __init__(self, position: Position) -> None:
        self.position, self.order = position, known_order(position)
        self.problem = Problem.of(position)
        self.table = self.problem.kit.placements
        kinds = {name: kind for kind, name in enumerate(self.problem.kit.names)}
        self.unseen = np.array([kinds[card] for card in unseen_cards(position)], np.int64)
        self.ahead = [
            FOUNTAIN_KIND if place is None else kinds.get(self.order[place], HIDDEN_KIND)
            for _, place in position.turns_left
        ]
        self.is_last_round = self.ahead.count(FOUNTAIN_KIND) == 1

    def move(self, kind: int, placement: int, paint: int | None = None) -> Move:
        if paint is None:
            paint = self.paints(kind, placement)[0]
        state = after_move(self.table, self.problem.state, kind, placement, paint)
        return Move(kind, placement, paint, state)

    def paints(self, kind: int, placement: int) -> list[int]:
        """The sides that may be up, the colour that is behind first."""
        if kind == FOUNTAIN_KIND or placement < 0:
            return [WATER]
        if (sides := int(self.table.sides[placement])) != EITHER:
            return [sides]
        return [GREEN, RED] if lead_of(self.problem.state) > 0 else [RED, GREEN]

    def step(self, move: Move) -> Step:
        if move.placement < 0:
            return Step(self.problem.kit.names[move.kind])
        return self.problem.kit.step(move.placement, move.paint)


def greedy_step(position: Position) -> Step:
    """The largest rectangle now, then the most compact, with the colour that is behind."""
    view = PlayerView(position)
    kind = view.ahead[0]
    placement = greediest(view.table, view.problem.state, kind)
    return view.step(view.move(kind, placement))


def by_rule_of_thumb(position: Position, seed: int, batches: int, games: int) -> list[float]:
    """For each batch of quick games of a whole deal, the mean sum of the rectangles ahead."""
    view, noise = PlayerView(position), Noise(np.array([seed], np.uint64), _NOISE)
    deal = (
        view.table,
        targets_of(view.problem.kit),
        view.problem.state,
        np.array(view.ahead, np.int64),
    )
    return [play_out(*deal, games, noise) / games for _ in range(batches)]
