"""Labelled cells, and the ones that a date leaves open on a calendar puzzle."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, product, takewhile
from typing import NamedTuple

from ....answers import place_in_words
from ....geometry import HEXAGONS, Lattice, Place, Shape
from ....input import InputError, limits, quoted
from ....input.drawings import check_length
from ..position import Labels, Position

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_DAYS = tuple(map(str, range(1, 32)))
_LEAP_YEAR = 2000
_CURE = 'Write it as "25 Dec", 2026-12-25 or "today".'
_OWN_WORDS = "List the board's own words in `months` and `weekdays`, or label that cell '.'."


class _Day(NamedTuple):
    month: str
    day: str
    weekday: str | None


def read_labels(raw: str | Sequence[str], board: Shape, lattice: Lattice) -> Labels:
    text = raw if isinstance(raw, str) else "\n".join(raw)
    check_length(text)
    layers = re.split(r"\n\s*\n", text.strip()) if lattice.axes == 3 else [text.strip()]
    labels = []
    for layer, lines in enumerate(layers):
        for row, line in enumerate(lines.splitlines()):
            limits.check_box(1, len(words := line.split()))
            for column, word in zip(_columns(row, board, lattice), words, strict=False):
                if word == ".":
                    continue
                if (place := (layer, row, column)[-lattice.axes :]) not in board.masks:
                    cause = f"{quoted(word)} is off the board, at {place_in_words(place)}"
                    raise InputError(cause, "Write '.' where there is no cell.", excerpt=line)
                labels.append((place, word))
    return tuple(labels)


def write_labels(labels: Labels, board: Shape, lattice: Lattice) -> str:
    *layers, rows, columns = Shape.from_squares(dict(labels)).bounds[lattice.axes :]
    words, width = dict(labels), max(len(word) for _, word in labels)

    def line(*at: int) -> str:
        own = takewhile(lambda column: column < columns, _columns(at[-1], board, lattice))
        return " ".join(words.get((*at, n), ".").ljust(width) for n in own).rstrip() or "."

    return "\n".join(
        "".join(line(*layer, row) + "\n" for row in range(rows))
        for layer in product(*map(range, layers))
    )


def _columns(row: int, board: Shape, lattice: Lattice) -> Iterator[int]:
    """Those at which a row's words stand."""
    return count((sum(board.parts[0][:-1]) + row) % 2, 2) if lattice is HEXAGONS else count()


def square_labelled(word: str, position: Position) -> Place:
    """The one square with this label, or with another spelling of it."""
    meaning = _meaning(word, position)
    squares = [square for square, label in position.labels if label == word] or [
        square for square, label in position.labels if _meaning(label, position) == meaning
    ]
    if not squares:
        raise InputError(f"no cell is labelled {word[:40]}", "Add it to the labels.")
    if len(squares) > 1:
        raise InputError(f"several cells are labelled {word[:40]}", "Give each its own label.")
    return squares[0]


def with_date(position: Position, date: str | datetime.date) -> Position:
    """Without the month's and the day's squares, and the weekday's if the board has weekdays."""
    if not position.labels:
        raise InputError("the board has no labels to show a date", "Try the puzzle 'calendar'.")
    meanings = {label: _meaning(label, position) for _, label in position.labels}
    month, day, weekday = _read_day(str(date), position)
    wanted = [month, day]
    if any(meaning in _WEEKDAYS for meaning in meanings.values()):
        if weekday is None:
            raise InputError("this board shows the weekday too", "Give the year or the weekday.")
        wanted.append(weekday)
    # Where the pieces fill all the other cells, no further label can be meant to stay open.
    if sum(p.least * p.shape.area for p in position.pieces) + len(wanted) != position.board.area:
        for label, meaning in meanings.items():
            if meaning not in _MONTHS + _WEEKDAYS + _DAYS and re.search(r"\w", label):
                raise InputError(f"a date cannot place the label {quoted(label)}", _OWN_WORDS)
    squares = tuple(square_labelled(word, position) for word in wanted)
    return replace(position, board=position.board - position.cells_at(squares), date=squares)


def write_date(position: Position) -> str:
    return " ".join(_meaning(dict(position.labels)[square], position) for square in position.date)


def check_has_date(position: Position) -> None:
    """Refuse a calendar that is impossible only for want of a date."""
    if position.date or all(_meaning(word, position) not in _MONTHS for _, word in position.labels):
        return
    to_fill = (position.board - position.optional).area
    areas = (to_fill if p.most is None else p.most * p.areas[-1] for p in position.pieces)
    if sum(areas) < to_fill:
        cause = "this calendar has no date, and too many cells without one"
        raise InputError(cause, 'Add --date "25 Dec", or --date today.')


def _read_day(text: str, position: Position) -> _Day:
    if text.strip().lower() == "today":
        return _day_of(datetime.date.today())
    try:
        if iso := re.fullmatch(r"\s*(\d{4})[-/.](\d\d?)[-/.](\d\d?)\s*", text):
            return _day_of(datetime.date(*map(int, iso.groups())))
        return _day_in_words([_meaning(word, position) for word in re.findall(r"\w+", text[:100])])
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


def _meaning(word: str, position: Position) -> str:
    """Such as September for "SEPT.", and 3 for "03rd"; the board's own words come first."""
    start = word.rstrip(".").capitalize()
    for own, english in ((position.months, _MONTHS), (position.weekdays, _WEEKDAYS)):
        if start in (spelt := [each.rstrip(".").capitalize() for each in own]):
            return english[spelt.index(start)]
    if number := re.fullmatch(r"0?(\d+?)(?:st|nd|rd|th)?", word, re.IGNORECASE):
        return number[1]
    names = (name for name in _MONTHS + _WEEKDAYS if len(start) >= 3 and name.startswith(start))
    return next(names, start)
