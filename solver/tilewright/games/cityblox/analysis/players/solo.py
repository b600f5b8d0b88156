"""Monte Carlo estimates of the turns that one planner needs, alone or with rivals for each pile."""

from collections import Counter

import numpy as np

from .....answers import Budget
from .....compiled.bits import Ints, Words, random_below
from .....compiled.jit import large_kernel
from ...position import PILE, Position
from ..dealing import seeds_from
from .blueprint import blocks_in_play, blueprint_of, book_of, work_through
from .policies import PLANNER, choose, favourite, plan_notches, take_off, to_mend
from .table import (
    NONE,
    OPEN,
    STANDING,
    Table,
    bare_studs,
    clear_lot,
    clear_table,
    filled_pile,
    new_table,
    put_on,
    restock,
)

_TURNS_TO_GIVE_UP = 200
_APPEAL_OF_LARGEST, _APPEAL_OF_ANY = 60, 2
"""A rival takes a block in proportion to its appeal, as planners do in games at level 1."""


def turns_to_finish(position: Position, tries: int, budget: Budget, rivals: int = 0) -> Ints | None:
    """The planner's turns in seeded tries under random piles; None if it cannot finish them all.

    With `rivals`, it takes its turn among so many others. Raises `OutOfTimeError`.
    """
    blueprints = [blueprint_of(position.only(card), budget) for card in position.cards]
    usable = [blueprint for blueprint in blueprints if blueprint]
    if len(usable) < len(blueprints):
        return None
    names = [block.name for block in blocks_in_play(position)]
    table = new_table(book_of(usable), [PLANNER], len(usable), [position.stock[n] for n in names])
    held = Counter((b.card, b.piece) for b in position.built if b.card not in position.returned)
    returns = np.array([[held[card.name, name] for name in names] for card in position.cards])
    seeds, turns = seeds_from(budget.seed, tries), np.zeros(tries, np.int64)
    rules = rivals, position.allows_turns, _TURNS_TO_GIVE_UP * len(usable)
    cards = np.arange(len(usable))

    def resume(first: int) -> int:
        return _try_each(table, cards, returns, rules, seeds, turns, first)

    work_through(tries, resume, table.book, budget)
    return None if NONE in turns else turns


@large_kernel
def _try_each(
    table: Table,
    cards: Ints,
    returns: Ints,
    rules: tuple[int, bool, int],
    seeds: Words,
    turns: Ints,
    first: int,
) -> int:
    """`returns` holds the blocks that stood on each lot before play, and come back with it."""
    rivals, do_lots_return, most_turns = rules
    player = table.seats[0]
    for number in range(first, len(seeds)):
        clear_table(table, cards, seeds[number])
        for lot in range(len(cards)):
            plan_notches(table, 0, lot)
        turns[number] = NONE
        for turn in range(most_turns):
            for lot in range(len(cards)):
                if table.lots[lot].state == OPEN and not bare_studs(table, lot):
                    table.lots[lot].state = STANDING
                    player.lots_left -= 1
                    if do_lots_return:
                        clear_lot(table, lot)
                        for block in range(len(table.box)):
                            restock(table, block, returns[lot, block])
            if not player.lots_left:
                turns[number] = turn
                break
            _take_turn(table, rivals, (number + turn) % (rivals + 1))
            table.book.meter.steps -= len(cards)
        if table.book.meter.steps < 0:
            return number
        if turns[number] == NONE:
            break
    return len(seeds)


@large_kernel
def _take_turn(table: Table, rivals: int, ahead: int) -> None:
    """So many rivals pick first. With rivals, whoever sets out the pile puts in what they want."""
    pile = 0
    if rivals and not ahead:
        wanted = favourite(table, 0, table.counts.sizes)[1]
        pile = 0 if wanted == NONE else 1 << wanted
    pile = filled_pile(table, pile, PILE)
    for _ in range(ahead):
        taken, appeals = 0, 0
        for block in range(len(table.box) if pile & (pile - 1) else 0):
            if pile >> block & 1:
                appeal = _APPEAL_OF_ANY + table.book.studs[block] if block else _APPEAL_OF_LARGEST
                appeals += appeal
                if random_below(table.generator, appeals) < appeal:
                    taken = 1 << block
        pile ^= taken
    lot, place = choose(table, 0, pile)
    if place != NONE:
        put_on(table, lot, place)
        return
    lot, lifted = to_mend(table, 0)
    if lot != NONE:
        take_off(table, 0, lot, lifted)
