"""What a game fills in, to offer several positions where one of its options names several."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

T_co = TypeVar("T_co", covariant=True)


class Member(NamedTuple):
    name: str
    options: Mapping[str, Any]
    """The options that ask for this member alone."""
    day: datetime.date | None = None
    """Where it stands in a year view."""


@dataclass(frozen=True)
class Family(Generic[T_co]):
    """Members are cheap to list, and each is made only when its turn comes."""

    members: Sequence[Member]
    make: Callable[[Member], T_co]
    """Makes a member's position. It must pickle, and read no file. Raises `InputError`."""
