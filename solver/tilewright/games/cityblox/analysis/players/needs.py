"""The fewest blocks that a lot still needs, by iterative-deepening A* with a transposition table.

The search always covers the first bare stud. Its lower bound charges each stud its share of the
largest block that can reach it. See Reinefeld and Marsland, "Enhanced iterative-deepening search",
IEEE Transactions on Pattern Analysis and Machine Intelligence 16 (1994).

A set of studs is one word, so a card may have at most 64. A set of blocks is an integer with a bit
for each. `sizes` is the set that the reserve still has: a player sees when a size has run out, but
does not count ahead. The time is exponential in the card's width.
"""

from typing import Any, NamedTuple

from numpy.typing import NDArray

from .....compiled.bits import ZERO, Ints, Word, Words, lowest_bit, popcount, scramble
from .....compiled.jit import inline, large_kernel
from .....compiled.memo import recall, remember
from .....compiled.registers import Registers

Records = NDArray[Any]
Key = tuple[Word, Word, Word, Word]

IMPOSSIBLE = 1 << 10
GROUND, ROOF = range(2)
"""The two searches: for the blocks on the lot itself, and for those that cover its notches."""

WHOLE_BLOCK = 840
"""Any number of studs up to eight divides it."""

_ODD = Word(0x9E3779B97F4A7C15), Word(0xC2B2AE3D27D4EB4F), Word(0xD6E8FEB86659FD93)


class Outline(Registers):
    bare: Word
    roofed: Word
    """The notches that were covered before play began."""
    stacks_freely: bool
    first_plan: int
    end_of_plans: int


class Place(Registers):
    mask: Word
    block: int
    layer: int


class Plan(Registers):
    """A choice of notches, and the fewest blocks that build it while no size has run out."""

    notches: Word
    blocks: int


class Frame(Registers):
    taken: Word
    next: int
    end: int
    least: int
    """The least that any move tried so far is known to need."""


class Meter(Registers):
    steps: int
    """Left to spend. Below zero, every result is void and the caller must ask again."""


class Book(NamedTuple):
    """All that the players know of the cards, and the room in which they think."""

    cards: Records
    places: Records
    of_block: Ints
    """The places of a block on a card run from `[card, block]` to `[card, block + 1]`."""
    over: Ints
    over_stud: Ints
    """The places to try over a stud begin in `over` at `[card, layer, stud]`."""
    reach: Words
    """At `[card, layer, block]`: the studs that the block can cover."""
    studs: Ints
    """Of each block. Blocks are numbered from the largest."""
    shares: Ints
    """Of each block, one stud's share of `WHOLE_BLOCK`."""
    plans: Records
    """Each card's are sorted, the cheapest first."""
    memo: Words
    stack: Records
    meter: Meter


@inline
def plan_needs(book: Book, card: int, notches: Word, sizes: int) -> int:
    """The fewest blocks for an empty lot, if these studs are left as notches."""
    roof = needs(book, card, ROOF, notches, ZERO, sizes)
    if roof == IMPOSSIBLE:
        return IMPOSSIBLE
    return min(roof + needs(book, card, GROUND, book.cards[card].bare, notches, sizes), IMPOSSIBLE)


@large_kernel
def price_plans(book: Book, sizes: int, first: int) -> int:
    """Fill in the plans of a book's only card, from `first`. Returns where to resume."""
    for number in range(first, len(book.plans)):
        book.plans[number].blocks = plan_needs(book, 0, book.plans[number].notches, sizes)
        if book.meter.steps < 0:
            return number
    return len(book.plans)


@inline
def needs(book: Book, card: int, layer: int, wanted: Word, taken: Word, sizes: int) -> int:
    """The fewest blocks that cover the `wanted` studs, beyond those `taken`; or `IMPOSSIBLE`."""
    return needs_up_to(book, card, layer, wanted, taken, sizes, IMPOSSIBLE)


@inline
def needs_up_to(
    book: Book, card: int, layer: int, wanted: Word, taken: Word, sizes: int, most: int
) -> int:
    """As `needs`, but it stops at any lower bound above `most`, which is much quicker."""
    known = _bound(book, card, layer, wanted, taken, sizes, most)
    while not known & 1 and known >> 1 <= most:
        known = _deepened(book, card, layer, wanted, taken, sizes, known)
    return known >> 1


@large_kernel
def _deepened(
    book: Book, card: int, layer: int, wanted: Word, taken: Word, sizes: int, known: int
) -> int:
    """One round of the search, which raises a lower bound or proves it exact."""
    outline, stack = book.cards[card], book.stack
    depth, limit, after = -1, known >> 1, taken
    while book.meter.steps >= 0:
        book.meter.steps -= 1
        if known & 1 or depth + 1 + (known >> 1) > limit:
            if depth < 0:
                return known
            stack[depth].least = min(stack[depth].least, 1 + (known >> 1))
        else:
            depth, stud = depth + 1, lowest_bit(wanted & ~after)
            stack[depth].taken, stack[depth].least = after, IMPOSSIBLE
            stack[depth].next = book.over_stud[card, layer, stud]
            stack[depth].end = book.over_stud[card, layer, stud + 1]

        frame, mask = stack[depth], ZERO
        is_found = depth + frame.least <= limit
        while not mask and not is_found and frame.next < frame.end:
            place = book.places[book.over[frame.next]]
            frame.next += 1
            is_held = layer == GROUND or place.mask & ~(wanted | outline.roofed) != ZERO
            is_free = outline.stacks_freely or not place.mask & frame.taken
            if is_held and is_free and sizes >> place.block & 1:
                mask = place.mask
        if mask:
            after = frame.taken | (mask & wanted if layer == GROUND else mask)
            known = _bound(book, card, layer, wanted, after, sizes, limit - depth - 1)
        else:
            known = 2 * frame.least + (is_found or frame.least == IMPOSSIBLE)
            key = _key(card, layer, wanted, frame.taken, sizes)
            remember(book.memo, digest_of(key), key, known)
            depth -= 1
    return 2 * IMPOSSIBLE + 1


@inline
def _bound(
    book: Book, card: int, layer: int, wanted: Word, taken: Word, sizes: int, most: int
) -> int:
    """Twice a lower bound, plus one if it is exact. The memo is slow, so it is asked last."""
    bare = wanted & ~taken
    if not bare:
        return 1
    if most < 1:
        return 2
    shares = 0
    for block in range(len(book.studs)):
        if bare and sizes >> block & 1:
            reached = bare & book.reach[card, layer, block]
            shares += popcount(reached) * book.shares[block]
            bare ^= reached
    if bare:
        return 2 * IMPOSSIBLE + 1
    floor = (shares - 1) // WHOLE_BLOCK + 1
    if floor > most:
        return 2 * floor
    key = _key(card, layer, wanted, taken, sizes)
    return recall(book.memo, digest_of(key), key) or 2 * floor


@inline
def _key(card: int, layer: int, wanted: Word, taken: Word, sizes: int) -> Key:
    return taken, wanted, ZERO, Word((card << 8 | layer) << 32 | sizes)


@inline
def digest_of(key: Key) -> Word:
    return scramble(key[0] * _ODD[0] + key[1] * _ODD[1] + key[2] * _ODD[2] + key[3])
