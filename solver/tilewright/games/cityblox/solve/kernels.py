"""The compiled searches: for a card's cheapest builds, and for the roofs over its notches."""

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
ENDLESS = 1 << 60

# The columns of the stack. A node's option under way is the one before NEXT.
CELL, NEXT, SPENT, LEAST = range(4)
WINDOW, LEFT = range(2)

_ANY_RESERVE = FULL


class Options(NamedTuple):
    """Cell `c` is filled by one of the options from `starts[c]` to `starts[c + 1]`.

    An option leads to its `onward` cell, and takes the cells of its mask, counted from there.
    """

    starts: Ints
    masks: Words
    clashes: Words
    """Cells that must be free."""
    needs: Words
    """Cells that must be taken already."""
    overlaps: Words
    """Cells that add their `rates` to the waste if they are taken."""
    rates: Ints
    onward: Ints
    waste: Ints
    """Its cost. Only those of the first cell may be negative."""
    usage: Words
    """What it takes from the reserve, packed as the reserve is."""
    first_stud: int
    guards: Word
    """The bit above each count of the packed reserve; none if the reserve is ignored."""


@tight_kernel
def explore(
    options: Options, limit: int, stack: Ints, words: Words, memo: Words, depth: int, steps: int
) -> tuple[int, int, int]:
    """Go on, depth first, to the next build that wastes at most `limit`. Returns why it stopped,
    the depth to resume from, and the steps taken.

    `memo` learns a floor under the waste still to come from each outline, whatever the reserve,
    and which outlines have been met with which reserve. It may forget either.
    """
    starts, guards, end = options.starts, options.guards, len(options.starts) - 1
    for step in range(steps):
        cell, option, window = stack[depth, CELL], stack[depth, NEXT], words[depth, WINDOW]
        while option < starts[cell + 1] and (
            options.clashes[option] & window or options.needs[option] & ~window
        ):
            option += 1
        if option == starts[cell + 1]:
            if depth == 0:
                return EXHAUSTED, depth, step
            digest, key = _entry(cell, window, _ANY_RESERVE)
            remember(memo, digest, key, stack[depth, LEAST])
            depth -= 1
            waste = stack[depth + 1, SPENT] - stack[depth, SPENT]
            stack[depth, LEAST] = min(stack[depth, LEAST], waste + stack[depth + 1, LEAST])
            continue
        stack[depth, NEXT] = option + 1
        waste = _waste_of(options, option, cell, window)
        cell, window = options.onward[option], window | options.masks[option]
        if cell >= options.first_stud:
            filled = lowest_bit(~window)
            cell, window = cell + filled, window >> Word(filled) if filled < 64 else ZERO
        left = words[depth, LEFT] - options.usage[option]
        digest, key = _entry(cell, window, _ANY_RESERVE)
        spent, floor = stack[depth, SPENT] + waste, recall(memo, digest, key)
        is_open = spent + floor <= limit and left & guards == guards
        if is_open and guards:
            digest, key = _entry(cell, window, left)
            is_open = not recall(memo, digest, key)
            remember(memo, digest, key, 1)
        if is_open and cell < end:
            depth += 1
            stack[depth, CELL], stack[depth, NEXT] = cell, starts[cell]
            stack[depth, SPENT], stack[depth, LEAST] = spent, ENDLESS
            words[depth, WINDOW], words[depth, LEFT] = window, left
            continue
        stack[depth, LEAST] = min(stack[depth, LEAST], waste + floor)
        if is_open:
            return FOUND, depth, step + 1
    return PAUSED, depth, steps


@tight_kernel
def least_wastes(
    options: Options, stages: Words, wastes: Ints, stack: Ints, words: Words, memo: Words
) -> None:
    """The least waste from each stage, a mask of the studs built on."""
    for number in range(len(stages)):
        stack[0, NEXT], words[0, WINDOW] = 0, stages[number]
        wastes[number], depth, outcome = ENDLESS // 2, stack[0, NEXT], PAUSED
        while outcome != EXHAUSTED:
            limit = wastes[number] - 1
            outcome, depth, _ = explore(options, limit, stack, words, memo, depth, len(memo))
            if outcome == FOUND:
                option, cell = stack[depth, NEXT] - 1, stack[depth, CELL]
                last = _waste_of(options, option, cell, words[depth, WINDOW])
                wastes[number] = stack[depth, SPENT] + last


@inline
def _waste_of(options: Options, option: int, cell: int, window: Word) -> int:
    waste: int = options.waste[option]
    overlap = options.overlaps[option] & window
    while overlap:
        waste += options.rates[cell + lowest_bit(overlap)]
        overlap = without_lowest(overlap)
    return waste


@inline
def _entry(cell: int, window: Word, left: Word) -> tuple[Word, tuple[Word, Word, Word]]:
    digest = scramble(window ^ scramble(left + (Word(cell) << Word(40))))
    return digest, (window, left, Word(cell))


class Uppers(NamedTuple):
    """The places on level 2: from `starts[stud * blocks + block]`, that block's over that stud."""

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
    """Every order of a few blocks, the short ones first. Orders of the same blocks are one roof."""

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
