"""When two layouts are the same, as they lie or once the figure is turned or flipped."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..position import EXACT, Placement, Ring, centre_of, mirrored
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

    def __init__(self, problem: Problem, is_exact: bool = False) -> None:
        self._reach = min(3 * (EXACT if is_exact else problem.tolerance) + 0.005, 0.25)
        self._known: dict[tuple[str, int], list[tuple[Ring, int]]] = defaultdict(list)
        """By piece, and by the column of that width that its centre lies in."""
        self._numbers: dict[Placement, int] = {}

    def number(self, placement: Placement) -> int:
        piece, corners, _ = placement
        rounded = Placement(
            piece, tuple(complex(round(z.real, 6), round(z.imag, 6)) for z in corners)
        )
        if rounded not in self._numbers:
            self._numbers[rounded] = self._look_up(piece, corners)
        return self._numbers[rounded]

    def _look_up(self, piece: str, ring: Ring) -> int:
        column = math.floor(centre_of(ring).real / self._reach)
        for near in (column, column - 1, column + 1):
            for corners, number in self._known[piece, near]:
                if all(any(abs(a - b) <= self._reach for b in corners) for a in ring):
                    return number
        self._known[piece, column].append((ring, len(self._numbers)))
        return len(self._numbers)

    def key(self, layout: Iterable[Placement]) -> frozenset[int]:
        return frozenset(map(self.number, layout))


def distinct_among(problem: Problem, layouts: Sequence[Layout]) -> int:
    is_exact = all(problem.is_within((*problem.laid, *layout), EXACT) for layout in layouts[:1])
    index = PlacementIndex(problem, is_exact and problem.is_large)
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
