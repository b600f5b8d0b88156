"""What a figure may lie on: the picture's own background, and any sheet, card or frame in it.

A *ground* is a region that no sharp edge crosses, so light may fall on it unevenly. Its colour is
carried on under whatever lies on it by push-pull interpolation (Gortler and others, "The
Lumigraph", 1996). *Contrast* is how far each pixel is from that colour.

Limits: a ground with a bold pattern, such as a chequered cloth, is not found.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]
"""Pixels by row and column: colours, levels or a mask. OpenCV's types say no more than this."""

_SURVEYED_SIDE = 640
"""Grounds are looked for in a copy of the picture that is no longer than this."""
_FAINTEST_EDGE = 7
_FAINTEST_INK = 16
"""Differences of colour, out of 255."""
_ALIKE = 20
_MOST_REGIONS = 100


@dataclass(frozen=True)
class Ground:
    contrast: Image
    """Of the part of the picture that starts at `origin`. It is 0 beyond the ground's own edge."""
    pixels: Image
    origin: complex
    floor: float
    """The least contrast that is more than noise."""
    is_photograph: bool
    border: Image | None = None
    """The convex outline of a sheet, a card or a frame. None for the picture's own background."""

    def moved(self, shift: complex) -> "Ground":
        return replace(self, origin=self.origin + shift)


def smooth_regions(pixels: Image, faintest: float = _FAINTEST_EDGE) -> tuple[Image, Image]:
    """The regions between sharp edges, numbered from 1, and OpenCV's statistics of each."""
    blurred = cv2.GaussianBlur(pixels, (0, 0), 0.8)
    edges = _largest_channel(cv2.morphologyEx(blurred, cv2.MORPH_GRADIENT, np.ones((3, 3))))
    is_smooth = edges < max(faintest, 3 * float(np.median(edges[::3, ::3])))
    _, labels, stats, _ = cv2.connectedComponentsWithStats(is_smooth.view(np.uint8), connectivity=4)
    return labels, stats


def outer_contours(mask: Image) -> list[Image]:
    mask = mask.astype(np.uint8, copy=False)
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


class Survey:
    """The grounds of one picture, whose pixels are red, green and blue."""

    def __init__(self, pixels: Image) -> None:
        self._pixels = pixels
        self._step = -(-max(pixels.shape) // _SURVEYED_SIDE)
        size = [max(side // self._step, 1) for side in pixels.shape[1::-1]]
        whole_steps = pixels[: size[1] * self._step, : size[0] * self._step]
        self._small: Image = cv2.resize(whole_steps, size, interpolation=cv2.INTER_AREA)
        self._labels, self._stats = smooth_regions(self._small)

    def backgrounds(self) -> Iterator[Ground]:
        """The colour that most of the picture's rim has, and then the next, if that is lighter.

        The second is for a figure that is cropped so tightly that it takes up most of the rim.
        """
        labels, colours = _rim(self._labels), _rim(self._small).astype(int)
        shades: list[tuple[Image, list[int]]] = []
        lengths = np.bincount(labels)
        for label in np.argsort(-lengths)[:_MOST_REGIONS].tolist():
            if label and lengths[label]:
                colour = np.median(colours[labels == label], axis=0)
                alike = [same for shade, same in shades if abs(shade - colour).max() < _ALIKE]
                if alike:
                    alike[0].append(label)
                else:
                    shades.append((colour, [label]))
        # Paper is the likeliest background, so white counts for more.
        shades.sort(key=lambda it: -lengths[it[1]].sum() * (3 if it[0].min() > 235 else 1))
        for index, (colour, same) in enumerate(shades[:2]):
            if index == 0 or colour.sum() > shades[0][0].sum():
                yield self._ground(np.isin(self._labels, same), None)

    def cards(self) -> list[Ground]:
        """Each sheet, card or frame that has something drawn on it, the smallest first."""
        areas, cards = self._stats[:, cv2.CC_STAT_AREA], []
        for label in np.argsort(-areas)[:_MOST_REGIONS].tolist():
            if label and areas[label] > 0.002 * self._labels.size:
                region = self._labels == label
                if _rim(region).mean() < 0.9 and (hull := _card_outline(region)) is not None:
                    cards.append((cv2.contourArea(hull), self._ground(region, hull)))
        return [card for _, card in sorted(cards, key=lambda it: it[0])]

    def _ground(self, region: Image, hull: Image | None) -> Ground:
        step = self._step
        left, top, width, height = cv2.boundingRect(hull) if hull is not None else self._whole()
        box = np.s_[top : top + height, left : left + width]
        small, region = self._small[box], region[box]
        # Grain and lines part a ground into many regions, which are told by their colour.
        is_alike = _largest_channel(cv2.absdiff(small, _carried_on(small, region))) < _ALIKE / 2
        colour = _carried_on(small, region | (is_alike & (self._labels[box] > 0)))
        noise = np.percentile(_largest_channel(cv2.absdiff(small, colour))[region], 90)
        samples = small[region][::7].astype(int)
        is_flat = np.mean(abs(samples - np.median(samples, axis=0)).max(axis=1) <= 1) > 0.75

        pixels = self._pixels[top * step :, left * step :][: height * step, : width * step]
        contrast = _largest_channel(cv2.absdiff(pixels, cv2.resize(colour, pixels.shape[1::-1])))
        border = None
        if hull is not None:
            border = hull * step + step // 2
            within = np.zeros_like(contrast)
            cv2.fillConvexPoly(within, border - (left * step, top * step), 1)
            contrast *= within
        floor = max(_FAINTEST_INK, 3 * float(noise))
        return Ground(contrast, pixels, complex(left, top) * step, floor, not is_flat, border)

    def _whole(self) -> tuple[int, int, int, int]:
        return 0, 0, self._labels.shape[1], self._labels.shape[0]


def _card_outline(region: Image) -> Image | None:
    """The region's convex hull, if it is convex, is no triangle, and surrounds a drawing."""
    contours, _ = cv2.findContours(region.view(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    outer, *holes = sorted(contours, key=cv2.contourArea, reverse=True)
    hull = cv2.convexHull(outer)
    area = cv2.contourArea(hull)
    if not holes or cv2.contourArea(outer) < 0.9 * area:
        return None
    if cv2.minEnclosingTriangle(hull.astype(np.float32))[0] < 1.3 * area:
        return None
    # A small region with a small mark on it is more likely a piece with a label.
    least = 0.1 if area > 0.13 * region.size else 0.4
    extent = max(max(cv2.boundingRect(hole)[2:]) for hole in holes)
    return hull if extent > max(least * area**0.5, 12) else None


def _carried_on(pixels: Image, is_known: Image) -> Image:
    """The known pixels' colour, smoothed, and spread over all the others."""
    weight = is_known.astype(np.float32)[..., None]
    levels: list[Image] = [np.concatenate([pixels * weight, weight], axis=2)]
    while max(levels[-1].shape[:2]) > 1:
        size = [-(-side // (2 if len(levels) > 1 else 8)) for side in levels[-1].shape[1::-1]]
        levels.append(cv2.resize(levels[-1], size, interpolation=cv2.INTER_AREA))
    colour = levels[-1][..., :3] / levels[-1][..., 3:]
    for level in reversed(levels[1:-1]):
        coarse = cv2.resize(colour, level.shape[1::-1])
        colour = (level[..., :3] + 0.02 * coarse) / (level[..., 3:] + 0.02)
    return cv2.resize(colour.round().astype(np.uint8), pixels.shape[1::-1])


def _largest_channel(pixels: Image) -> Image:
    red, green, blue = cv2.split(pixels)
    return cv2.max(cv2.max(red, green), blue)


def _rim(pixels: Image) -> Image:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
