"""The planner's playouts: quick games by a linear policy with fitted weights.

A move is judged by the corners that it leaves, both in the free space and in what is missing of a
*target*: a rectangle that the round may yet finish. Sharp corners fit few tiles, so the corners say
how easily a region will be filled. The move also gains by lying in the *horizon*, which is the
likely target of the next round. Colours are ignored.

Eight *octants* meet at each point of the grid, and a byte says which of them are built. So a move
changes a few bytes, and each is looked up in a table of weights.

The policy sees no more of a shuffle than a player would.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .....compiled.bits import Ints, signed
from .....compiled.jit import inline, large_kernel
from .board import (
    FILLED,
    FOUNTAIN_KIND,
    Numbers,
    Placements,
    copy_words,
    fits,
    largest_rectangle,
    ones,
)

HIDDEN_KIND, PLAYED, SCORE_ONLY = -1, -2, -3
"""Among the kinds ahead: a hidden card, a tile just played, and a fountain just played."""

MERIT_UNIT = 100
"""In fitting, a merit that is higher by this much makes a move e times as likely."""

PATTERNS = 256
IN_HORIZON, GIVING_UP = PATTERNS, PATTERNS + 1
"""Columns of `Weights.space`, after the patterns. Giving up has one for each `SPARE_LEVELS`."""
SIZE, MISSING, FINISHED, EDGES, SLACK = range(PATTERNS, PATTERNS + 5)
"""Columns of `Weights.aim`, after the patterns. Slack has one for each of `SLACK_LEVELS`."""
SPARE_LEVELS, SLACK_LEVELS = 5, 12

MERIT, PLACEMENT, TARGET = range(3)
"""Columns of `Pad.options`."""
_PROMISE, _RECTANGLE, _MISSING_HALVES, _BASE_MERIT = range(4)
"""Columns of `Pad.targets`. The base merit is the target's before the move."""
EARLY, LAST, EMPTY = range(3)
"""A game's outcome: the points of the rounds before the last, of the last, and the empty halves."""

_TARGETS = 5
_WORTH, _EFFORT, _RISK = 40, 4, 25
"""A rectangle's promise: for each square, each missing half, and each beyond 3/4 of the area."""
_HOPELESS = -(10**9)


class Terrain(NamedTuple):
    """A board's points and rectangles."""

    octants: Ints
    """For each point, the quarter that holds each octant; -1 beyond the board."""
    touches: Numbers
    """For each placement, the points that it touches, as `point * 256 + octants`."""
    touch_count: Ints
    """Of each kind."""
    rectangles: Ints
    """The quarters of each, the largest first. The last is empty."""
    starts: Ints
    """The rectangles of one height and width run from `starts[n]` to `starts[n + 1]`."""
    sizes: Ints
    edges: Ints
    """How many sides of the board each rectangle lies against."""
    outside: NDArray[np.uint8]
    """For each rectangle and point, the octants that are not in the rectangle."""


class Weights(NamedTuple):
    space: Ints
    """A row for each number of rounds after this one. The last row stands for any more."""
    aim: Ints
    """A row for each number of pieces after this one in the round, likewise."""


class Pad(NamedTuple):
    """A game in progress, and the scratch for choosing its next move."""

    state: Ints
    built: NDArray[np.uint8]
    """For each point, the octants that are built or beyond the board."""
    targets: Ints
    options: Ints
    heights: Ints


class Outlook(NamedTuple):
    """What the pieces ahead mean for the next move. Areas are in halves."""

    space_row: int
    aim_row: int
    area_after: int
    """Of the round's pieces after this one, as expected."""
    luck: int
    """How much more they may well have: a half for each hidden card."""
    next_area: int
    """Of the next round's."""
    spare_level: int
    """How much area would be left over at the end, if this piece were given up."""


def new_pad(table: Placements, terrain: Terrain, state: Ints) -> Pad:
    return Pad(
        state=state.copy(),
        built=np.zeros(len(terrain.octants), np.uint8),
        targets=np.zeros((_TARGETS, 4), np.int64),
        options=np.zeros((len(table.kind) + 1, 3), np.int64),
        heights=np.zeros(table.columns, np.int64),
    )


@large_kernel
def play_out(
    table: Placements,
    terrain: Terrain,
    weights: Weights,
    pad: Pad,
    state: Ints,
    shuffles: Ints,
    seen_from: Ints,
    outcome: Ints,
) -> None:
    """From a state, play each row of kinds in `shuffles`, and add to the `outcome`.

    `seen_from` has, for each step, the first step at which its card is in view.
    """
    for game in range(len(shuffles)):
        kinds = shuffles[game]
        begin(terrain, pad, state)
        horizon = -1
        for step in range(len(kinds)):
            if kinds[step] >= 0:
                outlook = outlook_of(table, weights, pad, kinds, seen_from, step)
                if horizon < 0:
                    horizon = horizon_of(table, terrain, pad, kinds[step], outlook)
                count = list_options(table, terrain, weights, pad, kinds[step], outlook, horizon)
                best = 0
                for option in range(count):
                    if pad.options[option, MERIT] > pad.options[best, MERIT]:
                        best = option
                fill(table, terrain, pad, pad.options[best, PLACEMENT])
            if kinds[step] in (FOUNTAIN_KIND, SCORE_ONLY):
                column = LAST if step == len(kinds) - 1 else EARLY
                outcome[column] += largest_rectangle(table, pad.state, pad.heights)
                horizon = -1
        outcome[EMPTY] += empty_halves(table, pad)


@large_kernel
def appraise(
    table: Placements,
    terrain: Terrain,
    weights: Weights,
    pad: Pad,
    state: Ints,
    kinds: Ints,
    seen_from: Ints,
) -> int:
    """List the options for the first of `kinds` in `pad.options`, and return their number."""
    begin(terrain, pad, state)
    outlook = outlook_of(table, weights, pad, kinds, seen_from, 0)
    horizon = horizon_of(table, terrain, pad, kinds[0], outlook)
    return list_options(table, terrain, weights, pad, kinds[0], outlook, horizon)


@inline
def begin(terrain: Terrain, pad: Pad, state: Ints) -> None:
    copy_words(state, pad.state)
    for point in range(len(pad.built)):
        built = 0
        for octant in range(8):
            quarter = terrain.octants[point, octant]
            if quarter < 0 or state[FILLED + (quarter >> 6)] >> (quarter & 63) & 1:
                built |= 1 << octant
        pad.built[point] = built


@inline
def fill(table: Placements, terrain: Terrain, pad: Pad, placement: int) -> None:
    if placement >= 0:
        for word in range(table.masks.shape[1]):
            pad.state[FILLED + word] |= table.masks[placement, word]
        for index in range(terrain.touch_count[table.kind[placement]]):
            touch = signed(terrain.touches[placement, index])
            pad.built[touch >> 8] |= touch & 255


@inline
def empty_halves(table: Placements, pad: Pad) -> int:
    filled = 0
    for word in range(table.masks.shape[1]):
        filled += ones(pad.state[FILLED + word])
    return 2 * len(table.is_whole) - filled // 2


@inline
def outlook_of(
    table: Placements, weights: Weights, pad: Pad, kinds: Ints, seen_from: Ints, step: int
) -> Outlook:
    """A card that is not yet seen at this step counts as the mean of all such cards."""
    all_area = hidden_area = hidden = 0
    for later in range(step + 1, len(kinds)):
        all_area += table.area[kinds[later]]
        if seen_from[later] > step:
            hidden_area += table.area[kinds[later]]
            hidden += 1
    # These two areas are summed in fractions of a half, `scale` of which make one.
    scale, area_after, next_area = max(hidden, 1), 0, 0
    rounds, pieces, luck = int(kinds[step] == FOUNTAIN_KIND), 0, 0
    for later in range(step + 1, len(kinds)):
        is_hidden = seen_from[later] > step
        area = hidden_area if is_hidden else scale * table.area[kinds[later]]
        if rounds == 0:
            pieces += 1
            area_after += area
            luck += int(is_hidden)
        elif rounds == 1:
            next_area += area
        rounds += int(kinds[later] == FOUNTAIN_KIND)
    spare = all_area - empty_halves(table, pad)
    return Outlook(
        min(rounds, len(weights.space)) - 1,
        min(pieces, len(weights.aim) - 1),
        (area_after + scale // 2) // scale,
        luck,
        (next_area + scale // 2) // scale,
        min(max(spare // 3 + 1, 0), SPARE_LEVELS - 1),
    )


@inline
def horizon_of(table: Placements, terrain: Terrain, pad: Pad, kind: int, outlook: Outlook) -> int:
    _find_targets(table, terrain, pad, table.area[kind] + outlook.area_after + outlook.next_area, 1)
    return int(pad.targets[0, _RECTANGLE])


@large_kernel
def _find_targets(table: Placements, terrain: Terrain, pad: Pad, area: int, wanted: int) -> int:
    """The most promising rectangles that `area` could finish, at most one of each height and width.

    They go into `pad.targets`, the best first. Returns their number.
    """
    most_halves = 2 * len(table.is_whole) - empty_halves(table, pad) + area
    count = 0
    for shape in range(len(terrain.starts) - 1):
        size = terrain.sizes[terrain.starts[shape]]
        if count == wanted and _WORTH * size <= pad.targets[count - 1, _PROMISE]:
            break
        if 2 * size > most_halves:
            continue
        nearest, least = 0, -_HOPELESS
        for rectangle in range(terrain.starts[shape], terrain.starts[shape + 1]):
            quarters = 0
            for word in range(terrain.rectangles.shape[1]):
                quarters += ones(terrain.rectangles[rectangle, word] & ~pad.state[FILLED + word])
            # Between equals, the one against more sides of the board wins.
            if 4 * quarters - terrain.edges[rectangle] < least:
                nearest, least = rectangle, 4 * quarters - terrain.edges[rectangle]
        missing = (least + terrain.edges[nearest]) // 8
        if missing > area:
            continue
        overreach = max(0, missing - (3 * area + 3) // 4)
        promise = _WORTH * size - _EFFORT * missing - _RISK * overreach
        if count < wanted or promise > pad.targets[count - 1, _PROMISE]:
            count = min(count + 1, wanted)
            row = count - 1
            while row and pad.targets[row - 1, _PROMISE] < promise:
                for column in range(_BASE_MERIT):
                    pad.targets[row, column] = pad.targets[row - 1, column]
                row -= 1
            pad.targets[row, _PROMISE] = promise
            pad.targets[row, _RECTANGLE] = nearest
            pad.targets[row, _MISSING_HALVES] = missing
        if not missing:  # it stands already, so no smaller one is worth aiming at
            break
    return count


@large_kernel
def list_options(
    table: Placements,
    terrain: Terrain,
    weights: Weights,
    pad: Pad,
    kind: int,
    outlook: Outlook,
    horizon: int,
) -> int:
    """Put each move in `pad.options`, with the target that suits it best. Returns their number.

    The first is giving the piece up. Of the others, each touches something built or the border.
    """
    space, aim = weights.space[outlook.space_row], weights.aim[outlook.aim_row]
    area = table.area[kind] + outlook.area_after + outlook.luck
    targets = _find_targets(table, terrain, pad, area, _TARGETS)
    best, best_target = _HOPELESS, 0
    for row in range(targets):
        target = pad.targets[row, _RECTANGLE]
        merit = aim[SIZE] * terrain.sizes[target] + aim[EDGES] * terrain.edges[target]
        for point in range(len(pad.built)):
            merit += aim[pad.built[point] | terrain.outside[target, point]]
        pad.targets[row, _BASE_MERIT] = merit
        merit += _merit_of_missing(aim, pad.targets[row, _MISSING_HALVES], outlook)
        if merit > best:
            best, best_target = merit, target
    _note(pad, 0, best + space[GIVING_UP + outlook.spare_level], -1, best_target)

    count, points = 1, terrain.touch_count[kind]
    for placement in range(table.starts[kind], table.starts[kind + 1]):
        if not fits(table, pad.state, placement):
            continue
        space_merit = contact = 0
        for index in range(points):
            touch = signed(terrain.touches[placement, index])
            before = signed(pad.built[touch >> 8])
            contact |= before
            space_merit += space[before | touch & 255] - space[before]
        if not contact:
            continue
        space_merit += space[IN_HORIZON] * halves_inside(table, terrain, placement, horizon)
        best = _HOPELESS
        for row in range(targets):
            target, merit = pad.targets[row, _RECTANGLE], pad.targets[row, _BASE_MERIT]
            inside = halves_inside(table, terrain, placement, target)
            merit += _merit_of_missing(aim, pad.targets[row, _MISSING_HALVES] - inside, outlook)
            for index in range(points if inside else 0):
                touch = signed(terrain.touches[placement, index])
                before = signed(pad.built[touch >> 8] | terrain.outside[target, touch >> 8])
                merit += aim[before | touch & 255] - aim[before]
            if merit > best:
                best, best_target = merit, target
        _note(pad, count, space_merit + best, placement, best_target)
        count += 1
    return count


@inline
def halves_inside(table: Placements, terrain: Terrain, placement: int, rectangle: int) -> int:
    quarters = 0
    for word in range(table.masks.shape[1]):
        quarters += ones(table.masks[placement, word] & terrain.rectangles[rectangle, word])
    return quarters >> 1


@inline
def slack_level(missing: int, outlook: Outlook) -> int:
    """By how much the round's other pieces exceed what is missing. Levels 0 to 2 fall short."""
    return min(max(outlook.area_after - missing + 3, 0), SLACK_LEVELS - 1)


@inline
def _merit_of_missing(aim: Ints, missing: int, outlook: Outlook) -> int:
    merit = aim[MISSING] * missing + aim[SLACK + slack_level(missing, outlook)]
    return int(merit if missing else merit + aim[FINISHED])


@inline
def _note(pad: Pad, option: int, merit: int, placement: int, target: int) -> None:
    pad.options[option, MERIT] = merit
    pad.options[option, PLACEMENT] = placement
    pad.options[option, TARGET] = target
