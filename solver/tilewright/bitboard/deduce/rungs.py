"""The deductions, as kernels. Each move is made by the lowest rung that forces one.

The cell and piece rungs are unit propagation: an item has one option left. The region and
look-ahead rungs are failed-literal probing (Heule and van Maaren, "Look-Ahead Based SAT Solvers",
Handbook of Satisfiability): an option is ruled out if laying it soon leads to a dead end.

No rung rules out a move of any solution. But probing is held to what a person might do, by
`ITEMS_IN_MIND`, `OPTIONS_IN_MIND` and `MOVES_AHEAD`, so some forced moves are missed.
"""

from typing import NamedTuple

import numpy as np

from ...compiled.bits import Flags, Ints, lowest_bit, without_lowest
from ...compiled.jit import inline, tight_kernel
from .board import (
    DEPTH,
    NO_ITEM,
    WORK,
    Board,
    count_options,
    has_misfit_area,
    is_open,
    lay,
    lift_to,
    most_urgent,
)
from .items import Items

CELL, PIECE, REGION, LOOK_AHEAD, GUESS = range(5)

ITEMS_IN_MIND = 8
"""The higher rungs are tried only on the items with the fewest options..."""
OPTIONS_IN_MIND = 40
"""...and on none that has more than this."""
MOVES_AHEAD = 3

_REGION_PRICE, _LOOK_AHEAD_PRICE = 2, 6
"""The effort of ruling out one option. Trying one piece at one item costs 1."""
_NO_MOVE = -1


class Notes(NamedTuple):
    """Where `deduce` writes."""

    steps: Ints
    """For each move: the placement, the rung, the item and the effort."""
    options: Ints
    """Those that were not ruled out, at the item last looked at."""
    focus: Ints
    """The items in mind, tightest first, each with its number of options."""


@tight_kernel
def deduce(
    items: Items, board: Board, notes: Notes, laid: Ints, most_steps: int, most_work: int
) -> tuple[bool, int, int, int, int]:
    """Make forced moves after `laid`. Returns whether it only paused, and the number of steps; then
    the item that halted it, if any, the number of its options in `notes`, and the effort there.
    """
    _set_up(items, board, laid)
    steps, work_ends = 0, board.registers[WORK] + most_work
    while True:
        rung, item, options, effort = _next_move(items, board, notes)
        effort += _kinds_in_hand(items, board)
        if options != 1:
            return False, steps, item, options, effort
        lay(items, board, notes.options[0])
        notes.steps[steps, 0], notes.steps[steps, 1] = notes.options[0], rung
        notes.steps[steps, 2], notes.steps[steps, 3] = item, effort
        steps += 1
        if steps == most_steps or board.registers[WORK] > work_ends:
            return True, steps, NO_ITEM, 0, 0


@tight_kernel
def mark_plausible(items: Items, board: Board, options: Ints, plausible: Flags) -> None:
    """Whether each option, as an opening move, gets past the region rung."""
    lift_to(items, board, 0)
    rung = int(np.int64(REGION))  # as a literal, it would have the callee compiled again
    for index in range(len(plausible)):
        plausible[index] = _refutation_price(items, board, options[index], rung) == 0


@inline
def _set_up(items: Items, board: Board, laid: Ints) -> None:
    kept = 0
    while kept < min(len(laid), board.registers[DEPTH]) and board.laid[kept] == laid[kept]:
        kept += 1
    lift_to(items, board, kept)
    for index in range(kept, len(laid)):
        lay(items, board, laid[index])


@inline
def _kinds_in_hand(items: Items, board: Board) -> int:
    kinds = 0
    for piece in range(len(board.used)):
        kinds += board.used[piece] < items.most[piece]
    return kinds


@inline
def _next_move(items: Items, board: Board, notes: Notes) -> tuple[int, int, int, int]:
    """The rung, the item, the number of its options that are left, and the effort."""
    item, options = most_urgent(items, board)
    if item == NO_ITEM or options < 2:
        notes.options[0] = _first_option(items, board, item) if options == 1 else _NO_MOVE
        return CELL if item < len(board.free) else PIECE, item, options, 0
    if has_misfit_area(items, board):
        return REGION, item, 0, _REGION_PRICE
    in_mind = _choose_focus(items, board, notes.focus)
    for rung in range(REGION, GUESS):
        for index in range(in_mind):
            item = notes.focus[index, 0]
            options, effort = _sift(items, board, notes, item, rung, 2)
            if options < 2:
                return rung, item, options, effort
    item, rung = notes.focus[0, 0], LOOK_AHEAD if in_mind else CELL
    options, effort = _sift(items, board, notes, item, rung, len(notes.options))
    return GUESS, item, options, effort


@inline
def _choose_focus(items: Items, board: Board, focus: Ints) -> int:
    """Returns how many of the tightest items have few enough options to go through."""
    for index in range(len(focus)):
        focus[index, 0], focus[index, 1] = NO_ITEM, len(items.starts)
    for item in range(len(items.entry_starts) - 1):
        if not is_open(items, board, item):
            continue
        index = len(focus) - 1
        options = count_options(items, board, item, focus[index, 1])
        if options < focus[index, 1]:
            while index > 0 and options < focus[index - 1, 1]:
                focus[index, 0], focus[index, 1] = focus[index - 1, 0], focus[index - 1, 1]
                index -= 1
            focus[index, 0], focus[index, 1] = item, options
    in_mind = 0
    for index in range(len(focus)):
        in_mind += focus[index, 0] != NO_ITEM and focus[index, 1] <= OPTIONS_IN_MIND
    return in_mind


@inline
def _sift(
    items: Items, board: Board, notes: Notes, item: int, rung: int, enough: int
) -> tuple[int, int]:
    """Note the options that the rungs up to `rung` leave. Returns how many, and the effort."""
    left = effort = 0
    for entry in range(items.entry_starts[item], items.entry_starts[item + 1]):
        word = items.entry_word[entry]
        options = board.alive[word] & items.entry_mask[entry]
        while options and left < enough:
            option = 64 * word + lowest_bit(options)
            options = without_lowest(options)
            price = _refutation_price(items, board, option, rung) if rung >= REGION else 0
            effort += price
            if price == 0:
                notes.options[left] = option
                left += 1
    return left, effort


@tight_kernel
def _refutation_price(items: Items, board: Board, option: int, rung: int) -> int:
    """The effort of ruling an option out by the rungs up to `rung`; 0 if they cannot."""
    depth, price = board.registers[DEPTH], 0
    for ahead in range(1 + (MOVES_AHEAD if rung == LOOK_AHEAD else 0)):
        lay(items, board, option)
        item, options = most_urgent(items, board)
        if (options == 0 and item < len(board.free)) or has_misfit_area(items, board):
            price = _LOOK_AHEAD_PRICE if ahead else _REGION_PRICE
        elif options == 0 and rung == LOOK_AHEAD:
            price = _LOOK_AHEAD_PRICE
        if price or options != 1:
            break
        option = _first_option(items, board, item)
    lift_to(items, board, depth)
    return price


@inline
def _first_option(items: Items, board: Board, item: int) -> int:
    for entry in range(items.entry_starts[item], items.entry_starts[item + 1]):
        options = board.alive[items.entry_word[entry]] & items.entry_mask[entry]
        if options:
            return int(64 * items.entry_word[entry] + lowest_bit(options))
    return _NO_MOVE
