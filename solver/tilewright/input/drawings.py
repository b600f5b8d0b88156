"""Drawings and sizes, read and written."""

import logging
import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..geometry import HALVES, WHOLE, Part, Shape, Square
from . import limits
from .errors import InputError, quoted

RawDrawing = str | Sequence[str] | Sequence[int]
"""A drawing, a list of its rows, or a size."""

_TRIANGLES = dict(zip("◤◥◣◢", HALVES.values(), strict=True))
_HALF_LETTERS = dict(zip("pqbd", HALVES.values(), strict=True))
_CELLS = dict.fromkeys("#Xx*1■█⬛◼◾🟥🟧🟨🟩🟦🟪🟫", WHOLE)
_BLANKS = ". _-0·□⬜◻◽"
_OPTIONAL = "?"
MARKS = frozenset([*_TRIANGLES, *_HALF_LETTERS, *_CELLS, *_BLANKS, _OPTIONAL])

# What phones, web pages and word processors make of typed marks.
_AS_TYPED = {"\ufe0f": "", "\ufe0e": "", "\u200b": "", "\xa0": " ", "\u3000": " ", "…": "..."}
_ROW_END = re.compile(r"[\r\v\f\x85\u2028\u2029]?\n\f?|[\r\v\f\x85\u2028\u2029]")
"""A word processor's break ends a row, but makes no empty row where it meets a line end."""
_SIZE = re.compile(r"\s*+(-?[0-9]++)\s*+[xX×]\s*+(-?[0-9]++)\s*+")
_SPACED_ROW = re.compile(r"(?:\S(?: \S)*+)?")
_TWO_READINGS = "Reading '# #' as two cells side by side. For a gap between them, write '#.#'."
_LONGEST_NUMBER = 18
_LONGEST_DRAWING = 25 * limits.BOX_SQUARES
"""In characters: room for the largest shape, with any margin that a person would give it."""


class Drawing(NamedTuple):
    shape: Shape
    """Every cell, the optional ones included."""
    optional: Shape = Shape()


def read_size(raw: object) -> tuple[int, int] | None:
    """The rows and columns of `"6x10"` or `[6, 10]`; None for anything else."""
    if isinstance(raw, str) and (size := _SIZE.fullmatch(raw)):
        if max(map(len, size.groups())) > _LONGEST_NUMBER:
            raise limits.too_large(quoted(raw))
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


def read_letters(raw: RawDrawing, names: Collection[str] = ()) -> dict[str, Shape]:
    """A drawing of laid pieces: all the squares that carry each letter.

    Marks for the bare board are passed over, unless they are among the pieces' `names`.
    """
    bare = {*_BLANKS, *_TRIANGLES, *"#*■█⬛", _OPTIONAL}.difference(names) | {" ", "."}
    rows = _rows(raw)
    squares: dict[str, list[Square]] = {}
    for row, column, mark in _marks(rows, "".join(bare)):
        if not mark.isprintable():
            raise _unknown_mark(rows, row, column)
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


def as_typed(text: str) -> str:
    for mark, typed in _AS_TYPED.items():
        text = text.replace(mark, typed)
    return _ROW_END.sub("\n", text)


def check_length(drawing: str) -> None:
    if len(drawing) > _LONGEST_DRAWING or drawing.count("\n") > 2 * limits.BOX_SQUARES:
        raise limits.too_large(f"a drawing of {len(drawing):,} characters")


class _Rows(NamedTuple):
    typed: list[str]
    step: int
    """Characters from one column to the next: two, where a space stands between all marks."""


def _read(raw: RawDrawing, half_letters: bool, optional_cells: bool) -> Drawing:
    if size := read_size(raw):
        if min(size) < 1:
            raise InputError("the size is empty", "Give at least one row and one column.")
        limits.check_box(*size)
        return Drawing(Shape.rectangle(*size))
    known = _CELLS | _TRIANGLES | (_HALF_LETTERS if half_letters else {})
    if optional_cells:
        known[_OPTIONAL] = WHOLE
    rows = _rows(raw)
    parts: list[Part] = []
    optional: list[Square] = []
    for row, column, mark in _marks(rows, _BLANKS):
        if mark not in known:
            raise _unknown_mark(rows, row, column)
        parts.append((row, column, known[mark]))
        if mark == _OPTIONAL:
            optional.append((row, column))
    if not parts:
        raise InputError("the drawing is empty", "Draw at least one cell, as '#'.")
    return Drawing(Shape(tuple(parts)), Shape.from_squares(optional))


def _rows(raw: RawDrawing) -> _Rows:
    if not isinstance(raw, str) and not all(isinstance(row, str) for row in raw):
        cure = "Give rows and columns, as [6, 10], or put each row of a drawing in quotes."
        raise InputError(f"{quoted(raw)} is not a size", cure)
    text = (raw if isinstance(raw, str) else "\n".join(map(str, raw))).rstrip()
    check_length(text)
    trimmed = "\n".join(row.rstrip() for row in as_typed(text).split("\n"))
    rows = textwrap.dedent(trimmed).strip("\n").split("\n")
    if set(rows) == {"# #"}:
        logging.getLogger("tilewright").warning(_TWO_READINGS)
    return _Rows(rows, 2 if all(map(_SPACED_ROW.fullmatch, rows)) else 1)


def _marks(rows: _Rows, blanks: str) -> Iterator[tuple[int, int, str]]:
    """The row, column and mark of all but the `blanks`, once they are known to fit the limit."""
    drawn = {row: typed[:: rows.step].rstrip(blanks) for row, typed in enumerate(rows.typed)}
    drawn = {row: marks for row, marks in drawn.items() if marks}
    if not drawn:
        return
    left = min(len(marks) - len(marks.lstrip(blanks)) for marks in drawn.values())
    right = max(map(len, drawn.values()))
    limits.check_box(max(drawn) - min(drawn) + 1, right - left)
    # The margin may be generous, but all of it is drawn again when the shape is written.
    if (max(drawn) + 1) * right > _LONGEST_DRAWING // 2:
        limits.check_box(max(drawn) + 1, right)
    for row, marks in drawn.items():
        for column, mark in enumerate(marks[left:], left):
            if mark not in blanks:
                yield row, column, mark


def _unknown_mark(rows: _Rows, row: int, column: int) -> InputError:
    typed = rows.typed[row]
    mark = typed[column * rows.step]
    what, cure = f"unknown mark {mark!r}", "Draw a cell as '#' and no cell as '.'."
    if mark == "\t":
        what, cure = "a tab", "Tabs have no fixed width: draw each empty cell as '.'."
    elif mark == _OPTIONAL:
        cure = "Only a board has cells that may stay empty. Draw a cell as '#'."
    elif mark in _HALF_LETTERS:
        cure = 'Draw half-squares as ◤ ◥ ◣ ◢, or say grid = "half-squares" in a tiling file.'
    elif mark.isdigit() and len(rows.typed) == 1:
        cure = "Write a size as \"6x10\", or draw each cell as '#'."
    cause = f"{what} at row {row}, column {column}"
    return InputError(cause, cure, excerpt=typed, column=column * rows.step)
