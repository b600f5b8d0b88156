"""City Blox's compiled searches: for a card's cheapest builds, and for the roofs over its notches.

`search/pricing.py` describes the first, and `search/roofs.py` the second.
"""

from typing import NamedTuple

from ....compiled.bits import (
    FULL,
    ZERO,
    Flags,
    Ints,
    Word,
    Words,
    lowest_bit,
    scramble,
    without_lowest,
)
from ....compiled.jit import inline, tight_kernel
from ....compiled.memo import recall, remember

PAUSED, FOUND, EXHAUSTED = range(3)
"""Why `branch_and_bound` returned."""

_INFINITY = 1 << 60
_ANY_RESERVE = FULL


class Options(NamedTuple):
    """A strip's options. Those for cell `c` run from `starts[c]` to `starts[c + 1]`.

    An option leads to its `onward` cell, and takes the cells of its mask, counted from there.
    """

    starts: Ints
    masks: Words
    clashes: Words
    """Cells that must be free."""
    needs: Words
    """Cells that must be taken already."""
    overlaps: Words
    """Cells that may be taken already. Each that is adds its rate to the reduced cost."""
    rates: Ints
    onward: Ints
    reduced_cost: Ints
    """Only the first cell's options may have a negative one."""
    usage: Words
    """The blocks that each option takes, packed as the reserve is."""
    first_stud: int
    guards: Word
    """The bit above each count of the packed reserve, or zero if the reserve is ignored."""


class Stack(NamedTuple):
    """The path of a depth-first search. Each array has an entry for each depth."""

    cell: Ints
    window: Words
    """The cells that are taken, from `cell` on."""
    reserve: Words
    """The blocks that are left, packed."""
    next_option: Ints
    """The option being explored is the one before this."""
    spent: Ints
    """The reduced cost of the path down to this node."""
    to_go: Ints
    """The least reduced cost still to come, over the options explored so far."""


@tight_kernel
def branch_and_bound(
    options: Options, limit: int, stack: Stack, memo: Words, depth: int, steps: int
) -> tuple[int, int, int]:
    """Search on to the next build whose reduced cost is at most `limit`, for at most `steps`.

    Returns why it stopped, the depth to resume from, and the steps taken. `memo` is a transposition
    table. It holds a lower bound on the cost to go from each (cell, window), and a mark for each
    (cell, window, reserve) that has been visited. It may forget either.
    """
    starts, guards, end = options.starts, options.guards, len(options.starts) - 1
    for step in range(steps):
        cell, option, window = stack.cell[depth], stack.next_option[depth], stack.window[depth]
        while option < starts[cell + 1] and (
            options.clashes[option] & window or options.needs[option] & ~window
        ):
            option += 1
        if option == starts[cell + 1]:
            if depth == 0:
                return EXHAUSTED, depth, step
            digest, key = _entry(cell, window, _ANY_RESERVE)
            remember(memo, digest, key, stack.to_go[depth])
            depth -= 1
            cost = stack.spent[depth + 1] - stack.spent[depth]
            stack.to_go[depth] = min(stack.to_go[depth], cost + stack.to_go[depth + 1])
            continue
        stack.next_option[depth] = option + 1
        cost = _reduced_cost(options, option, cell, window)
        cell, window = options.onward[option], window | options.masks[option]
        if cell >= options.first_stud:
            filled = lowest_bit(~window)
            cell, window = cell + filled, window >> Word(filled) if filled < 64 else ZERO
        left = stack.reserve[depth] - options.usage[option]  # a shortage clears a guard bit
        digest, key = _entry(cell, window, _ANY_RESERVE)
        spent, bound = stack.spent[depth] + cost, recall(memo, digest, key)
        is_open = spent + bound <= limit and left & guards == guards
        if is_open and guards:
            digest, key = _entry(cell, window, left)
            is_open = not recall(memo, digest, key)
            remember(memo, digest, key, 1)
        if is_open and cell < end:
            depth += 1
            stack.cell[depth], stack.next_option[depth] = cell, starts[cell]
            stack.spent[depth], stack.to_go[depth] = spent, _INFINITY
            stack.window[depth], stack.reserve[depth] = window, left
            continue
        stack.to_go[depth] = min(stack.to_go[depth], cost + bound)
        if is_open:
            return FOUND, depth, step + 1
    return PAUSED, depth, steps


@tight_kernel
def least_costs(options: Options, states: Words, costs: Ints, stack: Stack, memo: Words) -> None:
    """Fill `costs` with the least reduced cost to go from each state, a mask of built studs."""
    for number in range(len(states)):
        stack.next_option[0], stack.window[0] = 0, states[number]
        # A literal 0 for the depth would make numba compile `branch_and_bound` twice.
        costs[number], depth, outcome = _INFINITY // 2, stack.next_option[0], PAUSED
        while outcome != EXHAUSTED:
            limit = costs[number] - 1
            outcome, depth, _ = branch_and_bound(options, limit, stack, memo, depth, len(memo))
            if outcome == FOUND:
                option, cell = stack.next_option[depth] - 1, stack.cell[depth]
                last = _reduced_cost(options, option, cell, stack.window[depth])
                costs[number] = stack.spent[depth] + last


@inline
def _reduced_cost(options: Options, option: int, cell: int, window: Word) -> int:
    cost: int = options.reduced_cost[option]
    overlap = options.overlaps[option] & window
    while overlap:
        cost += options.rates[cell + lowest_bit(overlap)]
        overlap = without_lowest(overlap)
    return cost


@inline
def _entry(cell: int, window: Word, left: Word) -> tuple[Word, tuple[Word, Word, Word]]:
    digest = scramble(window ^ scramble(left + (Word(cell) << Word(40))))
    return digest, (window, left, Word(cell))


class Uppers(NamedTuple):
    """Places on level 2. A block's places over a stud begin at `starts[stud * blocks + block]`."""

    starts: Ints
    masks: Words
    blocks: int
    roofed: Word
    """The notches that are covered already, and so hold nothing up."""


@tight_kernel
def lay_roof(uppers: Uppers, notches: Word, order: Ints, chosen: Ints) -> bool:
    """Cover the notches with just these blocks, each over the first notch still open.

    If that can be done, `chosen` holds their places.
    """
    if len(order) == 0:
        return bool(notches == ZERO)
    ground = ~(notches | uppers.roofed)
    depth, taken, chosen[0] = 0, ZERO, -1
    while True:
        places = lowest_bit(notches & ~taken) * uppers.blocks + order[depth]
        chosen[depth] = max(chosen[depth] + 1, uppers.starts[places])
        if chosen[depth] == uppers.starts[places + 1]:
            if depth == 0:
                return False
            depth -= 1
            taken ^= uppers.masks[chosen[depth]]
            continue
        mask = uppers.masks[chosen[depth]]
        is_last, is_covered = depth == len(order) - 1, notches & ~(taken | mask) == ZERO
        if mask & taken or not mask & ground or is_last != is_covered:
            continue
        if is_last:
            return True
        depth, taken = depth + 1, taken | mask
        chosen[depth] = -1


class Roofs(NamedTuple):
    """Every sequence of a few blocks, shortest first. Sequences of the same blocks are one roof."""

    orders: Ints
    lengths: Ints
    roof: Ints
    includes: Flags
    """At `[a, b]`: roof `b` has all the blocks of roof `a`."""


@tight_kernel
def fill_menus(
    uppers: Uppers, roofs: Roofs, notch_sets: Words, menus: Flags, is_settled: Flags, chosen: Ints
) -> None:
    """Mark in each row of `menus` the roofs that cover its notches with no block to spare."""
    for row in range(len(notch_sets)):
        for roof in range(len(is_settled)):
            is_settled[roof] = False
        for number in range(len(roofs.orders)):
            roof = roofs.roof[number]
            if is_settled[roof]:
                continue
            order = roofs.orders[number, : roofs.lengths[number]]
            if lay_roof(uppers, notch_sets[row], order, chosen):
                menus[row, roof] = True
                for other in range(roof, len(is_settled)):
                    is_settled[other] |= roofs.includes[roof, other]
