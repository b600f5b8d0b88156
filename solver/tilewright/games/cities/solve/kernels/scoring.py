"""The score of a pile of bit planes."""

from typing import NamedTuple

from .....compiled.bits import FULL, ZERO, Ints, Word, Words, popcount, without_lowest
from .....compiled.jit import inline, tight_kernel
from .planes import (
    CITY,
    MONUMENT,
    NAMED,
    PARK,
    STACK,
    STOREY,
    WATER,
    WILD,
    Board,
    beside,
    city_spaces,
    flood,
)

BUILDINGS, COLOUR_SETS, HEIGHTS, AREAS, LARGEST_AREA = range(5)
WHAT, COLOURS, LOWEST, HIGHEST, KIND, MIN_SIZE, POINTS, AT_LEAST = range(8)
"""The columns of a card. `COLOURS` is a set of bits; `KIND` is for `of` or `beside`."""
NONE = -1

CREDIT_FOR_NEARING = 0.6
"""The share of an achievement's points that draws the search towards it."""


class Scoring(NamedTuple):
    cards: Ints
    """Achievements too: only they have an `AT_LEAST`."""
    area_points: Ints
    monument_points: int
    scale: int
    areas: Words
    """A memo for each kind: its spaces when last seen, then their areas, and a zero."""


@tight_kernel
def evaluate(board: Board, scoring: Scoring, planes: Words) -> tuple[int, float]:
    """The layout's rank, and a smoother worth for the search to climb."""
    total = scoring.monument_points * popcount(planes[MONUMENT])
    total += feature_points(board, scoring, planes, PARK, NAMED, board.first_water_feature)
    total += feature_points(board, scoring, planes, WATER, board.first_water_feature, len(planes))
    achieved, credit = 0, 0.0
    cards = scoring.cards
    for card in range(len(cards)):
        if cards[card, WHAT] >= AREAS:
            count = count_areas(board, scoring, planes, card)
        else:
            count = count_stacks(board, cards, planes, card)
        points, at_least = cards[card, POINTS], cards[card, AT_LEAST]
        if at_least == NONE:
            total += points * count
        elif count >= at_least:
            achieved += points
        else:
            credit += CREDIT_FOR_NEARING * points * count / at_least
    return (total + achieved) * scoring.scale + achieved, total + achieved + credit


@inline
def spaces_of(planes: Words, kind: int) -> Word:
    if kind <= WATER:
        spaces: Word = planes[kind] & ~planes[WILD]
    else:
        spaces = (city_spaces(planes) if kind == CITY else planes[kind]) | planes[WILD]
    return spaces


@inline
def find_areas(board: Board, areas: Words, planes: Words, kind: int) -> None:
    left = spaces_of(planes, kind)
    if areas[kind, 0] == left:
        return
    areas[kind, 0], index = left, 1
    while left:
        areas[kind, index] = flood(board, left ^ without_lowest(left), left)
        left ^= areas[kind, index]
        index += 1
    areas[kind, index] = ZERO


@inline
def feature_points(
    board: Board, scoring: Scoring, planes: Words, kind: int, first: int, last: int
) -> int:
    if first == last:
        return 0
    find_areas(board, scoring.areas, planes, kind)
    points, index = 0, 1
    while scoring.areas[kind, index]:
        area, different = scoring.areas[kind, index], 0
        for plane in range(first, last):
            different += planes[plane] & area != ZERO
        points += scoring.area_points[min(different, len(scoring.area_points) - 1)]
        index += 1
    return points


@inline
def count_areas(board: Board, scoring: Scoring, planes: Words, card: int) -> int:
    kind = scoring.cards[card, KIND]
    find_areas(board, scoring.areas, planes, kind)
    largest, large_enough, index = 0, 0, 1
    while scoring.areas[kind, index]:
        size = popcount(scoring.areas[kind, index])
        largest = max(largest, size)
        large_enough += size >= scoring.cards[card, MIN_SIZE]
        index += 1
    return large_enough if scoring.cards[card, WHAT] == AREAS else largest


@inline
def count_stacks(board: Board, cards: Ints, planes: Words, card: int) -> int:
    kind = cards[card, KIND]
    wanted = FULL if kind == NONE else beside(board, spaces_of(planes, kind))
    wanted &= planes[STOREY + cards[card, LOWEST] - 1] & ~_above(planes, cards[card, HIGHEST])
    stacks, sets = ZERO, 64
    for colour in range(4):
        if cards[card, COLOURS] >> colour & 1:
            stacks |= planes[STACK + colour] & wanted
            sets = min(sets, popcount(planes[STACK + colour] & wanted))
    if cards[card, WHAT] == BUILDINGS:
        return popcount(stacks)
    if cards[card, WHAT] == COLOUR_SETS:
        return sets
    heights = 0
    for height in range(1, 5):
        heights += stacks & planes[STOREY + height - 1] & ~_above(planes, height) != ZERO
    return heights


@inline
def _above(planes: Words, height: int) -> Word:
    return planes[STOREY + height] if height < 4 else ZERO
