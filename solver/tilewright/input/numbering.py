"""The numbers or letters that people put along the edges of a grid or a drawing."""

import re
from itertools import product
from string import ascii_uppercase

from .drawings import MARKS
from .errors import InputError

_LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]
_ROW_LABEL = re.compile(r" *+([0-9]{1,3}|[A-Za-z]{1,2})(?: ?[:)|]|\.(?= )|(?![^\W_]))")


def without_labels(grid: list[list[str]]) -> list[list[str]]:
    """The grid without the row or the first column that numbers or letters the others."""
    rows = [fields for fields in grid if any(fields)]
    if not rows:
        return grid
    foot = list(filter(None, rows[-1]))
    if len(foot) > 1 and _stands_apart(foot, rows[:-1], "last row"):
        last = rows.pop()
        grid = [fields for fields in grid if fields is not last]
    top, left = rows[0], [fields[0] for fields in rows]
    if has_both_labels(rows):
        strange = set(filter(None, top[1:] + left[1:])) - MARKS
        if strange and (strange != {"2"} or not top[0].isdigit()):
            return [fields[1:] for fields in grid[1:]]
        if not top[0] and {field for fields in rows for field in fields} != {"", "1"}:
            raise _labels_or_cells("first row and column")
    if _stands_apart(top, rows[1:], "first row"):
        return grid[1:]
    if _stands_apart(left, [fields[1:] for fields in rows], "first column"):
        return [fields[1:] for fields in grid]
    return grid


def has_both_labels(grid: list[list[str]]) -> bool:
    return are_labels(grid[0][1:]) and are_labels([row[0] for row in grid[1:] if any(row)])


def are_labels(fields: list[str]) -> bool:
    """Whether they count from 0, 1 or A, in either direction."""
    run = "\t".join(fields).rstrip("\t").upper().split("\t")
    numbers = [str(number) for number in range(len(run) + 1)]
    orders = numbers[:-1], numbers[1:], _LETTERS[: len(run)]
    return run in orders or (len(run) > 2 and run[::-1] in orders)


def _stands_apart(edge: list[str], rest: list[list[str]], what: str) -> bool:
    """Whether one edge alone is labels. 0 and 1 are marks too, and a lone 2 among them a slip."""
    marks = {field for fields in rest for field in fields if field}
    if not marks or not are_labels(edge):
        return False
    strange = set(filter(None, edge)) - MARKS
    if marks & {"0", "1"}:
        return bool(strange) and strange != {"2"}
    if not strange and (all(edge) or {"0", "1"} <= set(edge)):
        raise _labels_or_cells(what)
    return bool(strange)


def _labels_or_cells(what: str) -> InputError:
    cause = f"the digits in the {what} are ambiguous: they may be numbering, or cells"
    return InputError(cause, "Delete the numbering, or put an x in each cell and nothing else.")


def text_without_labels(lines: list[str]) -> list[str]:
    """A drawing's lines, less labels before its rows and over or under its columns."""
    lines = "\n".join(map(str.rstrip, lines)).strip("\n").split("\n")
    for at, edge in ((0, "first"), (-1, "last")):
        rows = lines[1:] if at == 0 else lines[:-1]
        if rows and (columns := _column_labels(lines[at])):
            bare = _without_row_labels(rows, is_sure=True)
            if bare and lines[at].startswith(" " * (len(rows[0]) - len(rows[0].lstrip()) + 1)):
                # Both edges count, and the corner is empty.
                if set("".join(lines)) <= set("01 "):
                    raise _labels_or_cells("first row and column")
                return _under_labels(lines[at], bare)
            if _stands_apart(columns, list(map(_marks_in, rows)), f"{edge} row"):
                return _under_labels(lines[at], _without_row_labels(rows) or rows)
    return _without_row_labels(lines) or lines


def _column_labels(line: str) -> list[str]:
    """Where no spaces part them, numbers past 9 show only their last digit."""
    labels = line.split()
    if len(labels) == 1:
        labels = list(labels[0])
        if line.strip() in ("0123456789" * len(line))[: len(labels) + 1]:
            labels = labels[:9]
    return labels if len(labels) > 1 and are_labels(labels) else []


def _without_row_labels(rows: list[str], *, is_sure: bool = False) -> list[str] | None:
    """None if the rows have no labels."""
    found = [match for row in rows if (match := _ROW_LABEL.match(row))]
    labels = [match[1] for match in found]
    is_counting = are_labels(labels) or (is_sure and are_labels(labels[::-1]))
    if len(found) < len(rows) or not is_counting:
        return None
    rests = [match.string[match.end() :] for match in found]
    if not is_sure and (
        len(rows) < 2 or not _stands_apart(labels, [*map(_marks_in, rests)], "first column")
    ):
        return None
    if all(re.match(r" \S", rest) for rest in rests):  # a longer number may push its row along
        return [" " * found[0].end() + rest for rest in rests]
    return [" " * match.end() + rest for match, rest in zip(found, rests, strict=True)]


def _under_labels(labels: str, rows: list[str]) -> list[str]:
    """If each mark stands under a label of its own, the spaces between them are no columns."""
    spans = [match.span() for match in re.finditer(r"\S+", labels)]
    grid = [[row[start:end].strip() for start, end in spans] for row in rows]
    if [list(filter(None, fields)) for fields in grid] != list(map(_marks_in, rows)):
        return rows
    return ["".join(field or "." for field in fields) for fields in grid]


def _marks_in(row: str) -> list[str]:
    return list(row.replace(" ", ""))
