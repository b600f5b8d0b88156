"""What a turn is worth by the end of the game, by playouts."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ....compiled.bits import Ints, Word, Words
from ..file.reading import shipped_pool
from ..position import COLOURS, ROWS, TERRAINS, Items, Position
from ..rounds import FEATURES_AT_ONCE, PIECES_AT_ONCE, later_takes, takes_to_come
from .encoding import card_row
from .kernels import planes
from .kernels.playouts import Future, Pool, play_out
from .kernels.scoring import AT_LEAST, evaluate
from .turns import Turn, Turns

_CLOCKWISE = (0, 1, 3, 2)
_MOST_PIECES = 1_000
"""A larger pool is scaled down to about this."""


class Deals(NamedTuple):
    first: int
    number: int


class Supply:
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
            at_once=np.array([(1, 1), PIECES_AT_ONCE, FEATURES_AT_ONCE, (1, 1)], np.int64),
        )

    def encoded(self, turns: Turns) -> Pool:
        features = [turns.encoding.plane_of(name) for name in self.items.features]
        return self._pool._replace(features=np.array(features, np.int64))


class Outlook:
    """For the turns that one offer allows."""

    def __init__(self, turns: Turns, supply: Supply) -> None:
        self._turns, self._pool = turns, supply.encoded(turns)
        takes = takes_to_come(turns.position)
        self.is_certain = not any(takes.values())
        self._future = Future(
            takes=np.array([takes[row] for row in ROWS], np.int64),
            later_takes=later_takes(turns.position),
            planes=np.zeros(len(turns.encoding.board.supply), np.uint64),
            dice=np.zeros(1, np.uint64),
        )
        scoring = turns.encoding.scoring
        to_come = np.zeros((takes["cards"], scoring.cards.shape[1]), np.int64)
        self._scoring = scoring._replace(cards=np.concatenate([scoring.cards, to_come]))

    def totals(self, turn: Turn, deals: Deals) -> Ints:
        """The final score in each deal."""
        (start,), totals = self._turns.words([turn]), np.zeros(deals.number, np.int64)
        board, first = self._turns.encoding.board, Word(deals.first % 2**64)
        self._claim(turn, start)
        slack = turn.view.slack
        play_out(board, self._scoring, self._pool, self._future, start, slack, first, totals)
        return totals

    def _claim(self, turn: Turn, pile: Words) -> None:
        """An achievement that the turn meets is kept whatever comes."""
        board, scoring = self._turns.encoding.board, self._turns.encoding.scoring
        self._scoring.cards[: len(scoring.cards)] = scoring.cards
        if turn.rank % scoring.scale:
            for row in np.flatnonzero(scoring.cards[:, AT_LEAST] > 0):
                alone = scoring._replace(cards=scoring.cards[row : row + 1])
                if evaluate(board, alone, pile)[0] % scoring.scale:
                    self._scoring.cards[row, AT_LEAST] = 0
