"""Backtracking over corners: fill a sharp empty corner with each piece that fits, and recurse.

Of the four sharpest corners it takes the one with the fewest moves (the fail-first rule of Haralick
and Elliott, 1980). Only corners of less than a half turn are filled, and there always is one. The
pieces that fill it each have a convex corner at its apex, whatever their shape elsewhere, and one
of them has a side along each of its edges. No angle and no slide is ever guessed.

Limits: the search is complete only up to the figure's tolerance.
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

_CORNERS_COMPARED = 4
_EQUAL = 1e-3
"""Lengths that differ by less are equal, so that rounding decides nothing."""


class StoppedError(Exception):
    """The time or the allowance of steps ran out."""


class Pose(NamedTuple):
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
        self.poses = {name: _poses(faces) for name, faces in problem.faces.items()}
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
        left = state.left.copy()
        left[move.piece] -= 1
        if not left[move.piece]:
            del left[move.piece]
        return State(border, left, (*state.layout, move))

    def _moves_at(self, corner: Corner, state: State) -> Iterator[Placement]:
        """Each piece is laid against the longer edge, whose direction is the better known."""
        doubt = 2 * self.slack * (1 / corner.arriving_length + 1 / corner.leaving_length)
        is_leaving = corner.leaving_length >= corner.arriving_length - _EQUAL
        turn = corner.leaving if is_leaving else corner.arriving
        for name, poses in self.poses.items():
            for pose in poses if name in state.left else ():
                if pose.angle <= corner.angle + doubt:
                    shape = pose.leaving if is_leaving else pose.arriving
                    piece = tuple([corner.apex + point * turn for point in shape])
                    if is_clear(piece, state.border, self.slack):
                        yield Placement(name, piece)


def _sharpest_first(corner: Corner) -> tuple[int, ...]:
    """Sharp corners first, and of those the narrow: an order that turning the figure keeps.

    Ties go by where the corner lies from the figure's centre, as seen along its own edge.
    """
    place = corner.apex / corner.leaving
    lengths = corner.arriving_length + corner.leaving_length, abs(place), place.real, place.imag
    return round(corner.angle * 8 / math.pi), *(round(each / _EQUAL) for each in lengths)


def _poses(faces: Sequence[Ring]) -> list[Pose]:
    poses: list[Pose] = []
    for face in faces:
        for first, apex in enumerate(face):
            ring = [point - apex for point in face[first:] + face[:first]]
            if (ring[-1] / ring[1]).imag <= 0:  # a reflex corner fits in no convex one
                continue
            leaving = tuple(point * abs(ring[1]) / ring[1] for point in ring)
            arriving = tuple(point * abs(ring[-1]) / -ring[-1] for point in ring)
            if not any(_is_same(leaving, pose.leaving) for pose in poses):
                poses.append(Pose(cmath.phase(leaving[-1]), leaving, arriving))
    return poses


def _is_same(one: Ring, other: Ring) -> bool:
    return all(abs(a - b) < 1e-3 for a, b in zip(one, other, strict=True))
