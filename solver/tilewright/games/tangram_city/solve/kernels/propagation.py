"""Forward checking: the placements that are still live in a state, and bounds that end a branch.

The main bound is on wasted area, as in bin packing. A round's *slack* is the area dealt by then,
less the area due by then. Its *waste* is the dealt area that does not lie on squares due by then,
and cannot exceed the slack.

A placement's wastes are packed in one word, with a byte (a *lane*) for each round, in unary. One
AND then compares all the rounds, or takes their minimum. So only the first eight rounds are
tracked, and up to eight half-squares of each. Beyond that the bound is weaker, but still true.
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
from .frames import NEVER, Goal, Tree

_LANES = 8
"""Rounds whose waste is tracked, and the most that is tracked of each."""
_ONE_IN_EACH_LANE = 0x0101_0101_0101_0101


@large_kernel
def tabulate_waste(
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
    """A mask of the lanes of the earlier rounds."""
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
    """The first round in which a piece of this kind can be laid, or `NEVER` if none is left."""
    if kind == FOUNTAIN_KIND:
        return min(lowest_bit(Word(state[FOUNTAINS])), NEVER)
    is_out = goal.rationed >> kind & 1 and ones(state[SPENT] & goal.rationed) >= goal.ration
    return NEVER if is_out or state[SPENT] >> kind & 1 else int(goal.dealt[kind])


@inline
def propagate(table: Placements, goal: Goal, tree: Tree, depth: int) -> bool:
    """List and tally the live placements. False if the waste to come exceeds some slack."""
    state, spare, rounds = tree.states[depth], tree.spare, tree.slack.shape[1]
    too_wasteful = 0
    for round_ in range(rounds):
        spare[round_] = slack = tree.slack[depth, round_]
        if slack < 0:
            return False
        if slack < _LANES and round_ < _LANES:
            too_wasteful |= 1 << (8 * round_ + slack)
    for part in range(len(tree.tally)):
        tree.tally[part] = 0
    starts = tree.live_starts[depth]
    for kind in range(len(table.area)):
        starts[kind + 1] = starts[kind]
        dealt = _earliest_round(goal, state, kind)
        if dealt == NEVER:
            continue
        starts[kind + 1] += _keep_possible(table, tree, depth, kind, dealt, too_wasteful)
        least_waste = _tally(table, tree, depth, kind)
        if kind == FOUNTAIN_KIND or not least_waste:
            continue
        for round_ in range(dealt, min(rounds, _LANES)):
            spare[round_] -= min(ones(least_waste >> (8 * round_) & 255), table.area[kind])
            if spare[round_] < 0:
                tree.weights[len(goal.deadline) + kind] += 1
                return False
    return True


@inline
def _keep_possible(
    table: Placements, tree: Tree, depth: int, kind: int, dealt: int, too_wasteful: int
) -> int:
    """Copy a kind's placements that survive from the depth above. Gives how many."""
    filled, masks, waste, due = tree.states[depth, FILLED:], table.masks, tree.waste, tree.due
    first, end = tree.live_starts[depth - 1, kind], tree.live_starts[depth - 1, kind + 1]
    kept, count = tree.live[depth, tree.live_starts[depth, kind] :], ZERO
    for placement in tree.live[depth - 1, first:end]:
        clash = waste[placement] & too_wasteful
        for word in range(masks.shape[1]):
            clash |= masks[placement, word] & filled[word]
        kept[count] = placement
        count += Word((clash == 0) & (due[placement] >= dealt))
    tree.progress.work += end - first + 8
    return signed(count)


@inline
def _tally(table: Placements, tree: Tree, depth: int, kind: int) -> int:
    """Count a kind's live placements by part. Gives their least waste in each round."""
    tally, parts, part_count = tree.tally, table.parts, table.part_count[kind]
    first, end = tree.live_starts[depth, kind], tree.live_starts[depth, kind + 1]
    least_waste = -1
    for placement in tree.live[depth, first:end]:
        least_waste &= tree.waste[placement]
        for part in range(part_count):
            tally[parts[placement, part]] += 1
    return least_waste


@inline
def can_balance(table: Placements, goal: Goal, tree: Tree, depth: int) -> bool:
    """Could the colour that is behind catch up, if all that is left went its way?"""
    state, starts = tree.states[depth], tree.live_starts[depth]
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
