"""Other programs' formats, gathered from the games that offer any."""

from collections.abc import Callable, Iterable

from ..catalog import GAMES
from ..protocol import AnyGame, Formats, Position
from ..protocol.game import Reader


def readers() -> dict[str, tuple[AnyGame, Reader]]:
    return {
        extension: (game, reader)
        for game, formats in _offered()
        for extension, reader in formats.readers.items()
    }


def writers() -> dict[str, tuple[AnyGame, Callable[[Position], Iterable[str]]]]:
    return {
        extension: (game, writer)
        for game, formats in _offered()
        for extension, writer in formats.writers.items()
    }


def _offered() -> list[tuple[AnyGame, Formats[Position]]]:
    return [(game, game.load_formats()) for game in GAMES.values() if game.load_formats]
