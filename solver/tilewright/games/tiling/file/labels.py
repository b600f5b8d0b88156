"""What is printed on a board's cells, and what it means."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, product, takewhile

from ....answers import place_in_words
from ....geometry import HEXAGONS, Lattice, Place, Shape
from ....input import InputError, limits, quoted
from ....input.drawings import check_length
from ..position import Labels, Position

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def read_labels(raw: str | Sequence[str], board: Shape, lattice: Lattice) -> Labels:
    labels = []
    for place, word, line in words_on(raw, board, lattice):
        if word == ".":
            continue
        if place not in board.masks:
            cause = f"{quoted(word)} is off the board, at {place_in_words(place)}"
            raise InputError(cause, "Write '.' where there is no cell.", excerpt=line)
        labels.append((place, word))
    return tuple(labels)


def words_on(
    raw: str | Sequence[str], board: Shape, lattice: Lattice
) -> Iterator[tuple[Place, str, str]]:
    """Each word of a table that is laid out as the board is, with its place and its line."""
    text = raw if isinstance(raw, str) else "\n".join(raw)
    check_length(text)
    layers = re.split(r"\n\s*\n", text.strip()) if lattice.axes == 3 else [text.strip()]
    for layer, lines in enumerate(layers):
        for row, line in enumerate(lines.splitlines()):
            limits.check_box(1, len(words := line.split()))
            for column, word in zip(_columns(row, board, lattice), words, strict=False):
                yield (layer, row, column)[-lattice.axes :], word, line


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
    """The columns at which a row's words stand."""
    return count((sum(board.parts[0][:-1]) + row) % 2, 2) if lattice is HEXAGONS else count()


def square_labelled(word: str, position: Position) -> Place:
    """The one square with this label, or with another spelling of it."""
    meaning = meaning_of(word, position)
    squares = [square for square, label in position.labels if label == word] or [
        square for square, label in position.labels if meaning_of(label, position) == meaning
    ]
    if not squares:
        raise InputError(f"no cell is labelled {word[:40]}", "Add it to the labels.")
    if len(squares) > 1:
        raise InputError(f"several cells are labelled {word[:40]}", "Give each its own label.")
    return squares[0]


def meaning_of(word: str, position: Position) -> str:
    """A label's meaning, such as September for "SEPT." The board's own words come first."""
    return _meaning(word, position.months, position.weekdays)


@lru_cache(maxsize=1024)
def _meaning(word: str, months: tuple[str, ...], weekdays: tuple[str, ...]) -> str:
    start = word.rstrip(".").capitalize()
    for own, english in ((months, MONTHS), (weekdays, WEEKDAYS)):
        if start in (spelt := [each.rstrip(".").capitalize() for each in own]):
            return english[spelt.index(start)]
    if number := re.fullmatch(r"0?(\d+?)(?:st|nd|rd|th)?", word, re.IGNORECASE):
        return number[1]
    names = (name for name in MONTHS + WEEKDAYS if len(start) >= 3 and name.startswith(start))
    return next(names, start)
