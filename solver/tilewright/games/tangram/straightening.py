"""From a traced or worn ring to the polygon behind it: fit lines, and let them meet."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from .position import Ring

Points = NDArray[np.complex128]


class _Side(NamedTuple):
    first: int
    last: int
    """Indices of the ring's points."""
    middle: complex
    direction: complex

    def nearest(self, point: complex) -> complex:
        return self.middle + ((point - self.middle) / self.direction).real * self.direction


def straightened(ring: Points, noise: float, wear: float) -> Ring:
    """`ring` has evenly spaced points, each within about `noise` of its true side.

    Corners may have been worn off, by cuts up to `wear` long. Curves stay, as short sides.
    """
    points = np.roll(ring, -int(np.argmax(abs(ring - ring.mean()))))
    points = np.append(points, points[0])
    bends = _bends(points, noise)
    sides = [
        _fitted(points, first, last)
        for first, last in pairwise(bends)
        if abs(points[last] - points[first]) > wear
    ]
    if len(sides) < 2:
        return tuple(points[bends[:-1]].tolist())
    corners: list[complex] = []
    for before, after in pairwise([*sides, sides[0]]):
        if before.last <= after.first:
            between = [bend for bend in bends if before.last <= bend <= after.first]
        else:
            between = [bend for bend in bends if bend >= before.last]
            between += [bend for bend in bends[1:] if bend <= after.first]
        corners += _joint(before, after, points[between].tolist(), noise, wear)
    return tuple(corners)


def _bends(points: Points, noise: float) -> list[int]:
    """Douglas and Peucker's corners, less those where a side only went on."""
    numbered = shapely.LineString(np.column_stack([points.real, points.imag, range(len(points))]))
    found = [int(point[2]) for point in numbered.simplify(noise, preserve_topology=False).coords]
    bends = found[:1]
    for bend, following in pairwise(found[1:]):
        side = _fitted(points, bends[-1], following)
        off = ((points[side.first : side.last + 1] - side.middle) / side.direction).imag
        if abs(off).max() > noise:
            bends.append(bend)
    return [*bends, found[-1]]


def _fitted(points: Points, first: int, last: int) -> _Side:
    """The least-squares line through a run, without its ends, which bend into the corners."""
    trim = (last - first) // 6
    run = points[first + trim : last - trim + 1]
    middle = complex(run.mean())
    direction = complex(np.exp(0.5j * np.angle(((run - middle) ** 2).sum())))
    return _Side(first, last, middle, direction)


def _joint(
    before: _Side, after: _Side, between: list[complex], noise: float, wear: float
) -> list[complex]:
    """The corner where two sides meet, or else what the ring does between them."""
    sine = (after.direction / before.direction).imag
    if abs(sine) > 0.02 and abs(between[-1] - between[0]) <= 2 * wear:
        height = ((before.middle - after.middle) / after.direction).imag
        meeting = before.middle + height / sine * before.direction
        distances = [abs(meeting - bend) for bend in between]
        if min(distances) <= wear + noise and max(distances) <= 2.5 * wear:
            return [meeting]
    if len(between) == 1:
        return [(before.nearest(between[0]) + after.nearest(between[0])) / 2]
    return [before.nearest(between[0]), *between[1:-1], after.nearest(between[-1])]
