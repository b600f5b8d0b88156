"""When two layouts are the same, as they lie or once the figure is turned or flipped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..position import Placement, Ring, mirrored
from ..regions import region_of
from .problem import Layout, Problem


class Symmetry(NamedTuple):
    """A symmetry about the figure's centre: perhaps a flip, and then a turn."""

    is_flip: bool
    turn: complex

    def of(self, ring: Ring) -> Ring:
        return tuple(corner * self.turn for corner in (mirrored(ring) if self.is_flip else ring))

    def of_layout(self, layout: Layout) -> Layout:
        return tuple(Placement(name, self.of(corners)) for name, corners, _ in layout)


class PlacementIndex:
    """Numbers placements, with one number for all that differ by no more than errors could."""

    def __init__(self, problem: Problem) -> None:
        self._reach = min(3 * problem.tolerance + 0.005, 0.25)
        self._known: dict[str, list[tuple[Ring, int]]] = defaultdict(list)
        self._size = 0

    def number(self, placement: Placement) -> int:
        known = self._known[placement.piece]
        for corners, number in known:
            if all(any(abs(a - b) <= self._reach for b in corners) for a in placement.corners):
                return number
        self._size += 1
        known.append((placement.corners, self._size))
        return self._size

    def key(self, layout: Iterable[Placement]) -> frozenset[int]:
        return frozenset(map(self.number, layout))


def distinct_among(problem: Problem, layouts: Iterable[Layout]) -> int:
    index = PlacementIndex(problem)
    laid = index.key(problem.laid)
    symmetries = [
        symmetry
        for symmetry in _symmetries(problem)
        if index.key(symmetry.of_layout(problem.laid)) == laid
    ]
    seen: set[frozenset[int]] = set()
    distinct = 0
    for layout in layouts:
        if index.key(layout) not in seen:
            distinct += 1
            seen.update(index.key(symmetry.of_layout(layout)) for symmetry in symmetries)
    return distinct


def _symmetries(problem: Problem) -> Iterator[Symmetry]:
    """Each takes the corner furthest from the centre to one that is as far."""
    tolerance, region = problem.tolerance, problem.region
    rings = problem.rings(tolerance)
    corners = [corner for ring in rings for corner in ring]
    furthest = max(corners, key=abs)
    for corner in corners:
        if abs(furthest) - abs(corner) > 2 * tolerance:
            continue
        for is_flip, source in ((False, furthest), (True, furthest.conjugate())):
            symmetry = Symmetry(is_flip, corner / abs(corner) * abs(source) / source)
            image = region_of(map(symmetry.of, rings))
            if region.buffer(2 * tolerance).covers(image):
                yield symmetry
