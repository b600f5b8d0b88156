"""The game as a player knows it, and two simple ways to play: greedily, and by rule of thumb."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ....compiled.bits import Ints
from ..dealing import known_order, unseen_cards
from ..position import Position, Step
from .kernels.board import EITHER, FOUNTAIN_KIND, GREEN, RED, WATER, after_move
from .kernels.playout import HIDDEN_KIND, UNFIT, Noise, appraise, play_out
from .problem import Problem, lead_of
from .rectangles import targets_of

_NOISE = 12


class Marks(NamedTuple):
    appeal: int
    snugness: int
    rectangle: int
    """The largest on the board after the move."""


@dataclass
class Move:
    kind: int
    placement: int
    """Negative to give the piece up."""
    paint: int
    state: Ints
    games: int = 0
    early_points: int = 0
    last_points: int = 0

    @property
    def merit(self) -> float:
        return (self.early_points + self.last_points) / max(self.games, 1)


class PlayerView:
    """The rest of the game as the player knows it."""

    def __init__(self, position: Position, seed: int = 0, noise: int = 1) -> None:
        self.noise = Noise(np.array([seed], np.uint64), noise)
        self.position, self.order = position, known_order(position)
        self.problem = Problem.of(position)
        self.table, self.targets = self.problem.kit.placements, targets_of(self.problem.kit)
        kinds = {name: kind for kind, name in enumerate(self.problem.kit.names)}
        self.unseen = np.array([kinds[card] for card in unseen_cards(position)], np.int64)
        self.ahead = [
            FOUNTAIN_KIND if place is None else kinds.get(self.order[place], HIDDEN_KIND)
            for _, place in position.turns_left
        ]
        self.is_last_round = self.ahead.count(FOUNTAIN_KIND) == 1

    def appraised(self, kind: int) -> dict[int, Marks]:
        """The marks of each placement of a kind that fits."""
        areas = self.table.area
        this_round = self.ahead[: self.ahead.index(FOUNTAIN_KIND) + 1]
        area = sum(areas[self.unseen].mean() if k == HIDDEN_KIND else areas[k] for k in this_round)
        marks = appraise(
            self.table, self.targets, self.problem.state, kind, int(area), self.noise
        ).tolist()
        numbered = enumerate(marks, int(self.table.starts[kind]))
        return {placement: Marks(*mark) for placement, mark in numbered if mark[0] != UNFIT}

    def played(self, states: list[Ints], ahead: list[int], games: int) -> Ints:
        arrays = np.array(states), np.array(ahead, np.int64), self.unseen
        return play_out(self.table, self.targets, *arrays, games, self.noise)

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
    fitting = view.appraised(kind)
    placement = max(
        fitting, key=lambda each: (fitting[each].rectangle, fitting[each].snugness), default=-1
    )
    return view.step(view.move(kind, placement))


def by_rule_of_thumb(position: Position, seed: int, batches: int, games: int) -> list[float]:
    """For each batch of quick games, the mean sum of the rectangles in the rounds ahead."""
    view = PlayerView(position, seed, _NOISE)
    return [
        view.played([view.problem.state], view.ahead, games).sum() / games for _ in range(batches)
    ]
