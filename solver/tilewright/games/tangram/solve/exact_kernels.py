"""The kernels of the exact search (`exact.py`).

The border of what is still empty is a table of edges, with the empty side on each one's
`direction * 1j`. A set of pieces is a word with a bit for each copy, and the copies that are left
of a piece are always its lowest bits.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....compiled.jit import large_kernel

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

START, DIRECTION, LENGTH = range(3)
"""The columns of an edge."""
HEAD, TAIL = range(2)
"""The ends of an edge: where it starts, and where it stops."""
PAUSED, FOUND, FINISHED = range(3)

_PARALLEL = 0.99
_NEARLY_STRAIGHT = math.pi - 0.02


class Poses(NamedTuple):
    """Each way to put a piece's convex corner at 0. `[pose, end]` is for that end of an edge."""

    corners: Points
    """By pose, end and corner, for an edge that runs along the real axis."""
    cores: Points
    """The same, with the slack pared from every side."""
    sides: Floats
    """By pose and end: the length of the side that lies along the edge."""
    sizes: Integers
    angles: Floats
    copies: Integers
    """The bits of the pose's piece."""
    may_recur: NDArray[np.bool_]
    """The piece has two sides in one line, so it may cover more of the same edge further on."""


class Sums(NamedTuple):
    """Every total up to `reach` that some pieces can make, in order, and the pieces for each."""

    totals: Floats
    pieces: Integers
    reach: float


class Stack(NamedTuple):
    """The search's place. Each array but the last three has a row for each depth."""

    borders: Points
    border_sizes: Integers
    left: Integers
    moves: Integers
    """The poses that fit the chosen corner."""
    untried: Integers
    """How many of those are still to try, or -1 before a corner is chosen. They go last first."""
    edges: Integers
    ends: Integers
    """The chosen corner is this end of that edge."""
    depth: Integers
    wedges: Floats
    """Scratch: by edge and end, the empty angle there and how far off it may be."""
    waiting: Points
    """Scratch: edges that are yet to join a border."""


@large_kernel
def _can_make(sums: Sums, total: float, doubt: float, left: int) -> bool:
    if total <= doubt or total + doubt >= sums.reach:
        return total >= -doubt
    low, high = 0, len(sums.totals)
    while low < high:
        middle = (low + high) >> 1
        if sums.totals[middle] < total - doubt:
            low = middle + 1
        else:
            high = middle
    while low < len(sums.totals) and sums.totals[low] <= total + doubt:
        if sums.pieces[low] & ~left == 0:
            return True
        low += 1
    return False


@large_kernel
def _less_one(left: int, copies: int) -> int:
    return left - (((left & copies) + (copies & -copies)) >> 1)


@large_kernel
def _apex(border: Points, edge: int, end: int) -> complex:
    apex: complex = border[edge, START] + border[edge, DIRECTION] * (
        border[edge, LENGTH].real * end
    )
    return apex


@large_kernel
def _measure(border: Points, size: int, edge: int, end: int, slack: float, wedges: Floats) -> None:
    """Note the empty angle at an end of an edge: up to the first edge that meets or passes it."""
    apex, length = _apex(border, edge, end), border[edge, LENGTH].real
    least, doubt = 2 * math.pi, 0.0
    for other in range(size):
        direction, other_length = border[other, DIRECTION], border[other, LENGTH].real
        offset = (apex - border[other, START]) * direction.conjugate()
        beyond = other_length - offset.real if end == TAIL else offset.real
        if abs(offset.imag) <= 2 * slack and 2 * slack < beyond <= other_length + 2 * slack:
            bend = direction * border[edge, DIRECTION].conjugate()
            angle = math.pi - math.atan2(bend.imag if end == TAIL else -bend.imag, bend.real)
            if slack < angle < least:
                least, doubt = angle, slack * (1 + 1 / length + 1 / other_length)
    wedges[edge, end, 0], wedges[edge, end, 1] = least, doubt


@large_kernel
def _is_convex(wedges: Floats, edge: int, end: int) -> bool:
    is_convex: bool = wedges[edge, end, 0] + wedges[edge, end, 1] < _NEARLY_STRAIGHT
    return is_convex


@large_kernel
def _is_clear(
    core: Points, corners: int, apex: complex, turn: complex, border: Points, size: int
) -> bool:
    """Whether no edge of the border crosses a side of the core, once that is turned and moved."""
    for edge in range(size):
        unturn = border[edge, DIRECTION].conjugate()
        shift, spin = (apex - border[edge, START]) * unturn, turn * unturn
        here = shift + core[corners - 1] * spin
        for corner in range(corners):
            there = shift + core[corner] * spin
            if (here.imag < 0) != (there.imag < 0):
                along = here.real + (there.real - here.real) * here.imag / (here.imag - there.imag)
                if 0 <= along <= border[edge, LENGTH].real:
                    return False
            here = there
    return True


@large_kernel
def _is_hopeful(stack: Stack, angles: Sums, lengths: Sums, slack: float) -> bool:
    """Measure every corner, and say whether the pieces left can make all the angles and edges."""
    depth, wedges = stack.depth[0], stack.wedges
    border, size, left = stack.borders[depth], stack.border_sizes[depth], stack.left[depth]
    for edge in range(size):
        for end in range(2):
            _measure(border, size, edge, end, slack, wedges)
            angle, doubt = wedges[edge, end, 0], wedges[edge, end, 1]
            if _is_convex(wedges, edge, end) and not _can_make(angles, angle, doubt, left):
                return False
        is_walled = _is_convex(wedges, edge, HEAD) and _is_convex(wedges, edge, TAIL)
        if is_walled and not _can_make(lengths, border[edge, LENGTH].real, 2 * slack, left):
            return False
    return True


@large_kernel
def _choose(stack: Stack, poses: Poses, angles: Sums, lengths: Sums, slack: float) -> int:
    """Find the corner with the fewest moves. Returns how many it has."""
    if not _is_hopeful(stack, angles, lengths, slack):
        return 0
    depth, wedges = stack.depth[0], stack.wedges
    border, size, left = stack.borders[depth], stack.border_sizes[depth], stack.left[depth]
    fewest, trial = len(poses.angles) + 1, stack.moves[depth + 1]
    for place in range(2 * size):
        edge, end = place >> 1, place & 1
        if not _is_convex(wedges, edge, end):
            continue
        angle, doubt = wedges[edge, end, 0], wedges[edge, end, 1]
        apex, turn = _apex(border, edge, end), border[edge, DIRECTION]
        is_walled, found = _is_convex(wedges, edge, 1 - end), 0
        for pose in range(len(poses.angles)):
            if left & poses.copies[pose] == 0 or poses.angles[pose] > angle + doubt:
                continue
            rest = _less_one(left, poses.copies[pose])
            room = border[edge, LENGTH].real - poses.sides[pose, end]
            helpers = left if poses.may_recur[pose] else rest
            if is_walled and not _can_make(lengths, room, 2 * slack, helpers):
                continue
            if _can_make(angles, angle - poses.angles[pose], doubt, rest) and _is_clear(
                poses.cores[pose, end], poses.sizes[pose], apex, turn, border, size
            ):
                trial[found] = pose
                found += 1
                if found >= fewest:
                    break
        if found < fewest:
            fewest, stack.edges[depth], stack.ends[depth] = found, edge, end
            for move in range(found):
                stack.moves[depth, move] = trial[move]
            if fewest <= 1:
                break
    return fewest if fewest <= len(poses.angles) else 0


@large_kernel
def _put(edges: Points, row: int, start: complex, direction: complex, length: float) -> None:
    edges[row, START], edges[row, DIRECTION], edges[row, LENGTH] = start, direction, length


@large_kernel
def _partner(border: Points, size: int, new: Points, slack: float) -> int:
    """An edge in line with the new one, which runs back over it or carries it on. Else -1."""
    length = new[LENGTH].real
    for edge in range(size):
        unturn, other_length = border[edge, DIRECTION].conjugate(), border[edge, LENGTH].real
        heading = new[DIRECTION] * unturn
        if abs(heading.real) < _PARALLEL:
            continue
        head = (new[START] - border[edge, START]) * unturn
        tail = head + heading * length
        low = max(min(head.real, tail.real), 0.0)
        high = min(max(head.real, tail.real), other_length)
        slope = heading.imag / heading.real
        if abs(head.imag + (low - head.real) * slope) > slack:
            continue
        if heading.real > 0:
            if abs(high - low) <= slack and abs(slope) * min(length, other_length) <= slack:
                return edge
        elif high - low > slack and abs(head.imag + (high - head.real) * slope) <= slack:
            return edge
    return -1


@large_kernel
def _add(border: Points, size: int, waiting: Points, count: int, slack: float) -> int:
    """Add the waiting edges to a border, and return its new size.

    Two edges in one line swap their tails: a→b and c→d become a→d and c→b. That one rule both
    cancels what they share and joins them end to end.
    """
    while count:
        count -= 1
        start, direction = waiting[count, START], waiting[count, DIRECTION]
        length = waiting[count, LENGTH].real
        edge = _partner(border, size, waiting[count], slack)
        if edge < 0:
            _put(border, size, start, direction, length)
            size += 1
            continue
        tail = start + direction * length
        other_start, other_tail = border[edge, START], _apex(border, edge, TAIL)
        if border[edge, LENGTH].real > length:
            direction = border[edge, DIRECTION]
        size -= 1
        _put(border, edge, border[size, START], border[size, DIRECTION], border[size, LENGTH].real)
        for head, stop in ((start, other_tail), (other_start, tail)):
            along = ((stop - head) * direction.conjugate()).real
            if abs(along) > slack:
                _put(waiting, count, head, direction if along > 0 else -direction, abs(along))
                count += 1
    return size


@large_kernel
def _lay(stack: Stack, poses: Poses, pose: int, slack: float) -> None:
    """Make the next depth's border, by adding the piece's sides backwards to this one."""
    depth = stack.depth[0]
    border, size, after = stack.borders[depth], stack.border_sizes[depth], stack.borders[depth + 1]
    for edge in range(size):
        _put(after, edge, border[edge, START], border[edge, DIRECTION], border[edge, LENGTH].real)
    edge, end, corners = stack.edges[depth], stack.ends[depth], poses.sizes[pose]
    apex, turn, shape = _apex(border, edge, end), border[edge, DIRECTION], poses.corners[pose, end]
    for corner in range(corners):
        side = (shape[corner - 1 if corner else corners - 1] - shape[corner]) * turn
        length = math.sqrt(side.real**2 + side.imag**2)
        _put(stack.waiting, corner, apex + shape[corner] * turn, side * (1 / length), length)
    stack.border_sizes[depth + 1] = _add(after, size, stack.waiting, corners, slack)
    stack.left[depth + 1] = _less_one(stack.left[depth], poses.copies[pose])
    stack.untried[depth + 1] = -1


@large_kernel
def advance(
    stack: Stack, poses: Poses, angles: Sums, lengths: Sums, slack: float, steps: int
) -> int:
    """Search on, to the next layout or for this many steps. The stack then holds the layout."""
    for _ in range(steps):
        depth = stack.depth[0]
        if stack.untried[depth] < 0:
            stack.untried[depth] = _choose(stack, poses, angles, lengths, slack)
        if stack.untried[depth] == 0:
            if depth == 0:
                return FINISHED
            stack.depth[0] -= 1
            continue
        stack.untried[depth] -= 1
        _lay(stack, poses, stack.moves[depth, stack.untried[depth]], slack)
        if stack.left[depth + 1] == 0:
            return FOUND
        stack.depth[0] += 1
    return PAUSED
