"""Backtracking over corners with forward checking, compiled: the search for large sets of pieces.

It branches as `corners.py` does, but only for exact layouts, and that lets it look ahead. Each
convex corner of the empty region must be a sum of angles of the pieces left, and each edge between
two such corners a sum of their sides. Both are subset sums, which are looked up in sorted tables.
See Haralick and Elliott, "Increasing Tree Search Efficiency for Constraint Satisfaction Problems"
(1980).

Limits: it misses layouts that are not exact, and its time still grows exponentially with the
number of pieces.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ....answers import Budget
from ..position import Placement, Ring
from . import exact_kernels as kernels
from .border import Edge, edges_of
from .corners import CornerSearch, StoppedError
from .problem import Layout, Problem

_STEPS_AT_ONCE = 2_000
_STEPS_FOR_ONE = 50
"""So many compiled steps take about as long as one of `CornerSearch`."""
_MOST_SUMS = 30_000


class ExactSearch:
    def __init__(self, problem: Problem, slack: float, budget: Budget) -> None:
        self.slack = slack
        self.steps_left = math.inf
        self._budget = budget
        plain = CornerSearch(problem, problem.rings(slack), slack, budget)
        self._border = plain.start.border
        self._left = problem.left
        self._copies, used = {}, 0
        for name, copies in problem.left.items():
            self._copies[name] = (2**copies - 1) << used
            used += copies
        # The kernel tries its moves last first, and large pieces should go early.
        names = [name for name in reversed(problem.faces) if name in problem.left]
        self._poses = [(name, pose) for name in names for pose in plain.poses[name]]
        angles = {name: [pose.angle for pose in plain.poses[name]] for name in names}
        lengths = {name: _lengths_in_line(problem.faces[name][0], slack) for name in names}
        self._recurring = {
            name for name in names if _has_sides_in_line(problem.faces[name][0], slack)
        }
        self._angles = self._sums(angles, math.pi)
        self._lengths = self._sums(lengths, 2 * max(map(abs, sum(problem.rings(slack), ()))) + 1)

    def layouts(self) -> Iterator[Layout]:
        """Raises `StoppedError`."""
        stack, poses = self._stack(), self._pose_arrays()
        while self.steps_left > 0 and not self._budget.expired:
            outcome = kernels.advance(
                stack, poses, self._angles, self._lengths, self.slack, _STEPS_AT_ONCE
            )
            if outcome == kernels.FINISHED:
                return
            if outcome == kernels.FOUND:
                yield tuple(self._placement(stack, depth) for depth in range(self._left.total()))
            else:
                self.steps_left -= _STEPS_AT_ONCE / _STEPS_FOR_ONE
        raise StoppedError

    def _placement(self, stack: kernels.Stack, depth: int) -> Placement:
        name, pose = self._poses[stack.moves[depth, stack.untried[depth]]]
        apex, direction, length = stack.borders[depth, stack.edges[depth]].tolist()
        shape = pose.leaving
        if stack.ends[depth] == kernels.TAIL:
            apex, shape = apex + direction * length, pose.arriving
        return Placement(name, tuple(apex + corner * direction for corner in shape))

    def _sums(self, values: dict[str, list[float]], reach: float) -> kernels.Sums:
        """Each copy adds one of its piece's values, or none. If there are too many totals, only
        the smallest are kept."""
        totals, pieces = np.zeros(1), np.zeros(1, np.int64)
        for name, choices in values.items():
            own, bit = np.zeros(1), self._copies[name] & -self._copies[name]
            parts = [(totals, pieces)]
            for copies in range(1, self._left[name] + 1):
                own = np.unique(np.add.outer(own, choices).round(11))
                if len(own) > _MOST_SUMS // 100:
                    reach = min(reach, own[_MOST_SUMS // 100])
                own = own[own < reach]
                more = np.add.outer(own, totals).ravel()
                whose = np.tile(pieces | bit * (2**copies - 1), len(own))
                parts.append((more[more < reach], whose[more < reach]))
            totals, pieces = map(np.concatenate, zip(*parts, strict=True))
            order = np.argsort(totals, kind="stable")
            if len(order) > _MOST_SUMS:
                reach = min(reach, totals[order[_MOST_SUMS]])
            totals, pieces = totals[order[:_MOST_SUMS]], pieces[order[:_MOST_SUMS]]
        return kernels.Sums(totals, pieces, float(reach))

    def _pose_arrays(self) -> kernels.Poses:
        poses = [pose for _, pose in self._poses]
        sizes = np.array([len(pose.leaving) for pose in poses], np.int64)
        corners, cores = np.zeros((2, len(poses), 2, sizes.max()), np.complex128)
        for index, pose in enumerate(poses):
            for end, ring in ((kernels.HEAD, pose.leaving), (kernels.TAIL, pose.arriving)):
                corners[index, end, : len(ring)] = ring
                cores[index, end, : len(ring)] = _pared(ring, self.slack)
        return kernels.Poses(
            corners,
            cores,
            np.array([(abs(pose.leaving[1]), abs(pose.leaving[-1])) for pose in poses]),
            sizes,
            np.array([pose.angle for pose in poses]),
            np.array([self._copies[name] for name, _ in self._poses], np.int64),
            np.array([name in self._recurring for name, _ in self._poses]),
        )

    def _stack(self) -> kernels.Stack:
        depths = self._left.total() + 1
        # Laying a side adds it to the border, and no step of that makes more edges of fewer.
        edges = len(self._border) + depths * max(len(pose.leaving) for _, pose in self._poses)
        stack = kernels.Stack(
            borders=np.zeros((depths, edges, 3), np.complex128),
            border_sizes=np.full(depths, len(self._border), np.int64),
            left=np.full(depths, sum(self._copies.values()), np.int64),
            moves=np.zeros((depths, len(self._poses)), np.int64),
            untried=np.full(depths, -1, np.int64),
            edges=np.zeros(depths, np.int64),
            ends=np.zeros(depths, np.int64),
            depth=np.zeros(1, np.int64),
            wedges=np.zeros((edges, 2, 2)),
            waiting=np.zeros((edges, 3), np.complex128),
        )
        stack.borders[0, : len(self._border)] = np.reshape(self._border, (-1, 3))
        return stack


def _lengths_in_line(ring: Ring, slack: float) -> list[float]:
    """What a piece can cover of one straight edge: any of its sides that lie in one line."""
    lengths: set[float] = set()
    edges = edges_of([ring])
    for edge in edges:
        totals = {0.0}
        for length in _in_line(edge, edges, slack):
            totals |= {total + length for total in totals}
        lengths |= totals
    return sorted(lengths - {0.0})


def _has_sides_in_line(ring: Ring, slack: float) -> bool:
    edges = edges_of([ring])
    return any(len(list(_in_line(edge, edges, slack))) > 1 for edge in edges)


def _in_line(edge: Edge, others: Sequence[Edge], slack: float) -> Iterator[float]:
    for start, direction, length in others:
        ends = (start, start + length * direction)
        is_level = all(abs(((z - edge.start) / edge.direction).imag) <= 2 * slack for z in ends)
        if is_level and (direction / edge.direction).real > 0:
            yield length


def _pared(ring: Ring, depth: float) -> list[complex]:
    """Every side moved inwards by this much, to meet its neighbours."""
    edges = edges_of([ring])
    corners = []
    for before, after in zip(edges[-1:] + edges[:-1], edges, strict=True):
        mitre = 2 / (before.direction + after.direction).conjugate()
        corners.append(after.start + 1j * depth * mitre)
    return corners
