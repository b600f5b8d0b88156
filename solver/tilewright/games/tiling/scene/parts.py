"""A layout's list of parts as a table, and its worth in words."""

from collections.abc import Sequence
from itertools import groupby

from ....answers import Answer, Json, Status, plural
from ....scene import Table
from ..amounts import Amount, exact, in_digits
from ..position import Position
from .looks import hues

_NOUNS = {"least-cost": "a cost", "most-value": "a value"}


def colour_in_words(position: Position, letter: str) -> str:
    """Such as "red (r)", or only the letter if neither the palette nor its hue names it."""
    name = position.colour_name(letter)
    if name == letter and not (hue := str(hues(position)[letter])).startswith("#"):
        name = hue
    return letter if name == letter else f"{name} ({letter})"


def parts_table(position: Position, parts: Sequence[Json]) -> Table:
    """A row for each piece in each colour."""
    headings = ["Colour"] * position.is_mosaic + ["Piece", "Number"]
    headings += ["Each", "Total"] if _is_priced(parts) else []
    colours = {letter: colour_in_words(position, letter) for letter, _ in position.colours}
    rows = []
    for part in parts:
        row = [colours[part["colour"]]] if position.is_mosaic else []
        row += [part["piece"], f"{part['number']:,}"]
        row += [price(position, exact(part[key])) for key in ("cost", "total") if key in part]
        rows.append(tuple(row))
    return Table(tuple(headings), tuple(rows))


def parts_by_colour(position: Position, parts: Sequence[Json]) -> Table:
    """A row for each colour, which keeps a mosaic's many parts to a few lines."""
    rows = []
    for letter, run in groupby(parts, lambda part: part["colour"]):
        own = list(run)
        row = [colour_in_words(position, letter), f"{sum(part['number'] for part in own):,}"]
        row += [price(position, _total(own))] if _is_priced(parts) else []
        rows.append((*row, ", ".join(f"{part['piece']}({part['number']:,})" for part in own)))
    return Table(("Colour", "Pieces", *["Cost"] * _is_priced(parts), "Parts"), tuple(rows))


def in_all(position: Position, parts: Sequence[Json]) -> str:
    """Such as "12 pieces, at a cost of 3.50." """
    words = plural(sum(part["number"] for part in parts), "piece")
    if _is_priced(parts):
        words += f", at a cost of {price(position, _total(parts))}"
    if position.budget is not None:
        words += f", within the budget of {price(position, position.budget)}"
    return f"{words}."


def verdict_on_worth(position: Position, answer: Answer) -> str | None:
    """For the goals whose values are amounts, with every digit. None for the others."""
    if answer.goal not in _NOUNS or answer.value is None or answer.bound is None:
        return None
    value, bound = (
        price(position, exact(it)) if answer.goal == "least-cost" else in_digits(exact(it))
        for it in (answer.value, answer.bound)
    )
    if answer.status is Status.OPTIMAL:
        return f"Optimal: {_NOUNS[answer.goal]} of {value}."
    return f"Best found: {_NOUNS[answer.goal]} of {value}. No layout can beat {bound}."


def price(position: Position, amount: Amount) -> str:
    """With two decimals, as money has, unless all the prices are whole."""
    is_whole = all(piece.cost.denominator == 1 for piece in position.by_colour.pieces)
    return in_digits(amount, 0 if is_whole else 2)


def _is_priced(parts: Sequence[Json]) -> bool:
    return any("cost" in part for part in parts)


def _total(parts: Sequence[Json]) -> Amount:
    return sum(exact(part["total"]) for part in parts)
