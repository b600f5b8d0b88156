"""Keeping to the budget while a model is built, which can take longer than solving it."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from ..answers import Budget
from ..bitboard import OutOfTimeError

Item = TypeVar("Item")


def in_time(items: Iterable[Item], budget: Budget, every: int = 1) -> Iterator[Item]:
    """The items, with a look at the budget `every` so many. Raises `OutOfTimeError`."""
    for done, item in enumerate(items, 1):
        if done % every == 0 and budget.expired:
            raise OutOfTimeError
        yield item
