"""Patches and marks of a lattice, shared out among panels: one for each layer of a solid."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby

from ....geometry import SPHERES, TRIANGLES, WHOLE, Lattice, Part, Point, Shape
from ....scene import Colour, Mark, Panel, Patch, Rulers, box_round

Marks = list[tuple[Part, Mark]]
"""Each with the cell that it stands on."""

_BELOW = "#d3d5da"
_SPOT = -0.22, -0.26
"""From a cell's centre."""


def marked(part: Part, lattice: Lattice, text: str, size: float = 0.45) -> tuple[Part, Mark]:
    return part, Mark(_centre(part, lattice), text, size=size)


def spotted(part: Part, lattice: Lattice, letter: str, colour: Colour) -> tuple[Part, Mark]:
    down, across = _centre(part, lattice)
    reach = 0.85 if lattice in (TRIANGLES, SPHERES) else 1
    at = down + reach * _SPOT[0], across + reach * _SPOT[1]
    return part, Mark(at, letter, colour, size=0.21, is_spot=True)


def panels_of(
    patches: Sequence[Patch], marks: Marks, outline: Shape, lattice: Lattice
) -> list[Panel]:
    """`outline` is the board or the piece that they lie on."""
    if lattice.axes == 2:
        rulers = Rulers.of(outline, lattice)
        return [Panel(tuple(patches), tuple(mark for _, mark in marks), rulers=rulers)]
    return list(_layers(patches, marks, outline, lattice))


def _layers(
    patches: Sequence[Patch], marks: Marks, outline: Shape, lattice: Lattice
) -> Iterator[Panel]:
    slices, marks_in = defaultdict(list), defaultdict(list)
    for patch in patches:
        for layer, shape in _by_layer(patch.parts).items():
            polygons = tuple(map(lattice.polygon, shape.parts))
            slices[layer].append(replace(patch, polygons=polygons, parts=shape.parts))
    for part, mark in marks:
        marks_in[part[0]].append(mark)
    cells = _by_layer(outline.parts)
    frame = box_round(chain.from_iterable(map(lattice.polygon, outline.parts)))
    for layer in sorted(slices):
        below = tuple(map(lattice.polygon, cells.get(layer - 1, Shape()).parts))
        yield Panel(
            (Patch(below, "faint", _BELOW, letter=" "), *slices[layer]),
            tuple(marks_in[layer]),
            title=f"Layer {layer}",
            rulers=Rulers.of(cells.get(layer, outline) if lattice is SPHERES else outline, lattice),
            frame=frame,
        )


def _by_layer(parts: Sequence[Part]) -> dict[int, Shape]:
    return {layer: Shape(tuple(run)) for layer, run in groupby(parts, lambda part: part[0])}


def _centre(part: Part, lattice: Lattice) -> Point:
    """Of the whole place, even if the part is half a square."""
    corners = lattice.polygon(part if lattice is TRIANGLES else (*part[:-1], WHOLE))
    down, across = (round(sum(axis) / len(corners), 6) for axis in zip(*corners, strict=True))
    return down, across
