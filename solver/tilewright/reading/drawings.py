"""Drawings and sizes, read and written."""

import re
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from ..geometry import HALVES, WHOLE, Part, Shape, Square
from . import limits
from .errors import InputError

RawDrawing = str | Sequence[str] | Sequence[int]
"""A drawing, a list of its rows, or a size."""

_TRIANGLES = dict(zip("◤◥◣◢", HALVES.values(), strict=True))
_HALF_LETTERS = dict(zip("pqbd", HALVES.values(), strict=True))
_CELLS = dict.fromkeys("#Xx*1■█⬛", WHOLE)
_BLANKS = ". _-0·□⬜"
_OPTIONAL = "?"
_SIZE = re.compile(r"\s*(\d{1,9})\s*[xX×]\s*(\d{1,9})\s*")


class Drawing(NamedTuple):
    shape: Shape
    """Every cell, the optional ones included."""
    optional: Shape = Shape()


def read_size(raw: object) -> tuple[int, int] | None:
    """The rows and columns of `"6x10"` or `[6, 10]`; None for anything else."""
    if isinstance(raw, str) and (size := _SIZE.fullmatch(raw)):
        return int(size[1]), int(size[2])
    if isinstance(raw, list | tuple) and len(raw) == 2 and all(type(n) is int for n in raw):
        return raw[0], raw[1]
    return None


def read_shape(raw: RawDrawing, *, half_letters: bool = False) -> Shape:
    """A piece or a cut-out, where it stands in its drawing."""
    return _read(raw, half_letters, optional_cells=False).shape


def read_board(raw: RawDrawing, *, half_letters: bool = False) -> Drawing:
    """A board, which may have optional cells."""
    return _read(raw, half_letters, optional_cells=True)


def read_letters(raw: RawDrawing) -> dict[str, Shape]:
    """A drawing of laid pieces: all the squares that carry each letter."""
    squares: dict[str, list[Square]] = {}
    for row, marks in enumerate(_rows(raw)):
        for column, mark in enumerate(marks):
            if mark not in _BLANKS + "#?" and mark not in _TRIANGLES:
                squares.setdefault(mark, []).append((row, column))
    return {letter: Shape.from_squares(found) for letter, found in squares.items()}


def write_drawing(shape: Shape, optional: Shape | None = None) -> str:
    """The drawing that reads back as `shape`, in the same place."""
    marks = {WHOLE: "#"} | {half: mark for mark, half in _TRIANGLES.items()}
    _, _, bottom, right = shape.bounds
    rows = [["."] * right for _ in range(bottom)]
    for row, column, quarters in shape.parts:
        is_optional = optional is not None and (row, column) in optional.masks
        rows[row][column] = _OPTIONAL if is_optional else marks[quarters]
    return "".join("".join(row) + "\n" for row in rows)


def _read(raw: RawDrawing, half_letters: bool, optional_cells: bool) -> Drawing:
    if size := read_size(raw):
        if min(size) < 1:
            raise InputError("the size is empty", "Give at least one row and one column.")
        limits.check_box(*size)
        return Drawing(Shape.rectangle(*size))
    known = _CELLS | _TRIANGLES | (_HALF_LETTERS if half_letters else {})
    if optional_cells:
        known[_OPTIONAL] = WHOLE
    parts: list[Part] = []
    optional: list[Square] = []
    for row, marks in enumerate(_rows(raw)):
        for column, mark in enumerate(marks):
            if mark in known:
                parts.append((row, column, known[mark]))
            elif mark not in _BLANKS:
                raise InputError(
                    f"unknown mark {mark!r} at row {row}, column {column}",
                    "Draw a cell as '#' and no cell as '.'.",
                    excerpt=f"  {marks}\n  {' ' * column}^",
                )
            if mark == _OPTIONAL:
                optional.append((row, column))
    if not parts:
        raise InputError("the drawing is empty", "Draw at least one cell, as '#'.")
    return Drawing(Shape(tuple(parts)), Shape.from_squares(optional))


def _rows(raw: RawDrawing) -> list[str]:
    text = raw if isinstance(raw, str) else "\n".join(map(str, raw))
    rows = [row.rstrip() for row in textwrap.dedent(text).strip("\n").split("\n")]
    limits.check_box(len(rows), max(map(len, rows)))
    return rows
