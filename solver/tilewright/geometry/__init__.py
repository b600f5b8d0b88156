"""Shapes of squares and half-squares, their symmetries, and the named sets of pieces."""

from .shapes import HALVES, QUARTERS, WHOLE, Part, Shape, Square, largest_rectangle, neighbours
from .symmetry import IDENTITY, MIRROR, ROTATIONS, SYMMETRIES, Symmetry, Turn, orientations

__all__ = [
    "HALVES",
    "IDENTITY",
    "MIRROR",
    "QUARTERS",
    "ROTATIONS",
    "SYMMETRIES",
    "WHOLE",
    "Part",
    "Shape",
    "Square",
    "Symmetry",
    "Turn",
    "largest_rectangle",
    "neighbours",
    "orientations",
]
