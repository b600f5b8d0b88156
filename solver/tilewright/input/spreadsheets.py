"""A spreadsheet's grid or a text file, as a bare drawing without its title and its labels."""

import csv
import re
from collections.abc import Iterable
from itertools import product, takewhile
from string import ascii_uppercase
from typing import NamedTuple

from .drawings import MARKS, as_typed, check_length, read_size
from .errors import InputError, quoted

_DELIMITERS = "\t;,"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_SHORT_NAME = re.compile(r"[A-Z] ?[0-9]{0,2}|[0-9]")
_COMPUTED = re.compile(r"(?P<digit>[01])[.,]0+|(?P<true>true)|false", re.IGNORECASE)
_LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]


class BareDrawing(NamedTuple):
    drawing: str
    title: str


def read_bare_text(text: str) -> BareDrawing:
    check_length(text := text.rstrip(" \n"))
    lines = as_typed(text).split("\n")
    title, first = _title(lines, map(is_words, lines))
    if _is_tabulated([row for row in lines[first:] if row]):
        return read_grid(text)
    return BareDrawing("\n".join(lines[first:]), title)


def read_grid(text: str) -> BareDrawing:
    """A spreadsheet's export. Empty rows above and empty columns to the left are its margin."""
    grid = [[_mark(field) for field in record] for record in _records(text)]
    lines = [" ".join(filter(None, fields)) for fields in grid]
    title, first = _title(lines, map(_is_heading, grid, lines))
    above = list(filter(None, grid[first - 1])) if first else []
    # Letters over the columns pass for words, with or without a word in the corner.
    if any(len(run) > 1 and _are_labels(run) for run in (above, above[1:])):
        title = title if any(lines[: first - 1]) else ""
        if _has_both_labels(_without_margin(grid[first - 1 :])):
            first -= 1
    grid = _without_margin(_without_labels(_without_margin(grid[first:])))
    return BareDrawing("\n".join(_row(fields, row) for row, fields in enumerate(grid)), title)


def _without_margin(grid: list[list[str]]) -> list[list[str]]:
    margins = (len(list(takewhile("".__eq__, fields))) for fields in grid if any(fields))
    left = min(margins, default=0)
    return [fields[left:] for fields in grid]


def _without_labels(grid: list[list[str]]) -> list[list[str]]:
    """The grid without a first row or column that numbers or letters the others."""
    rows = [fields for fields in grid if any(fields)]
    if not rows:
        return grid
    top, left = rows[0], [fields[0] for fields in rows]
    if _has_both_labels(rows):
        strange = set(filter(None, top[1:] + left[1:])) - MARKS
        if strange and (strange != {"2"} or not top[0].isdigit()):
            return [fields[1:] for fields in grid[1:]]
        if not top[0] and {field for fields in rows for field in fields} != {"", "1"}:
            raise _labels_or_cells("row and column")
    if _stands_apart(top, rows[1:], "row"):
        return grid[1:]
    if _stands_apart(left, [fields[1:] for fields in rows], "column"):
        return [fields[1:] for fields in grid]
    return grid


def _has_both_labels(grid: list[list[str]]) -> bool:
    return _are_labels(grid[0][1:]) and _are_labels([row[0] for row in grid[1:] if any(row)])


def _are_labels(fields: list[str]) -> bool:
    """Whether they count from 0, 1 or A, in either direction."""
    run = "\t".join(fields).rstrip("\t").upper().split("\t")
    numbers = [str(number) for number in range(len(run) + 1)]
    orders = numbers[:-1], numbers[1:], _LETTERS[: len(run)]
    return run in orders or (len(run) > 2 and run[::-1] in orders)


def _stands_apart(edge: list[str], rest: list[list[str]], what: str) -> bool:
    """Whether one edge alone is labels. 0 and 1 are marks too, and a lone 2 among them a slip."""
    marks = {field for fields in rest for field in fields if field}
    if not marks or not _are_labels(edge):
        return False
    strange = set(filter(None, edge)) - MARKS
    if marks & {"0", "1"}:
        return bool(strange) and strange != {"2"}
    if not strange and (all(edge) or {"0", "1"} <= set(edge)):
        raise _labels_or_cells(what)
    return bool(strange)


def _labels_or_cells(what: str) -> InputError:
    cause = f"the digits in the first {what} are ambiguous: they may be numbering, or cells"
    return InputError(cause, "Delete the numbering, or put an x in each cell and nothing else.")


def _records(text: str) -> list[list[str]]:
    if stated := _SEPARATOR_LINE.match(text):
        text = text[stated.end() :]
    check_length(text := as_typed(text).rstrip("\n"))
    lines = text.split("\n")
    # A delimiter stands on every row; a comma in a title or in a number does not.
    usual = max(_DELIMITERS, key=lambda mark: sum(mark in line for line in lines))
    delimiter = stated[1] if stated else usual
    if delimiter in text:
        lines = [line for line in lines if line.strip(" ")]  # an empty row has delimiters too
    try:
        return list(csv.reader(lines, delimiter=delimiter))
    except (csv.Error, ValueError) as error:
        raise InputError(f"this is not a grid: {error}", "Save it as CSV again.") from None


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
    """A spreadsheet saved as text has one mark at most between tabs, and as many in every row."""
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
    """A row with a cell in it is part of the grid, whatever its other fields hold."""
    return is_words(line) and MARKS.isdisjoint(fields)


def is_words(line: str) -> bool:
    """A row with a stray mark in it is a faulty row, and must not pass for a title."""
    strange = {mark for mark in line if mark.isalnum()} - MARKS
    if sum(map(str.isalpha, strange)) > 1:
        return True
    return bool(strange and (read_size(line) or _SHORT_NAME.fullmatch(line.strip())))
