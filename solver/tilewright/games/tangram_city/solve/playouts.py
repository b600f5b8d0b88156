"""The planner's playouts of one position, on shuffles of the cards that the player cannot see."""

from typing import NamedTuple

import numpy as np

from ....compiled.bits import Ints
from ..position import Position
from .kernels.board import FOUNTAIN_KIND
from .kernels.policy import (
    HIDDEN_KIND,
    MERIT,
    PLACEMENT,
    PLAYED,
    SCORE_ONLY,
    appraise,
    new_pad,
    play_out,
)
from .players import PlayerView
from .terrain import fitted_weights, terrain_of

LAST_ROUND, EMPTY_HALF = 0.3, -1.0
"""What a playout's last rectangle and each of its gaps are worth. The planner fills the board by
exact search, so these only show how easily that will be done."""

_SHUFFLES = 1024
_OPEN_CARDS = 2
"""Of each round but the last, for a lone player."""


class Outcome(NamedTuple):
    """Totals over some games."""

    early_points: int
    last_points: int
    empty_halves: int


class Playouts:
    """Game number `n` has the same cards after every move. These common random numbers make the
    differences between moves less noisy.
    """

    def __init__(self, view: PlayerView, seed: int) -> None:
        terrain = terrain_of(view.problem.kit)
        self._pad = new_pad(view.table, terrain, view.problem.state)
        self._policy = view.table, terrain, fitted_weights(), self._pad
        self._ahead = view.ahead
        self._shuffles = np.tile(np.array(view.ahead, np.int64), (_SHUFFLES, 1))
        hidden = self._shuffles[0] == HIDDEN_KIND
        self._shuffles[:, hidden] = _draws(view.unseen, int(hidden.sum()), seed)
        self._seen_from = np.where(hidden, np.maximum(seen_from(view.position), 1), 0)

    def options(self, state: Ints, kind: int) -> list[list[int]]:
        """The policy's merit for each move with a kind, and its placement: negative to give up."""
        kinds = self._beginning_with(kind, np.arange(1))[0]
        count = appraise(*self._policy, state, kinds, self._seen_from)
        options: list[list[int]] = self._pad.options[:count, [MERIT, PLACEMENT]].tolist()
        return options

    def outcome(self, state: Ints, kind: int, games: range) -> Outcome:
        """Play some games from a state in which `kind` has just been played."""
        shuffles = self._beginning_with(kind, np.array(games, np.int64) % _SHUFFLES)
        shuffles[:, 0] = SCORE_ONLY if kind == FOUNTAIN_KIND else PLAYED
        totals = np.zeros(len(Outcome._fields), np.int64)
        play_out(*self._policy, state, shuffles, self._seen_from, totals)
        return Outcome(*totals.tolist())

    def _beginning_with(self, kind: int, games: Ints) -> Ints:
        """In the last round, the next card need not be the first."""
        shuffles = self._shuffles[games]
        shuffles[:, self._ahead.index(kind)] = shuffles[:, 0]
        shuffles[:, 0] = kind
        return shuffles


def seen_from(position: Position) -> Ints:
    """For each step ahead, the step at which a lone player sees its card. The next step is 0."""
    steps = []
    for step, (round_, place) in enumerate(position.turns_left):
        if place is None:
            steps.append(0)
            continue
        earlier = place - position.places_in(round_).start
        is_open = earlier < _OPEN_CARDS or round_ == len(position.rounds) - 1
        steps.append(step - earlier if is_open else step)
    return np.array(steps, np.int64)


def _draws(unseen: Ints, cards: int, seed: int) -> Ints:
    """Rows of `cards` of the unseen tiles, in blocks in which each tile has each place once.

    Those are Latin squares. They make a few games more like the whole than chance would.
    """
    if not cards:
        return np.zeros((_SHUFFLES, 0), np.int64)
    chance, tiles = np.random.default_rng(seed), len(unseen)
    blocks = np.tile(np.arange(tiles), (-(-_SHUFFLES // tiles), 1))
    names, rows, places = (chance.permuted(blocks, axis=1) for _ in range(3))
    cyclic = (rows[:, :, None] + places[:, None, :cards]) % tiles
    draws: Ints = unseen[np.take_along_axis(names[:, None, :], cyclic, axis=2)]
    return draws.reshape(-1, cards)[:_SHUFFLES]
