"""The lines round a patch and between its polygons."""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from ..geometry import Point
from ..scene import Patch, Polygon

Edge = tuple[Point, Point]


class Outline(NamedTuple):
    rings: list[list[Point]]
    """The corners of each closed line: clockwise round the outside, the other way round holes."""
    grid_lines: list[Edge]
    """The edges that two polygons share, joined into straight runs."""


def outline_of(patch: Patch) -> Outline:
    edges = {edge for polygon in patch.polygons for edge in _clockwise(polygon)}
    edges |= {(end, start) for hole in patch.holes for start, end in _clockwise(hole)}
    onward: dict[Point, list[Point]] = defaultdict(list)
    runs: dict[tuple[Point, Point], Point] = {}
    for start, end in sorted(edges):
        if (end, start) not in edges:
            onward[start].append(end)
        elif start < end:
            heading = round(end[0] - start[0], 2), round(end[1] - start[1], 2)
            runs[end, heading] = runs.pop((start, heading), start)
    rings = []
    for start, ends in onward.items():
        while ends:
            ring = [start]
            while (point := onward[ring[-1]].pop()) != start:
                ring.append(point)
            rings.append(_corners(ring))
    return Outline(rings, [(start, end) for (end, _), start in runs.items()])


def _clockwise(polygon: Polygon) -> list[Edge]:
    """A polygon's edges, clockwise. Their ends are rounded, so that neighbours' agree."""
    ring = [(round(down * 4096) / 4096, round(across * 4096) / 4096) for down, across in polygon]
    edges = list(pairwise([*ring, ring[0]]))
    is_clockwise = sum(start[1] * end[0] - end[1] * start[0] for start, end in edges) > 0
    return edges if is_clockwise else [(end, start) for start, end in edges]


def _corners(ring: list[Point]) -> list[Point]:
    triples = zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True)
    return [
        at
        for before, at, after in triples
        if (at[0] - before[0]) * (after[1] - at[1]) != (at[1] - before[1]) * (after[0] - at[0])
    ]
