"""The figure in a PNG or a JPEG: whatever differs from the background."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from ....answers import Json
from ....input import InputError
from ....input.pictures import read_pixels
from ..position import DEFAULT_TOLERANCE, SET_AREA, Ring, pairs, positive, signed_area
from ..regions import check_corners, region_of, rings_of
from ..straightening import straightened

Levels = NDArray[np.uint8]

_LONGEST_SIDE = 1600
_TRACED_SIDE = 2000
"""The figure is enlarged to about this, so that its edge is traced between the pixels."""
_FAINTEST = 20
"""The least difference from the background, of 255, that is taken for a figure."""
_SPECK = 0.002
"""Parts and holes under this share of the figure are dirt."""
_MOST_RINGS = 60
_LEAST_PIXELS = 200

_NOISE, _WEAR, _TOLERANCE = 0.8, 5.0, 2.5
"""In pixels: how far a traced edge wanders, how much of a corner blurs, and the error left."""

_UNCLEAR = "Use a silhouette of one colour, on a plain background that shows all round it."


def read_picture(content: bytes) -> Json:
    pixels, scale = read_pixels(content, _LONGEST_SIDE)
    contrast, noise = _contrast(pixels)
    rings = _traced(contrast, _threshold(contrast, noise))
    unit = math.sqrt(sum(map(signed_area, rings)) / SET_AREA)
    check_corners(sum(map(len, rings)))
    return {
        "game": "tangram",
        "outline": [np.round(np.array(pairs(ring)) * scale, 2).tolist() for ring in rings],
        "tolerance": round(min(DEFAULT_TOLERANCE + _TOLERANCE / unit, 0.15), 3),
    }


def _rim(pixels: Levels) -> Levels:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def _contrast(pixels: Levels) -> tuple[Levels, float]:
    """How much each pixel differs from the background, and how much the background's own do."""
    opacity = pixels[..., 3]
    if np.median(_rim(opacity)) < 128:
        return np.ascontiguousarray(opacity), float(np.median(_rim(opacity)))
    background = np.median(_rim(pixels), axis=0)
    # Mostly by brightness, which a JPEG keeps more sharply than colour.
    channels = cv2.absdiff(pixels, np.full_like(pixels, background.astype(np.uint8)))
    contrast = np.asarray(cv2.transform(channels, np.array([[0.3, 0.5, 0.2, 1.0]])), np.uint8)
    noise = float(np.median(_rim(contrast)))
    if noise > _FAINTEST:
        raise InputError("there is no clear figure: the background is not plain", _UNCLEAR)
    return contrast, noise


def _threshold(contrast: Levels, noise: float) -> float:
    """Half way to the figure's faintest colour, which is where a blurred edge lies."""
    rough = (cv2.medianBlur(contrast, 3) > max(_FAINTEST, 4 * noise)).astype(np.uint8)
    if not rough.any():
        raise InputError("the picture is blank: nothing differs from its background", _UNCLEAR)
    core = contrast[cv2.erode(rough, np.ones((7, 7), np.uint8)) > 0]
    if not core.size:
        cause = "there is no clear figure, only thin lines or specks"
        raise InputError(cause, "Fill the figure in, or use a larger picture.")
    level = float(np.percentile(core, 5))
    halfway = np.count_nonzero((contrast > 0.35 * level) & (contrast < 0.65 * level))
    if halfway > 0.25 * np.count_nonzero(rough):
        raise InputError("there is no clear figure: it fades into the background", _UNCLEAR)
    return (level + noise) / 2


def _traced(contrast: Levels, threshold: float) -> tuple[Ring, ...]:
    zoom = min(max(_TRACED_SIDE // max(contrast.shape), 1), 4)
    enlarged = cv2.resize(contrast, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_LINEAR)
    smooth = cv2.GaussianBlur(enlarged, (0, 0), 0.5 * zoom)
    mask = (smooth > threshold).astype(np.uint8)
    area = np.count_nonzero(mask)
    if area < _LEAST_PIXELS * zoom**2:
        raise InputError("the figure is too small to trace", "Use a larger picture.")
    contours, family = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    rings = []
    for contour, (*_, parent) in zip(contours, family[0], strict=True):
        if cv2.contourArea(contour) > _SPECK * area:
            points = (contour[:, 0] @ np.array([1, 1j]) + 0.5 + 0.5j) / zoom
            if len(ring := positive(straightened(points, _NOISE + 0.5 / zoom, _WEAR))) >= 3:
                rings.append(ring if parent < 0 else ring[::-1])
    if len(rings) > _MOST_RINGS or sum(map(signed_area, rings)) < 0.8 * area / zoom**2:
        raise InputError("there is no clear figure, only many scattered patches", _UNCLEAR)
    # A contour runs through the centres of the figure's outermost pixels.
    region = region_of(rings).buffer(0.45 / zoom, join_style="mitre").simplify(0.1)
    return rings_of(region, speck=_SPECK * region.area)
