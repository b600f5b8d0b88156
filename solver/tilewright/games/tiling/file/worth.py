"""The values of a board's cells, and the limits that keep every sum of amounts exact."""

import re
from collections.abc import Sequence

from ....answers import place_in_words
from ....geometry import Lattice, Place, Shape
from ....input import InputError, quoted
from ..amounts import Amount, denominator, exact, in_digits
from ..position import Position, Values
from .keys import LARGEST_AMOUNT, MOST_DECIMALS
from .labels import words_on, write_labels

_NUMBER = rf"[-+]?(?:[0-9]{{1,10}}(?:\.[0-9]{{0,{MOST_DECIMALS}}})?|\.[0-9]{{1,{MOST_DECIMALS}}})"
_CURE = "Write a number or '.' for each cell, row by row, with spaces between."


def read_values(raw: str | Sequence[str], board: Shape, lattice: Lattice) -> Values:
    values: dict[Place, Amount] = {}
    for place, word, line in words_on(raw, board, lattice):
        number = "0" if word == "." else re.sub("^[\N{MINUS SIGN}–]", "-", word)
        if not re.fullmatch(_NUMBER, number):
            cause = f"{quoted(word)}, at {place_in_words(place)}, is not a value"
            cure = f"Write a number such as 3, -1 or 0.25, with {MOST_DECIMALS} decimals at most."
            raise InputError(cause, cure, excerpt=line)
        values[place] = exact(number)
        if values[place] and place not in board.masks:
            cause = f"the value {word} is off the board, at {place_in_words(place)}"
            raise InputError(cause, "Write '.' where there is no cell.", excerpt=line)
    for place in board.masks:
        if place not in values:
            raise InputError(f"the values leave out the cell at {place_in_words(place)}", _CURE)
    return tuple((place, value) for place, value in values.items() if value)


def write_values(values: Values, board: Shape, lattice: Lattice) -> str:
    words = {place: in_digits(value).replace(",", "") for place, value in values}
    return write_labels(tuple((at, words.get(at, ".")) for at in board.masks), board, lattice)


def check_amounts(position: Position) -> None:
    """The solvers work in whole numbers of the finest unit, which must not overflow."""
    costs = [piece.cost for piece in position.pieces]
    costs += [stock.cost for piece in position.pieces for _, stock in piece.by_colour]
    values = [piece.value for piece in position.pieces] + [value for _, value in position.values]
    for noun, amounts in (("cost", costs), ("value", values)):
        largest = max(max(amounts), -min(amounts))
        if largest * denominator(amounts) > LARGEST_AMOUNT:
            cause = f"the {noun} {in_digits(largest)} is past the limit of nine digits"
            cure = f"Round the {noun}s. The decimals of the finest one count for all."
            raise InputError(cause, cure, key=("pieces",))
