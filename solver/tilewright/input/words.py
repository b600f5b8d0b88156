"""Keys and fixed values, in any letter case and with a space, `-` or `_` alike."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from .errors import InputError, nearest, quoted

Choice = TypeVar("Choice", bound=str)

_SPELLINGS = {"color": "colour", "gray": "grey", "neighbor": "neighbour"}
_PLAIN = str.maketrans("×", "x", " \t\n\xa0_-\u2010\u2011–—")


def fold(word: object) -> str:
    """The form in which two spellings of a word are equal."""
    text = str(word)
    sign = "-" if text[:1] == "-" and text[1:2].isdigit() else ""
    folded = sign + text.translate(_PLAIN).casefold()
    for american, british in _SPELLINGS.items():
        folded = folded.replace(american, british)
    return folded


def choose(word: object, choices: Iterable[Choice], what: str = "value") -> Choice:
    """The one of `choices` that `word` spells."""
    choices = list(choices)
    if word in choices:
        return choices[choices.index(word)]
    folded = fold(word)
    matches = [choice for choice in choices if fold(choice) == folded]
    if len(matches) != 1:
        text = word if isinstance(word, str) else quoted(word)
        raise InputError(f"unknown {what} {quoted(text)}", nearest(text, matches or choices))
    return matches[0]


def look_up(table: Mapping[str, Any], key: str) -> Any:
    """The value of `key`, however the table spells it; None if it is not there."""
    folded = fold(key)
    return next((value for name, value in table.items() if fold(name) == folded), None)


def overridden(table: Mapping[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """`table` with these values in place of its own, however it spells their keys."""
    replaced = set(map(fold, values))
    return {key: value for key, value in table.items() if fold(key) not in replaced} | dict(values)
