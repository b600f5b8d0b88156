"""A loaded position, with the game that it belongs to."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from ..catalog import GAMES
from ..input import Document, InputError, nearest
from ..protocol import AnyGame, Position


@dataclass(frozen=True)
class Puzzle:
    """What `load` returns and the verbs take. Only `name` and `game` are public."""

    name: str
    game: str
    definition: AnyGame = field(repr=False, compare=False)
    position: Position = field(repr=False)
    document: Document = field(repr=False, compare=False)
    options: Mapping[str, Any] = field(repr=False, compare=False)

    @classmethod
    def read(cls, game: AnyGame, document: Document, options: Mapping[str, Any]) -> Puzzle:
        with document.blamed():
            options = _checked(game, options)
            position = game.file.read(document, options)
        name = position.name or PurePath(document.name).stem
        return cls(name, game.name, game, position, document, options)

    def with_options(self, options: Mapping[str, Any]) -> Puzzle:
        given = {name: value for name, value in options.items() if value is not None}
        if not given:
            return self
        return Puzzle.read(self.definition, self.document, {**self.options, **given})


def _checked(game: AnyGame, options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were given, with each repeated one as a list."""
    known = {option.name: option for option in game.options}
    checked = {}
    for name, value in options.items():
        if value is None:
            continue
        if name not in known:
            raise InputError(f"{game.name} has no option {name!r}", _cure(name, known))
        checked[name] = [value] if known[name].repeated and isinstance(value, str) else value
    return checked


def _cure(name: str, known: Mapping[str, object]) -> str:
    for game in GAMES.values():
        if any(option.name == name for option in game.options):
            return f"Leave it out: it is for {game.name}."
    return nearest(name, known) if known else "Leave it out."
