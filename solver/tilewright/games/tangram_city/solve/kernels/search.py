"""The exact search: build every square by its deadline, and end with the colours in balance.

It is backtracking with forward checking (`propagation`) and the dom/wdeg heuristic. It branches on
the quarter or the tile with the fewest options for its weight, which counts the dead ends that it
has caused. See Boussemart, Hemery, Lecoutre and Sais, "Boosting systematic search by weighting
constraints", ECAI 2004. Where the bound in `lagrangian` is used, its fractional solution picks the
quarter and orders the moves instead. Once nothing more is due, the search lays or gives up the
tiles that are left, to mend the balance.

Failed states are recorded as nogoods. One that fails by its shape alone is stored without its
colours, and so stands for every colouring. One that fails by its colours is stored with the
tolerance that it missed. The time is exponential: boards much over 7x7 are seldom refuted.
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
from .frames import DEAD, FOUND, NEVER, OPEN, PAUSED, UNBALANCED, Duals, Frame, Goal, Tree
from .lagrangian import fix_by_reduced_cost
from .propagation import can_balance, propagate, waste_of

_LOW_HALF = (1 << 32) - 1
"""The move in an option: a placement, or `len(table.kind) + kind` to give that kind up."""
_NOTHING = -1
_ANY_COLOURS = -1
"""In the memo, a state that fails by its shape. Others hold 1 + the tolerance that they missed."""
_NODE_WORK = 100
_RANK_NOISE = 24
"""The most random noise that is added to a rank, so that restarts differ."""
_RANKS_FOR_A_SHARE, _NO_SHARE = 48, 1e-30


@large_kernel
def advance(
    table: Placements, goal: Goal, tree: Tree, duals: Duals, work: int, restart: bool
) -> int:
    """Search until `progress.work` reaches `work`. When `FOUND`, the frames hold the moves."""
    depth, verdict = 0 if restart else tree.progress.depth, OPEN
    is_new = restart
    while True:
        if is_new:
            verdict = _open(table, goal, tree, duals, depth)
        frame = tree.frames[depth]
        if verdict == OPEN and frame.next_option == frame.option_count:
            verdict = frame.verdict
            state = tree.states[depth]
            key = state[: lead_at(state)] if verdict == DEAD else state
            missed = _ANY_COLOURS if verdict == DEAD else 1 + goal.tolerance
            remember(tree.memo, digest_of(key), key, missed)
        tree.progress.depth = depth
        is_new = verdict == OPEN
        if is_new:
            if tree.progress.work >= work:
                return PAUSED
            _make_move(table, goal, tree, depth)
            depth += 1
        elif verdict == FOUND or depth == 0:
            return verdict
        else:
            depth -= 1
            _note_failure(table, tree.frames[depth], verdict)
            verdict = OPEN


@inline
def _note_failure(table: Placements, frame: Frame, verdict: int) -> None:
    """Move on to the next option, unless the tile's other side might help."""
    if verdict == UNBALANCED:
        frame.verdict = UNBALANCED
        is_laid = frame.placement != _NOTHING
        if is_laid and table.sides[frame.placement] == EITHER and not frame.is_flipped:
            frame.is_flipped = True
            return
    frame.is_flipped = False
    frame.next_option += 1


@inline
def _make_move(table: Placements, goal: Goal, tree: Tree, depth: int) -> None:
    frame, state = tree.frames[depth], tree.states[depth + 1]
    copy_words(tree.states[depth], state)
    copy_words(tree.slack[depth], tree.slack[depth + 1])
    option = _best_option(tree.options[depth], frame.next_option, frame.option_count)
    is_laid = option < len(table.kind)
    kind = table.kind[option] if is_laid else option - len(table.kind)
    frame.placement = option if is_laid else _NOTHING
    if kind != FOUNTAIN_KIND:
        state[SPENT] |= 1 << kind
        frame.round_ = goal.dealt[kind]
    elif is_laid:
        # Use the latest fountain that meets the deadline, since earlier ones fit more places.
        frame.round_ = min(tree.due[option], tree.slack.shape[1] - 1)
        while not state[FOUNTAINS] >> frame.round_ & 1:
            frame.round_ -= 1
        state[FOUNTAINS] ^= 1 << frame.round_
    else:
        state[FOUNTAINS] = 0
    if is_laid:
        frame.paint = evening_paint(table, state, option) ^ (EITHER * frame.is_flipped)
        lay(table, state, option, frame.paint)
        for round_ in range(frame.round_, tree.slack.shape[1]):
            tree.slack[depth + 1, round_] -= waste_of(table, goal, option, round_)


@inline
def _best_option(options: Ints, first: int, end: int) -> int:
    """Swap the option of lowest rank to the front, and return it."""
    for index in range(first + 1, end):
        if options[index] < options[first]:
            options[index], options[first] = options[first], options[index]
    return int(options[first]) & _LOW_HALF


@inline
def _open(table: Placements, goal: Goal, tree: Tree, duals: Duals, depth: int) -> int:
    """Judge a new state, and list its options if it is `OPEN`."""
    state, frame = tree.states[depth], tree.frames[depth]
    tree.progress.work += _NODE_WORK
    outline = state[: lead_at(state)]
    if recall(tree.memo, digest_of(outline), outline) == _ANY_COLOURS:
        return DEAD
    if recall(tree.memo, digest_of(state), state) == 1 + goal.tolerance:
        return UNBALANCED
    if not propagate(table, goal, tree, depth):
        return DEAD
    quarter, count = _hardest_quarter(goal, tree, state, True)
    if quarter != _NOTHING and count == 0:
        tree.weights[quarter >> 2] += 1
        return DEAD
    tree.progress.has_built |= quarter == _NOTHING
    # A failure by colour has every tile above it tried on its other side, which is wasted work
    # unless the shape can be built at all.
    if (depth == 0 or tree.progress.has_built) and not can_balance(table, goal, tree, depth):
        return UNBALANCED
    frame.next_option, frame.option_count, frame.is_flipped = 0, 0, False
    frame.verdict = DEAD
    if quarter == _NOTHING:
        if abs(state[lead_at(state)]) <= goal.tolerance:
            return FOUND
        frame.verdict = UNBALANCED
        _branch_on_leftover(table, tree, depth)
        return OPEN
    return _branch(table, goal, tree, duals, depth, quarter, count)


@inline
def _branch(
    table: Placements,
    goal: Goal,
    tree: Tree,
    duals: Duals,
    depth: int,
    quarter: int,
    count: int,
) -> int:
    """List the `count` placements that cover a quarter, or a tile's if it is more constrained."""
    is_priced = tree.live_starts[depth, -1] >= goal.priced_from
    if not is_priced:
        kind = _harder_tile(table, goal, tree, depth, 2 * count / tree.weights[quarter >> 2])
    elif fix_by_reduced_cost(table, goal, tree, duals, depth):
        kind, quarter = _NOTHING, _hardest_quarter(goal, tree, tree.states[depth], False)[0]
    else:
        return DEAD
    for placement in tree.live[depth, : tree.live_starts[depth, -1]]:
        covers = table.masks[placement, quarter >> 6] >> (quarter & 63) & 1
        if covers if kind == _NOTHING else table.kind[placement] == kind:
            if is_priced:
                rank = int(-_RANKS_FOR_A_SHARE * math.log(duals.shares[placement] + _NO_SHARE))
            else:
                rank = _rank(table, goal, tree, depth, placement)
            _add_option(
                tree, depth, signed(placement), rank + random_below(tree.generator, _RANK_NOISE)
            )
    return OPEN


@inline
def _hardest_quarter(goal: Goal, tree: Tree, state: Ints, is_weighted: bool) -> tuple[int, int]:
    """The empty quarter that is due and has the least dom/wdeg ratio, and its count of options."""
    hardest, fewest, its_weight = _NOTHING, 1, 0
    for square in range(len(goal.deadline)):
        filled = nibble(state, FILLED, square)
        if filled == WHOLE or goal.deadline[square] == NEVER:
            continue
        tally, weight = tree.tally[16 * square :], tree.weights[square] if is_weighted else 1
        for quarter in range(4):
            own = 1 << quarter
            clockwise, anticlockwise = 1 << ((quarter + 1) & 3), 1 << ((quarter - 1) & 3)
            count = tally[WHOLE] + tally[own | clockwise] + tally[own | anticlockwise]
            if not filled & own and count * its_weight < fewest * weight:
                hardest, fewest, its_weight = 4 * square + quarter, count, weight
    return hardest, fewest


@inline
def _harder_tile(table: Placements, goal: Goal, tree: Tree, depth: int, ease: float) -> int:
    """A tile that must be laid, and whose dom/wdeg ratio is below `ease`, if there is one."""
    starts, hardest = tree.live_starts[depth], _NOTHING
    for kind in range(1, len(table.area)):
        count = starts[kind + 1] - starts[kind]
        if count == 0 or count >= ease * tree.weights[len(goal.deadline) + kind]:
            continue
        for round_ in range(goal.dealt[kind], tree.slack.shape[1]):
            if table.area[kind] > tree.slack[depth, round_]:
                hardest, ease = kind, count / tree.weights[len(goal.deadline) + kind]
    return hardest


@inline
def _rank(table: Placements, goal: Goal, tree: Tree, depth: int, placement: int) -> int:
    """A move's rank, lowest first: it favours large pieces that lie snugly and were dealt late."""
    kind, snug = table.kind[placement], snugness(table, tree.states[depth], placement)
    lateness = 0 if kind == FOUNTAIN_KIND else goal.dealt[kind]
    return int(-8 * table.area[kind] - 3 * snug - 4 * lateness)


@inline
def _branch_on_leftover(table: Placements, tree: Tree, depth: int) -> None:
    """List the moves of the last kind that still fits: each placement, and giving it up."""
    starts = tree.live_starts[depth]
    if not starts[-1]:
        return
    kind = table.kind[tree.live[depth, starts[-1] - 1]]
    state = tree.states[depth]
    for index in range(starts[kind], starts[kind + 1]):
        placement = signed(tree.live[depth, index])
        child = tree.states[depth + 1]
        copy_words(state, child)
        lay(table, child, placement, evening_paint(table, state, placement))
        _add_option(tree, depth, placement, abs(child[lead_at(state)]))
    _add_option(tree, depth, len(table.kind) + kind, abs(state[lead_at(state)]))


@inline
def _add_option(tree: Tree, depth: int, option: int, rank: int) -> None:
    frame = tree.frames[depth]
    tree.options[depth, frame.option_count] = rank << 32 | option
    frame.option_count += 1
