"""Python's own values in place of a file's: mappings, arrays, NumPy's numbers and sets of cells."""

import datetime
import os
from collections.abc import Mapping, Sequence, Set
from typing import Any, Protocol, SupportsFloat, runtime_checkable

from . import limits
from .errors import InputError, at_key, quoted
from .notices import notice

_WAYS_TO_WRITE = (
    "A piece's coordinates go under `cells`, in place of `shape`. Draw anything else in rows, as "
    '["#.", "##"]. In Python, give cells as a set of tuples, or rows as an array of booleans.'
)


@runtime_checkable
class Array(Protocol):
    """A NumPy array or number, named without importing NumPy."""

    @property
    def size(self) -> int: ...

    def tolist(self) -> Any: ...


Cells = Set[tuple[int, ...]]
Matrix = Sequence[Sequence[int]] | Sequence[Sequence[Sequence[int]]]


class Layers(str):
    """The drawing of an array that has three axes. It is a solid, whatever else the file says."""


class Triples(str):
    """The drawing of rows of three numbers, which on a solid could as well be coordinates."""

    rows: Sequence[Sequence[int]]


def plain_value(value: object, depth: int = 0) -> Any:
    """A Python value as a file would give it. Tuples and sets stay; keys set to None go."""
    limits.check_nesting(depth)
    if isinstance(value, str | int | float | datetime.date):
        return value
    if isinstance(value, Array):
        limits.check_items(value.size)
        return plain_value(value.tolist(), depth)
    if isinstance(value, SupportsFloat):  # such as a price that is a `Decimal`
        return float(value)
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        given = ((str(key), item) for key, item in value.items() if item is not None)
        return {key: _plain_at(key, item, depth) for key, item in given}
    if isinstance(value, list | tuple | range | Set):
        limits.check_items(len(value))
        items = [_plain_at(index, item, depth) for index, item in enumerate(value)]
        if isinstance(value, Set):
            return frozenset(items)
        return tuple(items) if isinstance(value, tuple) else items
    cure = "Give text, a number, a list, a set, a dict or an array."
    raise InputError(f"a {type(value).__name__} will not do", cure)


def is_drawn_in_numbers(value: object) -> bool:
    """Whether a plain value is a set of cells, or rows of numbers."""
    if isinstance(value, list | tuple):
        return bool(value) and all(isinstance(row, list | tuple) for row in value)
    return isinstance(value, frozenset)


def as_drawing(value: Any) -> str:
    """The text that draws a set of cells, or rows or layers of 0 and 1."""
    cells = _checked_cells(value) if isinstance(value, frozenset) else _cells_of(value)
    if not cells:
        raise InputError("the drawing is empty", "Give at least one cell.")
    if len(axes := {len(cell) for cell in cells}) > 1 or not axes <= {2, 3}:
        raise InputError("this is neither flat nor a solid", "Give two axes, or three.")
    *layers, rows, columns = (max(along) + 1 for along in zip(*cells, strict=True))
    limits.check_box(*layers, rows, columns)

    def sheet(*layer: int) -> str:
        marks = (
            ("#" if (*layer, r, c) in cells else "." for c in range(columns)) for r in range(rows)
        )
        return "\n".join("".join(row) for row in marks)

    if layers:
        return Layers("\n\n".join(map(sheet, range(*layers))))
    if not _are_numbers(value, 3):
        return sheet()
    triples = Triples(sheet())
    triples.rows = value
    return triples


def check_are_rows(rows: Sequence[Sequence[int]]) -> None:
    """Refuse rows of numbers that look like coordinates, and say so if they merely could be."""
    if any(not {0, 1}.issuperset(row) for row in rows):
        cause = f"{quoted(rows)} may be coordinates: it has numbers that are neither 0 nor 1"
        raise InputError(cause, _WAYS_TO_WRITE)
    if not all(map(any, rows)):
        raise InputError(f"{quoted(rows)} may be coordinates, or rows of 0 and 1", _WAYS_TO_WRITE)
    if len(set(map(tuple, rows))) == len(rows) > 1:
        notice(f"Reading {quoted(rows)} as rows of 0 and 1, not as coordinates. {_WAYS_TO_WRITE}")


def _are_numbers(rows: Any, length: int) -> bool:
    """Whether each row is so many whole numbers. Truth values are never coordinates."""
    return not isinstance(rows, frozenset) and all(
        len(row) == length and all(type(number) is int for number in row) for row in rows
    )


def _plain_at(key: str | int, value: object, depth: int) -> Any:
    with at_key(key):
        return plain_value(value, depth + 1)


def _checked_cells(cells: frozenset[Any]) -> Cells:
    for cell in cells:
        if not isinstance(cell, tuple) or not all(type(n) is int and n >= 0 for n in cell):
            raise InputError(f"{quoted(cell)} is not a cell", "Give (row, column), counted from 0.")
    return cells


def _cells_of(rows: Sequence[Any]) -> Cells:
    if all(isinstance(row, tuple) and len(row) in (2, 3) for row in rows):
        cure = "Give cells as a set of tuples, or rows of 0 and 1 as a list of lists."
        raise InputError("these tuples could be cells or rows", cure)
    if _are_numbers(rows, 2):
        check_are_rows(rows)
    return set(_filled(rows, ()))


def _filled(value: object, place: tuple[int, ...]) -> list[tuple[int, ...]]:
    if isinstance(value, list | tuple):
        return [cell for at, item in enumerate(value) for cell in _filled(item, (*place, at))]
    if value not in (0, 1):
        raise InputError(f"{quoted(value)} at {list(place)} is neither 0 nor 1", _WAYS_TO_WRITE)
    return [place] if value else []
