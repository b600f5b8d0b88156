"""Sentences for players, shared by every game."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from .answer import Answer, Status

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_OBEYED = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """A user's text on one line, with whatever a terminal or a viewer would obey spelt out."""
    return _OBEYED.sub(lambda mark: repr(mark[0])[1:-1], re.sub(r"\s", " ", text))


def in_words(number: int) -> str:
    """Small numbers spelt out: "no", "three", "17"."""
    return _NUMBERS[number] if 0 <= number < len(_NUMBERS) else f"{number:,}"


def plural(number: float, noun: str, nouns: str | None = None) -> str:
    """Such as "1 block" or "9,356 tilings"."""
    # Python refuses to format an `int` of over 4,300 digits, and counts can be longer.
    digits = f"{Decimal(number):,}" if isinstance(number, int) else f"{number:,g}"
    return f"{digits} {_noun(number, noun, nouns)}"


def counted(number: int, noun: str = "", nouns: str | None = None) -> str:
    """Spelt out: "one notch", "no blocks", or without a noun, "none" and "three"."""
    if noun:
        return f"{in_words(number)} {_noun(number, noun, nouns)}"
    return in_words(number) if number else "none"


def _noun(number: float, noun: str, nouns: str | None) -> str:
    return noun if number == 1 else nouns or f"{noun}s"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """Such as "a, b and c"."""
    *first, last = list(items) or ["none"]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def place_in_words(place: Sequence[int]) -> str:
    axes = ("layer", "row", "column")[-len(place) :]
    return ", ".join(f"{axis} {along}" for axis, along in zip(axes, place, strict=True))


def describe(answer: Answer, layout: str, unit: str = "point") -> str:
    """The verdict in a sentence, for a game whose layouts and values have these names."""
    worth = "" if answer.value is None else plural(answer.value, unit)
    match answer.status:
        case Status.INFEASIBLE | Status.ILLEGAL if answer.reason:
            verdict = "Illegal" if answer.status is Status.ILLEGAL else "Impossible"
            return f"{verdict}: {answer.reason.text}."
        case Status.COUNTED | Status.UNKNOWN:
            return _describe_tally(answer, layout)
        case Status.OPTIMAL:
            return f"Optimal: {worth}."
        case Status.LEGAL:
            state = "Legal and complete" if answer.details.get("complete") else "Legal so far"
            return f"{state}: {worth}." if worth else f"{state}."
        case _ if answer.bound is not None:
            return f"Best found: {worth}. No {layout} can beat {answer.bound:,g}."
        case _:
            return f"Solved: {worth}." if worth else "Solved."


def _describe_tally(answer: Answer, layout: str) -> str:
    if answer.count is not None:
        if answer.distinct is None:
            return f"{plural(answer.count, layout)}."
        distinct = plural(answer.distinct, "is", "are")
        return f"{plural(answer.count, layout)}, of which {distinct} distinct under symmetry."
    if not answer.at_least:
        return "Unknown: stopped before an answer was found."
    if answer.status is Status.COUNTED:
        return f"At least {plural(answer.at_least, layout)}."
    return f"Unknown: stopped after finding at least {plural(answer.at_least, layout)}."
