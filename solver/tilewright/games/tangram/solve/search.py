"""Backtracking over corners: fill a sharp empty corner with each piece that fits, and recurse.

Of the four sharpest corners it takes the one with the fewest moves (the fail-first rule of Haralick
and Elliott, 1980). The pieces are convex, so those that fill a corner of less than a half turn each
have a corner of their own at its apex, and one of them has a side along each of its edges. No angle
and no slide is ever guessed.

Limits: pieces must be convex, and the search is complete only up to the figure's tolerance.
"""

import cmath
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....answers import Budget
from ..position import Placement, Ring
from .border import Corner, Edge, corners_of, edges_of, is_clear, without
from .problem import Layout, Problem
from .settling import is_within_tolerance, settled
from .symmetries import PlacementIndex

_SLACKS = (1 / 20, 1 / 3, 1, 2)
"""In tolerances. A tight search is not misled by small true detail, and a loose one not by noise.
The last makes up for errors that add up from piece to piece until the layout is settled."""
_CORNERS_COMPARED = 4
_CORNERS_PER_SIDE = 8
"""A layout has at most two corners for each side of a piece. The rest are for noise."""


class StoppedError(Exception):
    """The time or the allowance of steps ran out."""


class _Pose(NamedTuple):
    """A piece with one of its corners at 0."""

    angle: float
    leaving: Ring
    """The side that leaves that corner runs along the real axis."""
    arriving: Ring
    """The side that arrives there does."""


class State(NamedTuple):
    border: list[Edge]
    left: Counter[str]
    layout: Layout


class CornerSearch:
    def __init__(
        self, problem: Problem, rings: Sequence[Ring], slack: float, budget: Budget
    ) -> None:
        self.slack = slack
        self.steps_left = math.inf
        self._budget = budget
        self._poses = {name: _poses(faces) for name, faces in problem.faces.items()}
        border = edges_of(rings)
        for placement in problem.laid:
            border = without(border, placement.corners, slack)
        self.start = State(border, problem.left, ())

    def layouts(self, state: State) -> Iterator[Layout]:
        """Every completion that fits within the slack. Raises `StoppedError`."""
        if not state.left:
            yield state.layout
            return
        for move in self.moves(state):
            yield from self.layouts(self.after(state, move))

    def moves(self, state: State) -> list[Placement]:
        """The ways to fill whichever of the sharpest corners has the fewest."""
        self.steps_left -= 1
        if self.steps_left < 0 or self._budget.expired:
            raise StoppedError
        corners = corners_of(state.border, self.slack)
        corners.sort(key=_sharpest_first)
        fewest: list[Placement] | None = None
        for corner in corners[:_CORNERS_COMPARED]:
            moves = []
            for move in self._moves_at(corner, state):
                moves.append(move)
                if fewest is not None and len(moves) >= len(fewest):
                    break
            else:
                fewest = moves
                if len(moves) <= 1:
                    break
        return fewest or []

    def after(self, state: State, move: Placement) -> State:
        border = without(state.border, move.corners, self.slack)
        return State(border, state.left - Counter([move.piece]), (*state.layout, move))

    def _moves_at(self, corner: Corner, state: State) -> Iterator[Placement]:
        """Each piece is laid against the longer edge, whose direction is the better known."""
        doubt = 2 * self.slack * (1 / corner.arriving_length + 1 / corner.leaving_length)
        is_leaving = corner.leaving_length >= corner.arriving_length
        turn = corner.leaving if is_leaving else corner.arriving
        for name, poses in self._poses.items():
            for pose in poses if name in state.left else ():
                if pose.angle <= corner.angle + doubt:
                    shape = pose.leaving if is_leaving else pose.arriving
                    piece = tuple([corner.apex + point * turn for point in shape])
                    if is_clear(piece, state.border, self.slack):
                        yield Placement(name, piece)


def _sharpest_first(corner: Corner) -> tuple[int, float]:
    """Sharp corners first, and of those the narrow: an order that turning the figure keeps."""
    return round(corner.angle * 8 / math.pi), corner.arriving_length + corner.leaving_length


def _poses(faces: Sequence[Ring]) -> list[_Pose]:
    poses: list[_Pose] = []
    for face in faces:
        for first, apex in enumerate(face):
            ring = [point - apex for point in face[first:] + face[:first]]
            leaving = tuple(point * abs(ring[1]) / ring[1] for point in ring)
            arriving = tuple(point * abs(ring[-1]) / -ring[-1] for point in ring)
            if not any(_is_same(leaving, pose.leaving) for pose in poses):
                poses.append(_Pose(cmath.phase(leaving[-1]), leaving, arriving))
    return poses


def _is_same(one: Ring, other: Ring) -> bool:
    return all(abs(a - b) < 1e-3 for a, b in zip(one, other, strict=True))


def searches(problem: Problem, budget: Budget) -> Iterator[CornerSearch]:
    """Searches from the tightest slack to the loosest, skipping those with too many corners."""
    sides = sum(len(piece.corners) * piece.copies for piece in problem.position.pieces)
    for share in _SLACKS:
        if budget.expired:
            raise StoppedError
        slack = share * problem.tolerance
        rings = problem.rings(slack)
        if sum(map(len, rings)) <= _CORNERS_PER_SIDE * sides:
            yield CornerSearch(problem, rings, slack, budget)


def accepted(problem: Problem, layout: Layout, slack: float) -> Layout | None:
    """The layout settled into place, if it then keeps to the tolerance and the rules."""
    layout = settled(problem, layout, slack)
    return layout if is_within_tolerance(problem, layout) and problem.fit(layout).is_full else None


def each_layout(problem: Problem, budget: Budget, steps: float = math.inf) -> Iterator[Layout]:
    """Every layout, once. Raises `StoppedError`.

    The first search that finds any may be so tight as to miss others, so the next one runs too.
    """
    index = PlacementIndex(problem)
    seen: set[frozenset[int]] = set()
    for search in searches(problem, budget):
        is_last, search.steps_left = bool(seen), steps
        for rough in search.layouts(search.start):
            if index.key(rough) in seen:
                continue
            layout = accepted(problem, rough, search.slack)
            if layout is not None and (key := index.key(layout)) not in seen:
                seen.add(key)
                yield layout
        if is_last:
            return
        steps = search.steps_left
