"""The playout kernel: it draws the rest of a game at random, and places each item greedily.

A draw depends only on the deal's number, the market's row and how many takes from that row remain.
So all the layouts that are compared meet the same luck (common random numbers).
"""

import math
from typing import NamedTuple

from .....compiled.bits import (
    ZERO,
    Ints,
    Word,
    Words,
    bit,
    lowest_bit,
    random_below,
    scramble,
    without_lowest,
)
from .....compiled.jit import inline, tight_kernel
from ...rounds import CHOICES, FEATURES_AT_ONCE, PIECES_AT_ONCE
from .heuristic import ground_heuristic, stack_heuristic
from .planes import (
    MONUMENT,
    NAMED,
    PARK,
    PRINTED,
    STACK,
    STOREY,
    WATER,
    WILD,
    Board,
    all_spaces,
    beside,
    city_spaces,
    flood,
    height_at,
    random_space,
)
from .scoring import Scoring, evaluate

TILES, BUILDINGS, FEATURES, CARDS = range(4)
"""The market's rows. Each has its own stream of random numbers."""
_SPACES_TRIED_FOR_A_WILD = 4


class Pool(NamedTuple):
    faces: Ints
    """For each tile, the planes of its spaces, clockwise from the top left."""
    pieces: Ints
    """For each piece, the plane of its colour. `features` likewise holds each feature's plane."""
    features: Ints
    cards: Ints


class Horizon(NamedTuple):
    """How many takes from each row are still to come, and scratch space for a playout."""

    tiles: int
    buildings: int
    features: int
    cards: int
    """The cards to come, which take the last rows of `Scoring.cards`."""
    later_takes: int
    """The takes from each row after this round. Only these offer a choice of items."""
    planes: Words
    rng: Words


@tight_kernel
def play_out(
    board: Board,
    scoring: Scoring,
    pool: Pool,
    horizon: Horizon,
    start: Words,
    slack: tuple[int, int],
    first_deal: Word,
    totals: Ints,
) -> None:
    """Fill `totals` with the final scores of successive deals.

    The layout starts at the frame's top left, and `slack` is how many tiles it may move down and
    across. Each playout picks that shift at random, and knows its cards from the start.
    """
    planes, rng = horizon.planes, horizon.rng
    for number in range(len(totals)):
        deal = scramble(first_deal + Word(number))
        rng[0] = deal
        down, across = random_below(rng, slack[0] + 1), random_below(rng, slack[1] + 1)
        for plane in range(len(planes)):
            planes[plane] = start[plane] << Word(2 * down) * board.width + Word(2 * across)
        for take in range(horizon.cards):
            _draw_card(scoring, pool, rng, deal, take, 0)
        for take in range(max(horizon.tiles, horizon.buildings, horizon.features) - 1, -1, -1):
            choices = CHOICES if take < horizon.later_takes else 1
            if take < horizon.tiles:
                _seed(rng, deal, TILES, take)
                _lay_tile(board, scoring, planes, pool.faces, rng, choices)
            if take < horizon.features:
                _seed(rng, deal, FEATURES, take)
                for item in range(_size_of_take(rng, FEATURES_AT_ONCE, choices)):
                    _seed(rng, deal + Word(item + 1), FEATURES, take)
                    plane = pool.features[random_below(rng, len(pool.features))]
                    _place_feature(board, scoring, planes, plane, rng)
            if take < horizon.buildings:
                _seed(rng, deal, BUILDINGS, take)
                for _ in range(_size_of_take(rng, PIECES_AT_ONCE, choices)):
                    plane = pool.pieces[random_below(rng, len(pool.pieces))]
                    _add_piece(board, scoring, planes, plane - STACK)
        totals[number] = _choose_cards(board, scoring, pool, horizon, deal) // scoring.scale


@inline
def _seed(rng: Words, deal: Word, row: int, take: int) -> None:
    rng[0] = scramble(deal + (Word(4 * take + row + 1) << Word(32)))


@inline
def _size_of_take(rng: Words, sizes: tuple[int, int], choices: int) -> int:
    """The number of items in the largest of `choices` random offers."""
    fewest, most = sizes
    extra = 0
    for _ in range(choices):
        extra = max(extra, random_below(rng, most - fewest + 1))
    return fewest + extra


@inline
def _draw_card(
    scoring: Scoring, pool: Pool, rng: Words, deal: Word, take: int, choice: int
) -> None:
    _seed(rng, deal + Word(choice), CARDS, take)
    card = random_below(rng, len(pool.cards))
    for column in range(pool.cards.shape[1]):
        scoring.cards[len(scoring.cards) - 1 - take, column] = pool.cards[card, column]


@inline
def _choose_cards(board: Board, scoring: Scoring, pool: Pool, horizon: Horizon, deal: Word) -> int:
    """Swap each later card for another on offer if that scores more. Returns the final rank."""
    best, _ = evaluate(board, scoring, horizon.planes)
    for take in range(min(horizon.later_takes, horizon.cards)):
        chosen = 0
        for choice in range(1, CHOICES):
            _draw_card(scoring, pool, horizon.rng, deal, take, choice)
            rank, _ = evaluate(board, scoring, horizon.planes)
            if rank > best:
                best, chosen = rank, choice
        _draw_card(scoring, pool, horizon.rng, deal, take, chosen)
    return best


@inline
def _lay_tile(
    board: Board, scoring: Scoring, planes: Words, faces: Ints, rng: Words, choices: int
) -> None:
    laid = all_spaces(planes)
    near = beside(board, beside(board, laid & board.free_places)) if laid else board.free_places
    best, best_way = -math.inf, (-1, 0, 0)
    for _ in range(choices):
        tile, places = random_below(rng, len(faces)), board.free_places & near & ~laid
        while places:
            place, places = lowest_bit(places), without_lowest(places)
            for turns in range(4):
                _toggle_tile(board, planes, faces, tile, place, turns)
                value = ground_heuristic(board, scoring, planes)
                _toggle_tile(board, planes, faces, tile, place, turns)
                if value > best:
                    best, best_way = value, (tile, place, turns)
    tile, place, turns = best_way
    if tile >= 0:
        _toggle_tile(board, planes, faces, tile, place, turns)


@inline
def _toggle_tile(
    board: Board, planes: Words, faces: Ints, tile: int, place: int, turns: int
) -> None:
    top, bottom = bit(place), bit(place) << board.width
    planes[faces[tile, -turns & 3]] ^= top
    planes[faces[tile, 1 - turns & 3]] ^= top << Word(1)
    planes[faces[tile, 2 - turns & 3]] ^= bottom << Word(1)
    planes[faces[tile, 3 - turns & 3]] ^= bottom


@inline
def _place_feature(board: Board, scoring: Scoring, planes: Words, plane: int, rng: Words) -> None:
    """Place a feature: in the best area, on the best of a few spaces (a wild), or anywhere."""
    spaces, kind = all_spaces(planes) & ~planes[STOREY], ZERO
    for feature in range(WILD, len(planes)):
        spaces &= ~planes[feature]
    tries = _SPACES_TRIED_FOR_A_WILD
    if plane == MONUMENT:
        spaces, tries = spaces & city_spaces(planes), 1
    elif plane >= NAMED:
        kind = planes[PARK if plane < board.first_water_feature else WATER] & ~planes[WILD]
        spaces, tries = spaces & kind, 64
    best, best_space = -math.inf, ZERO
    while spaces and tries:
        space = bit(random_space(spaces, rng))
        spaces &= ~flood(board, space, kind)
        tries -= 1
        planes[plane] ^= space
        value = ground_heuristic(board, scoring, planes)
        planes[plane] ^= space
        if value > best:
            best, best_space = value, space
    planes[plane] |= best_space


@inline
def _add_piece(board: Board, scoring: Scoring, planes: Words, colour: int) -> None:
    """Add a piece to the stack that can gain most for each piece, by growing to any height."""
    stacks = planes[STACK + colour]
    ground = (planes[PRINTED + colour] | planes[WILD]) & ~planes[MONUMENT] & ~planes[STOREY]
    spaces = ground | stacks & ~planes[STOREY + 3]
    before = stack_heuristic(board, scoring, planes, colour)
    best, best_space, best_storey = -1e-9, ZERO, 0
    while spaces:
        place, spaces = lowest_bit(spaces), without_lowest(spaces)
        space, height = bit(place), height_at(planes, place)
        planes[STACK + colour] |= space
        for storey in range(height, 4):
            planes[STOREY + storey] |= space
            gain = (stack_heuristic(board, scoring, planes, colour) - before) / (
                storey + 1 - height
            )
            if gain > best or (gain == best and height < best_storey):
                best, best_space, best_storey = gain, space, height
        for storey in range(height, 4):
            planes[STOREY + storey] ^= space
        planes[STACK + colour] = stacks
    planes[STACK + colour] |= best_space
    planes[STOREY + best_storey] |= best_space
