"""A neighbourhood as a *pile*: an array of bitboards (*planes*), one for each fact about a space.

Each plane has one bit for each space of a frame, in reading order. Moving or turning a tile
permutes the bits of every plane alike, so whatever stands on the tile travels with it.
"""

from typing import NamedTuple

from .....compiled.bits import (
    ZERO,
    Ints,
    Word,
    Words,
    bit,
    lowest_bit,
    popcount,
    random_below,
    without_lowest,
)
from .....compiled.jit import inline

PARK = 0
WATER = 1
PRINTED = 2
"""Four planes: the city spaces of each colour."""
TILE_NUMBER = 6
"""Four planes: the binary digits of each tile's number."""
FIRST_SPACE = 10
"""The space that is top left before its tile is turned."""
STACK = 11
"""Four planes: the stacks of each colour. This and all later planes stand on the tiles."""
STOREY = 15
"""Four planes: the stacks that are at least 1, 2, 3 and 4 high."""
WILD = 19
MONUMENT = 20
NAMED = 21
"""A plane for each different park feature, and then one for each different water feature."""

CITY = 6
"""The kind of area made of all city spaces. The other kinds are numbered as their planes."""


class Board(NamedTuple):
    """A frame, and what cannot change in it."""

    width: Word
    """The frame's width in spaces."""
    all_but_left: Word
    all_but_right: Word
    free_places: Word
    """The top left space of each place that has no fixed tile."""
    fixed_features: Word
    fixed_stacks: Word
    fixed_heights: Ints
    """The height of the fixed stack on each space."""
    supply: Ints
    """By plane: the pieces of a colour, or the copies of a feature, fixed ones included."""
    first_water_feature: int


@inline
def beside(board: Board, spaces: Word) -> Word:
    sideways = (spaces & board.all_but_left) >> Word(1) | (spaces & board.all_but_right) << Word(1)
    return sideways | spaces >> board.width | spaces << board.width


@inline
def flood(board: Board, seed: Word, within: Word) -> Word:
    area = ZERO
    while seed:
        area |= seed
        seed = beside(board, seed) & within & ~area
    return area


@inline
def city_spaces(planes: Words) -> Word:
    """The spaces that are printed in a colour. Wilds are not counted."""
    spaces: Word = planes[PRINTED] | planes[PRINTED + 1] | planes[PRINTED + 2] | planes[PRINTED + 3]
    return spaces


@inline
def all_spaces(planes: Words) -> Word:
    spaces: Word = planes[PARK] | planes[WATER] | city_spaces(planes)
    return spaces


@inline
def has(spaces: Word, space: int) -> bool:
    return bool(spaces & bit(space) != ZERO)


@inline
def height_at(planes: Words, space: int) -> int:
    height = 0
    for storey in range(4):
        height += has(planes[STOREY + storey], space)
    return height


@inline
def random_space(spaces: Word, rng: Words) -> int:
    for _ in range(random_below(rng, popcount(spaces))):
        spaces = without_lowest(spaces)
    return lowest_bit(spaces)
