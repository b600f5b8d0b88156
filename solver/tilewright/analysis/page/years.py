"""A calendar's rows laid out as a year: a line for each month."""

import calendar
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..rows import ReportRow

_DAYS = 31


class Day(NamedTuple):
    anchor: str
    row: ReportRow


class Year(NamedTuple):
    title: str
    months: Sequence[tuple[str, Sequence[Day | None]]]
    easiest: Day | None
    hardest: Day | None


def years_of(days: Sequence[Day]) -> list[Year]:
    """One for each file and year that has members with dates."""
    by_year = defaultdict(list)
    for day in days:
        if day.row.member and (date := day.row.member.day) and day.row.position:
            year = str(date.year) if day.row.name.endswith(str(date.year)) else ""
            by_year[day.row.file, day.row.position.name, year].append((date, day))
    years = []
    for (file, name, year), dated in by_year.items():
        lines: dict[int, list[Day | None]] = defaultdict(lambda: [None] * _DAYS)
        for date, day in dated:
            lines[date.month][date.day - 1] = day
        months = [(calendar.month_abbr[month], line) for month, line in lines.items()]
        graded = [day for _, day in dated if day.row.difficulty is not None]
        graded.sort(key=lambda day: day.row.difficulty or 0)
        extremes = (graded[0], graded[-1]) if len(graded) > 1 else (None, None)
        years.append(Year(f"{name or file} {year}".strip(), months, *extremes))
    return years
