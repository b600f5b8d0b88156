"""Keys and fixed values, in any letter case and with a space, `-` or `_` alike."""

import re
from collections.abc import Iterable
from typing import TypeVar

from .errors import InputError, nearest

Choice = TypeVar("Choice", bound=str)

_SPELLINGS = {"color": "colour", "gray": "grey", "neighbor": "neighbour"}


def fold(word: object) -> str:
    """The form in which two spellings of a word are equal."""
    folded = re.sub(r"[\s_-]+", "", str(word)).casefold()
    for american, british in _SPELLINGS.items():
        folded = folded.replace(american, british)
    return folded


def choose(word: object, choices: Iterable[Choice], what: str = "value") -> Choice:
    """The one of `choices` that `word` spells."""
    choices = list(choices)
    exact = [choice for choice in choices if choice == word]
    matches = exact or [choice for choice in choices if fold(choice) == fold(word)]
    if len(matches) != 1:
        raise InputError(f"unknown {what} {str(word)!r}", nearest(str(word), matches or choices))
    return matches[0]
