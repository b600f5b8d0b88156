"""Which places touch, and the regions that a shape falls into."""

from collections.abc import Iterator
from operator import add

from .lattice import Lattice
from .shapes import Place, Shape
from .squares import SQUARES


def neighbours(place: Place, lattice: Lattice = SQUARES) -> Iterator[tuple[int, Place, int]]:
    """For each side of a place: its mask, the place beyond, and the mask that faces it there."""
    for mask, step, facing in lattice.sides:
        yield mask, tuple(map(add, place, step)), facing


def regions(shape: Shape, lattice: Lattice = SQUARES) -> list[Shape]:
    """The pieces that a shape falls into, where only whole sides join places."""
    masks, unseen, found = shape.masks, set(shape.masks), []
    for start in masks:
        if start not in unseen:
            continue
        unseen.remove(start)
        region = [start]
        for place in region:
            for side, beyond, facing in neighbours(place, lattice):
                if beyond in unseen and masks[place] & side and masks[beyond] & facing:
                    unseen.remove(beyond)
                    region.append(beyond)
        if len(region) == len(masks):
            return [shape]
        found.append(Shape.of((*place, masks[place]) for place in region))
    return found
