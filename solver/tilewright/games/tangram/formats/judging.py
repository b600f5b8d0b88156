"""Whether a reading is a tangram, and if so its exact layout.

Where a reading shows seven parts, each is matched to a piece by Procrustes analysis, which forgives
pieces that were laid by hand. Any other reading is put to the solver's search.
"""

import cmath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np
import shapely
import shapely.affinity
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from ....input.stopping import reading_budget, stop_if_expired
from ..position import (
    CLASSIC,
    DEFAULT_TOLERANCE,
    LEAST_COVERED,
    SET_AREA,
    Position,
    Ring,
    centre_of,
    mirrored,
    pairs,
    positive,
    signed_area,
)
from ..regions import polygons_in, region_of, rings_of, united
from ..solve.corners import CornerSearch, StoppedError
from ..solve.problem import Problem
from ..solve.settling import settled
from .readings import Reading
from .snapping import snapped

Outline = tuple[Ring, ...]

_SHAPES = [
    tuple(corner - centre_of(piece.corners) for corner in piece.corners)
    for piece in CLASSIC
    for _ in range(piece.copies)
]
_LEAST_UNIT = 5
"""In pixels."""
_MOST_CORNERS = 40
"""The pieces have 23 between them. The rest are for noise."""
_MOST_STEPS = 400
_LAYOUTS_COMPARED = 6
_BY_HAND = 0.16
"""In units: how far real pieces stray from where they are meant to lie."""


class _Rough(NamedTuple):
    pieces: list[Ring]
    """In units. They have their true shapes, but only nearly touch."""
    error: float
    """About how far the reading's worst edge is from them."""


def tolerance_of(reading: Reading) -> float:
    """How far an edge that was read may be from the true one, in units."""
    return min(DEFAULT_TOLERANCE + (2.5 * reading.pixel + reading.margin) / reading.unit, 0.15)


def exact_outline(
    reading: Reading, is_photograph: bool, *, pieces_only: bool = False
) -> Outline | None:
    """The outline of the reading's exact layout, in the picture's pixels, if it has one."""
    stop_if_expired()
    if reading.unit < _LEAST_UNIT * reading.pixel:
        return None
    rough = _as_pieces(reading, is_photograph)
    if rough is None and not pieces_only:
        rough = _searched(reading, is_photograph)
    if rough is None:
        return None
    reach = min(0.008 + (reading.pixel + 0.7 * reading.margin) / reading.unit, _BY_HAND)
    seam = 0.0
    if is_photograph and reading.style != "silhouette":
        reach, seam = min(reach + 2 * rough.error, _BY_HAND), _BY_HAND
    if (exact := _beautified(rough.pieces, reach, seam)) is None:
        return None
    figure = united(_polygons(exact), 1e-5)
    # The pieces spread out to fill a figure that is a little off, and leave slits that it has not.
    if figure.length > reading.silhouette.length / reading.unit + 1:
        closer = _beautified(rough.pieces, reach, max(seam, 1.5 * tolerance_of(reading)))
        if closer and (closed := united(_polygons(closer), 1e-5)).length < figure.length - 1:
            figure = closed
    rings = rings_of(figure, speck=1e-4)
    return tuple(tuple(z * reading.unit for z in ring) for ring in rings)


def _beautified(rough: list[Ring], reach: float, seam: float) -> list[Ring] | None:
    """Snapped with the longest reach that leaves the figure looking as it did."""
    tried = []
    for share in (1, 0.6, 0.3, 1.5, 2.5):
        stop_if_expired()
        if exact := snapped(rough, share * reach, seam):
            figure = shapely.union_all(_polygons(exact), grid_size=1e-6)
            kept = shapely.area(shapely.intersection(_polygons(rough), figure, grid_size=1e-6))
            tried.append((kept.sum() / SET_AREA, exact))
        if tried and (tried[-1][0] > 1 - max(reach, seam) / 4 or share < 0.5):
            return max(tried, key=lambda it: it[0])[1]
    return max(tried, key=lambda it: it[0])[1] if tried else None


def _polygons(rings: Sequence[Ring]) -> list[Polygon]:
    return [Polygon(pairs(ring)) for ring in rings]


def _as_pieces(reading: Reading, is_photograph: bool) -> _Rough | None:
    """The layout in units, if the reading's parts are the seven pieces."""
    if len(reading.parts) != len(_SHAPES):
        return None
    parts = [_corners(part, reading.unit) for part in reading.whole_parts]
    allowed = tolerance_of(reading) + (_BY_HAND / 2 if is_photograph else 0)
    left, pieces, error = list(_SHAPES), [], 0.0
    for part in parts:
        fits = [(*fit, shape) for shape in left for fit in _fits(shape, part)]
        if not fits:
            return None
        off, piece, shape = min(fits, key=lambda fit: fit[0])
        left.remove(shape)
        pieces.append(piece)
        error = max(error, off)
    return _Rough(pieces, error) if error <= allowed else None


def _corners(part: BaseGeometry, unit: float) -> Ring:
    """The triangle or quadrilateral that the part is, with worn corners restored. Or nothing."""
    hull = (shapely.get_coordinates(part.convex_hull)[:-1] / unit).astype(np.float32)
    for count in (3, 4):
        if len(hull) >= count:
            # OpenCV's fit is meant for pixels, and loses its way among small numbers.
            corners = cv2.approxPolyN(1000 * hull[:, None], count).reshape(-1, 2) / 1000
            ring = positive(tuple(complex(x, y) for x, y in corners))
            if signed_area(ring) < 1.1 * part.area / unit**2:
                return ring
    return ()


def _fits(shape: Ring, ring: Ring) -> Iterator[tuple[float, Ring]]:
    """Each way to lay the shape corner to corner on the ring, after its worst corner's distance."""
    if len(shape) != len(ring):
        return
    centre = centre_of(ring)
    for face in (shape, mirrored(shape)):
        for first in range(len(face)):
            met = list(zip(face[first:] + face[:first], ring, strict=True))
            turn = cmath.rect(1, cmath.phase(sum((b - centre) * a.conjugate() for a, b in met)))
            worst = max(abs(centre + a * turn - b) for a, b in met)
            yield worst, tuple(centre + corner * turn for corner in face)


def _searched(reading: Reading, is_photograph: bool) -> _Rough | None:
    """The layout in units that covers the reading best, if that is well enough."""
    unit, tolerance = reading.unit, tolerance_of(reading)
    parts = [reading.silhouette] if reading.style == "lines" else reading.whole_parts
    parts = [shapely.transform(part, lambda xy: xy / unit) for part in parts]
    if is_photograph:
        tolerance = max(tolerance, 0.08)
    # Parts that have grown may overlap, so they are solved side by side.
    pitch = 20 if reading.margin else 0
    moved = [shapely.affinity.translate(part, pitch * n) for n, part in enumerate(parts)]
    rings = rings_of(shapely.union_all(moved), speck=0.01)
    if not rings:
        return None
    problem = Problem(Position(rings, rings, tolerance=tolerance))
    if (found := _best_layout(problem, tolerance)) is None:
        return None
    covered, pieces = found
    blur = (0.3 * reading.pixel + 0.2 * reading.margin) / unit + (0.008 if is_photograph else 0)
    if covered < max(min(LEAST_COVERED, 1 - blur * problem.region.length / SET_AREA), 0.95):
        return None
    error = _worst_edge(shapely.union_all(moved), pieces, tolerance)
    if error > tolerance:
        return None
    shifts = [
        pitch * int(shapely.distance(moved, Polygon(pairs(it)).centroid).argmin()) for it in pieces
    ]
    back = [tuple(z - shift for z in ring) for ring, shift in zip(pieces, shifts, strict=True)]
    return _Rough(back, error)


def _best_layout(problem: Problem, tolerance: float) -> tuple[float, list[Ring]] | None:
    """The share covered, and the pieces. A looser search runs only if a tighter one does badly."""
    best = None
    for slack in (tolerance / 3, tolerance, min(2 * tolerance, 0.22)):
        rings = problem.rings(slack)
        if sum(map(len, rings)) > _MOST_CORNERS:
            continue
        search = CornerSearch(problem, rings, slack, reading_budget())
        search.steps_left = _MOST_STEPS
        with suppress(StoppedError):
            for rough in islice(search.layouts(search.start), _LAYOUTS_COMPARED):
                layout = settled(problem, rough, slack)
                covered = problem.fit(layout).covered
                if best is None or covered > best[0]:
                    best = covered, layout
                if covered > 0.997:
                    break
        stop_if_expired()
        if best and best[0] > 0.99:
            break
    if best is None:
        return None
    # The problem is in units of its own, about the figure's centre.
    centre = complex(*region_of(problem.position.figure).centroid.coords[0])
    unit = problem.position.unit
    return best[0], [tuple(centre + unit * z for z in corners) for _, corners, _ in best[1]]


def _worst_edge(figure: BaseGeometry, pieces: Sequence[Ring], tolerance: float) -> float:
    """The width of the widest patch where the figure and the layout differ."""
    layout = shapely.union_all(_polygons(pieces), grid_size=1e-6)
    patches = polygons_in(shapely.symmetric_difference(figure, layout, grid_size=1e-6))
    radii = (shapely.maximum_inscribed_circle(it, tolerance / 10).length for it in patches)
    return 2 * max(radii, default=0.0)
