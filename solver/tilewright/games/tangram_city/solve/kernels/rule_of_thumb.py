"""Quick games by a rule of thumb with a little noise, which stand for a person's in grading a deal.

The rule aims at a large rectangle that the round's area is likely to finish, and lays each piece
where it lies most snugly and most inside that rectangle. It ignores colours.
"""

from typing import NamedTuple

import numpy as np

from .....compiled.bits import Ints, Words, random_below
from .....compiled.jit import inline, kernel, tight_kernel
from .board import (
    FILLED,
    FOUNTAIN_KIND,
    Placements,
    copy_words,
    fits,
    largest_rectangle,
    ones,
    snugness,
)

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
    table: Placements, targets: Targets, start: Ints, kinds: Ints, games: int, noise: Noise
) -> int:
    """Play `kinds` from a state several times, and give the total of all the rounds' rectangles."""
    total, state, heights = 0, start.copy(), np.zeros(table.columns, np.int64)
    for _ in range(games):
        copy_words(start, state)
        for step in range(len(kinds)):
            _play(table, targets, state, kinds[step:], noise)
            if kinds[step] == FOUNTAIN_KIND:
                total += largest_rectangle(table, state, heights)
    return total


@kernel
def greediest(table: Placements, state: Ints, kind: int) -> int:
    """The placement that makes the largest rectangle, then lies most snugly; -1 if none fits."""
    after, heights = state.copy(), np.zeros(table.columns, np.int64)
    best, best_marks = -1, (-1, 0)
    for placement in range(table.starts[kind], table.starts[kind + 1]):
        if fits(table, state, placement):
            copy_words(state, after)
            _fill(table, after, placement)
            marks = largest_rectangle(table, after, heights), snugness(table, state, placement)
            if marks > best_marks:
                best, best_marks = placement, marks
    return best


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
    if not fits(table, state, placement):
        return UNFIT
    inside = 0
    for word in range(table.masks.shape[1]):
        inside += ones(table.masks[placement, word] & targets.rectangles[target, word])
    return 4 * (snugness(table, state, placement) + inside)


@inline
def _fill(table: Placements, state: Ints, placement: int) -> None:
    for word in range(table.masks.shape[1]):
        state[FILLED + word] |= table.masks[placement, word]
