"""Other solvers' formats, which a game offers in its optional module `formats`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Protocol, cast

from ..answers import Json
from ..catalog import GAMES
from ..game import Game

Reader = Callable[[bytes, int | None], Json]
"""From a file's content, and which of its problems is meant, to the tables of a position."""
Writer = Callable[[Any], Iterable[str]]
"""From a position to lines of text."""


class FormatsModule(Protocol):
    """Each table is keyed by extension, such as `".dlx"`."""

    READERS: Mapping[str, Reader]
    WRITERS: Mapping[str, Writer]


def readers() -> dict[str, tuple[Game, Reader]]:
    return {
        extension: (game, reader)
        for game, formats in _offered()
        for extension, reader in formats.READERS.items()
    }


def writers() -> dict[str, tuple[Game, Writer]]:
    return {
        extension: (game, writer)
        for game, formats in _offered()
        for extension, writer in formats.WRITERS.items()
    }


def _offered() -> Iterator[tuple[Game, FormatsModule]]:
    for game in GAMES.values():
        if game.has("formats"):
            yield game, cast(FormatsModule, game.module("formats"))
