"""Which patch shows at each point of a panel, sampled on a fine grid."""

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise
from operator import itemgetter

from ..geometry import Point
from ..scene import Box, Patch, Polygon

NOBODY = -1

_SAMPLES = 40_000
_LEAST_DENSITY = 4
_NUDGE = 1e-4
"""Keeps samples off diagonals, where rounding could give them to neither side."""


class Raster:
    def __init__(self, patches: Sequence[Patch], frame: Box) -> None:
        self.top, self.left, bottom, right = frame
        height, width = bottom - self.top, right - self.left
        self.odd_polygons = [
            each for patch in patches for each in patch.polygons if not _is_unit_square(each)
        ]
        self.is_squared = not self.odd_polygons and not any(patch.holes for patch in patches)
        """Whether all polygons are whole squares. Then one sample for each square is exact."""
        finest = max(_LEAST_DENSITY, math.isqrt(int(_SAMPLES / max(height, 1) / max(width, 1))))
        self.density = 1 if self.is_squared else finest
        self.width = math.ceil(width * self.density)
        self.rows = [[NOBODY] * self.width for _ in range(math.ceil(height * self.density))]
        for index, patch in enumerate(patches):
            if patch.style != "outline":
                (self._fill_squares if self.is_squared else self._fill_patch)(index, patch)

    def _fill_squares(self, index: int, patch: Patch) -> None:
        for (top, left), _, _, _ in patch.polygons:
            self.rows[int(top - self.top)][int(left - self.left)] = index

    def _fill_patch(self, index: int, patch: Patch) -> None:
        """Scanline fill by the even-odd rule: each edge crossed leads into or out of the patch."""
        crossings = defaultdict(list)
        takes_squares = not patch.holes and self.top % 1 == self.left % 1 == 0.5
        for polygon in patch.polygons + patch.holes:
            if takes_squares and _is_unit_square(polygon):
                self._fill_square(index, *polygon[0])
                continue
            corners = [self._in_samples(corner) for corner in (*polygon, polygon[0])]
            for (top, start), (bottom, end) in map(sorted, pairwise(corners)):
                for row in range(math.ceil(top), math.ceil(bottom)):
                    across = start + (end - start) * (row - top) / (bottom - top)
                    crossings[row].append(math.ceil(across))
        for row, ends in crossings.items():
            ends.sort()
            for first, last in zip(ends[::2], ends[1::2], strict=False):
                self.rows[row][first:last] = [index] * (last - first)

    def _fill_square(self, index: int, top: float, left: float) -> None:
        side = self.density
        first, start = int(top - self.top) * side, int(left - self.left) * side
        for row in self.rows[first : first + side]:
            row[start : start + side] = [index] * side

    def _in_samples(self, point: Point) -> Point:
        down, across = (point[0] - self.top) * self.density, (point[1] - self.left) * self.density
        return down - 0.5 - _NUDGE, across - 0.5 - 3 * _NUDGE

    def at(self, point: Point) -> int:
        row = math.floor((point[0] - self.top) * self.density)
        column = math.floor((point[1] - self.left) * self.density)
        is_inside = 0 <= row < len(self.rows) and 0 <= column < self.width
        return self.rows[row][column] if is_inside else NOBODY

    def resampled(self, downs: Sequence[float], acrosses: Sequence[float]) -> list[Sequence[int]]:
        """The same as `at`, for a whole grid of points."""

        def indices(axis: Sequence[float], start: float, count: int) -> list[int]:
            found = (math.floor((at - start) * self.density) for at in axis)
            return [index if 0 <= index < count else count for index in found]

        padded = [[*row, NOBODY] for row in [*self.rows, [NOBODY] * self.width]]
        pick = itemgetter(*indices(acrosses, self.left, self.width))
        return [pick(padded[row]) for row in indices(downs, self.top, len(self.rows))]

    def room_at(self, point: Point) -> float:
        """The width of the longest line centred on `point` that stays on one patch."""
        owner, step, reach = self.at(point), 0.5 / self.density, 0.0
        while owner != NOBODY and all(
            self.at((point[0], point[1] + side * (reach + step / 2))) == owner for side in (-1, 1)
        ):
            reach += step
        return 2 * reach

    def pairs(self) -> set[tuple[int, int]]:
        """The patches at neighbouring samples."""
        beside = chain.from_iterable(map(pairwise, self.rows))
        return set(chain(beside, *map(zip, self.rows, self.rows[1:])))


def _is_unit_square(polygon: Polygon) -> bool:
    top, left = polygon[0]
    square = (top, left), (top, left + 1), (top + 1, left + 1), (top + 1, left)
    return polygon == square and top % 1 == left % 1 == 0.5
