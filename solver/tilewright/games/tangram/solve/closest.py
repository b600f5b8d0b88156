"""The layout that covers most of any silhouette, by basin hopping.

Each hop lifts up to three pieces, reinserts them greedily, and lets all the pieces slide to a local
optimum by gradient ascent, with a penalty for overlaps. The Metropolis rule accepts or rejects the
result. See Wales and Doye, "Global Optimization by Basin-Hopping" (1997).

Limits: it is a heuristic with a fixed, seeded amount of work, so a closer layout may exist.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np
from PIL import Image, ImageDraw

from ....answers import Budget
from ..position import Placement, sides, signed_area
from ..regions import rings_of
from ..straightening import straightened
from .corners import CornerSearch, StoppedError
from .kernels import Corners, Raster, Sizes, ascend, reinsert
from .problem import Layout, Problem

_PIXELS = 640
_SUBPIXELS = 3
_WEARS = ((0.15, 0.06), (0.3, 0.12), (0.3, 0.2), (0.45, 0.15))
"""How much of each corner may be worn off, and the slack to search the mended figure with."""
_STEPS_WHEN_MENDED = 400
_MOST_MENDED_CORNERS = 100
_LONGEST_MENDED = 100
"""A perimeter, in units. The classic pieces have 32 between them."""

_HOPS = 500
"""The hops in a walk with the classic pieces, which have 23 corners. Larger sets get fewer."""
_TRIES = 60
_ASIDE = 1e4
"""How far a lifted piece is moved, to be out of the way."""
_COARSE, _FINE = 0.16, 0.02
"""The spacing of samples along a side."""
_PENALTY = 1.5
_STEP_SIZES = np.geomspace(0.07, 0.008, 12)
_TEMPERATURE = 0.05
_POLISHING = ((_PENALTY, 0.02), (4.0, 0.004), (16.0, 0.0005))
"""Penalties and step sizes. Ever harsher penalties part the pieces, in ever shorter steps."""


def closest(problem: Problem, walks: int, budget: Budget) -> Layout:
    """The best of the mended figure's layouts and some walks. The last walk refines the best."""
    hopper = _BasinHopper(problem, budget)
    if not problem.left:
        return ()

    def rank(layout: Layout) -> tuple[bool, float]:
        fit = problem.fit(layout)
        return fit.is_apart, fit.covered

    mended = map(hopper.polished, _mended_layouts(problem, budget))
    best = max([hopper.set_aside(), *mended], key=rank)
    for walk in range(walks):
        if budget.expired:
            break
        budget.report(f"The closest so far covers {problem.fit(best).covered:.1%}", walk / walks)
        start = best if walk == walks - 1 else None
        best = max(best, hopper.polished(hopper.walk(start)), key=rank)
    return best


def _mended_layouts(problem: Problem, budget: Budget) -> Iterator[Layout]:
    """A tangram with worn corners is best solved as the tangram that it was."""
    if problem.region.length > _LONGEST_MENDED:
        return
    dense = rings_of(problem.region.simplify(0.003).segmentize(0.02))
    traces = [np.array(ring, np.complex128) for ring in dense]
    for wear, slack in _WEARS:
        rings = [straightened(trace, 0.015, wear) for trace in traces]
        if sum(map(len, rings)) > _MOST_MENDED_CORNERS:
            continue
        search = CornerSearch(problem, rings, slack, budget)
        search.steps_left = _STEPS_WHEN_MENDED
        with suppress(StoppedError):
            yield from islice(search.layouts(search.start), 3)


class _BasinHopper:
    def __init__(self, problem: Problem, budget: Budget) -> None:
        self._problem, self._budget = problem, budget
        self._rng = np.random.default_rng(budget.seed % 2**64)
        self._fixed = len(problem.laid)
        self._raster = _raster(problem)
        self._faces = {name: np.array(faces) for name, faces in problem.faces.items()}
        rings = [*problem.rings(0.1), *problem.rings(0.6), *rings_of(problem.region.convex_hull)]
        self._anchors = np.array([side for ring in rings for side in sides(ring)])

    def set_aside(self) -> Layout:
        """Every piece in a row, clear of the figure and of each other."""
        taken = [z.real for _, corners, _ in self._problem.laid for z in corners]
        reached = max([self._problem.region.bounds[2], *taken])
        layout = []
        for name in self._problem.left.elements():
            shape = self._problem.faces[name][0]
            radius = max(map(abs, shape))
            layout.append(Placement(name, tuple(z + reached + radius for z in shape)))
            reached += 2 * radius
        return tuple(layout)

    def walk(self, start: Layout | None) -> Layout:
        """The best layout met in one chain of hops, from `start` or from an empty figure."""
        order = self.set_aside() if start is None else start
        current, sizes = self._arrays(order)
        faces = [self._faces[name] for name, _, _ in (*self._problem.laid, *order)]
        movable = np.arange(self._fixed, len(sizes))
        anchors, raster, best = self._anchors, self._raster, current
        current_value = most = -math.inf
        hops = math.ceil(_HOPS * min(1, (23 / sizes.sum()) ** 2))
        for number in range(hops):
            if number and self._budget.expired:
                break
            lifted = self._rng.permutation(movable)
            if number or start:
                lifted = lifted[: 1 + number % 3 if number else 0]
            trial = current.copy()
            trial[lifted] += _ASIDE
            for index in lifted.tolist():
                draws = self._rng.integers(2**30, size=(_TRIES, 5))
                reinsert(trial, sizes, index, faces[index], anchors, raster, _COARSE, draws)
            value = ascend(trial, sizes, self._fixed, raster, _COARSE, _PENALTY, _STEP_SIZES)
            if value > current_value - _TEMPERATURE * self._rng.exponential():
                current, current_value = trial, value
            if value > most:
                best, most = trial, value
        return self._layout(order, best)

    def polished(self, layout: Layout) -> Layout:
        corners, sizes = self._arrays(layout)
        for penalty, step_size in _POLISHING:
            step_sizes = np.geomspace(step_size, step_size / 10, 120)
            ascend(corners, sizes, self._fixed, self._raster, _FINE, penalty, step_sizes)
        return self._layout(layout, corners)

    def _arrays(self, layout: Layout) -> tuple[Corners, Sizes]:
        rings = [corners for _, corners, _ in (*self._problem.laid, *layout)]
        widest = max(map(len, rings))
        padded = [ring + (0j,) * (widest - len(ring)) for ring in rings]
        return np.array(padded, np.complex128), np.array([len(ring) for ring in rings], np.int64)

    def _layout(self, like: Layout, corners: Corners) -> Layout:
        rows = corners[self._fixed :].tolist()
        return tuple(
            Placement(name, tuple(row[: len(ring)]))
            for (name, ring, _), row in zip(like, rows, strict=True)
        )


def _raster(problem: Problem) -> Raster:
    left, top, right, bottom = problem.region.bounds
    density = (_PIXELS - 8) / max(right - left, bottom - top)
    corner = complex(left, top) - (4 + 4j) / density
    image = Image.new("L", (_PIXELS * _SUBPIXELS,) * 2)
    pen = ImageDraw.Draw(image)
    for ring in sorted(rings_of(problem.region), key=lambda ring: -abs(signed_area(ring))):
        points = [(z - corner) * density * _SUBPIXELS for z in ring]
        pen.polygon([(z.real, z.imag) for z in points], 255 if signed_area(ring) > 0 else 0)
    cover = np.asarray(image.reduce(_SUBPIXELS)) / 255
    running = (cover.cumsum(axis=1) - cover / 2) / density
    layers = np.stack([cover, running], axis=-1).astype(np.float32)
    return Raster(layers, corner + (0.5 + 0.5j) / density, density)
