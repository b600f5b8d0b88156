"""Drawings and sizes, read and written."""

import re
import textwrap
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise, product
from math import prod
from typing import NamedTuple

from ..answers import place_in_words
from ..geometry import (
    DOWN,
    HALF_SQUARES,
    HALVES,
    HEXAGONS,
    SPHERES,
    SQUARES,
    TRIANGLES,
    UP,
    WHOLE,
    Lattice,
    Part,
    Place,
    Shape,
    regions,
)
from . import limits
from .errors import InputError, quoted
from .notices import notice
from .values import Layers, Triples, check_are_rows

RawDrawing = str | Sequence[str] | Sequence[int]
"""A drawing, a list of its rows, or a size."""

_HALF_MARKS = dict(zip("◤◥◣◢", HALVES.values(), strict=True))
_HALF_LETTERS = dict(zip("pqbd", HALVES.values(), strict=True))
_TRIANGLES = dict.fromkeys("^▲△", UP) | dict.fromkeys("vV▼▽", DOWN)
_EMOJI = "⬛🟥🟧🟨🟩🟦🟪🟫"
_CELLS = dict.fromkeys("#Xx*1■█◼◾" + _EMOJI, WHOLE)
_KNOWN = {
    SQUARES: _CELLS | _HALF_MARKS,
    HALF_SQUARES: _CELLS | _HALF_MARKS | _HALF_LETTERS,
    TRIANGLES: _TRIANGLES,
}
_BLANKS = ". _-0·□⬜◻◽"
_OPTIONAL = "?"
MARKS = frozenset([*_KNOWN[HALF_SQUARES], *_TRIANGLES, *_BLANKS, _OPTIONAL]) - {"V"}
"""The marks that tell a drawing's row from a title or a spreadsheet's lettering."""
CELL_MARKS = MARKS.difference(_BLANKS)

# What phones, web pages and word processors make of typed marks.
_AS_TYPED = {"\ufe0f": "", "\ufe0e": "", "\u200b": "", "\xa0": " ", "\u3000": " ", "…": "..."}
_ROW_END = re.compile(r"[\r\v\f\x85\u2028\u2029]?\n\f?|[\r\v\f\x85\u2028\u2029]")
"""A word processor's break ends a row, but makes no empty row where it meets a line end."""
_SIZE = re.compile(r"\s*+-?[0-9]++\s*+(?:[xX×]\s*+-?[0-9]++\s*+){1,2}")
_SPACED_ROW = re.compile(r"(?:\S(?: \S)*+)?")
_TWO_READINGS = "Reading '{0} {0}' as two cells side by side. For a gap, write '{0}.{0}'."
_BLANK_LINE = (
    "Reading a blank line inside a drawing as an empty row, which dots would show more plainly. "
    'For the layers of a solid, say grid = "cubes" in a tiling file.'
)
_DIGIT_AMONG_MARKS = "Reading '1' as a cell, like the other marks. If it is numbering, delete it."
_HOW_TO_DRAW_LAYERS = "Draw layers one below another, with only a blank line between them."
_PERHAPS_HEXAGONS = (
    'Reading squares that meet only at corners. For hexagons, say grid = "hexagons".'
)
_MIXED_EMOJI = (
    "Coloured squares are read as plain cells. If colours must match, "
    "draw them again under the key 'colours' (see docs/grids.md)."
)
_LONGEST_NUMBER = 18
_LONGEST_DRAWING = 25 * limits.BOX_SQUARES
"""The most characters in a drawing: room for the largest shape, with a generous margin."""


class Drawing(NamedTuple):
    shape: Shape
    """Every cell, the optional ones included."""
    optional: Shape = Shape()


def read_extent(raw: object) -> tuple[int, ...] | None:
    """The numbers of `"6x10"`, `[6, 10]` or `"3x4x5"`; None for anything else."""
    if isinstance(raw, str) and _SIZE.fullmatch(raw):
        numbers = re.findall("-?[0-9]+", raw)
        if max(map(len, numbers)) > _LONGEST_NUMBER:
            raise limits.too_large(quoted(raw))
        return tuple(map(int, numbers))
    if isinstance(raw, list | tuple) and len(raw) in (2, 3) and all(type(n) is int for n in raw):
        return tuple(raw)
    return None


def is_solid(raw: object) -> bool:
    return isinstance(raw, Layers) or len(read_extent(raw) or ()) == 3


def read_size(raw: object) -> tuple[int, int] | None:
    """The rows and columns of `"6x10"` or `[6, 10]`; None for anything else."""
    size = read_extent(raw)
    return (size[0], size[1]) if size and len(size) == 2 else None


def read_shape(raw: RawDrawing, lattice: Lattice = SQUARES) -> Shape:
    """A piece or a cut-out, where it stands in its drawing."""
    return _read(raw, lattice, optional_cells=False).shape


def sole_letter(raw: RawDrawing, lattice: Lattice = SQUARES) -> str | None:
    """The letter that a drawing is made of, if it has no other mark and the grid has no such."""
    text = raw if isinstance(raw, str) else "".join(map(str, raw))
    marks = set(as_typed(text)) - {*_BLANKS, "\n", "\t"}
    letter = marks.pop() if len(marks) == 1 else ""
    return letter if letter.isalpha() and letter not in _KNOWN.get(lattice, _CELLS) else None


def read_in_letter(raw: RawDrawing, letter: str, lattice: Lattice = SQUARES) -> Shape:
    """The places that carry the letter. On triangles, it does not show which way they point."""
    return _read(raw, lattice, optional_cells=False, letter=letter).shape


def read_board(raw: RawDrawing, lattice: Lattice = SQUARES) -> Drawing:
    """A board, which may have optional cells."""
    return _read(raw, lattice, optional_cells=True)


def read_places(places: Iterable[Sequence[int]], board: Shape, lattice: Lattice) -> Shape:
    """The whole cells at these places, on the board or off it. Triangles point as its own do."""
    parts: dict[Place, Part] = {}
    for place in map(tuple, places):
        if len(place) != lattice.axes:
            form = "[row, column]" if lattice.axes == 2 else "[layer, row, column]"
            cure = f"Give each cell as {form}."
            raise InputError(f"{list(place)} is not a place among {lattice.name}", cure)
        if place in parts:
            raise InputError(f"{place_in_words(place)} is listed twice", "List each cell once.")
        parts[place] = lattice.whole(place, board.parts[0]) or (*place, WHOLE)
    return Shape.of(parts.values())


def read_letters(
    raw: RawDrawing,
    names: Collection[str] = (),
    lattice: Lattice = SQUARES,
    board: Shape | None = None,
) -> dict[str, Shape]:
    """A drawing of laid pieces: all the cells that carry each letter, in step with the `board`.

    Marks for the bare board are passed over, unless they are among the pieces' `names`.
    """
    drawn = "^v▲▼△▽" if lattice is TRIANGLES else _HALF_MARKS
    bare = {*_BLANKS, *drawn, *"#*■█⬛", _OPTIONAL}.difference(names) | {" ", "."}
    rows = _rows(raw, lattice)
    parts: dict[str, list[Part]] = {}
    for place, mark in _marks(rows, "".join(bare)):
        if not mark.isprintable():
            raise _unknown_mark(rows, place)
        part = lattice.whole(place, board.parts[0]) if board else (*place, WHOLE)
        if part is None:
            raise _out_of_step(rows, place)
        parts.setdefault(mark, []).append(part)
    return {letter: Shape(tuple(found)) for letter, found in parts.items()}


def read_colours(raw: RawDrawing, shape: Shape, lattice: Lattice = SQUARES) -> dict[str, Shape]:
    """The cells of each colour, from a second drawing of `shape` as it stands in its first."""
    rows = _rows(raw, lattice)
    cure = "Draw the shape again, with a letter for each cell's colour and '.' for any."
    marks = dict(_marks(rows, " "))
    parts: dict[str, list[Part]] = {}
    for place, mark in marks.items():
        if not mark.isprintable():
            raise _unknown_mark(rows, place)
        if place in shape.masks:
            if mark not in "._-·":
                parts.setdefault(mark, []).append((*place, shape.masks[place]))
        elif mark not in _BLANKS:
            raise _at_mark(rows, place, f"the colour {mark!r} is on no cell", cure)
    for place in shape.masks:
        if place not in marks:
            raise InputError(f"the colours leave out the cell at {place_in_words(place)}", cure)
    return {letter: Shape(tuple(found)) for letter, found in sorted(parts.items())}


def notice_mixed_emoji(*drawings: RawDrawing) -> None:
    """Give a notice that emoji's colours do not count, if the drawings mix them."""
    if any(sum(emoji in str(drawing) for emoji in _EMOJI) > 1 for drawing in drawings):
        notice(_MIXED_EMOJI)


def write_drawing(shape: Shape, optional: Shape | None = None, lattice: Lattice = SQUARES) -> str:
    """The drawing that reads back as `shape`, in the same place."""
    signs = {WHOLE: "#"} | {half: mark for mark, half in _HALF_MARKS.items()}
    if lattice is TRIANGLES:
        signs = {UP: "^", DOWN: "v"}
        if optional == shape and lattice.whole((0, 0), shape.parts[0]) != (0, 0, UP):
            cure = "Move the board one column along, or have one of its cells filled."
            raise InputError("'?' alone cannot show which way these triangles point", cure)
    marks = {place: signs[mask] for place, mask in shape.masks.items()}
    return _write(
        marks | dict.fromkeys(optional.masks if optional else (), _OPTIONAL), shape, lattice
    )


def write_colours(colours: Mapping[str, Shape], shape: Shape, lattice: Lattice = SQUARES) -> str:
    """The second drawing of `shape`, which reads back as `colours`."""
    marks = {place: letter for letter, cells in colours.items() for place in cells.masks}
    return _write(marks, shape, lattice)


def _write(marks: Mapping[Place, str], shape: Shape, lattice: Lattice) -> str:
    if not shape:
        return ""
    *layers, rows, columns = shape.bounds[lattice.axes :]

    def line(*at: int) -> str:
        places = [(*at, column) for column in range(columns)]
        blanks = ["." if lattice.whole(place, shape.parts[0]) else " " for place in places]
        return "".join(map(marks.get, places, blanks)).rstrip() or "."

    text = "\n".join(
        "".join(line(*layer, row) + "\n" for row in range(rows))
        for layer in product(*map(range, layers))
    )
    # A margin that all rows share would be taken off when they are read.
    return text if textwrap.dedent(text) == text else "." + text[1:]


def as_typed(text: str) -> str:
    for mark, typed in _AS_TYPED.items():
        text = text.replace(mark, typed)
    return _ROW_END.sub("\n", text)


def check_length(drawing: str) -> None:
    if len(drawing) > _LONGEST_DRAWING or drawing.count("\n") > 2 * limits.BOX_SQUARES:
        raise limits.too_large(f"a drawing of {len(drawing):,} characters")


class _Rows(NamedTuple):
    typed: dict[Place, str]
    """The lines as typed, by their row, or by their layer and row."""
    step: int
    """Characters from one column to the next: two, where a space stands between all marks."""
    lattice: Lattice


def _read(raw: RawDrawing, lattice: Lattice, optional_cells: bool, letter: str = "") -> Drawing:
    if size := read_extent(raw):
        return Drawing(_box(size, lattice))
    known = _KNOWN.get(lattice, _CELLS) | ({_OPTIONAL: WHOLE} if optional_cells else {})
    if letter:
        known = {letter: WHOLE}
    if isinstance(raw, Triples) and lattice.axes == 3:
        check_are_rows(raw.rows)
    rows = _rows(raw, lattice)
    parts: list[Part] = []
    optional: list[Part] = []
    for place, mark in _marks(rows, _BLANKS):
        if mark not in known:
            raise _unknown_mark(rows, place)
        (optional if mark == _OPTIONAL else parts).append((*place, known[mark]))
    if not parts and not optional:
        cure = f"Draw at least one cell, as {'^' if lattice is TRIANGLES else '#'!r}."
        raise InputError("the drawing is empty", cure)
    marks = set("".join(rows.typed.values()))
    if "1" in marks and not marks.isdisjoint("#Xx*■█"):
        notice(_DIGIT_AMONG_MARKS)
    if lattice is SQUARES and optional_cells and _looks_hexagonal(rows):
        notice(_PERHAPS_HEXAGONS)
    if lattice is HEXAGONS:
        _check_in_step(sorted(parts + optional), rows)
    elif lattice is TRIANGLES and not letter:
        _check_in_step(parts, rows)
        beside = parts[0] if parts else (0, 0, UP)
        optional = [lattice.whole(part[:-1], beside) or part for part in optional]
    shape = Shape(tuple(sorted(parts + optional)))
    if not isinstance(raw, Layers):
        _notice_lost_layers(shape, rows)
    return Drawing(shape, Shape(tuple(optional)))


def _notice_lost_layers(shape: Shape, rows: _Rows) -> None:
    """Give a notice if a solid's layers seem drawn abreast, parted by a rule, or read as flat."""
    if rows.lattice.axes == 2:
        if "" in rows.typed.values():
            notice(_BLANK_LINE)
        return
    layers = {part[0] for part in shape.parts}
    if len(layers) <= max(layers) - min(layers):
        notice(f"Reading a solid with an empty layer inside it. {_HOW_TO_DRAW_LAYERS}")
    elif len(layers) == 1 and (parts := len(regions(shape, rows.lattice))) > 1:
        notice(f"Reading a solid as one layer in {parts:,} parts. {_HOW_TO_DRAW_LAYERS}")


def _box(size: tuple[int, ...], lattice: Lattice) -> Shape:
    if len(size) > lattice.axes:
        cure = 'Give rows and columns, as "6x10". Only cubes and spheres come in layers.'
        raise InputError(f"a size of three numbers does not suit {lattice.name}", cure)
    if min(size) < 1:
        raise InputError("the size is empty", "Give at least one row and one column.")
    limits.check_box(*size)
    box = lattice.box(size)
    check_box(box.size, lattice)
    return box


def check_box(size: Sequence[int], lattice: Lattice) -> None:
    *others, columns = size
    limits.check_box(*others, (columns + 1) // 2 if lattice is HEXAGONS else columns)


def _check_in_step(parts: Sequence[Part], rows: _Rows) -> None:
    """Refuse marks that are out of step with the lattice, naming the first of the minority."""
    odd = [part for part in parts if rows.lattice.whole(part[:-1], parts[0]) != part]
    if odd:
        raise _out_of_step(rows, (parts if 2 * len(odd) > len(parts) else odd)[0][:-1])


def _rows(raw: RawDrawing, lattice: Lattice) -> _Rows:
    if not isinstance(raw, str) and not all(isinstance(row, str) for row in raw):
        cure = "Give rows and columns, as [6, 10], or put each row of a drawing in quotes."
        raise InputError(f"{quoted(raw)} is not a size", cure)
    if isinstance(raw, Layers) and lattice.axes != 3:
        raise InputError(f"an array of three axes does not suit {lattice.name}", "Give one of two.")
    items = [raw] if isinstance(raw, str) else list(map(str, raw))
    lists_layers = lattice.axes == 3 and any("\n" in item.strip() for item in items)
    text = ("\n\n" if lists_layers else "\n").join(items).rstrip()
    check_length(text)
    trimmed = "\n".join(row.rstrip() for row in as_typed(text).split("\n"))
    lines = textwrap.dedent(trimmed).strip("\n").split("\n")
    typed: dict[Place, str] = {(row,): line for row, line in enumerate(lines)}
    if lattice.axes == 3:
        layers = [list(layer) for is_drawn, layer in groupby(lines, bool) if is_drawn]
        typed = {(n, row): line for n, layer in enumerate(layers) for row, line in enumerate(layer)}
    if lattice is HEXAGONS:
        return _Rows(typed, 1, lattice)
    if lattice is SPHERES and _is_staggered(typed):
        typed = {at: line[at[0] :] for at, line in typed.items()}
    drawn = set(lines) - {""}
    if len(drawn) == 1 and (pair := re.fullmatch(r"([^\s._·0-]) \1", drawn.pop())):
        notice(_TWO_READINGS.format(pair[1]))
    return _Rows(typed, 2 if all(map(_SPACED_ROW.fullmatch, typed.values())) else 1, lattice)


def _looks_hexagonal(rows: _Rows) -> bool:
    """Whether the marks are spaced out, and each row is shifted by one."""
    lines = list(rows.typed.values())
    margins = [len(line) - len(line.lstrip()) for line in lines]
    return (
        len(lines) > 1
        and all(_SPACED_ROW.fullmatch(line.lstrip()) for line in lines)
        and all((above - below) % 2 for above, below in pairwise(margins))
    )


def _is_staggered(typed: Mapping[Place, str]) -> bool:
    """Whether spheres are spaced out, and each layer is indented by one more space."""
    return any(" " in line.lstrip() for line in typed.values()) and all(
        line.startswith(" " * layer) and _SPACED_ROW.fullmatch(line, layer)
        for (layer, _), line in typed.items()
    )


def _marks(rows: _Rows, blanks: str) -> Iterator[tuple[Place, str]]:
    """The place and mark of all but the `blanks`, once they are known to fit the limit."""
    drawn = {at: typed[:: rows.step].rstrip(blanks) for at, typed in rows.typed.items()}
    drawn = {at: marks for at, marks in drawn.items() if marks}
    if not drawn:
        return
    left = min(len(marks) - len(marks.lstrip(blanks)) for marks in drawn.values())
    right = max(map(len, drawn.values()))
    axes = list(zip(*drawn, strict=True))
    reach = [*(max(axis) + 1 for axis in axes), right]
    if blanks != " ":  # or else the dots of a generous margin would count
        check_box([*(max(axis) - min(axis) + 1 for axis in axes), right - left], rows.lattice)
    # The margin may be generous, but all of it is drawn again when the shape is written.
    if prod(reach) > _LONGEST_DRAWING // 2:
        limits.check_box(*reach)
    for at, marks in drawn.items():
        for column, mark in enumerate(marks[left:], left):
            if mark not in blanks:
                yield (*at, column), mark


def _unknown_mark(rows: _Rows, place: Place) -> InputError:
    mark = rows.typed[place[:-1]][place[-1] * rows.step]
    what, cure = f"unknown mark {mark!r}", "Draw a cell as '#' and no cell as '.'."
    if mark == "\t":
        what, cure = "a tab", "Tabs have no fixed width: draw each empty cell as '.'."
    elif mark == _OPTIONAL:
        cure = "Only a board has cells that may stay empty. Draw a cell as '#'."
    elif rows.lattice is TRIANGLES:
        cure = "The grid is of triangles: draw them as '^' and 'v', and no cell as '.'."
    elif mark in _TRIANGLES:
        cure += ' For triangles, say grid = "triangles" in a tiling file.'
    elif mark in _KNOWN[HALF_SQUARES] and rows.lattice is not SQUARES:
        cure = f"The grid is of {rows.lattice.name}, which have no halves. {cure}"
    elif mark in "|/=" and rows.lattice.axes == 3:
        cure = _HOW_TO_DRAW_LAYERS
    elif mark in _HALF_LETTERS:
        cure = 'Draw half-squares as ◤ ◥ ◣ ◢, or say grid = "half-squares" in a tiling file.'
    elif mark.isdigit() and len(rows.typed) == 1:
        cure = "Write a size as \"6x10\", or draw each cell as '#'."
    return _at_mark(rows, place, what, cure)


def _out_of_step(rows: _Rows, place: Place) -> InputError:
    cure = "Hexagons stand two columns apart, as '# # #', and each row is shifted by one."
    if rows.lattice is TRIANGLES:
        cure = "Triangles point up and down in turn, along each row and down each column."
    return _at_mark(rows, place, "a mark is out of step", cure)


def _at_mark(rows: _Rows, place: Place, what: str, cure: str) -> InputError:
    typed, column = rows.typed[place[:-1]], place[-1] * rows.step
    return InputError(f"{what} at {place_in_words(place)}", cure, excerpt=typed, column=column)
