"""Answers and reports as flat rows, for pandas and for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from ..answers import Answer, Json, printable

_FORMULA_STARTS = ("=", "+", "-", "@")
_FIGURES = ("goal", "value", "bound", "count", "distinct", "at_least")


def member_records(members: Sequence[Answer]) -> list[Json]:
    """A row for each member, with a column for each figure that any of them has."""
    reached = [member for member in members if member.seconds is not None]
    figures = [key for key in _FIGURES if any(getattr(it, key) is not None for it in reached)]
    blank = dict.fromkeys(("member", "status", *figures, "reason", "seconds"))
    records = []
    for member in members:
        record = dict(blank, member=member.details["member"], status=str(member.status))
        if member.seconds is not None:
            record |= {key: getattr(member, key) for key in figures}
            record |= {"reason": member.reason and member.reason.text, "seconds": member.seconds}
        records.append(record)
    return records


def flattened(rows: Iterable[Json]) -> list[Json]:
    """The rows with a key for each part of a nested value, and every key in every row."""
    flat = [dict(cell for item in row.items() for cell in _cells(*item)) for row in rows]
    blank = dict.fromkeys(column for row in flat for column in row)
    return [blank | row for row in flat]


def to_csv(records: Sequence[Json]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_inert, records[0] if records else ()))
    writer.writerows(map(_inert, record.values()) for record in records)
    return text.getvalue()


def _cells(column: str, value: Any) -> Iterator[tuple[str, Any]]:
    """The columns for one value, such as `turns` (its mean), `turns.low` and `turns.high`."""
    if isinstance(value, list) and not any(isinstance(item, dict | list) for item in value):
        yield column, ", ".join(map(str, value))
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _cells(column if key == "mean" else f"{column}.{key}", item)
    else:
        yield column, value


def _inert(cell: Any) -> Any:
    """A cell that no spreadsheet will run as a formula."""
    if isinstance(cell, str):
        text = cell if cell.isascii() and cell.isprintable() else printable(cell)
        return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
    return Decimal(cell) if type(cell) is int else cell  # `str` refuses very long integers
