"""Notices: how input with two likely readings was read, or what was left out of it."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ..answers import printable

_FILE = ContextVar("file", default="")
_ARE_WANTED = ContextVar("are_wanted", default=True)
_COLLECTED: ContextVar[list[str] | None] = ContextVar("collected", default=None)
_LOGGER = logging.getLogger("tilewright")
_LOGGER.addFilter(lambda _: _ARE_WANTED.get())


def notice(text: str) -> None:
    """Log a notice. It names the file that is being read, which may be one of many."""
    if (collected := _COLLECTED.get()) is not None:
        collected.append(text)
    else:
        _LOGGER.warning(printable(f"{file}: {text}" if (file := _FILE.get()) else text))


@contextmanager
def collected_notices() -> Iterator[list[str]]:
    """Gather this thread's notices, for a user who is not looking at the terminal."""
    collected: list[str] = []
    token = _COLLECTED.set(collected)
    try:
        yield collected
    finally:
        _COLLECTED.reset(token)


@contextmanager
def notices_about(file: str) -> Iterator[None]:
    token = _FILE.set(file or _FILE.get())
    try:
        yield
    finally:
        _FILE.reset(token)


@contextmanager
def without_notices() -> Iterator[None]:
    """Silence this thread's notices, while reading again what has been read once."""
    token = _ARE_WANTED.set(False)
    try:
        yield
    finally:
        _ARE_WANTED.reset(token)
