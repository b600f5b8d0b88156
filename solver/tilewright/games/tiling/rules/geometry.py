"""The checker's own geometry, written apart from the solvers' so that no mistake is shared.

On each grid but the squares', a cell's centre is given coordinates in which the grid's symmetries
do no more than reorder the axes and change their signs.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations, product
from math import prod
from operator import add, sub
from typing import NamedTuple

from ....geometry import DOWN, UP, WHOLE, Part, Place, Shape, Turn
from ....geometry.shapes import EAST, NORTH, SOUTH, WEST
from ..position import Face, Piece

_EDGES = {
    (-1, 0): (NORTH, SOUTH),
    (0, 1): (EAST, WEST),
    (1, 0): (SOUTH, NORTH),
    (0, -1): (WEST, EAST),
}
_ODD_ORDERS = ((0, 2, 1), (1, 0, 2), (2, 1, 0))


class Way(NamedTuple):
    """A face as it may lie, at the origin."""

    shape: Shape
    colours: frozenset[tuple[Place, str]]


def ways_to_lie(piece: Piece) -> frozenset[Way]:
    return _ways(piece.faces, piece.turn, piece.lattice.name)


@lru_cache(maxsize=1024)
def _ways(faces: tuple[Face, ...], turn: Turn, grid: str) -> frozenset[Way]:
    ways = set()
    for shape, colours in faces:
        letter_at = {place: letter for letter, patch in colours for place in patch.masks}
        letters = [letter_at.get(part[:-1]) for part in shape.parts]
        for image in _images(shape.parts, turn, grid):
            corner = (*map(min, zip(*(part[:-1] for part in image), strict=True)), 0)
            parts = [tuple(map(sub, part, corner)) for part in image]
            coloured = ((p[:-1], own) for p, own in zip(parts, letters, strict=True) if own)
            ways.add(Way(Shape(tuple(sorted(parts))), frozenset(coloured)))
    return frozenset(ways)


def _images(parts: Sequence[Part], turn: Turn, grid: str) -> Iterator[Sequence[Part]]:
    """The parts in each way that they may be turned, still in their own order."""
    is_solid = grid in ("cubes", "spheres")
    may_mirror = turn == "mirror" or (turn == "free" and not is_solid)
    if turn == "fixed":
        yield parts
    elif grid.endswith("squares"):
        # A mask's four bits run clockwise, so they turn with the square.
        for _ in range(4):
            yield (parts := [(c, -r, (m << 1 | m >> 3) & 15) for r, c, m in parts])
            if may_mirror:
                yield [(c, r, int(f"{m:04b}"[::-1], 2)) for r, c, m in parts]
    else:
        origin = _centre(parts[0], grid)
        centres = [tuple(map(sub, _centre(part, grid), origin)) for part in parts]
        all_signs = list(product((1, -1), repeat=3)) if is_solid else [(1, 1, 1), (-1, -1, -1)]
        for order, signs in product(permutations(range(3)), all_signs):
            # In a plane, changing all three signs is half a turn.
            mirrors = (order in _ODD_ORDERS) != (is_solid and prod(signs) < 0)
            if may_mirror or not mirrors:
                points_up = (parts[0][-1] == UP) == (signs[0] > 0)
                x, y, z = ([signs[axis] * centre[axis] for centre in centres] for axis in order)
                yield [_part_at(*at, grid, points_up) for at in zip(x, y, z, strict=True)]


def _centre(part: Part, grid: str) -> tuple[int, int, int]:
    *layers, row, column, mask = part
    match grid:
        case "cubes":
            return layers[0], row, column
        case "spheres":
            return row + column + layers[0], row - column, layers[0]
        case "hexagons":
            return column - row, 2 * row, -column - row
        case _:
            thirds = 3 * row + (2 if mask == UP else 1)
            return 3 * column - thirds, 2 * thirds, -3 * column - thirds


def _part_at(x: int, y: int, z: int, grid: str, origin_points_up: bool) -> Part:
    """The cell whose centre is so far from that of the cell at the origin."""
    match grid:
        case "cubes":
            return x, y, z, WHOLE
        case "spheres":
            return z, (x - z + y) // 2, (x - z - y) // 2, WHOLE
        case "hexagons":
            return y // 2, (x - z) // 2, WHOLE
        case _:
            row, thirds = divmod(y // 2 + (2 if origin_points_up else 1), 3)
            return row, (x - z) // 6, UP if thirds == 2 else DOWN


def is_shut_in(region: Shape, board: Shape, grid: str) -> bool:
    """Whether the region is all of the board that can be walked to from its first cell."""
    reached, masks = set(region.parts[:1]), board.masks
    for part in (walk := list(reached)):
        for step, facing in _sides(part[-1], grid):
            place = tuple(map(add, part, step))
            if masks.get(place, 0) & facing and (beyond := (*place, masks[place])) not in reached:
                reached.add(beyond)
                walk.append(beyond)
    return reached == set(region.parts)


@lru_cache
def _sides(mask: int, grid: str) -> list[tuple[Place, int]]:
    """Each step to a neighbour, and what must be held of the place there."""
    if grid.endswith("squares"):
        return [(step, facing) for step, (side, facing) in _EDGES.items() if mask & side]
    if grid == "triangles":
        return [(step, UP | DOWN) for step in ((0, -1), (0, 1), (1 if mask == UP else -1, 0))]
    touching = {"cubes": 1, "spheres": 2, "hexagons": 8}[grid]
    steps = product(range(-2, 3), repeat=2 if grid == "hexagons" else 3)
    return [(s, WHOLE) for s in steps if sum(n * n for n in _centre((*s, WHOLE), grid)) == touching]


def largest_rectangle_area(shape: Shape) -> int:
    """The area of the largest rectangle within a shape, by ANDing each band of its lines."""
    lines: dict[int, int] = {}
    is_wide = shape.size[0] <= shape.size[1]
    for square in shape.at_origin().squares:
        line, along = square if is_wide else square[::-1]
        lines[line] = lines.get(line, 0) | 1 << along
    largest = 0
    for first, shared in lines.items():
        depth = 0
        while shared := shared & lines.get(first + depth, 0):
            depth += 1
            largest = max(largest, depth * max(map(len, f"{shared:b}".split("0"))))
    return largest
