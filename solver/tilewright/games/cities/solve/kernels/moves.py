"""The neighbourhood moves of simulated annealing: random changes to a pile of bit planes.

A move returns False if it could not make a legal change. The caller then throws the pile away.
"""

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
    city_spaces,
    flood,
    has,
    height_at,
    random_space,
)

_TILE_MOVES = 45
"""The percentage of moves that move tiles. The next two are percentages of the other moves."""
_REBUILDS = 45
_SWAPS = 25


@inline
def change(board: Board, planes: Words, rng: Words) -> bool:
    if board.free_places & all_spaces(planes) and random_below(rng, 100) < _TILE_MOVES:
        return _move_tiles(board, planes, rng)
    roll = random_below(rng, 100)
    if roll < _REBUILDS:
        return _rebuild(board, planes, rng)
    if roll < _REBUILDS + _SWAPS:
        return _swap_contents(board, planes, rng)
    return _set_feature(board, planes, rng)


@tight_kernel
def _move_tiles(board: Board, planes: Words, rng: Words) -> bool:
    """Swap a tile with another or with an empty place, and turn both; or only turn it."""
    one = random_space(board.free_places & all_spaces(planes), rng)
    if random_below(rng, 4) == 0:
        _turn(board, planes, one, 1 + random_below(rng, 3))
        return True
    other = random_space(board.free_places, rng)
    was_empty = not has(all_spaces(planes), other)
    _swap(planes, 0, Word(3) | Word(3) << board.width, one, other)
    _turn(board, planes, one, random_below(rng, 4))
    _turn(board, planes, other, random_below(rng, 4))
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
def _rebuild(board: Board, planes: Words, rng: Words) -> bool:
    """Give a space a random height, moving pieces from or to other stacks of its colour."""
    suitable = city_spaces(planes) & ~board.fixed_features | planes[WILD]
    if not suitable:
        return False
    space = random_space(suitable, rng)
    colour = _colour_for(board, planes, space, rng)
    height = max(random_below(rng, 5), board.fixed_heights[space])
    _build(planes, space, colour, height)
    others = planes[STACK + colour] & ~bit(space)
    spare = board.supply[STACK + colour] - _pieces(planes, colour)
    while spare < 0:
        if not others:
            return False
        donor = random_space(others, rng)
        left = max(height_at(planes, donor) + spare, board.fixed_heights[donor])
        spare += height_at(planes, donor) - left
        _build(planes, donor, colour, left)
        others ^= bit(donor)
    recipients = (
        planes[STACK + colour] | planes[PRINTED + colour] & ~planes[MONUMENT] & ~planes[WILD]
    )
    if spare and recipients and random_below(rng, 2):
        recipient = random_space(recipients, rng)
        _build(planes, recipient, colour, min(height_at(planes, recipient) + spare, 4))
    return True


@tight_kernel
def _swap_contents(board: Board, planes: Words, rng: Words) -> bool:
    """Swap what stands on two spaces of one kind."""
    alike = planes[random_below(rng, PRINTED + 4)] & ~board.fixed_features & ~board.fixed_stacks
    if popcount(alike) < 2:
        return False
    one = random_space(alike, rng)
    _swap(planes, STACK, ONE, one, random_space(alike ^ bit(one), rng))
    return True


@tight_kernel
def _set_feature(board: Board, planes: Words, rng: Words) -> bool:
    """Put a feature down, take it up, or move it. A wild that moves takes its stack along."""
    plane = WILD + random_below(rng, len(planes) - WILD)
    suitable = _spaces_for(board, planes, plane) & ~board.fixed_features & ~board.fixed_stacks
    if not suitable:
        return False
    space, movable = random_space(suitable, rng), planes[plane] & ~board.fixed_features
    if has(planes[plane], space):
        _clear(planes, space, STACK)
    elif popcount(planes[plane]) < board.supply[plane]:
        _clear(planes, space, WILD if plane == WILD else STACK)
        planes[plane] |= bit(space)
    elif movable:
        _clear(planes, space, STACK)
        _swap(planes, STACK, ONE, space, random_space(movable, rng))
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
def _colour_for(board: Board, planes: Words, space: int, rng: Words) -> int:
    first = STACK if has(board.fixed_stacks, space) else PRINTED
    if first == PRINTED and has(planes[WILD], space):
        return random_below(rng, 4)
    colour = 0
    while not has(planes[first + colour], space):
        colour += 1
    return colour


@inline
def _build(planes: Words, space: int, colour: int, height: int) -> None:
    """Put a stack on the space, in place of any stack or monument that is there."""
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
