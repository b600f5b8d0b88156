"""The blots of ink on a ground, and which of them lie together, by single-linkage clustering."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .grounds import Ground, Image, outer_contours

_LEAST_AREA = 12
_LEAST_SHARE = 0.012
"""Of the largest blot. The smallest piece is a fifteenth of the other six."""
_MOST_BLOTS = 400
_LONGEST_PIECE = 6
"""A blot that fills a box longer than this many times its width is a bar, a rule or a word."""


@dataclass(frozen=True, eq=False)
class Blot:
    """A connected patch of ink, with all that it encloses."""

    contour: Image
    shape: BaseGeometry
    area: float
    corners: int
    """Roughly."""
    is_cut_off: bool
    """It reaches the edge of the picture."""


@dataclass(frozen=True, eq=False)
class Group:
    blots: tuple[Blot, ...]
    halves: tuple["Group", ...] = ()
    """The two groups that its widest gap parts, unless it is a single blot."""
    gap: float = 0

    @property
    def area(self) -> float:
        return sum(blot.area for blot in self.blots)


def blots_on(ground: Ground, floor: float) -> list[Blot]:
    """The largest first. Specks, bars and lines that enclose nothing are left out."""
    height, width = ground.contrast.shape
    contours = [it for it in outer_contours(ground.contrast > floor) if len(it) >= 3]
    blots = []
    for contour in sorted(contours, key=cv2.contourArea, reverse=True)[:_MOST_BLOTS]:
        area, length = cv2.contourArea(contour), cv2.arcLength(contour, True)
        short, long = sorted(cv2.minAreaRect(contour)[1])
        is_bar = long > _LONGEST_PIECE * short and area > 0.7 * short * long
        if area < max(_LEAST_AREA, 0.6 * length) or is_bar:
            continue
        left, top, across, down = cv2.boundingRect(contour)
        is_cut_off = min(left, top, width - left - across, height - top - down) <= 0
        corners = len(cv2.approxPolyDP(contour, max(0.08 * area**0.5, 2), True))
        shape = shapely.Polygon(contour[:, 0]).simplify(1)
        blots.append(Blot(contour, shape, area, corners, is_cut_off and ground.border is None))
    return blots


def grouped(blots: Sequence[Blot]) -> Group:
    """One group of all but the smallest blots, which halves again and again at its widest gap."""
    least = _LEAST_SHARE * max(blot.area for blot in blots)
    blots = [blot for blot in blots if blot.area >= least]
    links = np.array(list(combinations(range(len(blots)), 2)), int).reshape(-1, 2)
    shapes = np.array([blot.shape for blot in blots], object)
    gaps = shapely.distance(shapes[links[:, 0]], shapes[links[:, 1]])
    group_of = {blot: Group((blot,)) for blot in blots}
    for index in np.argsort(gaps):
        one, other = (group_of[blots[end]] for end in links[index])
        if one is not other:
            both = Group(one.blots + other.blots, (one, other), float(gaps[index]))
            group_of.update(dict.fromkeys(both.blots, both))
    return group_of[blots[0]]
