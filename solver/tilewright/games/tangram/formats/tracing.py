"""From a mask of pixels to polygons with straight sides."""

import cv2
import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from ..position import SET_AREA, pairs
from ..regions import inside, polygons_in
from ..straightening import straightened
from .grounds import Image

_NOISE, _WEAR = 0.8, 5.0
"""In the picture's pixels: how far a traced edge wanders, and how much of a corner blurs."""
_SPECK = 0.002
"""Holes under this share of the mask are dirt."""
_LEAST_PART = 0.025
"""Parts under this share of the mask are too small to be a piece."""


def traced(mask: Image, pixel: float, roughness: float = 1) -> list[Polygon]:
    """The mask's parts. `pixel` is the side of one of the picture's pixels, in the mask's."""
    area = np.count_nonzero(mask)
    noise = roughness * _NOISE * pixel + 0.5
    wear = roughness * min(_WEAR * pixel, 0.2 * (area / SET_AREA) ** 0.5)

    def polygon(contour: Image) -> BaseGeometry:
        ring = straightened(contour[:, 0] @ np.array([1, 1j]) + 0.5 + 0.5j, noise, wear)
        if len(ring) < 3:
            return Polygon()
        return shape if (shape := Polygon(pairs(ring))).is_valid else inside(ring)

    contours, family = cv2.findContours(mask.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    areas = [cv2.contourArea(contour) for contour in contours]
    parts: list[Polygon] = []
    for index, contour in enumerate(contours):
        if family[0, index, 3] < 0 and areas[index] > _LEAST_PART * area:
            part = polygon(contour)
            for hole in np.flatnonzero(family[0, :, 3] == index).tolist():
                if areas[hole] > _SPECK * area:
                    part = shapely.difference(part, polygon(contours[hole]))
            # A contour runs through the centres of the outermost pixels.
            parts += polygons_in(grown(part, 0.45).simplify(0.2))
    return [part for part in parts if part.area > _SPECK * area]


def grown(region: BaseGeometry, distance: float) -> BaseGeometry:
    """With every side moved outwards, and corners of 45 degrees or more kept sharp."""
    return shapely.buffer(region, distance, join_style="mitre", mitre_limit=3)
