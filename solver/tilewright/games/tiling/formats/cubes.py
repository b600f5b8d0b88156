"""What the formats for cubes share: putting a puzzle on a lattice, and picking one of several."""

import logging
from collections.abc import Collection, Iterable, Sequence
from typing import TypeVar

from ....answers import plural
from ....geometry import CUBES, DOWN, SQUARES, TRIANGLES, UP, WHOLE, Lattice, Part, Shape
from ....input import InputError, limits

Cube = tuple[int, int, int]
"""x, y and z."""

Problem = TypeVar("Problem")

_ROW_AND_COLUMN_AXES = {2: (1, 0), 1: (2, 0), 0: (2, 1)}


def lattice_for(shapes: Iterable[Collection[Cube]]) -> Lattice:
    """Squares, if each of the shapes is one cube thick."""
    return SQUARES if all(_thin_axis(cubes) is not None for cubes in shapes) else CUBES


def parts_of(cubes: Collection[Cube], lattice: Lattice, what: str) -> dict[Cube, Part]:
    """Each cube's part of a shape at the origin. On triangles, the cubes are prisms."""
    if not cubes:
        raise InputError(f"{what} is empty", "Give it at least one cell.")
    axes = (2, 1, 0) if lattice is CUBES else _ROW_AND_COLUMN_AXES[_thin_axis(cubes) or 0]
    corner = {axis: min(cube[axis] for cube in cubes) for axis in axes}
    limits.check_box(*(max(cube[axis] for cube in cubes) - corner[axis] + 1 for axis in axes))
    masks = (DOWN, UP) if lattice is TRIANGLES else (WHOLE, WHOLE)
    return {
        cube: (*(cube[axis] - corner[axis] for axis in axes), masks[(cube[0] + cube[1]) % 2])
        for cube in cubes
    }


def shape_of(cubes: Collection[Cube], lattice: Lattice, what: str) -> Shape:
    return Shape.of(parts_of(cubes, lattice, what).values())


def is_one_layer(cubes: Collection[Cube]) -> bool:
    return _thin_axis(cubes) == 2


def _thin_axis(cubes: Collection[Cube]) -> int | None:
    """An axis on which they are one thick; z if that will do."""
    return next((axis for axis in (2, 1, 0) if len({cube[axis] for cube in cubes}) <= 1), None)


def picked(problems: Sequence[Problem], number: int | None) -> Problem:
    """The puzzle with this number, from 1. Without a number, the first, with a notice."""
    if not problems:
        raise InputError("the file holds no problem", "Define one, with its board and pieces.")
    held = f"the file holds {plural(len(problems), 'problem')}"
    if number is None and len(problems) > 1:
        notices = logging.getLogger("tilewright")
        notices.warning("Reading the first: %s. Choose another with --problem N.", held)
    if (number or 1) > len(problems):
        raise InputError(f"there is no problem {number}: {held}", "Count from 1.")
    return problems[(number or 1) - 1]


def whole_number(text: str, what: str, least: int = 0) -> int:
    digits = text.strip().removeprefix("-")
    if digits.isdecimal() and len(digits) > 9:
        raise InputError(f"{what} is past the limit of 9 digits", "Make it smaller.")
    if not digits.isdecimal() or int(text) < least:
        cure = f"Give a whole number{f', {least} or more' if least >= 0 else ''}."
        raise InputError(f"{what} is {text[:40]!r}", cure)
    return int(text)
