"""A spreadsheet's grid or a text file, as a bare drawing without its title and its labels."""

import csv
import re
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from ..answers import plural
from .drawings import CELL_MARKS, MARKS, as_typed, check_length, read_extent, read_size
from .errors import InputError, quoted
from .notices import notice
from .numbering import are_labels, has_both_labels, text_without_labels, without_labels

_DELIMITERS = "\t;,"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_SHORT_NAME = re.compile(r"[A-Z] ?[0-9]{0,2}|[0-9]")
_COMPUTED = re.compile(r"(?P<digit>[01])[.,]0+|(?P<true>true)|false", re.IGNORECASE)


class BareDrawing(NamedTuple):
    drawing: str
    title: str


def read_bare_text(text: str) -> BareDrawing:
    check_length(text := text.rstrip(" \n"))
    lines = as_typed(text).split("\n")
    title, first = _title(lines, map(is_words, lines))
    if _is_tabulated([row for row in lines[first:] if row]):
        return read_grid(text)
    _check_not_coordinates(line.split() for line in lines[first:])
    # Letters over the columns pass for words.
    if first and are_labels(lines[first - 1].split()) and len(lines[first - 1].split()) > 1:
        first -= 1
        title = title if "".join(lines[:first]).strip() else ""
    return BareDrawing("\n".join(text_without_labels(lines[first:])), title)


def holds_drawing(text: str) -> bool:
    """Whether a text holds a drawing. Notes and tables of figures have no row of cells."""
    lines = [line for line in as_typed(text).split("\n") if line.strip()]
    rows = (set(map(_mark, re.split(f'[{_DELIMITERS}"]', line))) for line in lines)
    has_row = any(_draws_cells("".join(fields)) for fields in rows)
    return has_row or bool(read_extent(text)) or 2 * sum(map(is_words, lines)) <= len(lines)


def read_grid(text: str) -> BareDrawing:
    """A spreadsheet's export. Empty rows above and empty columns to the left are its margin."""
    grid = [[_mark(field) for field in record] for record in _records(text)]
    lines = [" ".join(filter(None, fields)) for fields in grid]
    title, first = _title(lines, map(_is_heading, grid, lines))
    _check_not_coordinates(_without_margin(grid[first:]))
    above = list(filter(None, grid[first - 1])) if first else []
    # Letters over the columns pass for words, with or without a word in the corner.
    if any(len(run) > 1 and are_labels(run) for run in (above, above[1:])):
        title = title if any(lines[: first - 1]) else ""
        if has_both_labels(_without_margin(grid[first - 1 :])):
            first -= 1
    grid = _without_margin(without_labels(_without_margin(grid[first:])))
    return BareDrawing("\n".join(_row(fields, row) for row, fields in enumerate(grid)), title)


def _check_not_coordinates(grid: Iterable[list[str]]) -> None:
    rows = [tuple(fields) for fields in grid if any(fields)]
    are_pairs = all(len(row) == 2 and all(map(str.isdecimal, row)) for row in rows)
    are_odd_as_rows = ("0", "0") in rows or not all(map({"0", "1"}.issuperset, rows))
    if are_pairs and are_odd_as_rows and len(set(rows)) == len(rows) > 1:
        cause = "these pairs of numbers may be coordinates, or rows of 0 and 1"
        cure = "Draw it with an x in each cell. Only a piece takes coordinates, under `cells`."
        raise InputError(cause, cure)


def _without_margin(grid: list[list[str]]) -> list[list[str]]:
    margins = (len(list(takewhile("".__eq__, fields))) for fields in grid if any(fields))
    left = min(margins, default=0)
    return [fields[left:] for fields in grid]


def _records(text: str) -> list[list[str]]:
    if stated := _SEPARATOR_LINE.match(text):
        text = text[stated.end() :]
    check_length(text := as_typed(text).rstrip("\n"))
    lines = text.split("\n")
    # A delimiter stands on every row; a comma in a title or in a number does not.
    usual = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines))
    delimiter = stated[1] if stated else usual
    if delimiter in text:
        lines = _without_stray_lines(lines, delimiter, first_number=2 if stated else 1)
    try:
        return list(csv.reader(lines, delimiter=delimiter))
    except (csv.Error, ValueError) as error:
        raise InputError(f"this is not a grid: {error}", "Save it as CSV again.") from None


def _without_stray_lines(lines: list[str], delimiter: str, first_number: int) -> list[str]:
    """An empty row has its delimiters too. A line with none is a row only if it draws cells."""
    rows = [at for at, line in enumerate(lines) if delimiter in line]
    drawn = [at for at in rows if _has_cells(lines[at], delimiter)] or [0]
    inside = [at for at in range(drawn[0], drawn[-1]) if delimiter not in lines[at]]
    short = [at for at in inside if _has_cells(lines[at], delimiter) and not is_words(lines[at])]
    stray = set(inside).difference(short)
    if stray:
        more = f" and {plural(len(stray) - 1, 'other')}" if len(stray) > 1 else ""
        notice(
            f"Leaving out line {min(stray) + first_number}{more}, with no separators. "
            f"An empty row of the grid has its separators, as {delimiter * 2!r}."
        )
    if short:
        notice(f"Reading line {short[0] + first_number}, with no separators, as a short row.")
    return [line for at, line in enumerate(lines) if line.strip(" ") and at not in stray]


def _has_cells(line: str, delimiter: str) -> bool:
    fields = (_mark(field.strip('" ')) for field in line.split(delimiter))
    return any(map(_draws_cells, fields))


def _draws_cells(marks: str) -> bool:
    return MARKS.issuperset(marks) and not CELL_MARKS.isdisjoint(marks)


def _mark(field: str) -> str:
    field = field.strip()
    if computed := _COMPUTED.fullmatch(field):
        return computed["digit"] or ("1" if computed["true"] else "0")
    return field


def _row(fields: list[str], row: int) -> str:
    if len(fields) == 1:
        return fields[0]
    for column, field in enumerate(fields):
        if len(field) > 1:
            cause = f"the field {quoted(field)} at row {row}, column {column} is not one mark"
            raise InputError(cause, "Put an x in each cell, and leave the other fields empty.")
    return "".join(field or "." for field in fields)


def _is_tabulated(rows: list[str]) -> bool:
    """Whether rows come from a spreadsheet: equally many tabs, with at most a mark between."""
    tabs = {row.count("\t") for row in rows}
    fields = (field for row in rows for field in row.split("\t"))
    return len(tabs) == 1 and tabs != {0} and all(len(it) <= 1 or it.isdigit() for it in fields)


def _title(lines: list[str], are_words: Iterable[bool]) -> tuple[str, int]:
    """The first line of the words above the drawing, and the index of the drawing's first row."""
    title = ""
    for index, (line, is_title) in enumerate(zip(lines, are_words, strict=True)):
        if line.strip() and not is_title:
            return title, index
        title = title or line.strip().lstrip("# ")
    return "", 0


def _is_heading(fields: list[str], line: str) -> bool:
    """Whether a row is a heading. One with a cell in it never is, whatever else it holds."""
    return is_words(line) and MARKS.isdisjoint(fields)


def is_words(line: str) -> bool:
    """Whether a line is words. A row with a stray mark is a faulty row, and not a title."""
    strange = {mark for mark in line if mark.isalnum()} - MARKS
    if sum(map(str.isalpha, strange)) > 1:
        return True
    return bool(strange and (read_size(line) or _SHORT_NAME.fullmatch(line.strip())))
