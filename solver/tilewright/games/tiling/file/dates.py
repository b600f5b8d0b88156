"""The cells that a date leaves open on a calendar puzzle."""

import datetime
import re
from dataclasses import replace
from typing import NamedTuple

from ....input import InputError, limits, quoted
from ....input.families import RANGE
from ..position import Position
from .labels import MONTHS, WEEKDAYS, meaning_of, square_labelled

_DAYS = tuple(map(str, range(1, 32)))
_LEAP_YEAR = 2000
_YEARS = range(1000, 9999)
_CURE = 'Write it as "25 Dec", 2026-12-25 or "today".'
_OWN_WORDS = "List the board's own words in `months` and `weekdays`, or label that cell '.'."


class _Day(NamedTuple):
    month: int
    day: int
    weekday: str | None = None
    year: int | None = None

    @classmethod
    def of(cls, date: datetime.date) -> "_Day":
        return cls(date.month, date.day, WEEKDAYS[date.weekday()], date.year)


def with_date(position: Position, date: str | datetime.date, year: object = None) -> Position:
    """The position without the month's and the day's squares, and the weekday's if it has one."""
    meanings = _meanings(position)
    day = _read_day(str(date), _read_year(year), position)
    wanted = [MONTHS[day.month - 1], str(day.day)]
    if any(meaning in WEEKDAYS for meaning in meanings.values()):
        if day.weekday is None:
            raise InputError("this board shows the weekday too", "Give the year or the weekday.")
        wanted.append(day.weekday)
    # Where the pieces fill all the other cells, no further label can be meant to stay open.
    if sum(p.least * p.areas[0] for p in position.pieces) + len(wanted) != position.board.area:
        for label, meaning in meanings.items():
            if meaning not in MONTHS + WEEKDAYS + _DAYS and re.search(r"\w", label):
                raise InputError(f"a date cannot place the label {quoted(label)}", _OWN_WORDS)
    squares = tuple(square_labelled(word, position) for word in wanted)
    return replace(position.less(squares), date=squares)


def dates_named(text: str, year: object, position: Position) -> list[tuple[str, datetime.date]]:
    """The board's dates, by name: all of a year, or a range, which may pass New Year."""
    shown, year = set(_meanings(position).values()), _read_year(year)
    ends = text.split(RANGE, 1) if RANGE in text else ["1 January", "31 December"]
    first, last = _read_day(ends[0], year, position), _read_day(ends[1], None, position)
    is_dated = bool(first.year or last.year)
    if not is_dated and shown.intersection(WEEKDAYS):
        raise InputError("this board shows the weekday too", "Add --year.")
    start, end = _span(first, last)
    if end < start:
        raise InputError(f"the dates {quoted(text)} run backwards", "Put the earlier one first.")
    limits.check_members(days := (end - start).days + 1)
    dates = [
        (f"{date.day} {MONTHS[date.month - 1][:3]}" + (f" {date.year}" if is_dated else ""), date)
        for date in (start + datetime.timedelta(passed) for passed in range(days))
        if {MONTHS[date.month - 1], str(date.day)} <= shown
    ]
    if not dates:
        raise InputError(f"the board has none of the dates {quoted(text)}", _OWN_WORDS)
    return dates


def write_date(position: Position) -> str:
    labels = dict(position.labels)
    return " ".join(meaning_of(labels[square], position) for square in position.date)


def check_has_date(position: Position) -> None:
    """Refuse a calendar that is impossible only for want of a date."""
    if position.date or not position.labels or not position.has_too_many_cells:
        return
    if any(meaning in MONTHS for meaning in _meanings(position).values()):
        cause = "this calendar has no date, and too many cells without one"
        raise InputError(cause, 'Add --date "25 Dec", or --date today.', kind="no-date")


def _meanings(position: Position) -> dict[str, str]:
    if not position.labels:
        raise InputError("the board has no labels to show a date", "Try the puzzle 'calendar'.")
    return {label: meaning_of(label, position) for _, label in position.labels}


def _span(first: _Day, last: _Day) -> tuple[datetime.date, datetime.date]:
    """The range's two dates. Missing years are chosen so that any February in it has 29 days."""
    wraps = last[:2] < first[:2]
    year = first.year or (last.year or _LEAP_YEAR + (wraps and first.month <= 2)) - wraps
    try:
        return datetime.date(year, *first[:2]), datetime.date(last.year or year + wraps, *last[:2])
    except ValueError:
        raise InputError("that year has no 29 February", "Begin or end on another day.") from None


def _read_year(year: object) -> int | None:
    if year is None or (type(year) is int and year in _YEARS):
        return year
    raise InputError(f"the year is {year!r}", "Give it in four digits, as 2026.")


def _read_day(text: str, year: int | None, position: Position) -> _Day:
    try:
        if text.strip().lower() == "today":
            day = _Day.of(datetime.date.today())
        elif iso := re.fullmatch(r"\s*(\d{4})[-/.](\d\d?)[-/.](\d\d?)\s*", text):
            day = _Day.of(datetime.date(*map(int, iso.groups())))
        else:
            words = [meaning_of(word, position) for word in re.findall(r"\w+", text[:100])]
            day = _day_in_words(words, year)
    except (ValueError, OverflowError):
        within = f" of {year}" if year else ""
        raise InputError(f"{quoted(text)} is not a date{within}, or not just one", _CURE) from None
    if year not in (None, day.year):
        raise InputError(f"{quoted(text)} is not in {year}", "Leave out --year, or give --date.")
    return day


def _day_in_words(words: list[str], usual_year: int | None) -> _Day:
    """Raises `ValueError` for 1/2, which people read in two ways, and for 30 Feb."""
    (month,) = (word for word in words if word in MONTHS)
    weekdays = [word for word in words if word in WEEKDAYS]
    day, *years = sorted(int(word) for word in words if word not in (month, *weekdays))
    years = years or ([usual_year] if usual_year else [])
    (year,) = years or [_LEAP_YEAR]
    found = _Day.of(datetime.date(year, MONTHS.index(month) + 1, day))
    if year < _YEARS.start or len({*weekdays, *([found.weekday] if years else [])}) > 1:
        raise ValueError
    return found if years else found._replace(weekday=next(iter(weekdays), None), year=None)
