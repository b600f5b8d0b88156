"""A board as the planner's playouts see it, and the weights of their policy."""

import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np

from ....compiled.bits import Flags, Ints
from ....geometry.shapes import EAST, NORTH, SOUTH, WEST
from .kernels.policy import PATTERNS, Terrain, Weights
from .problem import Kit, packed, unpacked

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")

_OCTANTS = (
    *((-1, 0, WEST), (-1, 0, SOUTH)),
    *((0, 0, NORTH), (0, 0, WEST)),
    *((0, -1, EAST), (0, -1, NORTH)),
    *((-1, -1, SOUTH), (-1, -1, EAST)),
)
"""Clockwise from north: the square, from the one below and right of the point, and its quarter."""

CORNERS = (
    *((45, False), (90, False), (90, True), (135, False), (180, False), (180, True)),
    *((225, False), (270, False), (270, True), (315, False), (360, False)),
)
"""The corners that a region can have: the angle, and whether both sides run along diagonals."""


@lru_cache(maxsize=8)
def terrain_of(kit: Kit) -> Terrain:
    rows, columns = kit.box.size
    octants = np.full(((rows + 1) * (columns + 1), 8), -1, np.int64)
    for point, (row, column) in enumerate(np.ndindex(rows + 1, columns + 1)):
        for octant, (down, right, quarter) in enumerate(_OCTANTS):
            if 0 <= row + down < rows and 0 <= column + right < columns:
                square = (row + down) * columns + column + right
                octants[point, octant] = 4 * square + quarter.bit_length() - 1

    def bytes_of(quarters: Flags) -> np.ndarray:
        """For each row of quarters, the octants that it has at each point."""
        padded = np.pad(quarters, ((0, 0), (0, 1)))  # the last column is for octant -1
        return np.packbits(padded[:, octants], axis=2, bitorder="little")[:, :, 0]

    table = kit.placements
    touched = bytes_of(unpacked(table.masks, kit.squares).reshape(-1, 4 * kit.squares))
    touch_count = np.zeros(len(table.area), np.int64)
    touch_count[table.kind] = np.count_nonzero(touched, axis=1)
    points = np.argsort(touched == 0, axis=1, kind="stable")[:, : touch_count.max()]

    shapes, squares, edges = zip(*_rectangles(kit), strict=True)
    quarters = np.array(squares).repeat(4, axis=1)
    changes = [at for at, (one, other) in enumerate(pairwise(shapes), 1) if one != other]
    return Terrain(
        octants=octants,
        touches=(256 * points + np.take_along_axis(touched, points, axis=1)).astype(np.uint32),
        touch_count=touch_count,
        rectangles=packed(quarters),
        starts=np.array([0, *changes, len(shapes)], np.int64),
        sizes=np.array([height * width for height, width in shapes], np.int64),
        edges=np.array(edges, np.int64),
        outside=np.ascontiguousarray(~bytes_of(quarters)),
    )


def _rectangles(kit: Kit) -> Iterator[tuple[tuple[int, int], Flags, int]]:
    """Each rectangle's height and width, its squares, and the sides of the board that it meets."""
    rows, columns = kit.box.size
    is_whole = kit.placements.is_whole.reshape(rows, columns)
    shapes = [(height + 1, width + 1) for height, width in np.ndindex(rows, columns)]
    for height, width in sorted(shapes, key=lambda shape: -shape[0] * shape[1]):
        for top, left in np.ndindex(rows - height + 1, columns - width + 1):
            squares = np.zeros_like(is_whole)
            squares[top : top + height, left : left + width] = True
            if is_whole[squares].all():
                gaps = top, left, rows - top - height, columns - left - width
                yield (height, width), squares.ravel(), gaps.count(0)
    yield (0, 0), np.zeros(kit.squares, np.bool_), 0


@cache
def corner_counts() -> Ints:
    """For each byte of built octants, how many of each of `CORNERS` the free ones make."""
    counts = np.zeros((PATTERNS, len(CORNERS)), np.int64)
    for built in range(PATTERNS):
        first = built.bit_length() - 1  # a built octant, so that no corner is cut in two
        octants = [(first + turn) % 8 for turn in range(8)]
        for is_built, run in groupby(octants, key=lambda octant: built >> octant & 1):
            free = list(run)
            if not is_built:
                is_diagonal = len(free) in (2, 4, 6) and free[0] % 2 == 1
                counts[built, CORNERS.index((45 * len(free), is_diagonal))] += 1
    return counts


def expanded(rows: Ints) -> Ints:
    """Rows of weights that begin with those of `CORNERS`, with those spread over the patterns."""
    corners, others = np.split(rows, [len(CORNERS)], axis=1)
    return np.ascontiguousarray(np.hstack([corners @ corner_counts().T, others]))


@cache
def fitted_weights() -> Weights:
    tables = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return Weights(*(expanded(np.array(tables[name], np.int64)) for name in Weights._fields))
