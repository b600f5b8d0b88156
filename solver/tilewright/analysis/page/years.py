"""A calendar's rows laid out as a year: a line for each month."""

import calendar
import datetime
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from ...answers import listed
from ...grading import GRADES
from ..rows import ReportRow
from .colours import HEAT

_DAYS = 31
_LONGEST_COUNT = 9_999
"""A longer one would not fit a day's cell."""


class Day(NamedTuple):
    anchor: str
    row: ReportRow


class Cell(NamedTuple):
    day: Day
    text: str
    shade: int | None
    """An index into `HEAT`, or None if the day has no value."""


class Grid(NamedTuple):
    """One value, day by day."""

    title: str
    about: str
    months: Sequence[tuple[str, Sequence[Cell | None]]]
    extremes: Sequence[tuple[str, Cell]]


class Year(NamedTuple):
    title: str
    grids: Sequence[Grid]


Dated = Sequence[tuple[datetime.date, Day]]


def years_of(days: Sequence[Day]) -> list[Year]:
    """One for each file and year that has members with dates."""
    by_year = defaultdict(list)
    for day in days:
        if day.row.member and (date := day.row.member.day) and day.row.position:
            year = str(date.year) if day.row.name.endswith(str(date.year)) else ""
            by_year[day.row.file, day.row.position.name, year].append((date, day))
    return [
        Year(f"{name or file} {year}".strip(), list(_grids(dated)))
        for (file, name, year), dated in by_year.items()
    ]


def _grids(dated: Dated) -> Iterator[Grid]:
    """Days differ far more in their solutions than in their scores, so both are shown."""
    found = {day.row.grade for _, day in dated}
    grades = listed((grade for grade in GRADES if grade in found), "or")
    about = f"Days are graded {grades}. " if grades else ""
    months, ends = _shaded(dated, lambda row: row.difficulty, "{:.2f}".format)
    about += "Darker is harder, beside the other days here."
    yield Grid("Difficulty", about, months, list(zip(("Easiest", "Hardest"), ends, strict=False)))
    if any(_scarcity(day.row) is not None for _, day in dated):
        months, ends = _shaded(dated, _scarcity, lambda scarcity: _count(-scarcity))
        extremes = list(zip(("Most", "Fewest"), ends, strict=False))
        yield Grid("Solutions", "Darker has fewer.", months, extremes)


def _scarcity(row: ReportRow) -> int | None:
    solutions = row.measures.get("solutions")
    return -solutions if isinstance(solutions, int) and solutions else None


def _count(number: float) -> str:
    """A count in full if it fits a day's cell, and otherwise as 12k or 3e7."""
    if number <= _LONGEST_COUNT:
        return str(number)
    return f"{number // 1000}k" if number < 10**6 else f"{Decimal(number):.0e}".replace("+", "")


def _shaded(
    dated: Dated, value_of: Callable[[ReportRow], float | None], show: Callable[[float], str]
) -> tuple[list[tuple[str, Sequence[Cell | None]]], list[Cell]]:
    """The months, and the palest and darkest days if they differ.

    Shades go by rank, since a year's scores seldom leave one grade.
    """
    values = [value_of(day.row) for _, day in dated]
    ranked = sorted(value for value in values if value is not None)
    lines: dict[int, list[Cell | None]] = defaultdict(lambda: [None] * _DAYS)
    first_with: dict[float, Cell] = {}
    for (date, day), value in zip(dated, values, strict=True):
        if value is None:
            cell = Cell(day, "×" if day.row.reason else "?", None)
        else:
            rank = (bisect_left(ranked, value) + bisect_right(ranked, value)) / 2
            cell = Cell(day, show(value), int(len(HEAT) * rank / len(ranked)))
            first_with.setdefault(value, cell)
        lines[date.month][date.day - 1] = cell
    ends = [first_with[ranked[0]], first_with[ranked[-1]]] if len(first_with) > 1 else []
    return [(calendar.month_abbr[month], line) for month, line in lines.items()], ends
