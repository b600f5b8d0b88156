"""Bare drawings: a text file or a spreadsheet's grid, perhaps under a title."""

import csv
import re
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from .drawings import MARKS, as_typed, check_length, read_size
from .errors import InputError, quoted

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
    title, first = _title(lines, map(_is_words, lines))
    if _is_tabulated([row for row in lines[first:] if row]):
        return read_grid(text)
    return BareDrawing("\n".join(lines[first:]), title)


def read_grid(text: str) -> BareDrawing:
    """A spreadsheet's export. Empty rows above and empty columns to the left are its margin."""
    grid = [[_mark(field) for field in record] for record in _records(text)]
    lines = [" ".join(filter(None, fields)) for fields in grid]
    title, first = _title(lines, map(_is_heading, grid, lines))
    grid = grid[first:]
    margins = (len(list(takewhile("".__eq__, fields))) for fields in grid if any(fields))
    left = min(margins, default=0)
    drawn = (_row(fields[left:], row) for row, fields in enumerate(grid))
    return BareDrawing("\n".join(drawn), title)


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
    return len(tabs) == 1 and tabs != {0} and all(len(field) <= 1 for field in fields)


def _title(lines: list[str], are_words: Iterable[bool]) -> tuple[str, int]:
    """The first line of the words above the drawing, and the index of the drawing's first row."""
    title = ""
    for index, (line, is_words) in enumerate(zip(lines, are_words, strict=True)):
        if line.strip() and not is_words:
            return title, index
        title = title or line.strip().lstrip("# ")
    return "", 0


def _is_heading(fields: list[str], line: str) -> bool:
    """A row with a cell in it is part of the grid, whatever its other fields hold."""
    return _is_words(line) and MARKS.isdisjoint(fields)


def _is_words(line: str) -> bool:
    """A row with a stray mark in it is a faulty row, and must not pass for a title."""
    strange = {mark for mark in line if mark.isalnum()} - MARKS
    if sum(map(str.isalpha, strange)) > 1:
        return True
    return bool(strange and (read_size(line) or _SHORT_NAME.fullmatch(line.strip())))
