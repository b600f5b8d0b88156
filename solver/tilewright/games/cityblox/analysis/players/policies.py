"""The simulated players' policies: which block to take, where to build it, and what to take off.

`random` builds any block that fits, and `greedy` the one that fills the most studs. `planner` looks
one move ahead with the exact cost to go, and passes rather than need more blocks. No policy models
the other players or the piles to come.
"""

from typing import Literal, get_args

from .....compiled.bits import FULL, ZERO, Word, popcount, random_below
from .....compiled.jit import inline, large_kernel
from .....compiled.memo import recall, remember
from .needs import GROUND, IMPOSSIBLE, ROOF, digest_of, needs, needs_up_to, plan_needs
from .table import NONE, OPEN, Table, block_at, blocks_on, lift, studs_under, with_those_above

Policy = Literal["random", "greedy", "planner"]
POLICIES: tuple[Policy, ...] = get_args(Policy)
RANDOM, GREEDY, PLANNER = range(3)

_MOST_PASSES = 3
"""Passes in a row, after which the planner takes a block that costs it a turn."""

# A move's rank is its change to the blocks needed, then the studs that it leaves, then its size.
_STUD = 128
_BLOCK = 128 * _STUD
_NO_CHANGE = 64 * _BLOCK
_NO_FIT = 4 * _NO_CHANGE
_TIES = 1 << 12


@inline
def choose(table: Table, seat: int, offered: int) -> tuple[int, int]:
    """The lot and the place for one of the offered blocks, or `NONE` twice to pass."""
    lot, block, rank, ties = favourite(table, seat, offered)
    player = table.seats[seat]
    if lot == NONE:
        player.passes += 1
        return NONE, NONE
    player.passes = 0
    # A block's first place lies snugly in a corner.
    skipped = 0 if player.policy == GREEDY else random_below(table.generator, ties)
    return lot, _scan(table, lot, block, player.policy, rank, skipped)[2]


@large_kernel
def favourite(table: Table, seat: int, offered: int) -> tuple[int, int, int, int]:
    """The lot and block of the best move, its rank, and how many places are as good."""
    player, book, sizes = table.seats[seat], table.book, table.counts.sizes
    best, weights = (NONE, NONE, _NO_FIT, 0), 0
    is_choosy = player.policy == PLANNER and player.passes < _MOST_PASSES
    worst = _NO_CHANGE + _BLOCK - 1 if is_choosy else _NO_FIT
    for number in range(player.first_lot, player.end_of_lots):
        lot = table.lots[number]
        question = Word((lot.card << 8 | (1 + player.policy + is_choosy) << 5) << 32 | sizes)
        # A lot's blocks have neighbouring slots, which the processor fetches together.
        digest = digest_of((lot.ground, lot.notches, lot.covered, question))
        for block in range(len(book.studs) if lot.state == OPEN else 0):
            if not offered >> block & 1:
                continue
            key = lot.ground, lot.notches, lot.covered, question | Word(block << 32)
            known = recall(book.memo, digest + Word(block), key)
            if not known:
                rank, ties, _ = _scan(table, number, block, player.policy, worst, NONE)
                known = rank * _TIES + ties
                if book.meter.steps < 0:
                    return NONE, NONE, _NO_FIT, 0
                remember(book.memo, digest + Word(block), key, known)
            rank, ties = known // _TIES, known % _TIES
            if ties and rank <= best[2]:
                weight = ties if player.policy == PLANNER else 1
                weights = weight + (weights if rank == best[2] else 0)
                if random_below(table.generator, weights) < weight:
                    best = number, block, rank, ties
    return best


@large_kernel
def _scan(
    table: Table, number: int, block: int, policy: int, best: int, skipped: int
) -> tuple[int, int, int]:
    """The best rank of a block on a lot, how many places have it, and one of those.

    No rank worse than `best` counts. It stops at the place that has `skipped` equals before it.
    """
    book, lot, sizes = table.book, table.lots[number], table.counts.sizes
    card, taken = book.cards[lot.card], lot.ground | lot.notches
    to_fill, to_roof = card.bare & ~taken, lot.notches & ~lot.covered
    ties, found, last_layer, before = 0, NONE, NONE, 0
    for index in range(book.of_block[lot.card, block], book.of_block[lot.card, block + 1]):
        mask, layer = book.places[index].mask, book.places[index].layer
        if layer == ROOF:
            is_held = mask & ~(lot.notches | card.roofed) != ZERO and not mask & to_fill
            fits = is_held and mask & to_roof != ZERO and not mask & lot.covered
            wanted, now, after = lot.notches, lot.covered, lot.covered | mask
        else:
            fits = mask & to_fill != ZERO if card.stacks_freely else not mask & taken
            wanted, now, after = card.bare, taken, taken | mask & card.bare
        if not fits:
            continue
        rank = _NO_CHANGE
        if policy != RANDOM:
            gain = popcount(mask & to_fill if card.stacks_freely else mask)
            rank += (64 - gain) * _STUD + book.studs[block]
        if policy == PLANNER:
            allowed = (best - rank) // _BLOCK
            if allowed < -1:  # no block saves more than one
                continue
            if layer != last_layer:
                last_layer, before = layer, needs(book, lot.card, layer, wanted, now, sizes)
            # Where blocks stack freely, none makes matters worse.
            most = before + (-1 if card.stacks_freely else allowed)
            still = needs_up_to(book, lot.card, layer, wanted, after, sizes, most)
            if still == IMPOSSIBLE or before == IMPOSSIBLE:
                continue
            rank += min(still - before, 0 if card.stacks_freely else IMPOSSIBLE) * _BLOCK
        if rank <= best:
            best, ties, found = rank, 1 + (ties if rank == best else 0), index
            if ties == skipped + 1:
                break
    return best, ties, found


@large_kernel
def _notch_plan(table: Table, card: int, policy: int, sizes: int) -> int:
    """A plan that can be built, at random; the planner's is one of the best. Or `NONE`."""
    book = table.book
    chosen, fewest, ties = NONE, IMPOSSIBLE - 1, 0
    for number in range(book.cards[card].first_plan, book.cards[card].end_of_plans):
        blocks = book.plans[number].blocks
        if blocks > fewest:
            break
        if sizes != (1 << len(book.studs)) - 1:
            blocks = plan_needs(book, card, book.plans[number].notches, sizes)
        if blocks < fewest and policy == PLANNER:
            fewest, ties = blocks, 0
        if blocks <= fewest:
            ties += 1
            if random_below(table.generator, ties) == 0:
                chosen = number
    return chosen


@inline
def plan_notches(table: Table, seat: int, number: int) -> None:
    lot = table.lots[number]
    plan = _notch_plan(table, lot.card, table.seats[seat].policy, table.counts.sizes)
    if plan != NONE:
        lot.notches = table.book.plans[plan].notches


@inline
def take_off(table: Table, seat: int, lot: int, lifted: Word) -> None:
    """Remove blocks, and plan the notches again if the lot is then empty."""
    lift(table, lot, lifted)
    if not table.lots[lot].blocks:
        plan_notches(table, seat, lot)


@large_kernel
def to_mend(table: Table, seat: int) -> tuple[int, Word]:
    """A lot that cannot be completed and its latest blocks, if taking them off would help."""
    book, player = table.book, table.seats[seat]
    for number in range(player.first_lot, player.end_of_lots):
        lot = table.lots[number]
        if lot.state != OPEN or not lot.blocks:
            continue
        bare, sizes, kept = book.cards[lot.card].bare, table.counts.sizes, lot.blocks
        while kept >= 0:
            sizes |= blocks_on(table, number, kept)
            ground, covered = studs_under(table, number, kept)
            blocks = needs(book, lot.card, ROOF, lot.notches, covered, sizes)
            blocks += needs(book, lot.card, GROUND, bare, ground | lot.notches, sizes)
            if blocks < IMPOSSIBLE:
                break
            kept -= 1
        if 0 <= kept < lot.blocks:
            return number, FULL << Word(kept)
        if kept < 0 and _notch_plan(table, lot.card, PLANNER, sizes) != NONE:
            return number, FULL
    return NONE, ZERO


@large_kernel
def to_give_up(table: Table, seat: int, blocks: int, only_lot: int) -> tuple[int, Word]:
    """A lot, and the block that it would least miss with those above it, from a set of blocks."""
    player = table.seats[seat]
    best, least, ties = (NONE, ZERO), _NO_FIT, 0
    for lot in range(player.first_lot, player.end_of_lots):
        if table.lots[lot].state != OPEN or (only_lot != NONE and lot != only_lot):
            continue
        for index in range(table.lots[lot].blocks):
            block, lifted = block_at(table, lot, index), with_those_above(table, lot, index)
            loss = popcount(lifted) * _STUD
            loss += 0 if player.policy == RANDOM else table.book.studs[block]
            if blocks >> block & 1 and loss <= least:
                least, ties = loss, 1 + (ties if loss == least else 0)
                if ties == 1 or (
                    player.policy == RANDOM and not random_below(table.generator, ties)
                ):
                    best = lot, lifted
    return best
