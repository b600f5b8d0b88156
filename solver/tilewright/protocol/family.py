"""What a game fills in, to offer several positions where one of its options names several."""

from __future__ import annotations

import datetime
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from ..input import InputError, quoted

Made = TypeVar("Made", covariant=True)

ALL, RANGE, RANDOM = "all", "..", "random"
"""How an option that `has_families` is written: `all`, `FIRST..LAST`, or `random:SEED` for one."""
_AXIS = r"\s*+[0-9]{1,9}+\s*+(?:\.\.\s*+[0-9]{1,9}+\s*+)?"
_SIZES = re.compile(rf"{_AXIS}(?:[xX×]{_AXIS}){{1,2}}")


class Member(NamedTuple):
    name: str
    options: Mapping[str, Any]
    """Those that ask for it alone."""
    day: datetime.date | None = None
    """Where it stands in a year view."""


@dataclass(frozen=True)
class Family(Generic[Made]):
    """Members are cheap to list, and each is made only when its turn comes."""

    members: Sequence[Member]
    make: Callable[[Member], Made]
    """It must pickle, and read no file. Raises `InputError`."""


def names_several(value: object) -> bool:
    return isinstance(value, str) and (value.strip().lower() == ALL or RANGE in value)


def names_sizes(text: str) -> bool:
    return RANGE in text and bool(_SIZES.fullmatch(text))


def names_a_family(text: str) -> InputError:
    """For where only one position will do."""
    cure = "Give one size, date or roll; only solve, count, best, report and print take a family."
    return InputError(f"{quoted(text)} names a family of puzzles", cure)
