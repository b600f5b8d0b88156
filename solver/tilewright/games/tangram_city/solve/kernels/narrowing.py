"""What is still possible in a state: its live placements, and the bounds that end a branch.

Whatever is dealt by a round and does not lie on squares due by then is that round's *waste*, and
cannot exceed its slack. In unary, one AND compares all the rounds' wastes, or takes their least.
"""

from .....compiled.bits import ZERO, Indices, Ints, Word, lowest_bit, signed
from .....compiled.jit import inline, large_kernel
from .....geometry import WHOLE
from .board import (
    FILLED,
    FOUNTAIN_KIND,
    FOUNTAINS,
    GREEN,
    RED,
    SPENT,
    Numbers,
    Placements,
    halves_in,
    lead_at,
    nibble,
    ones,
)
from .frames import NEVER, WORK, Goal, Search

_LANES = 8
"""Rounds whose waste is tracked, and the most that is tracked of each."""
_ONE_IN_EACH_LANE = 0x0101_0101_0101_0101


@large_kernel
def survey(
    parts: Numbers, kinds: Indices, deadline: Ints, dealt: Ints, due: Ints, waste: Ints
) -> None:
    """Fill in `due` and `waste` for the placements of the pieces that may be laid."""
    for placement in range(len(parts)):
        if dealt[kinds[placement]] == NEVER and kinds[placement] != FOUNTAIN_KIND:
            continue
        earliest, lanes = NEVER, 0
        for index in range(parts.shape[1]):
            part = parts[placement, index]
            if part & WHOLE:  # those of a small tile are padded
                earliest = min(earliest, deadline[part >> 4])
                too_soon = _lanes_before(deadline[part >> 4])
                lanes |= (lanes << 1 | _ONE_IN_EACH_LANE) & too_soon
                if part & WHOLE == WHOLE:
                    lanes |= (lanes << 1 | _ONE_IN_EACH_LANE) & too_soon
        # A tile wastes nothing before it is dealt, and a fountain's round is not yet known.
        due[placement], waste[placement] = earliest, lanes & ~_lanes_before(dealt[kinds[placement]])


@inline
def _lanes_before(round_: int) -> int:
    return (1 << 8 * round_) - 1 if round_ < _LANES else -1


@inline
def waste_of(table: Placements, goal: Goal, placement: int, round_: int) -> int:
    waste = 0
    for index in range(table.part_count[table.kind[placement]]):
        part = table.parts[placement, index]
        waste += halves_in(part) if goal.deadline[part >> 4] > round_ else 0
    return waste


@inline
def _earliest_round(goal: Goal, state: Ints, kind: int) -> int:
    """When a piece of this kind is first to be had; `NEVER` if none is left."""
    if kind == FOUNTAIN_KIND:
        return min(lowest_bit(Word(state[FOUNTAINS])), NEVER)
    is_out = goal.rationed >> kind & 1 and ones(state[SPENT] & goal.rationed) >= goal.ration
    return NEVER if is_out or state[SPENT] >> kind & 1 else int(goal.dealt[kind])


@inline
def narrow(table: Placements, goal: Goal, search: Search, depth: int) -> bool:
    """List and tally the live placements. False if the waste to come exceeds some slack."""
    state, spare, rounds = search.states[depth], search.spare, search.slack.shape[1]
    too_wasteful = 0
    for round_ in range(rounds):
        spare[round_] = slack = search.slack[depth, round_]
        if slack < 0:
            return False
        if slack < _LANES and round_ < _LANES:
            too_wasteful |= 1 << (8 * round_ + slack)
    for part in range(len(search.tally)):
        search.tally[part] = 0
    starts = search.live_starts[depth]
    for kind in range(len(table.area)):
        starts[kind + 1] = starts[kind]
        dealt = _earliest_round(goal, state, kind)
        if dealt == NEVER:
            continue
        starts[kind + 1] += _keep_possible(table, search, depth, kind, dealt, too_wasteful)
        least_waste = _tally(table, search, depth, kind)
        if kind == FOUNTAIN_KIND or not least_waste:
            continue
        for round_ in range(dealt, min(rounds, _LANES)):
            spare[round_] -= min(ones(least_waste >> (8 * round_) & 255), table.area[kind])
            if spare[round_] < 0:
                search.blame[len(goal.deadline) + kind] += 1
                return False
    return True


@inline
def _keep_possible(
    table: Placements, search: Search, depth: int, kind: int, dealt: int, too_wasteful: int
) -> int:
    """Copy a kind's placements that survive from the depth above. Gives how many."""
    filled, masks, waste, due = search.states[depth, FILLED:], table.masks, search.waste, search.due
    first, end = search.live_starts[depth - 1, kind], search.live_starts[depth - 1, kind + 1]
    kept, count = search.live[depth, search.live_starts[depth, kind] :], ZERO
    for placement in search.live[depth - 1, first:end]:
        clash = waste[placement] & too_wasteful
        for word in range(masks.shape[1]):
            clash |= masks[placement, word] & filled[word]
        kept[count] = placement
        count += Word((clash == 0) & (due[placement] >= dealt))
    search.counters[WORK] += end - first + 8
    return signed(count)


@inline
def _tally(table: Placements, search: Search, depth: int, kind: int) -> int:
    """Count a kind's live placements by part. Gives their least waste in each round."""
    tally, parts, part_count = search.tally, table.parts, table.part_count[kind]
    first, end = search.live_starts[depth, kind], search.live_starts[depth, kind + 1]
    least_waste = -1
    for placement in search.live[depth, first:end]:
        least_waste &= search.waste[placement]
        for part in range(part_count):
            tally[parts[placement, part]] += 1
    return least_waste


@inline
def can_balance(table: Placements, goal: Goal, search: Search, depth: int) -> bool:
    """Could the colour that is behind catch up, if all that is left went its way?"""
    state, starts = search.states[depth], search.live_starts[depth]
    lead = lead_at(state)
    behind, gap = GREEN if state[lead] > 0 else RED, abs(state[lead]) - goal.tolerance
    if gap <= 0:
        return True
    squares, halves = 0, ones(state[FOUNTAINS])
    for square in range(len(goal.deadline)):
        paint = nibble(state, lead + 1, square)
        if nibble(state, FILLED, square) != WHOLE and (not paint or paint & behind):
            squares += 1
            halves += paint != 0
    for kind in range(1, len(table.area)):
        halves += table.area[kind] if starts[kind + 1] > starts[kind] else 0
    return bool(min(squares, halves >> 1) >= gap)
