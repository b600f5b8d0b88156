"""Which places touch, and the regions that a shape falls into."""

from collections.abc import Iterator
from operator import add

from .lattice import Lattice
from .shapes import Place, Shape
from .squares import SQUARES

_LONGEST_AXIS = 2**23


def neighbours(place: Place, lattice: Lattice = SQUARES) -> Iterator[tuple[int, Place, int]]:
    """For each side of a place: its mask, the place beyond, and the mask that faces it there."""
    for mask, step, facing in lattice.sides:
        yield mask, tuple(map(add, place, step)), facing


def regions(shape: Shape, lattice: Lattice = SQUARES) -> list[Shape]:
    """The pieces that a shape falls into, where only whole sides join places."""
    unseen, found = {_number(part[:-1]): part for part in shape.parts}, []
    sides = [(mask, _number(step), facing) for mask, step, facing in lattice.sides]
    for start in list(unseen):
        region = [(start, unseen.pop(start))] if start in unseen else []
        for number, part in region:
            for mask, step, facing in sides:
                beyond = unseen.get(number + step)
                if beyond and part[-1] & mask and beyond[-1] & facing:
                    region.append((number + step, unseen.pop(number + step)))
        if len(region) == len(shape.parts):
            return [shape]
        if region:
            found.append(Shape(tuple(sorted(part for _, part in region))))
    return found


def _number(place: Place) -> int:
    """Places as integers, so that a step is one addition: several times as quick as tuples."""
    number = 0
    for along in place:
        number = number * _LONGEST_AXIS + along
    return number
