"""Bare drawings: a text file or a spreadsheet's grid, perhaps under a title."""

import csv
import re
from itertools import takewhile
from typing import NamedTuple

from .drawings import MARKS, as_typed, check_length, read_size
from .errors import InputError, quoted

_DELIMITERS = ",;\t"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_SHORT_NAME = re.compile(r"[A-Z] ?[0-9]{0,2}|[0-9]")
_COMPUTED = re.compile(r"(?P<digit>[01])[.,]0+|(?P<true>true)|false", re.IGNORECASE)


class BareDrawing(NamedTuple):
    drawing: str
    title: str


def read_bare_text(text: str) -> BareDrawing:
    check_length(text := text.rstrip(" \n"))
    lines = as_typed(text).split("\n")
    title, rows = _split_title(lines)
    if _is_tabulated([row for row in rows if row]):
        return read_grid(text)
    return BareDrawing("\n".join(rows), title)


def read_grid(text: str) -> BareDrawing:
    """A spreadsheet's export. Empty rows above and empty columns to the left are its margin."""
    if stated := _SEPARATOR_LINE.match(text):
        text = text[stated.end() :]
    check_length(text := as_typed(text).rstrip("\n"))
    lines = text.split("\n")
    # A delimiter stands on every row; a title or a decimal comma does not.
    usual = max(_DELIMITERS[::-1], key=lambda mark: sum(mark in line for line in lines))
    try:
        records = list(csv.reader(lines, delimiter=stated[1] if stated else usual))
    except (csv.Error, ValueError) as error:
        raise InputError(f"this is not a grid: {error}", "Save it as CSV again.") from None
    grid = [[_mark(field) for field in record] for record in records]
    title, rows = _split_title([" ".join(filter(None, fields)) for fields in grid])
    grid = grid[len(grid) - len(rows) :]
    left = min(
        (fields.index(next(filter(None, fields))) for fields in grid if any(fields)), default=0
    )
    drawn = (_row(fields[left:], row) for row, fields in enumerate(grid))
    return BareDrawing("\n".join(drawn), title)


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


def _split_title(lines: list[str]) -> tuple[str, list[str]]:
    """The first line of the words above the drawing, and the drawing's own lines."""
    above = list(takewhile(lambda line: not line.strip() or _is_words(line), lines))
    if not "".join(lines[len(above) :]).strip():
        above = list(takewhile(lambda line: not line.strip(), lines))
    title = next((line.strip().lstrip("# ") for line in above if line.strip()), "")
    return title, lines[len(above) :]


def _is_words(line: str) -> bool:
    """A row with a stray mark in it is a faulty row, and must not pass for a title."""
    strange = {mark for mark in line if mark.isalnum()} - MARKS
    if sum(map(str.isalpha, strange)) > 1:
        return True
    return bool(strange and (read_size(line) or _SHORT_NAME.fullmatch(line.strip())))
