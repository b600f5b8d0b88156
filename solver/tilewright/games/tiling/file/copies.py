"""Telling the copies of a piece apart, in a drawing that gives them all one letter."""

from collections.abc import Iterator
from operator import add, sub

from ....answers import place_in_words
from ....geometry import Part, Shape, regions
from ....input import InputError
from ..position import Piece, Position

_MOST_STEPS = 100_000
_CURE = "Give the placements as a list instead."


def copies_in(patches: Shape, piece: Piece, position: Position) -> list[Shape]:
    """Split cells into copies of a piece, if only one way fits. The checker judges misfits."""
    shapes = [face.shape for face in piece.faces]
    if any(shape.has_halves for shape in shapes):
        raise InputError(f"letters cannot show the half-squares of {piece.name!r}", _CURE)
    stays_whole = not position.wrap and all(len(regions(s, piece.lattice)) == 1 for s in shapes)
    copies = []
    for patch in regions(patches, piece.lattice) if stays_whole else [patches]:
        readings = _two_readings(patch, piece, position.periods)
        if readings is None or len(readings) > 1:
            where = place_in_words(patch.places[0])
            raise InputError(f"the copies of {piece.name!r} at {where} are ambiguous", _CURE)
        copies += [Shape.of(copy) for copy in readings[0]] if readings else [patch]
    return copies


def _two_readings(
    patch: Shape, piece: Piece, periods: tuple[int, ...]
) -> list[list[frozenset[Part]]] | None:
    """Up to two ways to cut the patch into copies; None if that takes too long to tell."""
    readings: list[list[frozenset[Part]]] = []
    stack: list[tuple[frozenset[Part], list[frozenset[Part]]]] = [(frozenset(patch.parts), [])]
    steps = 0
    while stack and len(readings) < 2:
        left, copies = stack.pop()
        if not left:
            readings.append(copies)
            continue
        if (steps := steps + len(left)) > _MOST_STEPS:
            return None
        for copy in set(_copies_from(min(left), piece, periods)):
            if copy <= left:
                stack.append((left - copy, [*copies, copy]))
    return readings


def _copies_from(first: Part, piece: Piece, periods: tuple[int, ...]) -> Iterator[frozenset[Part]]:
    """The copies that cover a first cell. On a wrapped board, any of their cells may be it."""
    for form in piece.forms:
        for anchor in form.parts if any(periods) else form.parts[:1]:
            offset = (*map(sub, first[:-1], anchor), 0)
            moved = (zip(map(add, part, offset), (*periods, 0), strict=True) for part in form.parts)
            copy = frozenset(tuple(n % period if period else n for n, period in p) for p in moved)
            if len(copy) == len(form.parts) and first in copy:
                yield copy
