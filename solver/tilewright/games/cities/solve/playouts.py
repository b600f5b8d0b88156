"""Monte Carlo playouts (rollouts), which estimate the final score that a turn leads to.

A playout finishes the game with random draws, and places each item where the heuristic value is
highest. See Tesauro and Galperin, "On-line Policy Improvement using Monte-Carlo Search" (1996).

Limits: the policy is greedy, items are drawn with replacement, and there are no opponents. The mean
is thus good for comparing turns, but is no bound on what a player can score.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....compiled.bits import Ints, Word, Words
from ..file.reading import shipped_pool
from ..position import COLOURS, TERRAINS, Items, Position
from ..rounds import later_takes, takes_to_come
from .encoding import card_row
from .kernels import planes
from .kernels.playouts import Horizon, Pool, play_out
from .kernels.scoring import CardRow, evaluate
from .turns import Turn, TurnGenerator

_CLOCKWISE = (0, 1, 3, 2)
_AT_LEAST = CardRow._fields.index("at_least")
_MOST_PIECES = 1_000
"""A larger pool is scaled down to about this."""


class Deals(NamedTuple):
    """A range of deals. A deal's number seeds all the draws of one playout."""

    first: int
    number: int


class DrawPool:
    """What playouts draw: the file's pool, and the shipped one for a kind that it lacks."""

    def __init__(self, position: Position) -> None:
        own = {row: getattr(position.pool, row) for row in position.pool.rows}
        self.items: Items = replace(shipped_pool(), **own)
        faces = [
            [TERRAINS.index(face[i]) for i in _CLOCKWISE] for face in self.items.tiles.values()
        ]
        pieces = [self.items.buildings.get(colour, 0) for colour in COLOURS]
        share = min(1, _MOST_PIECES / sum(pieces))
        self._pool = Pool(
            faces=np.array(faces, np.int64),
            pieces=np.repeat(planes.STACK + np.arange(4), [round(n * share) for n in pieces]),
            features=np.zeros(0, np.int64),
            cards=np.array([card_row(card) for card in self.items.cards], np.int64),
        )

    def encoded(self, turns: TurnGenerator) -> Pool:
        features = [turns.encoding.plane_of(name) for name in self.items.features]
        return self._pool._replace(features=np.array(features, np.int64))


class Playouts:
    """Plays out the turns that one offer allows."""

    def __init__(self, turns: TurnGenerator, supply: DrawPool) -> None:
        self._turns, self._pool = turns, supply.encoded(turns)
        takes = takes_to_come(turns.position)
        self.is_certain = not any(takes.values())
        self._horizon = Horizon(
            tiles=takes["tiles"],
            buildings=takes["buildings"],
            features=takes["features"],
            cards=takes["cards"],
            later_takes=later_takes(turns.position),
            planes=np.zeros(len(turns.encoding.board.supply), np.uint64),
            rng=np.zeros(1, np.uint64),
        )
        scoring = turns.encoding.scoring
        to_come = np.zeros((takes["cards"], scoring.cards.shape[1]), np.int64)
        self._scoring = scoring._replace(cards=np.concatenate([scoring.cards, to_come]))

    def totals(self, turn: Turn, deals: Deals) -> Ints:
        """The final score in each deal."""
        (start,), totals = self._turns.words([turn]), np.zeros(deals.number, np.int64)
        board, first = self._turns.encoding.board, Word(deals.first % 2**64)
        self._claim(turn, start)
        slack = turn.alignment.slack
        play_out(board, self._scoring, self._pool, self._horizon, start, slack, first, totals)
        return totals

    def _claim(self, turn: Turn, pile: Words) -> None:
        """An achievement that the turn meets is kept whatever comes."""
        board, scoring = self._turns.encoding.board, self._turns.encoding.scoring
        self._scoring.cards[: len(scoring.cards)] = scoring.cards
        if turn.rank % scoring.scale:
            for row in np.flatnonzero(scoring.cards[:, _AT_LEAST] > 0):
                alone = scoring._replace(cards=scoring.cards[row : row + 1])
                if evaluate(board, alone, pile)[0] % scoring.scale:
                    self._scoring.cards[row, _AT_LEAST] = 0
