"""Where a card may lie: every patch of one tint that has four straight sides."""

from collections.abc import Iterator

import cv2
import numpy as np

from .tints import Array, distances, tints_of

_LONGEST_SIDE = 560
_SAMPLES_A_SIDE = 32
_MOST_TINTS = 8
_TOLERANCES = (0.07, 0.15, 0.28, 0.5)
"""How far a pixel's tint may be from its patch's. No one value suits every table and light."""
_LEAST_SIDE = 45
_MOST_PATCHES = 3
_LEAST_STRAIGHT = 0.5
"""The share of each side along which the patch must follow it. Glare may hide the rest."""


def outlines(pixels: Array) -> Iterator[Array]:
    """Each is four points, across and down, clockwise from the top left."""
    scale = min(1, _LONGEST_SIDE / max(pixels.shape))
    if scale * min(pixels.shape[:2]) < _LEAST_SIDE:
        return
    small = cv2.resize(pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    tints = tints_of(cv2.medianBlur(small, 3))
    found: list[Array] = []
    for tint in _commonest(tints):
        apart = distances(tints, tint)
        for tolerance in _TOLERANCES:
            for edge in _whole_patches((apart < tolerance).astype(np.uint8)):
                corners = _corners(edge)
                if corners is not None and all(abs(corners - old).max() > 1 for old in found):
                    found.append(corners)
                    yield (corners + 0.5) / scale - 0.5


def _commonest(tints: Array) -> Iterator[Array]:
    step = max(tints.shape) // _SAMPLES_A_SIDE
    samples = tints[step // 2 :: step, step // 2 :: step].reshape(-1, 3)
    are_alike = distances(samples[:, None], samples) < _TOLERANCES[1]
    left = np.ones(len(samples), bool)
    for _ in range(_MOST_TINTS):
        if left.any():
            alike = are_alike[(are_alike & left).sum(axis=1).argmax()] & left
            yield np.median(samples[alike], axis=0)
            left &= ~alike


def _whole_patches(mask: Array) -> list[Array]:
    """The edges of the largest patches that keep clear of the frame."""
    mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
    edges, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    long = [edge[:, 0] for edge in edges if len(edge) > 3 * _LEAST_SIDE]
    last = np.array(mask.shape[::-1]) - 1
    whole = [edge for edge in long if edge.min() > 0 and (edge < last).all()]
    return sorted(whole, key=cv2.contourArea, reverse=True)[:_MOST_PATCHES]


def _corners(edge: Array) -> Array | None:
    """Where lines fitted to the sides meet, since a card's own corners are rounded."""
    hull = cv2.convexHull(edge)
    corners: Array = cv2.approxPolyDP(hull, 0.04 * cv2.arcLength(hull, True), True)[:, 0]
    if len(corners) != 4:
        return None
    for reach in (0.06, 0.015):
        ends = zip(corners, np.roll(corners, -1, axis=0), strict=True)
        sides = [line for pair in ends if (line := _side(edge, *pair, reach)) is not None]
        if len(sides) < 4:
            return None
        meetings = np.cross(np.roll(sides, 1, axis=0), sides)
        if abs(meetings[:, 2]).min() < 0.4:  # the sine of the angle at a corner
            return None
        corners = meetings[:, :2] / meetings[:, 2:]
    headings = np.roll(corners, -1, axis=0) - corners
    top = (headings[:, 0] / np.hypot(*headings.T)).argmax()
    return np.roll(corners, -top, axis=0)


def _side(edge: Array, start: Array, end: Array, reach: float) -> Array | None:
    """The line `ax + by + c = 0` through the edge's points that lie near this side."""
    length = float(np.hypot(*(end - start)))
    if length < _LEAST_SIDE:
        return None
    across, down = (end - start) / length
    along, aside = (edge - start) @ (across, down), (edge - start) @ (down, -across)
    is_near = (abs(aside) < max(1.5, reach * length)) & (abs(along / length - 0.5) < 0.45)
    if len(np.unique(along[is_near] // 2)) < _LEAST_STRAIGHT * length / 2:
        return None
    across, down, x, y = cv2.fitLine(edge[is_near], cv2.DIST_HUBER, 0, 0.01, 0.01).ravel()
    return np.array([down, -across, across * y - down * x], float)
