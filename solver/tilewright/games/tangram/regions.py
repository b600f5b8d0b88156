"""Conversions between rings and shapely's regions, and the checks of an outline."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely import Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from ...input import InputError, at_key
from ...input.limits import NESTING
from .position import Ring, pairs, positive, sides, signed_area

MOST_CORNERS = 10_000

_ROUNDING = 1e-3
"""The share of an area that rings may lose or share where rounding makes a touch into a cross."""
_MOST_GRAZES = 200
_SIDES_AT_ONCE = 20
_MOST_SNAPPED = 100


def check_corners(corners: int) -> None:
    if corners > MOST_CORNERS:
        cause = f"the outline is past the limit of {MOST_CORNERS:,} corners"
        raise InputError(cause, "Simplify it.")


def polygons_in(region: BaseGeometry) -> list[Polygon]:
    parts = shapely.get_parts(shapely.get_parts(region))
    return [part for part in parts if isinstance(part, Polygon) and part.area > 0]


def inside(ring: Ring) -> BaseGeometry:
    """What a ring encloses, even if it touches itself."""
    return shapely.MultiPolygon(polygons_in(shapely.make_valid(Polygon(pairs(ring)))))


def shared_area(one: BaseGeometry, other: BaseGeometry, unit: float = 1) -> float:
    # Without a grid, GEOS may take two polygons whose sides all but coincide to overlap wholly.
    return one.intersection(other, grid_size=1e-9 * unit).area


def rings_of(region: BaseGeometry, speck: float = 0) -> tuple[Ring, ...]:
    """Parts with a positive area and holes with a negative one, less those under `speck`."""
    rings = []
    for polygon in polygons_in(region):
        outer, *holes = (
            positive(tuple(complex(*point) for point in ring.coords[:-1]))
            for ring in (polygon.exterior, *polygon.interiors)
        )
        rings += [outer, *(hole[::-1] for hole in holes)]
    return tuple(ring for ring in rings if abs(signed_area(ring)) > speck)


def region_of(rings: Iterable[Ring]) -> BaseGeometry:
    """The inverse of `rings_of`."""
    region: BaseGeometry = Polygon()
    waiting: list[BaseGeometry] = []
    for ring in sorted(rings, key=lambda ring: -abs(signed_area(ring))):
        if signed_area(ring) > 0:
            waiting.append(inside(ring))
        else:
            region, waiting = shapely.union_all([region, *waiting]).difference(inside(ring)), []
    return shapely.union_all([region, *waiting])


def united(regions: Sequence[BaseGeometry], seam: float) -> BaseGeometry:
    """With the hairlines closed that rounding leaves between them.

    Corners are snapped together, since growing and then shrinking can lose whole pieces in GEOS.
    """
    figure: BaseGeometry = Polygon()
    for region in regions if len(regions) <= _MOST_SNAPPED else [shapely.union_all(regions)]:
        region = shapely.snap(region, figure, seam)
        both = shapely.make_valid([shapely.snap(figure, region, seam), region])
        figure = shapely.union_all([part for each in both for part in polygons_in(each)])
    return figure.simplify(seam)


def figure_of(outline: Sequence[Ring]) -> tuple[Ring, ...]:
    """The figure that a file's rings stand for. Raises `InputError`."""
    check_corners(sum(map(len, outline)))
    check_crossings(outline)
    regions = []
    for index, ring in enumerate(outline):
        with at_key(index):
            regions.append(_enclosed(ring))
    depths = _depths(regions)
    figure: BaseGeometry = Polygon()
    for depth in range(max(depths, default=0) + 1):
        level = shapely.union_all([r for r, at in zip(regions, depths, strict=True) if at == depth])
        figure = figure.difference(level) if depth % 2 else figure.union(level)
    if figure.area < 1e-18:
        raise InputError("the outline encloses nothing", "Give a ring of three or more corners.")
    return rings_of(figure, speck=1e-9 * figure.area)


def check_crossings(rings: Sequence[Ring]) -> None:
    """Refuse a scribble early: sorting out its regions would take minutes."""
    ends = [pairs(side) for ring in rings for side in sides(ring)]
    closed = [pairs(ring + ring[:1]) for ring in rings if ring]
    if len(ends) ** 2 <= _MOST_GRAZES or shapely.MultiLineString(closed).is_simple:
        return
    lines = np.asarray(shapely.linestrings(ends))
    tree, crossings = STRtree(lines), 0
    for first in range(0, len(lines), _SIDES_AT_ONCE):
        crossings += tree.query(lines[first : first + _SIDES_AT_ONCE], "crosses").shape[1]
        if crossings > 2 * _MOST_GRAZES:
            raise InputError("the outline crosses itself many times", "List its corners in order.")


def _enclosed(ring: Ring) -> BaseGeometry:
    if len(set(ring)) < 3 or (region := inside(ring)).area == 0:
        raise InputError("the ring encloses nothing", "Give three or more corners, not in a line.")
    if abs(region.area - abs(signed_area(ring))) > _ROUNDING * region.area:
        where = shapely.is_valid_reason(Polygon(pairs(ring))).partition("[")[2].rstrip("]")
        cause = f"the outline crosses itself near [{', '.join(where.split())}]"
        raise InputError(cause, "List its corners in order, with a ring for each part.")
    return region


def _depths(regions: Sequence[BaseGeometry]) -> list[int]:
    """How many of the others each lies within."""
    depths = [0] * len(regions)
    tree = STRtree(regions)
    for inner, region in enumerate(regions):
        for outer in tree.query(region, "intersects"):
            if (region.area, inner) >= (regions[outer].area, outer):
                continue
            share = shared_area(region, regions[outer], region.length) / region.area
            if share > 1 - 10 * _ROUNDING:
                depths[inner] += 1
            elif share > 10 * _ROUNDING:
                cause = f"the outline crosses itself: this ring cuts across ring {outer}"
                raise InputError(cause, "Join them, or move one.", key=(inner,))
            if depths[inner] > NESTING:
                cause = f"the rings are past the limit of {NESTING} within one another"
                raise InputError(cause, "Simplify the outline.")
    return depths
