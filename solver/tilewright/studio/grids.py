"""The lattices as data, from which the page draws any of them and turns shapes on it."""

import math
from operator import sub

from ..answers import Json
from ..geometry import CUBES, HALF_SQUARES, LATTICES, SQUARES, WHOLE, Lattice, Point, Symmetry
from ..geometry.sets import SET_NAMES, set_lattices
from ..input.drawings import write_drawing
from ..scene import middle_of

_CLOCKWISE = (1, 0, 0), (0, 0, 1), (0, -1, 0)
_FORWARDS = (0, -1, 0), (1, 0, 0), (0, 0, 1)
_LEFT_FOR_RIGHT = (1, 0, 0), (0, 1, 0), (0, 0, -1)


def grids() -> Json:
    """Each lattice as data, except half-squares: the page can halve its squares itself."""
    return {name: _grid(each) for name, each in LATTICES.items() if each is not HALF_SQUARES}


def _grid(lattice: Lattice) -> Json:
    origin = (0,) * lattice.axes
    own = {SQUARES, HALF_SQUARES} if lattice is SQUARES else {lattice}
    masks = range(1, WHOLE + 1) if lattice is SQUARES else lattice.cells
    beside = lattice.whole((*origin[1:], 1), (*origin, WHOLE))
    steps = [_step(lattice, axis) for axis in range(lattice.axes)]
    return {
        "name": lattice.name,
        "corners": {mask: lattice.polygon((*origin, mask)) for mask in masks},
        "steps": steps,
        # Layers are as far apart as makes neighbours' centres 1 apart.
        "rise": math.sqrt(1 - math.hypot(*steps[0]) ** 2) if lattice.axes == 3 else 0,
        "pattern": [WHOLE, beside and beside[-1]],
        "moves": {name: _symmetry(move) for name, move in _moves(lattice).items()},
        "sets": [name for name in SET_NAMES if own.intersection(set_lattices(name))],
        "firstBoard": write_drawing(lattice.box((4, 4)), lattice=lattice),
        "firstPiece": write_drawing(lattice.box((1, 2)), lattice=lattice),
    }


def _step(lattice: Lattice, axis: int) -> Point:
    """How far a place is drawn from the one before it along an axis."""
    first, second = (
        middle_of(lattice.polygon((*(n * (each == axis) for each in range(lattice.axes)), WHOLE)))
        for n in (0, 1)
    )
    down, across = (round(along, 9) for along in map(sub, second, first))
    return down, across


def _moves(lattice: Lattice) -> dict[str, Symmetry]:
    """The turns that the page offers. A solid piece is tipped over instead of flipped."""
    symmetries = lattice.symmetries
    if lattice.axes == 2:
        return {"turn": symmetries[1], "flip": symmetries[len(symmetries) // 2]}
    # Spheres number their symmetries as cubes do.
    like = dict(zip((each.matrix for each in CUBES.symmetries), symmetries, strict=True))
    return {"turn": like[_CLOCKWISE], "flip": like[_FORWARDS], "mirror": like[_LEFT_FOR_RIGHT]}


def _symmetry(symmetry: Symmetry) -> Json:
    return {"matrix": symmetry.matrix, "masks": symmetry.masks, "shifts": symmetry.shifts}
