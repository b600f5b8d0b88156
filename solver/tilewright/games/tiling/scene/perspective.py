"""A solid as it looks from above one corner."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ....geometry import CUBES, SPHERES, WHOLE, Lattice, Place, Point, neighbours
from ....scene import Panel, Patch, Polygon

_Vertex = tuple[int, int]
"""Of the triangles that cubes make when they are seen along their diagonal."""

_RIM = (-1, 0), (-1, -1), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 0)
"""From a cube's nearest corner: round its top, its front and its right."""
_SHADOWS = 0, 0.14, 0.3
_BEARING, _ELEVATION = math.radians(24), math.radians(24)
"""Of the eye that looks at spheres."""
_SPHERE = SPHERES.polygon((0, 0, 0, WHOLE))


def perspective(
    bodies: Sequence[Patch], lattice: Lattice, title: str = "", *, from_behind: bool = False
) -> Panel:
    """The front is the last row of the layers' drawings."""
    owners = {part[:-1]: index for index, body in enumerate(bodies) for part in body.parts}
    project = _cubes if lattice is CUBES else _spheres
    patches = tuple(
        Patch(tuple(polygons), bodies[owner].style, bodies[owner].colour, shadow=shadow)
        for owner, polygons, shadow in project(owners, -1 if from_behind else 1)
    )
    return Panel(patches, title=title, is_perspective=True)


def _cubes(owners: dict[Place, int], sign: int) -> Iterator[tuple[int, list[Polygon], float]]:
    """What shows of each body in each plane. Either half of a face is hidden or shown whole."""
    cubes: dict[Place, int] = {
        (layer, sign * row, sign * column): owner for (layer, row, column), owner in owners.items()
    }
    nearest: dict[frozenset[_Vertex], tuple[Place, int]] = {}
    for cube in {_nearest_corner(cube): cube for cube in sorted(cubes, key=sum)}.values():
        for sixth in range(6):
            triangle = frozenset(_fan(cube, sixth, sixth + 1))
            if triangle not in nearest or sum(nearest[triangle][0]) < sum(cube):
                nearest[triangle] = cube, sixth
    faces = defaultdict(list)
    for cube, sixth in nearest.values():
        faces[cube, sixth // 2].append(sixth)
    planes = defaultdict(list)
    for (cube, axis), sixths in sorted(faces.items()):
        corners = _fan(cube, min(sixths), max(sixths) + 1)
        planes[cubes[cube], axis, cube[axis]].append(tuple(map(_on_the_page, corners)))
    for (owner, axis, _), polygons in planes.items():
        yield owner, polygons, _SHADOWS[axis]


def _nearest_corner(cube: Place) -> _Vertex:
    layer, row, column = cube
    return row - layer, column - layer


def _fan(cube: Place, first: int, last: int) -> list[_Vertex]:
    row, column = _nearest_corner(cube)
    return [(row + r, column + c) for r, c in ((0, 0), *_RIM[first : last + 1])]


def _on_the_page(vertex: _Vertex) -> Point:
    row, column = vertex
    return (row + column) / 2, (column - row) * math.sqrt(3) / 2


def _spheres(owners: dict[Place, int], sign: int) -> Iterator[tuple[int, list[Polygon], float]]:
    """Those on the outside, the farthest first."""
    seen = []
    for place, owner in owners.items():
        if not all(beyond in owners for _, beyond, _ in neighbours(place, SPHERES)):
            layer, row, column = place
            front, right = sign * (row + layer / 2), sign * (column + layer / 2)
            near, across = _turned(front, right, _BEARING)
            depth, up = _turned(near, layer * math.sqrt(0.5), _ELEVATION)
            seen.append((depth, -up, across, owner))
    for _, down, across, owner in sorted(seen):
        yield owner, [tuple((down + y, across + x) for y, x in _SPHERE)], 0


def _turned(first: float, second: float, angle: float) -> tuple[float, float]:
    cosine, sine = math.cos(angle), math.sin(angle)
    return first * cosine + second * sine, second * cosine - first * sine
