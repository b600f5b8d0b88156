"""The lines round a shape and between its squares."""

from collections import defaultdict
from collections.abc import Iterator

from ...geometry import QUARTERS, Shape, neighbours
from ...scene import Point

_CORNERS = ((-0.5, -0.5), (-0.5, 0.5), (0.5, 0.5), (0.5, -0.5))


def rings(shape: Shape) -> list[list[Point]]:
    """The corners of each closed line: clockwise round the outside, the other way round holes."""
    onward: dict[Point, list[Point]] = defaultdict(list)
    for start, end in _edges(shape):
        onward[start].append(end)
    found = []
    for start, ends in onward.items():
        while ends:
            ring = [start]
            while (point := onward[ring[-1]].pop()) != start:
                ring.append(point)
            found.append(_corners(ring))
    return found


def grid_lines(shape: Shape) -> list[tuple[Point, Point]]:
    """The edges between the shape's squares, joined into straight runs."""
    masks = shape.masks
    across: dict[Point, Point] = {}
    down: dict[Point, Point] = {}
    for (row, column), mask in masks.items():
        _, east, south, _ = neighbours((row, column))
        corner = (row + 0.5, column + 0.5)
        for (side, beyond, facing), runs, start in (
            (east, down, (row - 0.5, column + 0.5)),
            (south, across, (row + 0.5, column - 0.5)),
        ):
            if mask & side and masks.get(beyond, 0) & facing:
                runs[corner] = runs.pop(start, start)
    return [(start, end) for runs in (across, down) for end, start in runs.items()]


def _edges(shape: Shape) -> Iterator[tuple[Point, Point]]:
    masks = shape.masks
    for row, column, mask in shape.parts:
        square = row, column
        corners = [(square[0] + down, square[1] + across) for down, across in _CORNERS]
        for turn, (side, beyond, facing) in enumerate(neighbours(square)):
            if not mask & side:
                continue
            start, end = corners[turn], corners[(turn + 1) % 4]
            if not masks.get(beyond, 0) & facing:
                yield start, end
            if not mask & QUARTERS[(turn + 1) % 4]:
                yield end, square
            if not mask & QUARTERS[turn - 1]:
                yield square, start


def _corners(ring: list[Point]) -> list[Point]:
    triples = zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
    return [
        at
        for before, at, after in triples
        if (at[0] - before[0]) * (after[1] - at[1]) != (at[1] - before[1]) * (after[0] - at[0])
    ]
