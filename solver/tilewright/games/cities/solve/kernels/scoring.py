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
"""What a card may count, in the order of `position.Counted`."""
NONE = -1

PARTIAL_CREDIT = 0.6
"""The share of its points that an achievement earns in the smoothed score as it is neared."""


class CardRow(NamedTuple):
    """A card or an achievement, as one row of `Scoring.cards`."""

    what: int
    colours: int
    """One bit for each colour."""
    lowest: int
    highest: int
    kind: int
    """The kind of area that is counted, or that the stacks must stand beside; or `NONE`."""
    min_size: int
    points: int
    at_least: int
    """The count that meets an achievement. `NONE` in a card."""


class Scoring(NamedTuple):
    cards: Ints
    area_points: Ints
    monument_points: int
    scale: int
    areas: Words
    """A cache with a row for each kind of area: its spaces when last seen, each area, then zero."""


@inline
def card_at(scoring: Scoring, index: int) -> CardRow:
    row = scoring.cards[index]
    return CardRow(row[0], row[1], row[2], row[3], row[4], row[5], row[6], row[7])


@tight_kernel
def evaluate(board: Board, scoring: Scoring, planes: Words) -> tuple[int, float]:
    """The layout's rank, and a smoothed score that gives unmet achievements partial credit."""
    total = scoring.monument_points * popcount(planes[MONUMENT])
    total += feature_points(board, scoring, planes, PARK, NAMED, board.first_water_feature)
    total += feature_points(board, scoring, planes, WATER, board.first_water_feature, len(planes))
    achieved, credit = 0, 0.0
    for index in range(len(scoring.cards)):
        card = card_at(scoring, index)
        if card.what >= AREAS:
            count = count_areas(board, scoring, planes, card)
        else:
            count = count_stacks(board, planes, card)
        if card.at_least == NONE:
            total += card.points * count
        elif count >= card.at_least:
            achieved += card.points
        else:
            credit += PARTIAL_CREDIT * card.points * count / card.at_least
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
    """Split the spaces of a kind into connected areas by flood fill, unless they are cached."""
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
def count_areas(board: Board, scoring: Scoring, planes: Words, card: CardRow) -> int:
    kind = card.kind
    find_areas(board, scoring.areas, planes, kind)
    largest, large_enough, index = 0, 0, 1
    while scoring.areas[kind, index]:
        size = popcount(scoring.areas[kind, index])
        largest = max(largest, size)
        large_enough += size >= card.min_size
        index += 1
    return large_enough if card.what == AREAS else largest


@inline
def count_stacks(board: Board, planes: Words, card: CardRow) -> int:
    wanted = FULL if card.kind == NONE else beside(board, spaces_of(planes, card.kind))
    wanted &= planes[STOREY + card.lowest - 1] & ~_above(planes, card.highest)
    stacks, sets = ZERO, 64
    for colour in range(4):
        if card.colours >> colour & 1:
            stacks |= planes[STACK + colour] & wanted
            sets = min(sets, popcount(planes[STACK + colour] & wanted))
    if card.what == BUILDINGS:
        return popcount(stacks)
    if card.what == COLOUR_SETS:
        return sets
    heights = 0
    for height in range(1, 5):
        heights += stacks & planes[STOREY + height - 1] & ~_above(planes, height) != ZERO
    return heights


@inline
def _above(planes: Words, height: int) -> Word:
    return planes[STOREY + height] if height < 4 else ZERO
