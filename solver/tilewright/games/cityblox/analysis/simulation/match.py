"""Whole games, turn by turn, as kernels."""

from typing import NamedTuple

from .....compiled.bits import Ints, Word, Words, bit, lowest_bit, random_below, signed
from .....compiled.jit import inline, large_kernel
from .....compiled.registers import Registers
from ..players.needs import Records
from ..players.policies import (
    RANDOM,
    choose,
    favourite,
    plan_notches,
    take_off,
    to_give_up,
    to_mend,
)
from ..players.table import (
    BUILD,
    EVENT,
    FINISH,
    NONE,
    OPEN,
    PILE,
    REMOVE,
    RETURN,
    STANDING,
    Table,
    any_block,
    bare_studs,
    block_at,
    blocks_on,
    clear_lot,
    clear_table,
    filled_pile,
    note,
    note_block,
    put_on,
)

WATER_LEAK, LUNCH_BREAK, STORM, DONATION, DOUBLE, HURRICANE, FAULTY, SUBSIDY, SWAP = range(9)
"""The events, in the order of `lineup.EVENTS`."""
FROM_PILE, MEND, WRONG_CLAIM = range(9, 12)
"""The other causes of a block being built or taken off."""
NEVER, WHEN_SHORT, ALWAYS = range(3)
"""When finished lots return their blocks."""

_FRUITLESS_TURNS = 50
"""With no lot finished for so long, the reserve has run dry and the game is given up."""
_WRONG_CLAIM_ODDS = 10
"""Once in so many times, the random player claims a lot that has one stud still bare."""
_STEPS_FOR_A_TURN = 64
_ANY_BLOCK = -1


class Rules(Registers):
    pile: int
    takes: int
    """From each pile, by all the players."""
    lots_return: int
    faulty_blocks: int
    """The set of blocks that faulty construction costs."""
    is_winner_enough: bool


class Turn(Registers):
    setter: int
    drawn: int
    due: int
    """Of the seats in the queue for an event, those from `drawn` to `due` still wait."""


class Result(Registers):
    placed: int
    """How many seats completed their lots. The last player does not play on alone."""
    turns_to_win: int
    turns: int
    ran_out: int


class Match(NamedTuple):
    table: Table
    rules: Rules
    turn: Turn
    events_in_box: Ints
    events: Ints
    """How many of each are left in the stack."""
    queue: Ints


@large_kernel
def play_each(
    match: Match, deals: Ints, seeds: Words, results: Records, places: Ints, first: int
) -> int:
    """Play a game for each deal and seed, from `first`. Returns where to resume."""
    table, players = match.table, len(match.table.seats)
    for game in range(first, len(seeds)):
        result = results[game]
        _set_up(match, deals[game], seeds[game])
        result.placed = result.turns_to_win = result.turns = 0
        lots_left, last_finish = len(table.lots), 0
        enough = 1 if match.rules.is_winner_enough else players - 1
        while result.placed < enough and result.turns - last_finish < _FRUITLESS_TURNS:
            _play_turn(match)
            table.book.meter.steps -= _STEPS_FOR_A_TURN
            if table.book.meter.steps < 0:
                return game
            result.turns += 1
            left = 0
            for step in range(players):
                seat = (match.turn.setter + step) % players
                left += table.seats[seat].lots_left
                if not table.seats[seat].lots_left and not table.seats[seat].is_placed:
                    table.seats[seat].is_placed, places[game, result.placed] = True, seat
                    result.placed += 1
                    result.turns_to_win = result.turns_to_win or result.turns
            if left < lots_left:
                lots_left, last_finish = left, result.turns
        result.ran_out = table.counts.ran_out
    return len(seeds)


@inline
def _set_up(match: Match, cards: Ints, seed: Word) -> None:
    table, players = match.table, len(match.table.seats)
    clear_table(table, cards, seed)
    match.turn.setter, match.turn.drawn, match.turn.due = players - 1, 0, 0
    for event in range(len(match.events)):
        match.events[event] = 0
    for seat in range(players):
        for lot in range(table.seats[seat].first_lot, table.seats[seat].end_of_lots):
            plan_notches(table, seat, lot)


@inline
def _play_turn(match: Match) -> None:
    table, turn, players = match.table, match.turn, len(match.table.seats)
    turn.setter = (turn.setter + 1) % players
    while not table.seats[turn.setter].lots_left:
        turn.setter = (turn.setter + 1) % players
    pile = _set_out_pile(table, turn.setter, match.rules.pile)
    for step in range(match.rules.takes):
        seat = (turn.setter + step) % players
        if table.seats[seat].lots_left and not table.seats[seat].skips:
            pile = _take(match, seat, pile)
    for seat in range(players):
        table.seats[seat].skips = max(table.seats[seat].skips - 1, 0)
    while turn.drawn < turn.due:  # an event may finish a lot, and so bring on another
        turn.drawn += 1
        event = _draw_event(match)
        if event != NONE:
            _apply_event(match, match.queue[turn.drawn - 1], event)


@inline
def _set_out_pile(table: Table, setter: int, size: int) -> int:
    """All but the random player put in the block that they most want."""
    wanted = NONE
    if table.seats[setter].policy != RANDOM:
        wanted = favourite(table, setter, table.counts.sizes)[1]
    pile = filled_pile(table, 0 if wanted == NONE else 1 << wanted, size)
    note(table, PILE, setter, pile, NONE, NONE)
    return pile


@inline
def _take(match: Match, seat: int, pile: int) -> int:
    """One player's pick. Returns what is left of the pile."""
    table, player = match.table, match.table.seats[seat]
    block = _build(match, seat, pile, FROM_PILE)
    if block != NONE:
        pile ^= 1 << block
        if player.policy == RANDOM:
            _maybe_claim_wrongly(table, seat)
    else:
        lot, lifted = to_mend(table, seat)
        _lose(table, seat, lot, lifted, MEND)
        if lot == NONE and pile:
            block = any_block(table, pile)
            pile ^= 1 << block
            note(table, RETURN, seat, block, NONE, NONE)
    while player.extras and player.lots_left:
        player.extras -= 1
        spare = 0
        for block in range(len(table.stock)):
            if table.stock[block] > pile >> block & 1:
                spare |= 1 << block
        _build(match, seat, spare, DOUBLE)
    return pile


@large_kernel
def _build(match: Match, seat: int, offered: int, cause: int) -> int:
    """The player builds one of these blocks if it wants any. Returns which, or `NONE`."""
    table, player = match.table, match.table.seats[seat]
    lot, place = choose(table, seat, offered)
    if place == NONE:
        return NONE
    put_on(table, lot, place)
    note_block(table, BUILD, seat, cause, lot, table.lots[lot].blocks - 1)
    if not bare_studs(table, lot):
        table.lots[lot].state = STANDING
        player.lots_left -= 1
        note(table, FINISH, seat, NONE, NONE, lot)
        if player.lots_left:
            match.queue[match.turn.due] = seat
            match.turn.due += 1
        if match.rules.lots_return == ALWAYS:
            clear_lot(table, lot)
    for lot in range(len(table.lots) if match.rules.lots_return == WHEN_SHORT else 0):
        if table.lots[lot].state == STANDING and blocks_on(table, lot, 0) & ~table.counts.sizes:
            clear_lot(table, lot)
    block: int = table.book.places[place].block
    return block


@large_kernel
def _lose(table: Table, seat: int, lot: int, lifted: Word, cause: int) -> None:
    if lot != NONE:
        note(table, REMOVE, seat, NONE, cause, lot)
        take_off(table, seat, lot, lifted)


@inline
def _maybe_claim_wrongly(table: Table, seat: int) -> None:
    for lot in range(table.seats[seat].first_lot, table.seats[seat].end_of_lots):
        if table.lots[lot].state == OPEN and table.lots[lot].blocks and bare_studs(table, lot) == 1:
            if not random_below(table.generator, _WRONG_CLAIM_ODDS):
                _lose(table, seat, lot, to_give_up(table, seat, _ANY_BLOCK, lot)[1], WRONG_CLAIM)
            break


@inline
def _draw_event(match: Match) -> int:
    """A stack that has run out is shuffled again. `NONE` if the box has no events."""
    left = 0
    for event in range(len(match.events)):
        left += match.events[event]
    for event in range(0 if left else len(match.events)):
        match.events[event] = match.events_in_box[event]
        left += match.events[event]
    drawn = random_below(match.table.generator, left)
    for event in range(len(match.events)):
        drawn -= match.events[event]
        if drawn < 0:
            match.events[event] -= 1
            return event
    return NONE


@inline
def _apply_event(match: Match, seat: int, event: int) -> None:
    table, players = match.table, len(match.table.seats)
    if HURRICANE <= event <= SUBSIDY:
        touched = Word((1 << players) - 1)
    elif event == WATER_LEAK:
        touched = bit(seat)
    else:
        touched = _target_of(table, seat, DONATION <= event <= DOUBLE)
    note(table, EVENT, seat, signed(touched), event, NONE)
    for step in range(players):
        each = (seat + step) % players
        if not touched & bit(each):
            continue
        if event in (DONATION, SUBSIDY):
            _build(match, each, table.counts.sizes, event)
        elif event == LUNCH_BREAK:
            table.seats[each].skips += 1
        elif event == DOUBLE:
            table.seats[each].extras += 1
        elif event == SWAP:
            _swap(match, seat, each)
        else:
            blocks = match.rules.faulty_blocks if event == FAULTY else _ANY_BLOCK
            lot, lifted = to_give_up(table, each, blocks, NONE)
            _lose(table, each, lot, lifted, event)


@inline
def _target_of(table: Table, seat: int, is_gift: bool) -> Word:
    """Another player, if any is left: harm goes to the leader, and a gift to the last."""
    target, best, ties = Word(0), 0, 0
    for other in range(len(table.seats)):
        if other == seat or not table.seats[other].lots_left:
            continue
        studs = 0
        if table.seats[seat].policy != RANDOM:
            for lot in range(table.seats[other].first_lot, table.seats[other].end_of_lots):
                studs += bare_studs(table, lot)
        rank = -studs if is_gift else studs
        if not ties or rank <= best:
            best, ties = rank, 1 + (ties if rank == best else 0)
            if not random_below(table.generator, ties):
                target = bit(other)
    return target


@inline
def _swap(match: Match, seat: int, other: int) -> None:
    table = match.table
    my_lot, mine = to_give_up(table, seat, _ANY_BLOCK, NONE)
    their_lot, theirs = to_give_up(table, other, _ANY_BLOCK, NONE)
    if my_lot != NONE and their_lot != NONE:
        given = block_at(table, my_lot, lowest_bit(mine))
        taken = block_at(table, their_lot, lowest_bit(theirs))
        _lose(table, seat, my_lot, mine, SWAP)
        _lose(table, other, their_lot, theirs, SWAP)
        _build(match, seat, 1 << taken, SWAP)
        _build(match, other, 1 << given, SWAP)
