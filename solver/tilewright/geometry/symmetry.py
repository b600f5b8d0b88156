"""Rotations and reflections, as they act on the places of any lattice."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from operator import add, mul

from .shapes import WHOLE, Place, Shape

Vector = tuple[float, ...]


@dataclass(frozen=True)
class Symmetry:
    """A place's image is `matrix` times the place, plus its mask's shift, rounded down.

    Where a lattice uses only every other place, entries may be halves. All of one shape's places
    are then rounded by the same amount, which moves its image and does not bend it.
    """

    matrix: tuple[Vector, ...]
    mirrors: bool = False
    masks: Mapping[int, int] = field(default_factory=lambda: {WHOLE: WHOLE}, compare=False)
    """The image of each mask."""
    shifts: Mapping[int, Vector] = field(default_factory=dict, compare=False)
    """For lattices whose cells are not all centred on their places."""

    def place(self, place: Sequence[int]) -> Place:
        return tuple(map(math.floor, self._times(place)))

    def __call__(self, shape: Shape) -> Shape:
        """The image of `shape`, turned about the origin."""
        if not shape:
            return shape
        *axes, masks = zip(*shape.parts, strict=True)
        turned = [self._along(axis, axes, masks) for axis in range(len(axes))]
        return Shape(tuple(sorted(zip(*turned, map(self.masks.__getitem__, masks), strict=True))))

    def then(self, other: Symmetry) -> Symmetry:
        columns = map(other._times, zip(*self.matrix, strict=True))
        shifts = {
            mask: tuple(map(add, other._times(shift), other.shifts[self.masks[mask]]))
            for mask, shift in self.shifts.items()
        }
        masks = {mask: other.masks[image] for mask, image in self.masks.items()}
        matrix = tuple(zip(*columns, strict=True))
        return Symmetry(matrix, self.mirrors != other.mirrors, masks, shifts)

    def _times(self, vector: Sequence[float]) -> Vector:
        return tuple(sum(map(mul, row, vector)) for row in self.matrix)

    def _along(self, axis: int, axes: Sequence[Place], masks: Place) -> Sequence[int]:
        """One coordinate of every image. Whole columns at a time are several times as quick."""
        terms = [term for term in zip(self.matrix[axis], axes, strict=True) if term[0]]
        if len(terms) == 1 and not self.shifts:
            sign, values = terms[0]
            return values if sign > 0 else [-value for value in values]
        sums = [self.shifts[mask][axis] for mask in masks] if self.shifts else [0.0] * len(masks)
        for factor, values in terms:
            sums = [total + factor * value for total, value in zip(sums, values, strict=True)]
        return list(map(math.floor, sums))


def powers(symmetry: Symmetry) -> tuple[Symmetry, ...]:
    """The identity, then `symmetry` once, twice and so on."""
    found = [symmetry]
    while (following := found[-1].then(symmetry)) != symmetry:
        found.append(following)
    return found[-1], *found[:-1]


def turned_together(
    symmetry: Symmetry, shapes: Sequence[Shape], corner: Place | None = None
) -> tuple[Shape, ...]:
    """The shapes' images, moved so that the box round them all begins at `corner` or the origin."""
    turned = [symmetry(shape) for shape in shapes]
    least = map(min, zip(*(shape.corner for shape in turned if shape), strict=True))
    offset = [(corner[axis] if corner else 0) - along for axis, along in enumerate(least)]
    return tuple(shape.moved(*offset) for shape in turned)
