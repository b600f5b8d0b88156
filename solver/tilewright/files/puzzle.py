"""A loaded position, with the game that it belongs to."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import Any

from ..catalog import GAMES
from ..input import Document, InputError, at_key, nearest
from ..input.values import plain_value
from ..protocol import AnyGame, Option, Position
from .showing import View


@dataclass(frozen=True)
class Puzzle:
    """What `load` returns and the verbs take. Only `name` and `game` are public."""

    name: str
    game: str
    definition: AnyGame = field(repr=False, compare=False)
    position: Position = field(repr=False)
    document: Document = field(repr=False, compare=False)
    options: Mapping[str, Any] = field(repr=False, compare=False)
    origin: Document | None = field(default=None, repr=False, compare=False)
    """After a move: the file that play began from, whose comments and layout are kept."""
    seen: bytes = field(default=b"", repr=False, compare=False)
    """If it was read from a picture: that as a JPEG, with what was read drawn over it."""

    @classmethod
    def read(cls, game: AnyGame, document: Document, options: Mapping[str, Any]) -> Puzzle:
        with document.blamed():
            options = checked_options(game, options, lambda game: game.options)
            position = game.file.read(document, options)
        name = position.name or PurePath(document.name).stem
        return cls(name, game.name, game, position, document, options)

    @property
    def view(self) -> View:
        return View(self.definition, self.position, self.name, self.seen)

    @property
    def files(self) -> list[Path]:
        """The file that it was read from, and any files that this one names."""
        document = self.origin or self.document
        return [*filter(None, [document.file]), *document.included]

    def __str__(self) -> str:
        return self.view.text(None)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        return self.view.png(None)

    def with_options(self, options: Mapping[str, Any]) -> Puzzle:
        given = {name: value for name, value in options.items() if value is not None}
        if not given:
            return self
        changed = Puzzle.read(self.definition, self.document, {**self.options, **given})
        return replace(changed, origin=self.origin, seen=self.seen)

    def whole(self) -> Puzzle:
        """The puzzle without the options, such as `card`, that select a part of it."""
        selecting = {option.name for option in self.definition.options if option.selects}
        if selecting.isdisjoint(self.options):
            return self
        kept = {name: value for name, value in self.options.items() if name not in selecting}
        return replace(Puzzle.read(self.definition, self.document, kept), origin=self.origin)

    def moved_to(self, position: Position) -> Puzzle:
        document = Document(self.definition.file.write(position), self.document.name)
        origin = self.origin or self.document
        return replace(
            self, position=position, document=document, options={}, origin=origin, seen=b""
        )


def checked_options(
    game: AnyGame, options: Mapping[str, Any], options_of: Callable[[AnyGame], Iterable[Option]]
) -> dict[str, Any]:
    """The options that were given, with each repeated one as a list."""
    known = {option.name: option for option in options_of(game)}
    checked = {}
    for name, value in options.items():
        if value is None:
            continue
        if name not in known:
            raise InputError(f"{game.name} has no option {name!r}", _cure(name, known, options_of))
        with at_key(name):
            value = plain_value(value)
        checked[name] = [value] if known[name].repeated and isinstance(value, str) else value
    return checked


def _cure(
    name: str, known: Mapping[str, Option], options_of: Callable[[AnyGame], Iterable[Option]]
) -> str:
    for game in GAMES.values():
        if any(option.name == name for option in options_of(game)):
            return f"Leave it out: it is for {game.name}."
    return nearest(name, known) if known else "Leave it out."
