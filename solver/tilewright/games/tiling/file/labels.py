"""Labelled cells, and the ones that a date leaves open on a calendar puzzle."""

import datetime
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ....answers import place_in_words
from ....geometry import Shape, Square
from ....input import InputError, limits, quoted
from ....input.drawings import check_length
from ..position import Labels

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_LEAP_YEAR = 2000
_CURE = 'Write it as "25 Dec", 2026-12-25 or "today".'


class _Day(NamedTuple):
    month: str
    day: str
    weekday: str | None


def read_labels(raw: str | Sequence[str], board: Shape) -> Labels:
    text = raw if isinstance(raw, str) else "\n".join(raw)
    check_length(text)
    labels = []
    for row, line in enumerate(text.strip().splitlines()):
        limits.check_box(1, len(words := line.split()))
        for column, word in enumerate(words):
            if word == ".":
                continue
            if (row, column) not in board.masks:
                cause = f"{quoted(word)} is off the board, at {place_in_words((row, column))}"
                raise InputError(cause, "Write '.' where there is no cell.", excerpt=line)
            labels.append(((row, column), word))
    return tuple(labels)


def write_labels(labels: Labels) -> str:
    _, _, rows, columns = Shape.from_squares(dict(labels)).bounds
    words, width = dict(labels), max(len(word) for _, word in labels)
    lines = (
        " ".join(words.get((row, column), ".").ljust(width) for column in range(columns))
        for row in range(rows)
    )
    return "".join(line.rstrip() + "\n" for line in lines)


def squares_of_date(date: str | datetime.date, labels: Labels) -> tuple[Square, ...]:
    """The month's and the day's squares, and the weekday's if the board has weekdays."""
    if not labels:
        raise InputError("the board has no labels to show a date", "Try the puzzle 'calendar'.")
    squares: Mapping[str, Square] = {_meaning(word): square for square, word in labels}
    month, day, weekday = _read_day(str(date))
    wanted = [month, day]
    if any(name in squares for name in _WEEKDAYS):
        if weekday is None:
            raise InputError("this board shows the weekday too", "Give the year or the weekday.")
        wanted.append(weekday)
    for word in wanted:
        if word not in squares:
            raise InputError(f"no cell is labelled {word}", "Add it to the labels.")
    return tuple(squares[word] for word in wanted)


def _read_day(text: str) -> _Day:
    if text.strip().lower() == "today":
        return _day_of(datetime.date.today())
    try:
        if iso := re.fullmatch(r"\s*(\d{4})[-/.](\d\d?)[-/.](\d\d?)\s*", text):
            return _day_of(datetime.date(*map(int, iso.groups())))
        return _day_in_words([_meaning(word) for word in re.findall(r"\w+", text[:100])])
    except ValueError:
        raise InputError(f"{quoted(text)} is not a date, or not just one", _CURE) from None


def _day_in_words(words: list[str]) -> _Day:
    """Raises `ValueError` for 1/2, which people read in two ways, and for 30 Feb."""
    (month,) = (word for word in words if word in _MONTHS)
    weekdays = [word for word in words if word in _WEEKDAYS]
    day, *years = sorted(int(word) for word in words if word not in (month, *weekdays))
    (year,) = years or [_LEAP_YEAR]
    found = _day_of(datetime.date(year, _MONTHS.index(month) + 1, day))
    if year < 1000 or len({*weekdays, *([found.weekday] if years else [])}) > 1:
        raise ValueError
    return found if years else found._replace(weekday=next(iter(weekdays), None))


def _day_of(date: datetime.date) -> _Day:
    return _Day(_MONTHS[date.month - 1], str(date.day), _WEEKDAYS[date.weekday()])


def _meaning(word: str) -> str:
    """Such as September for "SEPT.", and 3 for "03rd"; other words are themselves."""
    if number := re.fullmatch(r"0?(\d+?)(?:st|nd|rd|th)?", word, re.IGNORECASE):
        return number[1]
    start = word.rstrip(".").capitalize()
    names = (name for name in _MONTHS + _WEEKDAYS if len(start) >= 3 and name.startswith(start))
    return next(names, word)
