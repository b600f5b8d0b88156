"""Seeing a photographed figure square on.

A sheet's four corners give the homography, all but the sheet's own proportions. Those, or with no
sheet the whole homography, come from the figure: most of its sides meet at multiples of 45 degrees.

Limits: a figure of few sides says too little, and a curled page is not flattened.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
import shapely

from ..position import sides
from ..regions import rings_of
from .grounds import Image
from .readings import Reading

Homography = Image

_LEAST_SIDES = 6
"""With fewer, a shape that is no tangram could be warped into one."""
_STRETCHES = np.exp(np.linspace(-0.55, 0.55, 221))


def sheet_corners(border: Image | None) -> Image | None:
    """The four corners of a convex outline, if it has four, sharp or a little rounded."""
    if border is None or len(border) < 4:
        return None
    corners = cv2.approxPolyN(border.astype(np.float32), 4).reshape(-1, 2).astype(np.float32)
    is_close = len(corners) == 4 and cv2.contourArea(corners) < 1.04 * cv2.contourArea(border)
    return corners if is_close else None


def sheet_homography(border: Image | None) -> Homography | None:
    """The map of a sheet to a rectangle of about its size, if it has four sides and lies askew."""
    if (corners := sheet_corners(border)) is None:
        return None
    points = corners @ np.array([1, 1j])
    if cv2.contourArea(corners, oriented=True) < 0:
        points, corners = points[::-1], corners[::-1]
    top = int(np.argmin(abs(np.angle(np.roll(points, -1) - points))))
    a, b, c, d = np.roll(points, -top)
    width, height = (abs(b - a) + abs(c - d)) / 2, (abs(d - a) + abs(c - b)) / 2
    if abs(a + c - b - d) + abs(abs(c - a) - abs(d - b)) < 0.006 * (width + height):
        return None
    square_on = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    return cv2.getPerspectiveTransform(np.roll(corners, -top, axis=0), square_on)


def on_sheet(reading: Reading, homography: Homography) -> Iterator[Reading]:
    """The reading square on, for each of the likeliest proportions of the sheet."""
    flat = _warped(reading, homography)
    ends = _long_sides(flat)
    if len(ends) >= _LEAST_SIDES:
        stretches = np.array([np.diag([each, 1, 1]) for each in _STRETCHES])
        scores = _regularity(ends, stretches, 12) - 0.1 * np.log(_STRETCHES) ** 2
        peaks = 1 + np.flatnonzero((scores[1:-1] > scores[:-2]) & (scores[1:-1] >= scores[2:]))
        for peak in sorted(peaks, key=lambda peak: -scores[peak])[:2]:
            yield _warped(flat, stretches[peak])
    yield flat


def squared_up(reading: Reading) -> Iterator[Reading]:
    """The reading under the moderate homography that makes its sides the most regular."""
    ends = _long_sides(reading)
    if len(ends) < _LEAST_SIDES:
        return
    centre, radius = ends.mean(), abs(ends - ends.mean()).max()
    ends = (ends - centre) / radius
    affine, tilts = np.linspace(-0.2, 0.2, 11), (-0.1, 0, 0.1)
    trials = np.array(list(product(affine, affine, tilts, tilts)))
    moves = np.array(list(product((0, -1, 1), repeat=4)))
    best = np.zeros(4)
    for step, sharpness in zip(np.geomspace(0.03, 0.001, 14), np.geomspace(2, 12, 14), strict=True):
        scores = _regularity(ends, _homographies(trials), sharpness)
        best = trials[np.argmax(scores - 0.5 * (trials**2).sum(axis=1))]
        trials = best + step * moves
    centring = np.array([[1, 0, -centre.real], [0, 1, -centre.imag], [0, 0, radius]])
    yield _warped(reading, _homographies(best[None])[0] @ centring)


def _homographies(trials: Image) -> Image:
    """From rows of a stretch, a shear and two tilts."""
    stretch, shear, across, down = trials.T
    zero = np.zeros_like(stretch)
    rows = [[1 + stretch, shear, zero], [shear, 1 - stretch, zero], [across, down, zero + 1]]
    return np.moveaxis(np.array(rows), -1, 0)


def _long_sides(reading: Reading) -> Image:
    every = [side for part in reading.parts for ring in rings_of(part) for side in sides(ring)]
    return np.array([(start, end) for start, end in every if abs(end - start) > reading.unit / 4])


def _regularity(ends: Image, homographies: Image, sharpness: float) -> Image:
    """For each homography, the share of pairs of sides that it sets at multiples of 45 degrees."""
    x, y, scale = np.moveaxis(
        np.tensordot(homographies, [ends.real, ends.imag, np.ones(ends.shape)], 1), 1, 0
    )
    angles = 8 * np.angle(np.diff((x + 1j * y) / scale)[..., 0]).astype(np.float32)
    weights = abs(ends[:, 1] - ends[:, 0]) / abs(ends[:, 1] - ends[:, 0]).sum()
    agreement = np.exp(sharpness * (np.cos(angles[:, None] - angles[..., None]) - 1))
    return np.asarray(agreement @ weights @ weights)


def _warped(reading: Reading, homography: Homography) -> Reading:
    """It keeps its area and its place in the picture."""
    before = shapely.MultiPolygon(reading.parts)
    after = shapely.transform(before, lambda xy: cv2.perspectiveTransform(xy[None], homography)[0])
    scale = (before.area / after.area) ** 0.5
    start, end = np.array(after.centroid.coords), np.array(before.centroid.coords)
    placed = shapely.transform(after, lambda xy: (xy - start) * scale + end)
    return replace(reading, parts=list(placed.geoms))
