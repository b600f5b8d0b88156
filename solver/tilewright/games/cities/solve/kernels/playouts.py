"""Playouts: the rest of a game, with items drawn at random and each placed where it promises most.

A draw depends only on the deal's number, the row and how many takes from that row remain. So all
the layouts that are compared meet the same luck, and their differences show in few playouts.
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
from ...rounds import CHOICES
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
    any_of,
    beside,
    city_spaces,
    flood,
    height_at,
)
from .promise import ground_promise, stack_promise
from .scoring import Scoring, evaluate

TILES, BUILDINGS, FEATURES, CARDS = range(4)

_SPACES_TRIED_FOR_A_WILD = 4


class Pool(NamedTuple):
    faces: Ints
    """For each tile, the planes of its spaces, clockwise from the top left."""
    pieces: Ints
    """The plane of each piece's colour. `features` has planes too."""
    features: Ints
    cards: Ints
    at_once: Ints
    """By row: the fewest and the most items in one take."""


class Future(NamedTuple):
    takes: Ints
    """By row. The last rows of the scoring's cards are kept for the cards to come."""
    later_takes: int
    """Those from each row after this round. Only they have a choice; now the market is thinning."""
    planes: Words
    dice: Words


@tight_kernel
def play_out(
    board: Board,
    scoring: Scoring,
    pool: Pool,
    future: Future,
    start: Words,
    slack: tuple[int, int],
    first_deal: Word,
    totals: Ints,
) -> None:
    """Fill `totals` with the final scores of successive deals.

    The layout starts at the frame's top left, and `slack` is how many tiles it may move down and
    across. Each playout settles that at once, and builds for cards that it knows from the start.
    """
    planes, dice, takes = future.planes, future.dice, future.takes
    for number in range(len(totals)):
        deal = scramble(first_deal + Word(number))
        dice[0] = deal
        down, across = random_below(dice, slack[0] + 1), random_below(dice, slack[1] + 1)
        for plane in range(len(planes)):
            planes[plane] = start[plane] << Word(2 * down) * board.width + Word(2 * across)
        for take in range(takes[CARDS]):
            _draw_card(scoring, pool, dice, deal, take, 0)
        for take in range(max(takes[TILES], takes[BUILDINGS], takes[FEATURES]) - 1, -1, -1):
            choices = CHOICES if take < future.later_takes else 1
            if take < takes[TILES]:
                _seed(dice, deal, TILES, take)
                _lay(board, scoring, planes, pool.faces, dice, choices)
            if take < takes[FEATURES]:
                _seed(dice, deal, FEATURES, take)
                for item in range(_size_of_take(pool, dice, FEATURES, choices)):
                    _seed(dice, deal + Word(item + 1), FEATURES, take)
                    plane = pool.features[random_below(dice, len(pool.features))]
                    _set(board, scoring, planes, plane, dice)
            if take < takes[BUILDINGS]:
                _seed(dice, deal, BUILDINGS, take)
                for _ in range(_size_of_take(pool, dice, BUILDINGS, choices)):
                    plane = pool.pieces[random_below(dice, len(pool.pieces))]
                    _build(board, scoring, planes, plane - STACK)
        totals[number] = _choose_cards(board, scoring, pool, future, deal) // scoring.scale


@inline
def _seed(dice: Words, deal: Word, row: int, take: int) -> None:
    dice[0] = scramble(deal + (Word(4 * take + row + 1) << Word(32)))


@inline
def _size_of_take(pool: Pool, dice: Words, row: int, choices: int) -> int:
    """The largest of so many lots."""
    fewest: int = pool.at_once[row, 0]
    extra = 0
    for _ in range(choices):
        extra = max(extra, random_below(dice, pool.at_once[row, 1] - fewest + 1))
    return fewest + extra


@inline
def _draw_card(
    scoring: Scoring, pool: Pool, dice: Words, deal: Word, take: int, choice: int
) -> None:
    _seed(dice, deal + Word(choice), CARDS, take)
    card = random_below(dice, len(pool.cards))
    for column in range(pool.cards.shape[1]):
        scoring.cards[len(scoring.cards) - 1 - take, column] = pool.cards[card, column]


@inline
def _choose_cards(board: Board, scoring: Scoring, pool: Pool, future: Future, deal: Word) -> int:
    """Each later card gives way to a rival that scores more. Returns the final rank."""
    best, _ = evaluate(board, scoring, future.planes)
    for take in range(min(future.later_takes, future.takes[CARDS])):
        chosen = 0
        for choice in range(1, CHOICES):
            _draw_card(scoring, pool, future.dice, deal, take, choice)
            rank, _ = evaluate(board, scoring, future.planes)
            if rank > best:
                best, chosen = rank, choice
        _draw_card(scoring, pool, future.dice, deal, take, chosen)
    return best


@inline
def _lay(
    board: Board, scoring: Scoring, planes: Words, faces: Ints, dice: Words, choices: int
) -> None:
    laid = all_spaces(planes)
    near = beside(board, beside(board, laid & board.free_places)) if laid else board.free_places
    best, best_way = -math.inf, (-1, 0, 0)
    for _ in range(choices):
        tile, places = random_below(dice, len(faces)), board.free_places & near & ~laid
        while places:
            place, places = lowest_bit(places), without_lowest(places)
            for turns in range(4):
                _toggle_tile(board, planes, faces, tile, place, turns)
                promise = ground_promise(board, scoring, planes)
                _toggle_tile(board, planes, faces, tile, place, turns)
                if promise > best:
                    best, best_way = promise, (tile, place, turns)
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
def _set(board: Board, scoring: Scoring, planes: Words, plane: int, dice: Words) -> None:
    """A named feature tries each area; a wild, a few spaces; and a monument goes anywhere."""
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
        space = bit(any_of(spaces, dice))
        spaces &= ~flood(board, space, kind)
        tries -= 1
        planes[plane] ^= space
        promise = ground_promise(board, scoring, planes)
        planes[plane] ^= space
        if promise > best:
            best, best_space = promise, space
    planes[plane] |= best_space


@inline
def _build(board: Board, scoring: Scoring, planes: Words, colour: int) -> None:
    """Add a piece to the stack that can gain most for each piece, by growing to any height."""
    stacks = planes[STACK + colour]
    ground = (planes[PRINTED + colour] | planes[WILD]) & ~planes[MONUMENT] & ~planes[STOREY]
    spaces = ground | stacks & ~planes[STOREY + 3]
    before = stack_promise(board, scoring, planes, colour)
    best, best_space, best_storey = -1e-9, ZERO, 0
    while spaces:
        place, spaces = lowest_bit(spaces), without_lowest(spaces)
        space, height = bit(place), height_at(planes, place)
        planes[STACK + colour] |= space
        for storey in range(height, 4):
            planes[STOREY + storey] |= space
            gain = (stack_promise(board, scoring, planes, colour) - before) / (storey + 1 - height)
            if gain > best or (gain == best and height < best_storey):
                best, best_space, best_storey = gain, space, height
        for storey in range(height, 4):
            planes[STOREY + storey] ^= space
        planes[STACK + colour] = stacks
    planes[STACK + colour] |= best_space
    planes[STOREY + best_storey] |= best_space
