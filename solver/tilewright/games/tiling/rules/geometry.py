"""The checker's own geometry: a slip in the solvers' is not repeated here."""

from functools import lru_cache

from ....geometry import Shape, Turn
from ....geometry.shapes import EAST, NORTH, SOUTH, WEST

_STEPS = ((-1, 0, NORTH, SOUTH), (0, 1, EAST, WEST), (1, 0, SOUTH, NORTH), (0, -1, WEST, EAST))


@lru_cache(maxsize=1024)
def ways_to_lie(shape: Shape, turn: Turn) -> frozenset[Shape]:
    """Each at the origin. A mask's four bits run clockwise, so they turn with the square."""
    ways = [shape]
    for _ in range(0 if turn == "fixed" else 3):
        ways.append(Shape.of((c, -r, (m << 1 | m >> 3) & 15) for r, c, m in ways[-1].parts))
    for way in ways[:] if turn == "free" else ():
        ways.append(Shape.of((c, r, int(f"{m:04b}"[::-1], 2)) for r, c, m in way.parts))
    return frozenset(way.at_origin() for way in ways)


def is_shut_in(region: Shape, board: Shape) -> bool:
    """Whether the region is all of the board that can be walked to from its first square."""
    reached, masks = set(region.parts[:1]), board.masks
    for row, column, mask in (walk := list(reached)):
        for down, right, side, facing in _STEPS:
            part = row + down, column + right, masks.get((row + down, column + right), 0)
            if mask & side and part[2] & facing and part not in reached:
                reached.add(part)
                walk.append(part)
    return reached == set(region.parts)


def largest_rectangle_area(shape: Shape) -> int:
    """For each band of lines, the longest run of squares that all of them have."""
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
