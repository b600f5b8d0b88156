"""Monte Carlo playouts: quick games by a greedy rule of thumb, with a little noise.

The rule aims at a large rectangle that the round's area is likely to finish, and lays each piece
where it lies most snugly and most inside that rectangle. It ignores colours. States are compared on
the same shuffles (common random numbers), which makes their differences less noisy.
"""

from typing import NamedTuple

import numpy as np

from .....compiled.bits import Ints, Words, random_below
from .....compiled.jit import inline, kernel, tight_kernel
from .board import FILLED, FOUNTAIN_KIND, Placements, copy_words, largest_rectangle, ones, snugness

HIDDEN_KIND, SCORE_ONLY = -1, -2
"""Among the kinds ahead: a hidden card, and the end of a round whose fountain is played."""
UNFIT = -(10**6)
"""The appeal of a placement that does not fit."""

_WORTH, _EFFORT, _RISK = 10, 2, 40
"""A target's weights for each quarter: in it, still to build, and beyond the round's area."""


class Targets(NamedTuple):
    rectangles: Ints
    """The quarters of each rectangle on the board, the largest first."""
    sizes: Ints


class Noise(NamedTuple):
    generator: Words
    amount: int
    """Each choice's merit gains a random number below this; 1 leaves nothing to chance."""


@kernel
def play_out(
    table: Placements,
    targets: Targets,
    states: Ints,
    ahead: Ints,
    unseen: Ints,
    games: int,
    noise: Noise,
) -> Ints:
    """From each state, play the same shuffles of `unseen` into the kinds that lie `ahead`.

    Gives each state's totals over the games: of the rounds before the last, and of the last.
    """
    totals = np.zeros((len(states), 2), np.int64)
    state, kinds, deck = states[0].copy(), ahead.copy(), unseen.copy()
    heights = np.zeros(table.columns, np.int64)
    for _ in range(games):
        left = len(deck)
        for step in range(len(ahead)):
            if ahead[step] == HIDDEN_KIND:
                drawn = random_below(noise.generator, left)
                left -= 1
                deck[drawn], deck[left] = deck[left], deck[drawn]
                kinds[step] = deck[left]
        for start in range(len(states)):
            copy_words(states[start], state)
            for step in range(len(kinds)):
                if kinds[step] != SCORE_ONLY:
                    _play(table, targets, state, kinds[step:], noise)
                if kinds[step] in (FOUNTAIN_KIND, SCORE_ONLY):
                    is_last = int(step == len(kinds) - 1)
                    totals[start, is_last] += largest_rectangle(table, state, heights)
    return totals


@kernel
def appraise(
    table: Placements, targets: Targets, state: Ints, kind: int, area: int, noise: Noise
) -> Ints:
    """For each placement of a kind: its appeal, its snugness, and the largest rectangle then.

    `area` is what the round is still expected to bring.
    """
    first = table.starts[kind]
    marks = np.zeros((table.starts[kind + 1] - first, 3), np.int64)
    after, heights = state.copy(), np.zeros(table.columns, np.int64)
    target = _target(targets, state, area, noise)
    for index in range(len(marks)):
        marks[index, 0] = _appeal(table, targets, state, first + index, target)
        if marks[index, 0] != UNFIT:
            marks[index, 1] = snugness(table, state, first + index)
            copy_words(state, after)
            _fill(table, after, first + index)
            marks[index, 2] = largest_rectangle(table, after, heights)
    return marks


@tight_kernel
def _play(table: Placements, targets: Targets, state: Ints, kinds: Ints, noise: Noise) -> None:
    """Lay the first of `kinds` where it appeals most, if it fits anywhere."""
    area = 0
    for kind in kinds:
        area += table.area[kind]
        if kind == FOUNTAIN_KIND:
            break
    target = _target(targets, state, area, noise)
    best, best_appeal = -1, UNFIT
    for placement in range(table.starts[kinds[0]], table.starts[kinds[0] + 1]):
        appeal = _appeal(table, targets, state, placement, target)
        if appeal == UNFIT:
            continue
        appeal += random_below(noise.generator, noise.amount)
        if appeal > best_appeal:
            best, best_appeal = placement, appeal
    if best >= 0:
        _fill(table, state, best)


@inline
def _target(targets: Targets, state: Ints, area: int, noise: Noise) -> int:
    """The rectangle to aim at: large, but unlikely to need more than `area` to finish."""
    filled = 0
    for word in range(targets.rectangles.shape[1]):
        filled += ones(state[FILLED + word])
    best, best_promise = 0, UNFIT
    for rectangle in range(len(targets.sizes)):
        quarters = 4 * targets.sizes[rectangle]
        if _WORTH * quarters + noise.amount <= best_promise:
            break
        if quarters > filled + 2 * area:
            continue
        missing = 0
        for word in range(targets.rectangles.shape[1]):
            missing += ones(targets.rectangles[rectangle, word] & ~state[FILLED + word])
        # About nine tenths of what a round brings can be expected to land in its rectangle.
        overreach = max(0, missing - 9 * area // 5)
        promise = _WORTH * quarters - _EFFORT * missing - _RISK * overreach
        promise += random_below(noise.generator, noise.amount)
        if promise > best_promise:
            best, best_promise = rectangle, promise
    return best


@inline
def _appeal(table: Placements, targets: Targets, state: Ints, placement: int, target: int) -> int:
    clash = inside = 0
    for word in range(table.masks.shape[1]):
        clash |= table.masks[placement, word] & state[FILLED + word]
    if clash:
        return UNFIT
    for word in range(table.masks.shape[1]):
        inside += ones(table.masks[placement, word] & targets.rectangles[target, word])
    return 4 * (snugness(table, state, placement) + inside)


@inline
def _fill(table: Placements, state: Ints, placement: int) -> None:
    for word in range(table.masks.shape[1]):
        state[FILLED + word] |= table.masks[placement, word]
