"""Random changes to a pile of layers. Each leaves it legal, or says that it has not."""

from .....bitboard.compiled.bits import (
    ONE,
    Word,
    Words,
    bit,
    lowest_bit,
    popcount,
    random_below,
    without_lowest,
)
from .....bitboard.compiled.jit import inline, tight_kernel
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
)

_TILE_MOVES = 45
"""Per cent of all moves. The others are per cent of the rest."""
_REBUILDS = 45
_TRADES = 25


@inline
def change(board: Board, layers: Words, dice: Words) -> bool:
    if board.free_places & all_spaces(layers) and random_below(dice, 100) < _TILE_MOVES:
        return _move_tiles(board, layers, dice)
    roll = random_below(dice, 100)
    if roll < _REBUILDS:
        return _rebuild(board, layers, dice)
    if roll < _REBUILDS + _TRADES:
        return _trade_places(board, layers, dice)
    return _set_feature(board, layers, dice)


@tight_kernel
def _move_tiles(board: Board, layers: Words, dice: Words) -> bool:
    """Swap a tile with another or with an empty place, and turn both; or only turn it."""
    one = _any_of(board.free_places & all_spaces(layers), dice)
    if random_below(dice, 4) == 0:
        _turn(board, layers, one, 1 + random_below(dice, 3))
        return True
    other = _any_of(board.free_places, dice)
    was_empty = not has(all_spaces(layers), other)
    _swap(layers, 0, Word(3) | Word(3) << board.width, one, other)
    _turn(board, layers, one, random_below(dice, 4))
    _turn(board, layers, other, random_below(dice, 4))
    return not was_empty or flood(board, bit(other), all_spaces(layers)) == all_spaces(layers)


@tight_kernel
def _turn(board: Board, layers: Words, place: int, turns: int) -> None:
    width = board.width
    north_west, north_east = bit(place), bit(place + 1)
    south_west, south_east = north_west << width, north_east << width
    elsewhere = ~(north_west | north_east | south_west | south_east)
    for _ in range(turns):
        for layer in range(len(layers)):
            old = layers[layer]
            top = (old & north_west) << ONE | (old & north_east) << width
            bottom = (old & south_east) >> ONE | (old & south_west) >> width
            layers[layer] = old & elsewhere | top | bottom


@tight_kernel
def _rebuild(board: Board, layers: Words, dice: Words) -> bool:
    """Give a space a stack of any height or none, with pieces from or to others of its colour."""
    sites = city_spaces(layers) & ~board.fixed_features | layers[WILD]
    if not sites:
        return False
    space = _any_of(sites, dice)
    colour = _colour_for(board, layers, space, dice)
    height = max(random_below(dice, 5), board.fixed_heights[space])
    _build(layers, space, colour, height)
    others = layers[STACK + colour] & ~bit(space)
    spare = board.supply[STACK + colour] - _pieces(layers, colour)
    while spare < 0:
        if not others:
            return False
        donor = _any_of(others, dice)
        left = max(_height(layers, donor) + spare, board.fixed_heights[donor])
        spare += _height(layers, donor) - left
        _build(layers, donor, colour, left)
        others ^= bit(donor)
    heirs = layers[STACK + colour] | layers[PRINTED + colour] & ~layers[MONUMENT] & ~layers[WILD]
    if spare and heirs and random_below(dice, 2):
        heir = _any_of(heirs, dice)
        _build(layers, heir, colour, min(_height(layers, heir) + spare, 4))
    return True


@tight_kernel
def _trade_places(board: Board, layers: Words, dice: Words) -> bool:
    """Swap what stands on two spaces of one kind."""
    alike = layers[random_below(dice, PRINTED + 4)] & ~board.fixed_features & ~board.fixed_stacks
    if popcount(alike) < 2:
        return False
    one = _any_of(alike, dice)
    _swap(layers, STACK, ONE, one, _any_of(alike ^ bit(one), dice))
    return True


@tight_kernel
def _set_feature(board: Board, layers: Words, dice: Words) -> bool:
    """Put a feature down, take it up, or move it. A wild that moves takes its stack along."""
    layer = WILD + random_below(dice, len(layers) - WILD)
    sites = _sites_for(board, layers, layer) & ~board.fixed_features & ~board.fixed_stacks
    if not sites:
        return False
    space, movable = _any_of(sites, dice), layers[layer] & ~board.fixed_features
    if has(layers[layer], space):
        _clear(layers, space, STACK)
    elif popcount(layers[layer]) < board.supply[layer]:
        _clear(layers, space, WILD if layer == WILD else STACK)
        layers[layer] |= bit(space)
    elif movable:
        _clear(layers, space, STACK)
        _swap(layers, STACK, ONE, space, _any_of(movable, dice))
    else:
        return False
    return True


@inline
def _sites_for(board: Board, layers: Words, layer: int) -> Word:
    if layer == WILD:
        return all_spaces(layers)
    if layer == MONUMENT:
        return city_spaces(layers)
    sites: Word = layers[PARK if layer < board.first_water_feature else WATER]
    return sites


@inline
def _colour_for(board: Board, layers: Words, space: int, dice: Words) -> int:
    first = STACK if has(board.fixed_stacks, space) else PRINTED
    if first == PRINTED and has(layers[WILD], space):
        return random_below(dice, 4)
    colour = 0
    while not has(layers[first + colour], space):
        colour += 1
    return colour


@inline
def _build(layers: Words, space: int, colour: int, height: int) -> None:
    """In place of any stack or monument."""
    for layer in range(STACK, WILD):
        layers[layer] &= ~bit(space)
    layers[MONUMENT] &= ~bit(space)
    for storey in range(height):
        layers[STACK + colour] |= bit(space)
        layers[STOREY + storey] |= bit(space)


@inline
def _height(layers: Words, space: int) -> int:
    height = 0
    for storey in range(4):
        height += has(layers[STOREY + storey], space)
    return height


@inline
def _pieces(layers: Words, colour: int) -> int:
    pieces = 0
    for storey in range(4):
        pieces += popcount(layers[STACK + colour] & layers[STOREY + storey])
    return pieces


@inline
def _clear(layers: Words, space: int, first_layer: int) -> None:
    for layer in range(first_layer, len(layers)):
        layers[layer] &= ~bit(space)


@inline
def _swap(layers: Words, first_layer: int, pattern: Word, one: int, other: int) -> None:
    for layer in range(Word(first_layer), Word(len(layers))):
        difference = (layers[layer] >> Word(one) ^ layers[layer] >> Word(other)) & pattern
        layers[layer] ^= difference << Word(one) | difference << Word(other)


@inline
def _any_of(spaces: Word, dice: Words) -> int:
    for _ in range(random_below(dice, popcount(spaces))):
        spaces = without_lowest(spaces)
    return lowest_bit(spaces)
