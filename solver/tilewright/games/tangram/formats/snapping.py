"""From a layout that is nearly right to one whose pieces touch exactly.

This is beautification by geometric constraints (Pavlidis and Van Wyk, "An Automatic Beautifier
for Drawings and Illustrations", 1985). Whatever nearly holds is proposed, the nearest first: sides
that lie flush, corners that meet, pieces set square to each other, a corner on a side. A proposal
is kept if Gauss-Newton steps can satisfy it along with those before it, and move no corner far.

Limits: the pieces must be convex, and have three or four corners.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..position import Ring, centre_of, sides

_EXACT = 1e-9
_MOST_STEPS = 24
_EIGHTH = np.pi / 4


class _OnLine(NamedTuple):
    """A point of one piece lies on a line of another. Each is given about its piece's centre."""

    piece: int
    point: complex
    other: int
    start: complex
    direction: complex
    is_placed: bool = True
    """If not, `point` is only a direction, which is parallel to the line."""


class _Pose(NamedTuple):
    centres: NDArray[np.complex128]
    turns: NDArray[np.complex128]


_Proposal = tuple[float, list[_OnLine]]
"""How far it is from holding, and what it asks."""


def snapped(pieces: Sequence[Ring], reach: float, seam: float) -> list[Ring] | None:
    """The pieces, with what is within `reach` of touching made to touch. Lengths are in units.

    Sides that face each other are closed up from as far as `seam`. The result is None if the
    pieces cannot be kept from overlapping.
    """
    snapper = _Snapper(pieces, reach, max(seam, reach))
    snapper.adopt(snapper.flush_sides(), parting=False)
    if not snapper.attempt([], parting=True):
        return None
    for proposals in (snapper.meeting_corners, snapper.square_pieces, snapper.corners_on_sides):
        snapper.adopt(proposals(), parting=True)
    return snapper.rings()


class _Snapper:
    def __init__(self, pieces: Sequence[Ring], reach: float, seam: float) -> None:
        self._reach, self._seam = reach, seam
        self._shapes = [tuple(z - centre_of(ring) for z in ring) for ring in pieces]
        # A triangle repeats its first side, so that all pieces fit one array.
        every = np.array([(sides(shape) * 2)[:4] for shape in self._shapes])
        self._corners = every[..., 0]
        self._directions = (every[..., 1] - every[..., 0]) / abs(every[..., 1] - every[..., 0])
        self._pose = _Pose(np.array(list(map(centre_of, pieces))), np.ones(len(pieces), complex))
        self._first = self._placed(self._pose)
        self._kept: list[_OnLine] = []

    def rings(self) -> list[Ring]:
        rows = self._placed(self._pose).tolist()
        return [tuple(row[: len(shape)]) for row, shape in zip(rows, self._shapes, strict=True)]

    def adopt(self, proposals: Iterator[_Proposal], parting: bool) -> None:
        for _, constraints in sorted(proposals, key=lambda proposal: proposal[0]):
            self.attempt(constraints, parting)

    def attempt(self, constraints: list[_OnLine], parting: bool) -> bool:
        """Keep the constraints if they can be met. With `parting`, overlaps are pushed apart."""
        pose, active, last = self._pose, self._kept + constraints, np.inf
        for _ in range(_MOST_STEPS):
            pose, error = _stepped(pose, active)
            if abs(self._placed(pose) - self._first).max() > 2 * self._seam or error > 0.7 * last:
                return False
            last = error
            if error < 1e-4 and parting and (overlap := self._deepest_overlap(pose, error)):
                active, last = [*active, overlap], np.inf
            elif error < _EXACT:
                self._pose, self._kept = pose, self._kept + constraints
                return True
        return False

    def flush_sides(self) -> Iterator[_Proposal]:
        for piece, side, other, wall, start, end, length in self._sides_by_walls():
            low, high = max(end.real, 0), min(start.real, length)
            if piece < other and high - low > max(1.5 * self._seam, 0.1):
                slope = (start - end).imag / (start - end).real
                off = [end.imag + slope * (at - end.real) for at in (low, high)]
                distance = max(map(abs, off))
                if distance < self._seam and abs(slope) < min(1.2 * self._seam, 0.13):
                    ends = sides(self._shapes[piece])[side]
                    yield distance / (high - low), [self._on(piece, z, other, wall) for z in ends]

    def meeting_corners(self) -> Iterator[_Proposal]:
        rings = self.rings()
        for piece, other in combinations(range(len(rings)), 2):
            for (corner, one), (apex, two) in product(
                *map(enumerate, (rings[piece], rings[other]))
            ):
                if abs(one - two) < self._reach:
                    here, there = self._shapes[piece][corner], self._shapes[other][apex]
                    yield abs(one - two), [_OnLine(piece, here, other, there, d) for d in (1, 1j)]

    def corners_on_sides(self) -> Iterator[_Proposal]:
        for piece, corner, other, wall, point, _, length in self._sides_by_walls():
            if abs(point.imag) < self._reach and 0 < point.real < length:
                touch = self._on(piece, self._shapes[piece][corner], other, wall)
                yield abs(point.imag), [touch]

    def square_pieces(self) -> Iterator[_Proposal]:
        headings = self._directions[:, 0] * self._pose.turns
        for piece, other in combinations(range(len(headings)), 2):
            angle = float(np.angle(headings[piece] / headings[other]))
            nearest = round(angle / _EIGHTH) * _EIGHTH
            if abs(angle - nearest) < self._reach / 2:
                own, line = self._directions[piece, 0], self._directions[other, 0]
                parallel = _OnLine(piece, own, other, 0, line * np.exp(1j * nearest), False)
                yield abs(angle - nearest), [parallel]

    def _sides_by_walls(self) -> Iterator[tuple[int, int, int, int, complex, complex, float]]:
        """Each side's ends, as seen from each side of another piece, and that wall's length."""
        every = list(map(sides, self.rings()))
        for piece, other in permutations(range(len(every)), 2):
            for wall, (origin, far) in enumerate(every[other]):
                turn = abs(far - origin) / (far - origin)
                for side, (start, end) in enumerate(every[piece]):
                    seen = (start - origin) * turn, (end - origin) * turn
                    yield piece, side, other, wall, *seen, abs(far - origin)

    def _on(self, piece: int, point: complex, other: int, wall: int) -> _OnLine:
        return _OnLine(
            piece, point, other, self._corners[other, wall], self._directions[other, wall]
        )

    def _placed(self, pose: _Pose) -> NDArray[np.complex128]:
        return np.asarray(pose.centres[:, None] + pose.turns[:, None] * self._corners)

    def _deepest_overlap(self, pose: _Pose, error: float) -> _OnLine | None:
        """The touch that would undo the deepest overlap, by the separating axis theorem."""
        corners, directions = self._placed(pose), pose.turns[:, None] * self._directions
        # By the wall's piece, the wall, the corner's piece and the corner.
        depths = ((corners - corners[..., None, None]) / directions[..., None, None]).imag
        by_piece = depths.max(axis=3).min(axis=1)
        overlaps = np.where(by_piece <= by_piece.T, by_piece, 0)
        np.fill_diagonal(overlaps, 0)
        if overlaps.max() < 100 * _EXACT + error:
            return None
        other, piece = divmod(int(overlaps.argmax()), len(overlaps))
        wall = int(depths[other, :, piece].max(axis=1).argmin())
        corner = depths[other, wall, piece].argmax()
        return self._on(piece, self._corners[piece, corner], other, wall)


def _stepped(pose: _Pose, constraints: Sequence[_OnLine]) -> tuple[_Pose, float]:
    """The least move that meets the constraints to first order, and their error before it."""
    if not constraints:
        return pose, 0
    piece, point, other, start, direction, is_placed = map(np.array, zip(*constraints, strict=True))
    arm, across = pose.turns[piece] * point, (pose.turns[other] * direction).conj()
    lever = is_placed * (pose.centres[piece] - pose.centres[other]) + arm
    errors = ((lever - pose.turns[other] * start) * across).imag
    if (error := float(abs(errors).max())) < _EXACT:
        return pose, error
    slopes, rows = np.zeros((len(errors), len(pose.centres), 3)), np.arange(len(errors))
    shifts = np.column_stack([across.imag, across.real]) * is_placed[:, None]
    slopes[rows, piece] = np.column_stack([shifts, (arm * across).real])
    slopes[rows, other] = -np.column_stack([shifts, (lever * across).real])
    # Constraints that repeat each other do so exactly only once they hold.
    cutoff = min(max(error, 1e-7), 0.01)
    step = np.linalg.lstsq(slopes.reshape(len(errors), -1), -errors, rcond=cutoff)[0]
    across_by, down_by, turn_by = step.reshape(-1, 3).T
    return _Pose(pose.centres + across_by + 1j * down_by, pose.turns * np.exp(1j * turn_by)), error
