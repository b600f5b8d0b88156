"""Lattices, shapes on them, their symmetries, and the named sets of pieces.

Import `geometry.grid` by name: it brings in NumPy, which the command's start-up avoids.
"""

from .adjacency import neighbours, regions
from .cubes import CUBES
from .hexagons import HEXAGONS
from .lattice import Lattice, Point, Turn
from .orientations import canonical, orientations
from .rectangles import largest_rectangle
from .shapes import HALVES, QUARTERS, WHOLE, Part, Place, Shape, Square
from .spheres import SPHERES
from .squares import HALF_SQUARES, MIRROR, ROTATIONS, SQUARES, square_lattice
from .symmetry import Symmetry, turned_together
from .triangles import DOWN, TRIANGLES, UP

LATTICES = {
    lattice.name: lattice
    for lattice in (SQUARES, HALF_SQUARES, HEXAGONS, TRIANGLES, CUBES, SPHERES)
}

__all__ = [
    "CUBES",
    "DOWN",
    "HALF_SQUARES",
    "HALVES",
    "HEXAGONS",
    "LATTICES",
    "MIRROR",
    "QUARTERS",
    "ROTATIONS",
    "SPHERES",
    "SQUARES",
    "TRIANGLES",
    "UP",
    "WHOLE",
    "Lattice",
    "Part",
    "Place",
    "Point",
    "Shape",
    "Square",
    "Symmetry",
    "Turn",
    "canonical",
    "largest_rectangle",
    "neighbours",
    "orientations",
    "regions",
    "square_lattice",
    "turned_together",
]
