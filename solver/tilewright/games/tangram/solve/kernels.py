"""The kernels of basin hopping (`closest.py`): gradient ascent, and reinserting a piece.

A layout is an array of corners, a row for each piece, with `sizes` saying how many each has. The
figure is a raster with two layers: how much of each pixel the figure covers, and the running sum of
that along its row. By Green's theorem, the area that a piece shares with the figure or another
piece, and the gradient of that area, are sums along its sides.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....compiled.jit import tight_kernel

Corners = NDArray[np.complex128]
Sizes = NDArray[np.int64]


class Raster(NamedTuple):
    layers: NDArray[np.float32]
    """By row, column and layer."""
    origin: complex
    """The centre of the first pixel."""
    density: float
    """Pixels to a unit."""


@tight_kernel
def _within_figure(
    piece: Corners, size: int, centre: complex, raster: Raster, spacing: float
) -> tuple[float, complex, float]:
    """The area shared, and its rates of change with a shift and with a turn about `centre`."""
    layers = raster.layers
    area, force, torque = 0.0, 0j, 0.0
    start = piece[size - 1]
    for corner in range(size):
        side = piece[corner] - start
        samples = int(math.sqrt(side.real**2 + side.imag**2) / spacing) + 1
        step = side * (1 / samples)
        for sample in range(samples):
            point = start + step * (sample + 0.5)
            pixel = (point - raster.origin) * raster.density
            x = min(max(pixel.real, 0.0), layers.shape[1] - 1.0)
            y = min(max(pixel.imag, 0.0), layers.shape[0] - 1.0)
            row, column = int(y + 0.5), int(x + 0.5)
            cover = layers[row, column, 0]
            area += layers[row, column, 1] * step.imag
            force += cover * step * -1j
            torque -= cover * ((point - centre).conjugate() * step).real
        start = piece[corner]
    return area, force, torque


@tight_kernel
def _sides_within(
    piece: Corners, size: int, other: Corners, other_size: int, centre: complex, inset: float
) -> tuple[float, complex, float]:
    """The same three sums, over the stretches of the piece's sides that lie in the other.

    A concave piece counts as a fan of triangles, of which those that run backwards are taken away.
    """
    span = other_size - 2 if _is_convex(other, other_size) else 1
    area, force, torque = 0.0, 0j, 0.0
    for first in range(1, other_size - 1, span):
        turn = (other[first] - other[0]).conjugate() * (other[first + span] - other[0])
        sign = 1.0 if turn.imag > 0 else -1.0
        start = piece[size - 1]
        for corner in range(size):
            side = piece[corner] - start
            low, high = 0.0, 1.0
            wall_start = other[0]
            for wall in range(first, first + span + 2):
                wall_end = other[wall if wall <= first + span else 0]
                across = (wall_end - wall_start).conjugate() * sign
                depth, rate = ((start - wall_start) * across).imag - inset, (side * across).imag
                if depth < 0:
                    low = max(low, -depth / rate) if rate > 0 else 1.0
                elif rate < 0:
                    high = min(high, -depth / rate)
                if low >= high:
                    break
                wall_start = wall_end
            if low < high:
                stretch = side * (sign * (high - low))
                moment = (start + side * (0.5 * (low + high)) - centre).conjugate() * stretch
                area += 0.5 * moment.imag
                force += stretch * -1j
                torque -= moment.real
            start = piece[corner]
    return area, force, torque


@tight_kernel
def _is_convex(piece: Corners, size: int) -> bool:
    before, here = piece[size - 2], piece[size - 1]
    for corner in range(size if size > 3 else 0):
        if ((here - before).conjugate() * (piece[corner] - here)).imag < 1e-9:
            return False
        before, here = here, piece[corner]
    return True


@tight_kernel
def _centre(piece: Corners, size: int) -> tuple[complex, float]:
    """The piece's centre, and the distance to its furthest corner."""
    centre, furthest = 0j, 0.0
    for corner in range(size):
        centre += piece[corner] * (1 / size)
    for corner in range(size):
        spoke = piece[corner] - centre
        furthest = max(furthest, spoke.real**2 + spoke.imag**2)
    return centre, math.sqrt(furthest)


@tight_kernel
def _gain(
    layout: Corners, sizes: Sizes, index: int, raster: Raster, spacing: float, penalty: float
) -> tuple[float, complex, float]:
    """What a piece covers less `penalty` times its overlaps, and how that changes as it moves."""
    piece, size = layout[index], sizes[index]
    centre, _ = _centre(piece, size)
    gain, force, torque = _within_figure(piece, size, centre, raster, spacing)
    for other in range(len(sizes)):
        if other != index:
            # The insets count a stretch that two pieces' sides share exactly once.
            area, push, twist = _sides_within(
                piece, size, layout[other], sizes[other], centre, -1e-9
            )
            area += _sides_within(layout[other], sizes[other], piece, size, centre, 1e-9)[0]
            gain -= penalty * area
            force -= penalty * push
            torque -= penalty * twist
    return gain, force, torque


@tight_kernel
def ascend(
    layout: Corners,
    sizes: Sizes,
    fixed: int,
    raster: Raster,
    spacing: float,
    penalty: float,
    step_sizes: NDArray[np.float64],
) -> float:
    """Let all but the first `fixed` pieces slide uphill, by one step of each size.

    Returns the area covered, less the penalty for overlaps.
    """
    for step_size in step_sizes:
        for index in range(fixed, len(sizes)):
            _, force, torque = _gain(layout, sizes, index, raster, spacing, penalty)
            centre, radius = _centre(layout[index], sizes[index])
            angle = 2 * step_size * torque / radius**3
            turn = complex(math.cos(angle), math.sin(angle))
            moved = centre + force * (step_size / radius)
            for corner in range(sizes[index]):
                layout[index, corner] = moved + (layout[index, corner] - centre) * turn
    total = 0.0
    for index in range(len(sizes)):
        total += _gain(layout, sizes, index, raster, spacing / 2, penalty / 2)[0]
    return total


@tight_kernel
def reinsert(
    layout: Corners,
    sizes: Sizes,
    index: int,
    faces: Corners,
    anchors: Corners,
    raster: Raster,
    spacing: float,
    draws: NDArray[np.int64],
) -> None:
    """Lay one piece again, at the best of some places: one for each row of random `draws`.

    Each has a side of the piece flush with the end of a side of another piece, or of an anchor. An
    anchor is a side of the figure's outline or hull, as two points.
    """
    size = sizes[index]
    most, best = -math.inf, 0
    for attempt in range(len(draws) + 1):
        row = draws[attempt if attempt < len(draws) else best]  # the best is laid last
        other, wall, flip, side, flush = row[0] % (2 * len(sizes)), row[1], row[2], row[3], row[4]
        if other < len(sizes) and other != index:
            start = layout[other, (wall + 1) % sizes[other]]
            end = layout[other, wall % sizes[other]]
        else:
            start, end = anchors[wall % len(anchors), 0], anchors[wall % len(anchors), 1]
        face = faces[flip % len(faces)]
        tail, head = face[side % size], face[(side + 1) % size]
        turn = (end - start) * (head - tail).conjugate()
        turn *= 1 / math.sqrt(turn.real**2 + turn.imag**2)
        shift = start - tail * turn if flush % 2 else end - head * turn
        for corner in range(size):
            layout[index, corner] = face[corner] * turn + shift
        gain = _gain(layout, sizes, index, raster, spacing, 1.0)[0]
        if gain > most:
            most, best = gain, attempt
