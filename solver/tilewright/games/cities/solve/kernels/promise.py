"""Rules of thumb: the points that an unfinished neighbourhood has, and some that it may yet get."""

import numpy as np
from numpy.typing import NDArray

from .....compiled.bits import ZERO, Ints, Words, popcount
from .....compiled.jit import inline, tight_kernel
from .planes import MONUMENT, NAMED, PARK, PRINTED, WATER, WILD, Board, beside
from .scoring import (
    AREAS,
    AT_LEAST,
    COLOUR_SETS,
    COLOURS,
    CREDIT_FOR_NEARING,
    KIND,
    NONE,
    POINTS,
    WHAT,
    Scoring,
    count_areas,
    count_stacks,
    evaluate,
    feature_points,
    find_areas,
    spaces_of,
)

_CREDIT_FOR_ROOM = 0.5
"""The share of its points that an area gets for the features that it could hold."""
_CREDIT_FOR_A_SITE = 0.6
"""The share of a card's points that a space gets where a stack would earn them."""


@tight_kernel
def weigh(
    board: Board, scoring: Scoring, piles: Words, ranks: Ints, promises: NDArray[np.float64]
) -> None:
    """Fill in the rank and the promise of each pile."""
    for index in range(len(piles)):
        ranks[index], worth = evaluate(board, scoring, piles[index])
        promises[index] = worth + _prospects(board, scoring, piles[index])


@tight_kernel
def ground_promise(board: Board, scoring: Scoring, planes: Words) -> float:
    """The part that tiles and features change."""
    promise = _prospects(board, scoring, planes)
    promise += feature_points(board, scoring, planes, PARK, NAMED, board.first_water_feature)
    promise += feature_points(board, scoring, planes, WATER, board.first_water_feature, len(planes))
    for card in range(len(scoring.cards)):
        if scoring.cards[card, WHAT] >= AREAS:
            promise += _worth(scoring.cards, card, count_areas(board, scoring, planes, card))
    return promise


@inline
def stack_promise(board: Board, scoring: Scoring, planes: Words, colour: int) -> float:
    """The part that stacks of one colour change."""
    promise, cards = 0.0, scoring.cards
    for card in range(len(cards)):
        if cards[card, WHAT] < AREAS and cards[card, COLOURS] >> colour & 1:
            promise += _worth(cards, card, count_stacks(board, cards, planes, card))
    return promise


@inline
def _prospects(board: Board, scoring: Scoring, planes: Words) -> float:
    prospects, cards = 0.0, scoring.cards
    for kind in range(WATER + 1):
        find_areas(board, scoring.areas, planes, kind)
        index = 1
        while scoring.areas[kind, index]:
            room = min(popcount(scoring.areas[kind, index]), len(scoring.area_points) - 1)
            prospects += _CREDIT_FOR_ROOM * scoring.area_points[room]
            index += 1
    for card in range(len(cards)):
        if cards[card, WHAT] < AREAS and cards[card, KIND] != NONE:
            sites = planes[WILD]
            for colour in range(4):
                sites |= planes[PRINTED + colour] if cards[card, COLOURS] >> colour & 1 else ZERO
            sites &= beside(board, spaces_of(planes, cards[card, KIND])) & ~planes[MONUMENT]
            count = popcount(sites) // (2 if cards[card, WHAT] == COLOUR_SETS else 1)
            prospects += _CREDIT_FOR_A_SITE * _worth(cards, card, count)
    return prospects


@inline
def _worth(cards: Ints, card: int, count: int) -> float:
    points: float = 1.0 * cards[card, POINTS]
    at_least: int = cards[card, AT_LEAST]
    if at_least == NONE:
        return points * count
    return points if count >= at_least else CREDIT_FOR_NEARING * points * count / at_least
