"""Random changes to a pile of bit planes. Each leaves it legal, or says that it has not."""

from .....compiled.bits import ONE, Word, Words, bit, popcount, random_below
from .....compiled.jit import inline, tight_kernel
from .planes import (
    MONUMENT,
    PARK,
    PRINTED,
    STACK,
    STOREY,
    WATER,
    WILD,
    Board,
    all_spaces,
    any_of,
    city_spaces,
    flood,
    has,
    height_at,
)

_TILE_MOVES = 45
"""Per cent of all moves. The others are per cent of the rest."""
_REBUILDS = 45
_TRADES = 25


@inline
def change(board: Board, planes: Words, dice: Words) -> bool:
    if board.free_places & all_spaces(planes) and random_below(dice, 100) < _TILE_MOVES:
        return _move_tiles(board, planes, dice)
    roll = random_below(dice, 100)
    if roll < _REBUILDS:
        return _rebuild(board, planes, dice)
    if roll < _REBUILDS + _TRADES:
        return _trade_places(board, planes, dice)
    return _set_feature(board, planes, dice)


@tight_kernel
def _move_tiles(board: Board, planes: Words, dice: Words) -> bool:
    """Swap a tile with another or with an empty place, and turn both; or only turn it."""
    one = any_of(board.free_places & all_spaces(planes), dice)
    if random_below(dice, 4) == 0:
        _turn(board, planes, one, 1 + random_below(dice, 3))
        return True
    other = any_of(board.free_places, dice)
    was_empty = not has(all_spaces(planes), other)
    _swap(planes, 0, Word(3) | Word(3) << board.width, one, other)
    _turn(board, planes, one, random_below(dice, 4))
    _turn(board, planes, other, random_below(dice, 4))
    return not was_empty or flood(board, bit(other), all_spaces(planes)) == all_spaces(planes)


@tight_kernel
def _turn(board: Board, planes: Words, place: int, turns: int) -> None:
    width = board.width
    north_west, north_east = bit(place), bit(place + 1)
    south_west, south_east = north_west << width, north_east << width
    elsewhere = ~(north_west | north_east | south_west | south_east)
    for _ in range(turns):
        for plane in range(len(planes)):
            old = planes[plane]
            top = (old & north_west) << ONE | (old & north_east) << width
            bottom = (old & south_east) >> ONE | (old & south_west) >> width
            planes[plane] = old & elsewhere | top | bottom


@tight_kernel
def _rebuild(board: Board, planes: Words, dice: Words) -> bool:
    """Give a space a stack of any height or none, with pieces from or to others of its colour."""
    suitable = city_spaces(planes) & ~board.fixed_features | planes[WILD]
    if not suitable:
        return False
    space = any_of(suitable, dice)
    colour = _colour_for(board, planes, space, dice)
    height = max(random_below(dice, 5), board.fixed_heights[space])
    _build(planes, space, colour, height)
    others = planes[STACK + colour] & ~bit(space)
    spare = board.supply[STACK + colour] - _pieces(planes, colour)
    while spare < 0:
        if not others:
            return False
        donor = any_of(others, dice)
        left = max(height_at(planes, donor) + spare, board.fixed_heights[donor])
        spare += height_at(planes, donor) - left
        _build(planes, donor, colour, left)
        others ^= bit(donor)
    heirs = planes[STACK + colour] | planes[PRINTED + colour] & ~planes[MONUMENT] & ~planes[WILD]
    if spare and heirs and random_below(dice, 2):
        heir = any_of(heirs, dice)
        _build(planes, heir, colour, min(height_at(planes, heir) + spare, 4))
    return True


@tight_kernel
def _trade_places(board: Board, planes: Words, dice: Words) -> bool:
    """Swap what stands on two spaces of one kind."""
    alike = planes[random_below(dice, PRINTED + 4)] & ~board.fixed_features & ~board.fixed_stacks
    if popcount(alike) < 2:
        return False
    one = any_of(alike, dice)
    _swap(planes, STACK, ONE, one, any_of(alike ^ bit(one), dice))
    return True


@tight_kernel
def _set_feature(board: Board, planes: Words, dice: Words) -> bool:
    """Put a feature down, take it up, or move it. A wild that moves takes its stack along."""
    plane = WILD + random_below(dice, len(planes) - WILD)
    suitable = _spaces_for(board, planes, plane) & ~board.fixed_features & ~board.fixed_stacks
    if not suitable:
        return False
    space, movable = any_of(suitable, dice), planes[plane] & ~board.fixed_features
    if has(planes[plane], space):
        _clear(planes, space, STACK)
    elif popcount(planes[plane]) < board.supply[plane]:
        _clear(planes, space, WILD if plane == WILD else STACK)
        planes[plane] |= bit(space)
    elif movable:
        _clear(planes, space, STACK)
        _swap(planes, STACK, ONE, space, any_of(movable, dice))
    else:
        return False
    return True


@inline
def _spaces_for(board: Board, planes: Words, plane: int) -> Word:
    if plane == WILD:
        return all_spaces(planes)
    if plane == MONUMENT:
        return city_spaces(planes)
    suitable: Word = planes[PARK if plane < board.first_water_feature else WATER]
    return suitable


@inline
def _colour_for(board: Board, planes: Words, space: int, dice: Words) -> int:
    first = STACK if has(board.fixed_stacks, space) else PRINTED
    if first == PRINTED and has(planes[WILD], space):
        return random_below(dice, 4)
    colour = 0
    while not has(planes[first + colour], space):
        colour += 1
    return colour


@inline
def _build(planes: Words, space: int, colour: int, height: int) -> None:
    """In place of any stack or monument."""
    for plane in range(STACK, WILD):
        planes[plane] &= ~bit(space)
    planes[MONUMENT] &= ~bit(space)
    for storey in range(height):
        planes[STACK + colour] |= bit(space)
        planes[STOREY + storey] |= bit(space)


@inline
def _pieces(planes: Words, colour: int) -> int:
    pieces = 0
    for storey in range(4):
        pieces += popcount(planes[STACK + colour] & planes[STOREY + storey])
    return pieces


@inline
def _clear(planes: Words, space: int, first_plane: int) -> None:
    for plane in range(first_plane, len(planes)):
        planes[plane] &= ~bit(space)


@inline
def _swap(planes: Words, first_plane: int, pattern: Word, one: int, other: int) -> None:
    for plane in range(Word(first_plane), Word(len(planes))):
        difference = (planes[plane] >> Word(one) ^ planes[plane] >> Word(other)) & pattern
        planes[plane] ^= difference << Word(one) | difference << Word(other)
