"""What can be seen of a panel's patches, once each lies on those before it."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from ..geometry import QUARTERS, WHOLE, Shape, Square
from ..scene import LETTER_WIDTH, Arrow, Panel, Patch, Point

Owners = tuple[int | None, int | None, int | None, int | None]
"""The index of the patch that shows in a square's north, east, south and west quarters."""

Box = tuple[float, float, float, float]
"""A top, a left, a bottom and a right edge."""

NOBODY: Owners = (None, None, None, None)
_REACH_FROM_BOARD = 20
_REACH_FROM_PIECE = 200


class Spot(NamedTuple):
    """Where a label goes, and how many squares wide it may be."""

    at: Point
    room: float

    def text_size(self, patch: Patch) -> float:
        """In squares. A label on a single stud stays within it."""
        most, margin = (0.32, 0.5) if patch.studs else (0.42, 0.2)
        return min(most, max(self.room - margin, 0.4) / (LETTER_WIDTH * len(patch.label)))


class Layers:
    def __init__(self, panel: Panel) -> None:
        self.panel = _cropped(panel)
        self.owners: dict[Square, Owners] = {}
        for index, patch in enumerate(self.panel.patches):
            if patch.style != "outline":
                self._lay(index, patch.shape)
        boxes = [patch.shape.bounds for patch in self.panel.patches if patch.shape]
        self.frame = _around([_edges(box) for box in boxes])
        """Round the patches."""
        points = [mark.at for mark in self.panel.marks]
        points += [point for arrow in self.panel.arrows for point in arrow.points]
        spots = [(row - 0.3, column - 0.3, row + 0.3, column + 0.3) for row, column in points]
        self.bounds = _around([self.frame, *spots])
        """Round all that is on the panel."""

    def _lay(self, index: int, shape: Shape) -> None:
        for row, column, mask in shape.parts:
            square = row, column
            if mask == WHOLE:
                self.owners[square] = (index, index, index, index)
                continue
            below = zip(QUARTERS, self.owners.get(square, NOBODY), strict=True)
            north, east, south, west = (index if mask & side else old for side, old in below)
            self.owners[square] = (north, east, south, west)

    @cached_property
    def touching(self) -> dict[int, set[int]]:
        """For each piece, the pieces that show next to it."""
        pairs = set()
        for (row, column), (north, east, south, west) in self.owners.items():
            pairs.add((east, self.owners.get((row, column + 1), NOBODY)[3]))
            pairs.add((south, self.owners.get((row + 1, column), NOBODY)[0]))
            if north != south:
                pairs.update(((north, south), (east, west)))
        patches = self.panel.patches
        found: dict[int, set[int]] = {
            index: set() for index, patch in enumerate(patches) if patch.style in ("piece", "faint")
        }
        for one, other in pairs:
            if one != other and one in found and other in found:
                found[one].add(other)
                found[other].add(one)
        return found

    @cached_property
    def squares_of(self) -> dict[int, list[Square]]:
        """The squares in which each patch shows whole."""
        found = defaultdict(list)
        for square, (north, _, south, _) in self.owners.items():
            if north == south and north is not None:
                found[north].append(square)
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

    def owner_at(self, point: Point) -> int | None:
        return self.owners.get((round(point[0]), round(point[1])), NOBODY)[0]

    @cached_property
    def _marked(self) -> set[Square]:
        return {(round(mark.at[0]), round(mark.at[1])) for mark in self.panel.marks}

    def label_spot(self, index: int) -> Spot | None:
        """Near the middle of what shows of a patch, clear of marks; None if it is hidden."""
        patch = self.panel.patches[index]
        shown = patch.shape.squares if patch.style == "outline" else self.squares_of[index]
        free = set(shown) - self._marked
        if not free:
            return self._spot_on_half(index)
        middle_row, middle_column = _mean(list(free))
        rows, columns = Shape.from_squares(free).size
        if rows * columns == len(free):
            return Spot((middle_row, middle_column), columns)
        row, column = min(
            free, key=lambda at: ((at[0] - middle_row) ** 2 + (at[1] - middle_column) ** 2, at)
        )
        reach = 1
        while (row, column - reach) in free and (row, column + reach) in free:
            reach += 1
        return Spot((row, column), 2 * reach - 1)

    def _spot_on_half(self, index: int) -> Spot | None:
        for row, column, corner in self.panel.patches[index].shape.halves:
            if index in self.owners.get((row, column), NOBODY):
                down = 0.2 if corner[0] == "S" else -0.2
                across = 0.2 if corner[1] == "E" else -0.2
                return Spot((row + down, column + across), 0.55)
        return None


def layers_of(panels: Iterable[Panel]) -> list[Layers]:
    """Panels of one board get the same bounds, so that they line up."""
    found = [Layers(panel) for panel in panels]
    by_frame = defaultdict(list)
    for layers in found:
        by_frame[layers.frame].append(layers)
    for alike in by_frame.values():
        bounds = _around([layers.bounds for layers in alike])
        for layers in alike:
            layers.bounds = bounds
    return found


def _edges(box: Sequence[int]) -> Box:
    top, left, bottom, right = box
    return top - 0.5, left - 0.5, bottom - 0.5, right - 0.5


def _around(boxes: Sequence[Sequence[float]]) -> Box:
    tops, lefts, bottoms, rights = zip(*boxes or [_edges((0, 0, 1, 1))], strict=True)
    return min(tops), min(lefts), max(bottoms), max(rights)


def _cropped(panel: Panel) -> Panel:
    """An illegal piece may lie a million squares off the board, where no drawing can follow."""
    patches = [patch for patch in panel.patches if patch.shape]
    board = [patch for patch in patches if patch.style in ("ground", "optional")]
    if not (boxes := [patch.shape.bounds for patch in board or patches[:1]]):
        return panel
    top, left, bottom, right = _around(boxes)
    reach = _REACH_FROM_BOARD if board else _REACH_FROM_PIECE

    def is_near(point: Sequence[float]) -> bool:
        return top - reach < point[0] < bottom + reach and left - reach < point[1] < right + reach

    def near_part(patch: Patch) -> Patch:
        if is_near(patch.shape.bounds[:2]) and is_near(patch.shape.bounds[2:]):
            return patch
        return replace(patch, shape=Shape(tuple(filter(is_near, patch.shape.parts))))

    return replace(
        panel,
        patches=tuple(map(near_part, panel.patches)),
        marks=tuple(mark for mark in panel.marks if is_near(mark.at)),
        arrows=tuple(arrow for arrow in panel.arrows if all(map(is_near, arrow.points))),
    )


def _mean(squares: list[Square]) -> Point:
    rows, columns = zip(*squares, strict=True)
    return sum(rows) / len(rows), sum(columns) / len(columns)
