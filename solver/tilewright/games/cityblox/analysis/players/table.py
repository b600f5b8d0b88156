"""The lots and the reserve, as kernels change them, and a log of what happens to them."""

from typing import NamedTuple

import numpy as np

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
from .....compiled.jit import inline, large_kernel
from .....compiled.registers import Registers
from ...solve.search.strip import WINDOW
from .needs import ROOF, Book, Records

NONE = -1
OPEN, STANDING, CLEARED = range(3)
"""A lot is unfinished; or finished, and still holds its blocks; or has returned them."""
PILE, BUILD, RETURN, REMOVE, LIFT, FINISH, CLEAR, EVENT = range(8)
"""The kinds of step. Each block of a `REMOVE` follows it as a `LIFT`."""


class PlayerLot(Registers):
    card: int
    state: int
    notches: Word
    """The studs that its player means to leave as notches."""
    ground: Word
    covered: Word
    """The studs under a roof. Only levels 2 and 2B have roofs."""
    blocks: int


class Built(Registers):
    place: int
    level: int


class Seat(Registers):
    policy: int
    first_lot: int
    end_of_lots: int
    lots_left: int
    passes: int
    skips: int
    extras: int
    is_placed: bool


class Step(Registers):
    kind: int
    seat: int
    subject: int
    """A set of blocks, a block, a place, or the seat that an event is aimed at."""
    cause: int
    lot: int
    level: int


class Counts(Registers):
    sizes: int
    """The blocks that the reserve has."""
    ran_out: int
    steps: int
    """Those past the end of the log are counted, but not kept."""


class Table(NamedTuple):
    book: Book
    seats: Records
    lots: Records
    built: Records
    """Each lot's blocks, in the order of building. Each covers a new stud, so 64 are enough."""
    box: Ints
    stock: Ints
    counts: Counts
    log: Records
    generator: Words


def new_table(book: Book, policies: list[int], lots_each: int, box: list[int]) -> Table:
    seats, lots = Seat.array(len(policies)), len(policies) * lots_each
    seats["policy"], seats["first_lot"] = policies, range(0, lots, lots_each)
    seats["end_of_lots"] = seats["first_lot"] + lots_each
    stock = np.array([min(count, 1 << 40) for count in box], np.int64)
    return Table(
        book,
        seats,
        PlayerLot.array(lots),
        Built.array(lots, WINDOW),
        stock,
        stock.copy(),
        Counts(),
        Step.array(0),
        np.zeros(1, Word),
    )


@inline
def clear_table(table: Table, cards: Ints, seed: Word) -> None:
    table.generator[0] = seed
    table.counts.sizes, table.counts.ran_out = (1 << len(table.box)) - 1, 0
    table.counts.steps = 0
    for block in range(len(table.box)):
        table.stock[block] = table.box[block]
    for number in range(len(table.lots)):
        lot = table.lots[number]
        lot.card, lot.state, lot.blocks = cards[number], OPEN, 0
        lot.notches = lot.ground = lot.covered = ZERO
    for number in range(len(table.seats)):
        seat = table.seats[number]
        seat.lots_left, seat.is_placed = seat.end_of_lots - seat.first_lot, False
        seat.passes = seat.skips = seat.extras = 0


@inline
def note(table: Table, kind: int, seat: int, subject: int, cause: int, lot: int) -> None:
    if table.counts.steps < len(table.log):
        step = table.log[table.counts.steps]
        step.kind, step.seat, step.subject, step.cause, step.lot = kind, seat, subject, cause, lot
    table.counts.steps += 1


@inline
def note_block(table: Table, kind: int, seat: int, cause: int, lot: int, index: int) -> None:
    if table.counts.steps < len(table.log):
        table.log[table.counts.steps].level = table.built[lot, index].level
    note(table, kind, seat, table.built[lot, index].place, cause, lot)


@inline
def restock(table: Table, block: int, change: int) -> None:
    table.stock[block] += change
    if table.stock[block] > 0:
        table.counts.sizes |= 1 << block
    else:
        table.counts.sizes &= ~(1 << block)
        table.counts.ran_out |= 1 << block


@inline
def bare_studs(table: Table, number: int) -> int:
    lot = table.lots[number]
    return popcount(table.book.cards[lot.card].bare & ~lot.ground & ~lot.covered)


@inline
def block_at(table: Table, lot: int, index: int) -> int:
    block: int = table.book.places[table.built[lot, index].place].block
    return block


@inline
def mask_at(table: Table, lot: int, index: int) -> Word:
    mask: Word = table.book.places[table.built[lot, index].place].mask
    return mask


@inline
def blocks_on(table: Table, lot: int, first: int) -> int:
    """The set of a lot's blocks, from the `first` that was built."""
    blocks = 0
    for index in range(first, table.lots[lot].blocks):
        blocks |= 1 << block_at(table, lot, index)
    return blocks


@inline
def studs_under(table: Table, lot: int, blocks: int) -> tuple[Word, Word]:
    """The studs that a lot's first so many blocks fill, and those that they roof."""
    ground = covered = ZERO
    for index in range(blocks):
        place = table.book.places[table.built[lot, index].place]
        if place.layer == ROOF:
            covered |= place.mask
        else:
            ground |= place.mask
    return ground & table.book.cards[table.lots[lot].card].bare, covered


@inline
def put_on(table: Table, number: int, place: int) -> None:
    """Build a block from the reserve. It comes to rest on the highest block beneath it."""
    lot, level = table.lots[number], 1
    for index in range(lot.blocks):
        if mask_at(table, number, index) & table.book.places[place].mask:
            level = max(level, table.built[number, index].level + 1)
    if table.book.places[place].layer == ROOF:
        level = 2
    table.built[number, lot.blocks].place, table.built[number, lot.blocks].level = place, level
    lot.blocks += 1
    lot.ground, lot.covered = studs_under(table, number, lot.blocks)
    restock(table, table.book.places[place].block, -1)


@large_kernel
def lift(table: Table, number: int, lifted: Word) -> None:
    """Return some of a lot's blocks to the reserve. Bit `i` is the `i`th that was built."""
    lot, built, kept = table.lots[number], table.built[number], 0
    for index in range(lot.blocks):
        if lifted & bit(index):
            note_block(table, LIFT, NONE, NONE, number, index)
            restock(table, block_at(table, number, index), 1)
        else:
            built[kept].place, built[kept].level = built[index].place, built[index].level
            kept += 1
    lot.blocks = kept
    lot.ground, lot.covered = studs_under(table, number, kept)


@inline
def with_those_above(table: Table, lot: int, index: int) -> Word:
    """A block is built after those beneath it, so any later one that overlaps is above."""
    lifted, studs = bit(index), mask_at(table, lot, index)
    for later in range(index + 1, table.lots[lot].blocks):
        if mask_at(table, lot, later) & studs:
            lifted, studs = lifted | bit(later), studs | mask_at(table, lot, later)
    return lifted


@inline
def clear_lot(table: Table, lot: int) -> None:
    table.lots[lot].state = CLEARED
    for index in range(table.lots[lot].blocks):
        restock(table, block_at(table, lot, index), 1)
    note(table, CLEAR, NONE, NONE, NONE, lot)


@inline
def any_block(table: Table, blocks: int) -> int:
    """One of a set of blocks, at random."""
    left = Word(blocks)
    for _ in range(random_below(table.generator, popcount(left))):
        left = without_lowest(left)
    return lowest_bit(left)


@inline
def filled_pile(table: Table, pile: int, size: int) -> int:
    """A pile that is made up to its size at random, as far as the reserve allows."""
    while popcount(Word(pile)) < size and table.counts.sizes & ~pile:
        pile |= 1 << any_block(table, table.counts.sizes & ~pile)
    return pile
