"""What can be seen of a panel's patches, once each lies on those before it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby, pairwise

from ..geometry import Point
from ..scene import Arrow, Box, Mark, Panel, Patch
from .raster import Raster

_REACH_FROM_BOARD = 20
_REACH_FROM_PIECE = 200
_ONE_CELL = (-0.5, -0.5, 0.5, 0.5)


class Composite:
    def __init__(self, panel: Panel) -> None:
        self.panel = _cropped(panel)
        boxes = [patch.box for patch in self.panel.patches if patch.polygons]
        self.frame = _around([*boxes, panel.frame] if panel.frame else boxes)
        """The box round the patches."""
        points = [mark.at for mark in self.panel.marks if not mark.is_spot]
        points += [point for arrow in self.panel.arrows for point in arrow.points]
        self.extent = _around([self.frame, *(_box_at(point, 0.3) for point in points)])
        """The box round the patches, marks and arrows."""

    @property
    def bounds(self) -> Box:
        """The box round everything, the rulers included."""
        return _around([self.extent, *(_box_at(mark.at, mark.size) for mark in self.rulers)])

    @cached_property
    def raster(self) -> Raster:
        return Raster(self.panel.patches, self.frame)

    @cached_property
    def rulers(self) -> list[Mark]:
        """The rulers' numbers. A large board is drawn small, so it gets fewer and larger ones."""
        rows, columns = self.panel.rulers or ((), ())
        stride = 5 * (max(len(rows), len(columns)) // 40) or 1
        pitch = min((after[1] - at[1] for at, after in pairwise(columns)), default=1)
        size = 0.3 * (stride * min(pitch, 1)) ** 0.7
        top, left = (edge - 1.3 * size for edge in self.frame[:2])
        numbers = [(n, (down, left)) for n, down in rows] + [(n, (top, at)) for n, at in columns]
        return [Mark(at, str(number), size=size) for number, at in numbers if number % stride == 0]

    @cached_property
    def touching(self) -> dict[int, set[int]]:
        """For each piece, the pieces that show next to it."""
        patches = self.panel.patches
        found: dict[int, set[int]] = {
            index: set() for index, patch in enumerate(patches) if patch.style in ("piece", "faint")
        }
        for one, other in self.raster.pairs() if len(found) > 1 else ():
            if one != other and one in found and other in found:
                found[one].add(other)
                found[other].add(one)
        return found

    @cached_property
    def arrows(self) -> list[Arrow]:
        """The panel's arrows, each ending short of a disc that would hide its head."""
        radii = {mark.at: mark.radius for mark in self.panel.marks if mark.colour is not None}
        found = []
        for arrow in self.panel.arrows:
            points = [point for point, _ in groupby(arrow.points)]
            if len(points) < 2:
                continue
            before, tip = points[-2:]
            back = min(radii.get(tip, 0) / math.dist(before, tip), 0.5)
            points[-1] = tip[0] + back * (before[0] - tip[0]), tip[1] + back * (before[1] - tip[1])
            found.append(replace(arrow, points=tuple(points)))
        return found

    def studs(self, index: int) -> list[Point]:
        patch = self.panel.patches[index]
        centres = map(centre_of, patch.polygons if patch.studs else ())
        return [centre for centre in centres if self.raster.at(centre) == index]

    @cached_property
    def _marked(self) -> set[Point]:
        return {_rounded(mark.at) for mark in self.panel.marks if not mark.is_spot}

    def label_points(self, index: int) -> list[Point]:
        patch = self.panel.patches[index]
        if not patch.label:
            return []
        if patch.labels_each:
            return [at for at in map(centre_of, patch.polygons) if self._is_clear(at, index)]
        return [at] if (at := self.label_point(index)) else []

    def _is_clear(self, centre: Point, index: int) -> bool:
        shows = self.panel.patches[index].style == "outline" or self.raster.at(centre) == index
        is_on_square = math.dist(centre, square := _rounded(centre)) < 1e-6
        return shows and not (is_on_square and square in self._marked)

    def label_point(self, index: int) -> Point | None:
        """A point near the middle of a patch's visible part, clear of marks; None if hidden."""
        patch = self.panel.patches[index]
        corners = {
            centre: len(polygon)
            for polygon in patch.polygons
            if self._is_clear(centre := centre_of(polygon), index)
        }
        most = max(corners.values(), default=0)  # a whole cell has more room than a part of one
        if not (free := [centre for centre in corners if corners[centre] == most]):
            return None
        middle = centre_of(free)
        is_block = math.prod(len(set(axis)) for axis in zip(*free, strict=True)) == len(free)
        if is_block and self.raster.at(middle) == index:
            return middle
        return min(free, key=lambda at: (round(math.dist(at, middle), 6), at))


def composites_of(panels: Iterable[Panel]) -> list[Composite]:
    """A composite for each panel. Those of one board get one extent, so that they line up."""
    found = [Composite(panel) for panel in panels]
    by_frame = defaultdict(list)
    for composite in found:
        by_frame[composite.frame].append(composite)
    for alike in by_frame.values():
        extent = _around([composite.extent for composite in alike])
        for composite in alike:
            composite.extent = extent
    return found


def centre_of(points: Sequence[Point]) -> Point:
    downs, acrosses = zip(*points, strict=True)
    return sum(downs) / len(points), sum(acrosses) / len(points)


def _rounded(point: Point) -> Point:
    return round(point[0]), round(point[1])


def _box_at(point: Point, reach: float) -> Box:
    return point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach


def _around(boxes: Sequence[Box]) -> Box:
    tops, lefts, bottoms, rights = zip(*boxes or [_ONE_CELL], strict=True)
    return min(tops), min(lefts), max(bottoms), max(rights)


def _cropped(panel: Panel) -> Panel:
    """The panel without what is far off: an illegal piece may lie a million cells away."""
    patches = [patch for patch in panel.patches if patch.polygons]
    board = [patch for patch in patches if patch.style in ("ground", "optional")]
    top, left, bottom, right = _around([patch.box for patch in board or patches[:1]])
    reach = _REACH_FROM_BOARD if board else _REACH_FROM_PIECE

    def is_near(point: Point) -> bool:
        return top - reach < point[0] < bottom + reach and left - reach < point[1] < right + reach

    def near_part(patch: Patch) -> Patch:
        if not patch.polygons or (is_near(patch.box[:2]) and is_near(patch.box[2:])):
            return patch
        return replace(patch, polygons=tuple(each for each in patch.polygons if is_near(each[0])))

    return replace(
        panel,
        patches=tuple(map(near_part, panel.patches)),
        marks=tuple(mark for mark in panel.marks if is_near(mark.at)),
        arrows=tuple(arrow for arrow in panel.arrows if all(map(is_near, arrow.points))),
    )
