"""The annealing loop."""

import math
from typing import NamedTuple

from .....compiled.bits import Words, random_below
from .....compiled.jit import inline, tight_kernel
from .moves import change
from .planes import Board
from .scoring import Scoring, evaluate

_RESOLUTION = 1 << 30


class Walk(NamedTuple):
    """All that one run keeps between calls."""

    current: Words
    trial: Words
    best: Words
    dice: Words


@tight_kernel
def anneal(
    board: Board, scoring: Scoring, walk: Walk, temperature: float, steps: int, best_rank: int
) -> int:
    """Take steps at one temperature. Returns the rank of `walk.best`, which was `best_rank`."""
    worth = -math.inf
    for step in range(steps):
        _copy(walk.current, walk.trial)
        if step and not change(board, walk.trial, walk.dice):
            continue
        rank, new_worth = evaluate(board, scoring, walk.trial)
        if rank > best_rank:
            best_rank = rank
            _copy(walk.trial, walk.best)
        if new_worth >= worth or _dares((new_worth - worth) / temperature, walk.dice):
            worth = new_worth
            _copy(walk.trial, walk.current)
    return best_rank


@inline
def _dares(exponent: float, dice: Words) -> bool:
    return exponent > -16 and random_below(dice, _RESOLUTION) < _RESOLUTION * math.exp(exponent)


@inline
def _copy(source: Words, target: Words) -> None:
    for plane in range(len(source)):
        target[plane] = source[plane]
