"""The exact search: build every square by its deadline, and end with the colours in balance.

It branches on the quarter or the tile with the fewest options for the dead ends that it has
caused; or, with prices, on the quarter with the fewest likely options, the likeliest first. Once
nothing more is due, it lays or gives up the tiles that are left, to mend the balance.

It remembers its dead ends. A state that fails by its shape alone is stored without its colours, and
so stands for them all. One that fails by its colours is stored with the tolerance that it missed.
"""

import math

from .....compiled.bits import Ints, random_below, signed
from .....compiled.jit import inline, large_kernel
from .....compiled.memo import digest_of, recall, remember
from .....geometry import WHOLE
from .board import (
    EITHER,
    FILLED,
    FOUNTAIN_KIND,
    FOUNTAINS,
    SPENT,
    Placements,
    copy_words,
    evening_paint,
    lay,
    lead_at,
    nibble,
    snugness,
)
from .frames import (
    DEAD,
    DEPTH,
    END,
    FOUND,
    HAS_BUILT,
    IS_FLIPPED,
    NEVER,
    NEXT,
    OPEN,
    PAINT,
    PAUSED,
    PLACEMENT,
    ROUND,
    UNBALANCED,
    VERDICT,
    WORK,
    Goal,
    Market,
    Search,
)
from .narrowing import can_balance, narrow, waste_of
from .pricing import narrow_by_prices

_LOW_HALF = (1 << 32) - 1
_NOTHING = -1
_ANY_COLOURS = -1
_NODE_WORK = 100
_CHANCE = 24
"""The most that chance adds to a rank."""
_RANKS_FOR_A_SHARE, _NO_SHARE = 48, 1e-30


@large_kernel
def advance(
    table: Placements, goal: Goal, search: Search, market: Market, work: int, restart: bool
) -> int:
    """Search until the `WORK` counter reaches `work`. When `FOUND`, the frames hold the moves."""
    depth, verdict = 0 if restart else search.counters[DEPTH], OPEN
    is_new = restart
    while True:
        if is_new:
            verdict = _open(table, goal, search, market, depth)
        frame = search.frames[depth]
        if verdict == OPEN and frame[NEXT] == frame[END]:
            verdict = frame[VERDICT]
            state = search.states[depth]
            key = state[: lead_at(state)] if verdict == DEAD else state
            missed = _ANY_COLOURS if verdict == DEAD else 1 + goal.tolerance
            remember(search.memo, digest_of(key), key, missed)
        search.counters[DEPTH] = depth
        is_new = verdict == OPEN
        if is_new:
            if search.counters[WORK] >= work:
                return PAUSED
            _make_move(table, goal, search, depth)
            depth += 1
        elif verdict == FOUND or depth == 0:
            return verdict
        else:
            depth -= 1
            _note_failure(table, search.frames[depth], verdict)
            verdict = OPEN


@inline
def _note_failure(table: Placements, frame: Ints, verdict: int) -> None:
    """Move on to the next option, unless the tile's other side might help."""
    if verdict == UNBALANCED:
        frame[VERDICT] = UNBALANCED
        is_laid = frame[PLACEMENT] != _NOTHING
        if is_laid and table.sides[frame[PLACEMENT]] == EITHER and not frame[IS_FLIPPED]:
            frame[IS_FLIPPED] = True
            return
    frame[IS_FLIPPED] = False
    frame[NEXT] += 1


@inline
def _make_move(table: Placements, goal: Goal, search: Search, depth: int) -> None:
    frame, state = search.frames[depth], search.states[depth + 1]
    copy_words(search.states[depth], state)
    copy_words(search.slack[depth], search.slack[depth + 1])
    option = _best_option(search.options[depth], frame[NEXT], frame[END])
    is_laid = option < len(table.kind)
    kind = table.kind[option] if is_laid else option - len(table.kind)
    frame[PLACEMENT] = option if is_laid else _NOTHING
    if kind != FOUNTAIN_KIND:
        state[SPENT] |= 1 << kind
        frame[ROUND] = goal.dealt[kind]
    elif is_laid:
        # The latest fountain that will do leaves the most open.
        frame[ROUND] = min(search.due[option], search.slack.shape[1] - 1)
        while not state[FOUNTAINS] >> frame[ROUND] & 1:
            frame[ROUND] -= 1
        state[FOUNTAINS] ^= 1 << frame[ROUND]
    else:
        state[FOUNTAINS] = 0
    if is_laid:
        frame[PAINT] = evening_paint(table, state, option) ^ (EITHER * frame[IS_FLIPPED])
        lay(table, state, option, frame[PAINT])
        for round_ in range(frame[ROUND], search.slack.shape[1]):
            search.slack[depth + 1, round_] -= waste_of(table, goal, option, round_)


@inline
def _best_option(options: Ints, first: int, end: int) -> int:
    for index in range(first + 1, end):
        if options[index] < options[first]:
            options[index], options[first] = options[first], options[index]
    return int(options[first]) & _LOW_HALF


@inline
def _open(table: Placements, goal: Goal, search: Search, market: Market, depth: int) -> int:
    """Judge a new state, and list its options if it is `OPEN`."""
    state, frame = search.states[depth], search.frames[depth]
    search.counters[WORK] += _NODE_WORK
    outline = state[: lead_at(state)]
    if recall(search.memo, digest_of(outline), outline) == _ANY_COLOURS:
        return DEAD
    if recall(search.memo, digest_of(state), state) == 1 + goal.tolerance:
        return UNBALANCED
    if not narrow(table, goal, search, depth):
        return DEAD
    quarter, count = _hardest_quarter(goal, search, state, True)
    if quarter != _NOTHING and count == 0:
        search.blame[quarter >> 2] += 1
        return DEAD
    search.counters[HAS_BUILT] |= quarter == _NOTHING
    # A failure by colour has every tile above it tried on its other side, which is wasted work
    # unless the shape can be built at all.
    if (depth == 0 or search.counters[HAS_BUILT]) and not can_balance(table, goal, search, depth):
        return UNBALANCED
    frame[NEXT] = frame[END] = frame[IS_FLIPPED] = 0
    frame[VERDICT] = DEAD
    if quarter == _NOTHING:
        if abs(state[lead_at(state)]) <= goal.tolerance:
            return FOUND
        frame[VERDICT] = UNBALANCED
        _offer_leftover(table, search, depth)
        return OPEN
    return _branch(table, goal, search, market, depth, quarter, count)


@inline
def _branch(
    table: Placements,
    goal: Goal,
    search: Search,
    market: Market,
    depth: int,
    quarter: int,
    count: int,
) -> int:
    """Offer the `count` placements that cover a quarter, or else a narrower choice."""
    is_priced = search.live_starts[depth, -1] >= goal.priced_from
    if not is_priced:
        kind = _harder_tile(table, goal, search, depth, 2 * count / search.blame[quarter >> 2])
    elif narrow_by_prices(table, goal, search, market, depth):
        kind, quarter = _NOTHING, _hardest_quarter(goal, search, search.states[depth], False)[0]
    else:
        return DEAD
    for placement in search.live[depth, : search.live_starts[depth, -1]]:
        covers = table.masks[placement, quarter >> 6] >> (quarter & 63) & 1
        if covers if kind == _NOTHING else table.kind[placement] == kind:
            if is_priced:
                rank = int(-_RANKS_FOR_A_SHARE * math.log(market.shares[placement] + _NO_SHARE))
            else:
                rank = _rank(table, goal, search, depth, placement)
            _offer(search, depth, signed(placement), rank + random_below(search.generator, _CHANCE))
    return OPEN


@inline
def _hardest_quarter(goal: Goal, search: Search, state: Ints, by_blame: bool) -> tuple[int, int]:
    """The empty quarter that is due and hardest to cover, and how many placements cover it."""
    hardest, fewest, its_blame = _NOTHING, 1, 0
    for square in range(len(goal.deadline)):
        filled = nibble(state, FILLED, square)
        if filled == WHOLE or goal.deadline[square] == NEVER:
            continue
        tally, blame = search.tally[16 * square :], search.blame[square] if by_blame else 1
        for quarter in range(4):
            own = 1 << quarter
            clockwise, anticlockwise = 1 << ((quarter + 1) & 3), 1 << ((quarter - 1) & 3)
            count = tally[WHOLE] + tally[own | clockwise] + tally[own | anticlockwise]
            if not filled & own and count * its_blame < fewest * blame:
                hardest, fewest, its_blame = 4 * square + quarter, count, blame
    return hardest, fewest


@inline
def _harder_tile(table: Placements, goal: Goal, search: Search, depth: int, ease: float) -> int:
    """A tile that is too large to give up, and harder to place than `ease`, if there is one."""
    starts, hardest = search.live_starts[depth], _NOTHING
    for kind in range(1, len(table.area)):
        count = starts[kind + 1] - starts[kind]
        if count == 0 or count >= ease * search.blame[len(goal.deadline) + kind]:
            continue
        for round_ in range(goal.dealt[kind], search.slack.shape[1]):
            if table.area[kind] > search.slack[depth, round_]:
                hardest, ease = kind, count / search.blame[len(goal.deadline) + kind]
    return hardest


@inline
def _rank(table: Placements, goal: Goal, search: Search, depth: int, placement: int) -> int:
    """Lower is tried sooner: large pieces, that lie snugly and were dealt late."""
    kind, snug = table.kind[placement], snugness(table, search.states[depth], placement)
    lateness = 0 if kind == FOUNTAIN_KIND else goal.dealt[kind]
    return int(-8 * table.area[kind] - 3 * snug - 4 * lateness)


@inline
def _offer_leftover(table: Placements, search: Search, depth: int) -> None:
    """Lay the last kind that still fits anywhere, or give it up."""
    starts = search.live_starts[depth]
    if not starts[-1]:
        return
    kind = table.kind[search.live[depth, starts[-1] - 1]]
    state = search.states[depth]
    for index in range(starts[kind], starts[kind + 1]):
        placement = signed(search.live[depth, index])
        trial = search.states[depth + 1]
        copy_words(state, trial)
        lay(table, trial, placement, evening_paint(table, state, placement))
        _offer(search, depth, placement, abs(trial[lead_at(state)]))
    _offer(search, depth, len(table.kind) + kind, abs(state[lead_at(state)]))


@inline
def _offer(search: Search, depth: int, option: int, rank: int) -> None:
    frame = search.frames[depth]
    search.options[depth, frame[END]] = rank << 32 | option
    frame[END] += 1
