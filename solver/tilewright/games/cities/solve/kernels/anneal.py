"""The Metropolis loop of simulated annealing. `solve/annealing.py` has the cooling schedule."""

import math
from typing import NamedTuple

from .....compiled.bits import Words, random_below
from .....compiled.jit import inline, tight_kernel
from .moves import change
from .planes import Board
from .scoring import Scoring, evaluate

_RESOLUTION = 1 << 30


class Chain(NamedTuple):
    """The state of one annealing run between calls: three piles and a random number generator."""

    current: Words
    trial: Words
    best: Words
    rng: Words


@tight_kernel
def anneal(
    board: Board, scoring: Scoring, chain: Chain, temperature: float, steps: int, best_rank: int
) -> int:
    """Take steps at one temperature. Returns the rank of `chain.best`, which was `best_rank`."""
    current_score = -math.inf
    for step in range(steps):
        _copy(chain.current, chain.trial)
        if step and not change(board, chain.trial, chain.rng):
            continue
        rank, trial_score = evaluate(board, scoring, chain.trial)
        if rank > best_rank:
            best_rank = rank
            _copy(chain.trial, chain.best)
        gain = trial_score - current_score
        if gain >= 0 or _metropolis_accepts(gain / temperature, chain.rng):
            current_score = trial_score
            _copy(chain.trial, chain.current)
    return best_rank


@inline
def _metropolis_accepts(exponent: float, rng: Words) -> bool:
    """True with probability `exp(exponent)`."""
    return exponent > -16 and random_below(rng, _RESOLUTION) < _RESOLUTION * math.exp(exponent)


@inline
def _copy(source: Words, target: Words) -> None:
    for plane in range(len(source)):
        target[plane] = source[plane]
