"""Estimating the size of a depth-first count's tree, by stochastic enumeration.

It is Knuth's estimate (1975) with a batch of walkers in place of one (Rubinstein, 2013). At each
depth, an evenly spaced sample of the states is expanded, and stands for them all. Estimates of one
solid's tree differ by a tenth or two.
"""

import numpy as np

from ...compiled.bits import Ints, Words
from .moves import Moves
from .slicing import LANES, Batch, Matrix, expand

_ROOM = 1 << 18


class Sizer:
    def __init__(self, moves: Moves) -> None:
        self._moves = moves
        self._matrix = Matrix.of(moves)
        self._batch = Batch.for_matrix(self._matrix, _ROOM)
        self._walkers = min((_ROOM - LANES) // self._matrix.most_options, LANES)

    @property
    def steps(self) -> int:
        return int(self._batch.registers.steps)

    def states_below(self, keys: Words, ways: Ints) -> float:
        """The states in the trees of these keys, each counted as many times as its `ways`."""
        stack, registers = self._batch.stack, self._batch.registers
        states, scale = 0.0, 1.0
        while len(keys):
            states += scale * int(ways.sum())
            walkers = min(len(keys), self._walkers)
            sample = (2 * np.arange(walkers) + 1) * len(keys) // (2 * walkers)
            scale *= len(keys) / walkers
            stack.keys[:walkers], stack.ways[:walkers] = keys[sample], ways[sample]
            stack.shares[:walkers], registers.top = 0, walkers
            expand(self._moves, self._matrix, self._batch, 1)
            keys, ways = stack.keys[: registers.top], stack.ways[: registers.top]
        return states
