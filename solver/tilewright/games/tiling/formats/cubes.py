"""What the formats for cubes share: laying a flat puzzle down, and picking one of several."""

import logging
from collections.abc import Collection, Sequence
from typing import TypeVar

from ....answers import plural
from ....geometry import Shape, Square
from ....input import InputError, limits

Cube = tuple[int, int, int]
"""x, y and z."""

Problem = TypeVar("Problem")

_ROW_AND_COLUMN_AXES = {2: (1, 0), 1: (2, 0), 0: (2, 1)}


def laid_flat(cubes: Collection[Cube], what: str) -> dict[Cube, Square]:
    """Each cube's square, seen along an axis on which they are one thick; z if that will do."""
    if not cubes:
        raise InputError(f"{what} is empty", "Give it at least one cell.")
    for axis, (row, column) in _ROW_AND_COLUMN_AXES.items():
        if len({cube[axis] for cube in cubes}) == 1:
            top, left = (min(cube[along] for cube in cubes) for along in (row, column))
            squares = {cube: (cube[row] - top, cube[column] - left) for cube in cubes}
            limits.check_box(*(max(ends) + 1 for ends in zip(*squares.values(), strict=True)))
            return squares
    raise not_flat(what)


def flat_shape(cubes: Collection[Cube], what: str) -> Shape:
    return Shape.from_squares(laid_flat(cubes, what).values())


def not_flat(what: str) -> InputError:
    return InputError(f"{what} is not flat", "Only puzzles that are one cube thick can be read.")


def picked(problems: Sequence[Problem], number: int | None) -> Problem:
    """The one with this number, from 1. Without a number it is the first, and a notice says so."""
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
