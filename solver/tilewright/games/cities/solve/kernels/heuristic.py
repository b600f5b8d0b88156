"""The heuristic value of an unfinished neighbourhood: its points, and credit for its potential.

It orders the turns of a hint and guides the greedy policy of the playouts. It is not a bound.
"""

import numpy as np
from numpy.typing import NDArray

from .....compiled.bits import ZERO, Ints, Words, popcount
from .....compiled.jit import inline, tight_kernel
from .planes import MONUMENT, NAMED, PARK, PRINTED, WATER, WILD, Board, beside
from .scoring import (
    AREAS,
    COLOUR_SETS,
    NONE,
    PARTIAL_CREDIT,
    CardRow,
    Scoring,
    card_at,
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
def evaluate_all(
    board: Board, scoring: Scoring, piles: Words, ranks: Ints, heuristics: NDArray[np.float64]
) -> None:
    """Fill in the rank and the heuristic value of each pile."""
    for index in range(len(piles)):
        ranks[index], smoothed = evaluate(board, scoring, piles[index])
        heuristics[index] = smoothed + _potential(board, scoring, piles[index])


@tight_kernel
def ground_heuristic(board: Board, scoring: Scoring, planes: Words) -> float:
    """The part of the heuristic value that tiles and features change."""
    value = _potential(board, scoring, planes)
    value += feature_points(board, scoring, planes, PARK, NAMED, board.first_water_feature)
    value += feature_points(board, scoring, planes, WATER, board.first_water_feature, len(planes))
    for index in range(len(scoring.cards)):
        card = card_at(scoring, index)
        if card.what >= AREAS:
            value += _smoothed_points(card, count_areas(board, scoring, planes, card))
    return value


@inline
def stack_heuristic(board: Board, scoring: Scoring, planes: Words, colour: int) -> float:
    """The part of the heuristic value that stacks of one colour change."""
    value = 0.0
    for index in range(len(scoring.cards)):
        card = card_at(scoring, index)
        if card.what < AREAS and card.colours >> colour & 1:
            value += _smoothed_points(card, count_stacks(board, planes, card))
    return value


@inline
def _potential(board: Board, scoring: Scoring, planes: Words) -> float:
    potential = 0.0
    for kind in range(WATER + 1):
        find_areas(board, scoring.areas, planes, kind)
        index = 1
        while scoring.areas[kind, index]:
            room = min(popcount(scoring.areas[kind, index]), len(scoring.area_points) - 1)
            potential += _CREDIT_FOR_ROOM * scoring.area_points[room]
            index += 1
    for index in range(len(scoring.cards)):
        card = card_at(scoring, index)
        if card.what < AREAS and card.kind != NONE:
            sites = planes[WILD]
            for colour in range(4):
                sites |= planes[PRINTED + colour] if card.colours >> colour & 1 else ZERO
            sites &= beside(board, spaces_of(planes, card.kind)) & ~planes[MONUMENT]
            count = popcount(sites) // (2 if card.what == COLOUR_SETS else 1)
            potential += _CREDIT_FOR_A_SITE * _smoothed_points(card, count)
    return potential


@inline
def _smoothed_points(card: CardRow, count: int) -> float:
    points = float(card.points)
    if card.at_least == NONE:
        return points * count
    return points if count >= card.at_least else PARTIAL_CREDIT * points * count / card.at_least
