"""The ways to read a group of blots as a figure, the likeliest first.

Each reading is a set of polygons that falls short of the figure by one margin all round: nothing
for a silhouette, half a gap for pieces that lie apart, and half a line for a line drawing.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import cv2
import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from ..position import SET_AREA, sides
from ..regions import polygons_in, rings_of
from .grounds import Ground, Image, outer_contours, smooth_regions
from .grouping import Blot
from .tracing import grown, traced

Style = Literal["silhouette", "gaps", "lines", "colours"]

PIECES = 7
_TRACED_SIDE = 800
"""Blots are scaled to about this, so that small ones are traced between their pixels."""
_WIDEST_GAP = 0.35
_LEAST_SEAMS = 1.5
"""In units. With less than this of sides that face each other, a gap is part of the figure."""
_MOST_CELLS = 12
_FAINTEST_SEAM = 16
"""Between two colours, out of 255. A JPEG's ripples are mostly fainter."""


@dataclass(frozen=True)
class Reading:
    style: Style
    parts: Sequence[Polygon]
    """In the picture's pixels."""
    margin: float
    pixel: float
    """The side of the finest detail that was traced."""
    is_two_tone: bool = False
    """The figure is of one flat colour, with sharp edges."""

    @cached_property
    def whole_parts(self) -> list[BaseGeometry]:
        """With the margin added, and any slit closed that is no wider than a gap."""
        if not self.margin:
            return list(self.parts)
        return [grown(grown(part, 1.5 * self.margin), -0.5 * self.margin) for part in self.parts]

    @cached_property
    def unit(self) -> float:
        return math.sqrt(shapely.area(self.whole_parts).sum() / SET_AREA)

    def is_much_like(self, other: "Reading") -> bool:
        """Whether trying both would be a waste of time."""
        corners = [sorted(shapely.get_num_coordinates(it.parts)) for it in (self, other)]
        is_same_size = abs(self.unit / other.unit - 1) < 0.02
        return self.style == other.style and corners[0] == corners[1] and is_same_size

    @property
    def silhouette(self) -> BaseGeometry:
        seam = (self.margin + self.pixel) / 2 if self.margin else 0
        whole = shapely.union_all([grown(part, seam) for part in self.whole_parts])
        return shapely.simplify(grown(whole, -seam), seam / 2)


def readings(ground: Ground, blots: Sequence[Blot]) -> Iterator[Reading]:
    crop = _Crop(ground, blots)
    masks = [crop.contrast > level for level in crop.thresholds()]
    solid = [mask for mask in masks if crop.is_solid(mask)]
    # A silhouette would take in the outer half of a line or a rim, so the other styles go first.
    for mask in solid[:1]:
        yield from crop.as_gaps(mask)
    for mask in masks:
        if not crop.is_solid(mask):
            yield from crop.as_lines(mask)
    colours = list(crop.as_colours()) if solid and not crop.is_two_tone else []
    yield from (reading for reading in colours if len(reading.parts) == PIECES)
    for mask in solid:
        if mask is not solid[0]:
            yield from crop.as_gaps(mask)
        yield from crop.as_silhouette(mask)
    yield from (reading for reading in colours if len(reading.parts) != PIECES)
    for mask in masks[:2]:
        yield from crop.as_mended(mask)


class _Crop:
    """The blots alone, at a size that suits tracing."""

    def __init__(self, ground: Ground, blots: Sequence[Blot]) -> None:
        contours = [blot.contour for blot in blots]
        left, top, width, height = cv2.boundingRect(np.concatenate(contours))
        margin = 4 + max(width, height) // 20
        size = (width + 2 * margin, height + 2 * margin)
        shift = np.array([[1.0, 0, margin - left], [0, 1, margin - top]])
        within = np.zeros(size[::-1], np.uint8)
        cv2.drawContours(within, contours, -1, 1, cv2.FILLED, offset=(margin - left, margin - top))
        contrast = cv2.warpAffine(ground.contrast, shift, size, flags=cv2.INTER_NEAREST)
        self._own_contrast = contrast * cv2.dilate(within, np.ones((3, 3)))
        self._own_pixels = cv2.warpAffine(
            ground.pixels, shift, size, flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE
        )
        self._ground = ground
        self._origin = ground.origin + complex(left - margin, top - margin)
        self._zoom = min(_TRACED_SIDE / max(size), 6)
        self._pixel = max(self._zoom, 1)
        self.contrast = cv2.GaussianBlur(self._scaled(self._own_contrast), (0, 0), self._pixel / 2)
        self._area = sum(blot.area for blot in blots) * self._zoom**2
        self._unit = (self._area / SET_AREA) ** 0.5
        is_ink = (self._own_contrast > ground.floor).view(np.uint8)
        self._inner = cv2.erode(is_ink, np.ones((7, 7))) > 0
        """The ink, away from its edges."""
        self._traces: dict[int, list[Polygon]] = {}

    def thresholds(self) -> list[float]:
        """A blurred edge lies half way to its ink's contrast, and there may be several inks.

        The higher thresholds leave out a shadow, or keep only a dark line round a pale fill.
        """
        strongest = float(
            np.percentile(self.contrast[self.contrast > 0.5 * self._ground.floor], 97)
        )
        levels = self._own_contrast[self._inner]
        if levels.size * self._zoom**2 < 0.3 * self._area:
            return [0.5 * strongest, 0.25 * strongest]
        faintest, usual = np.percentile(levels, [4, 60]).tolist()
        kept: list[float] = []
        for level in (usual / 2, faintest / 2, 0.8 * usual, (usual + strongest) / 2):
            if level < 0.9 * strongest and all(abs(level / other - 1) > 0.2 for other in kept):
                kept.append(max(level, 0.7 * self._ground.floor))
        return kept or [strongest / 2]

    def is_solid(self, mask: Image) -> bool:
        return bool(np.count_nonzero(mask) > 0.45 * sum(map(cv2.contourArea, outer_contours(mask))))

    @cached_property
    def is_two_tone(self) -> bool:
        if not self._inner.any():
            return False
        low, high = np.percentile(self._own_pixels[self._inner][::5], [1, 99], axis=0)
        return bool((high - low).max() < 32)

    def as_gaps(self, mask: Image) -> Iterator[Reading]:
        parts = self._parts(mask)
        gap = _gap(parts)
        if len(parts) < PIECES and (gap or self._ground.is_photograph):
            # Blur joins pieces where their gap is narrowest. Paring them parts them again.
            for depth in (0.04, 0.09):
                pared = cv2.erode(mask.view(np.uint8), disc(depth * self._unit)) > 0
                cores = [
                    it for it in outer_contours(pared) if cv2.contourArea(it) > self._area / 99
                ]
                if len(cores) == PIECES and (
                    wider := _gap(pieces := self._traced(pared, 1.5), 0.5)
                ):
                    yield self._reading("gaps", pieces, wider / 2)
                    break
        if gap:
            yield self._reading("gaps", parts, gap / 2)

    def as_silhouette(self, mask: Image) -> Iterator[Reading]:
        if parts := self._parts(mask):
            yield replace(self._reading("silhouette", parts, 0), is_two_tone=self.is_two_tone)

    def _parts(self, mask: Image) -> list[Polygon]:
        # A threshold that loses pale pieces would leave a smaller figure, and a wrong one.
        if not self._ground.is_photograph and np.count_nonzero(mask) < 0.6 * self._area:
            return []
        if id(mask) not in self._traces:
            self._traces[id(mask)] = self._traced(mask)
        return self._traces[id(mask)]

    def as_lines(self, mask: Image) -> Iterator[Reading]:
        """What the lines enclose. An inner cell may be a hole, so each is left out in turn."""
        outlines = outer_contours(mask)
        filled = np.zeros(mask.shape, np.uint8)
        cv2.drawContours(filled, outlines, -1, 1, cv2.FILLED)
        if np.count_nonzero(filled) < 0.8 * self._area:
            return
        cells = self._traced((filled > 0) & ~mask)
        if not 0 < len(cells) <= _MOST_CELLS:
            return
        edges, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_TC89_L1)
        length = sum(cv2.arcLength(edge, True) for edge in edges) / 2
        margin = np.count_nonzero(mask) / length / 2 / self._zoom
        yield from self._less_holes(self._reading("lines", cells, margin))

    def as_colours(self) -> Iterator[Reading]:
        """Pieces that are told apart by their colours, or by rims that are not the ground's."""
        zoom = min(self._zoom, 1.5)
        labels, stats = smooth_regions(self._scaled(self._own_pixels, zoom), _FAINTEST_SEAM)
        is_ink = self._scaled(self._own_contrast, zoom) > self._ground.floor
        areas = stats[:, cv2.CC_STAT_AREA]
        is_cell = np.bincount(labels[is_ink], minlength=len(areas)) > 0.7 * areas
        is_cell &= areas > 0.01 * self._area * (zoom / self._zoom) ** 2
        is_cell[0] = False
        if not 0 < is_cell.sum() <= _MOST_CELLS:
            return
        mask = cv2.resize(is_cell[labels].view(np.uint8) * 255, self.contrast.shape[::-1]) > 127
        if not (cells := self._traced(mask, 1.5)):
            return
        # With no seam to measure, a piece ends midway between its flat colour and the ground.
        rim = (self._area / self._zoom**2 - sum(it.area for it in cells)) / sum(
            it.length for it in cells
        )
        margin = _gap(cells) / 2 or (rim + 1 / zoom) / 2
        if 0 < margin < _WIDEST_GAP / 2 * self._unit / self._zoom:
            yield self._reading("colours", cells, margin)

    def as_mended(self, mask: Image) -> Iterator[Reading]:
        """With scratches, ragged seams and breaks in a line closed, and worn corners restored."""
        brush = disc(0.07 * self._unit)
        closed = cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, brush)
        if not self.is_solid(closed):
            yield from self.as_lines(closed > 0)
            return
        opened = cv2.morphologyEx(closed, cv2.MORPH_OPEN, brush)
        if parts := self._traced(opened > 0, max(1.5, 0.05 * self._unit / self._pixel)):
            yield self._reading("silhouette", parts, 0)

    def _less_holes(self, reading: Reading) -> Iterator[Reading]:
        cells = reading.parts
        solid = shapely.union_all(
            [Polygon(part.exterior) for part in polygons_in(reading.silhouette)]
        )
        outside = solid.boundary.buffer(3 * reading.margin + 2 * reading.pixel)
        inner = [it for it in cells if (it.exterior & outside).length < 0.3 * it.exterior.length]
        nested = [
            it for it in inner if any(Polygon(o.exterior).contains_properly(it) for o in cells)
        ]
        choices = [nested, [], *([cell] for cell in inner), inner]
        for index, holes in enumerate(choices):
            if holes not in choices[:index] and len(holes) < len(cells):
                yield replace(reading, parts=[cell for cell in cells if cell not in holes])

    def _reading(self, style: Style, parts: list[Polygon], margin: float) -> Reading:
        return Reading(style, parts, margin, self._pixel / self._zoom)

    def _traced(self, mask: Image, roughness: float = 1) -> list[Polygon]:
        origin = (self._origin.real, self._origin.imag)
        parts = traced(mask, self._pixel, roughness)
        return [shapely.transform(part, lambda xy: xy / self._zoom + origin) for part in parts]

    def _scaled(self, pixels: Image, zoom: float | None = None) -> Image:
        zoom = zoom or self._zoom
        method = cv2.INTER_LINEAR if zoom > 1 else cv2.INTER_AREA
        return cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=method)


def disc(radius: float) -> Image:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(radius) + 1,) * 2)


def _gap(parts: Sequence[Polygon], widest: float = _WIDEST_GAP) -> float:
    """The usual width between sides of two parts that face each other, or 0 if too few do."""
    unit = (sum(part.area for part in parts) / SET_AREA) ** 0.5
    found = [
        (index, start, end)
        for index, part in enumerate(parts)
        for ring in rings_of(part)
        for start, end in sides(ring)
        if abs(end - start) > 0.25 * unit
    ]
    if not found:
        return 0
    owner, starts, ends = (np.array(column) for column in zip(*found, strict=True))
    lengths = abs(ends - starts)
    directions = ((ends - starts) / lengths)[:, None]
    # Each side as seen from every other, which runs along the real axis with its part above it.
    first, last = (starts - starts[:, None]) / directions, (ends - starts[:, None]) / directions
    low, high = np.maximum(last.real, 0), np.minimum(first.real, lengths[:, None])
    is_facing = (owner != owner[:, None]) & (high - low > 0.2 * unit)
    is_facing &= (first - last).real > 0.985 * lengths
    first, last, low, high = (each[is_facing] for each in (first, last, low, high))
    widths = -(last + (first - last) * ((low + high) / 2 - last.real) / (first - last).real).imag
    is_seam = (widths > 0) & (widths < widest * unit)
    if (high - low)[is_seam].sum() / 2 < _LEAST_SEAMS * unit:
        return 0
    weights = (high - low)[is_seam]
    return float(np.quantile(widths[is_seam], 0.4, weights=weights, method="inverted_cdf"))
