"""The library's keyword options: their types, their help, and the one function that sorts them.

To add an option, give it a line in the `TypedDict` of the functions that take it. A game's own
option takes its help from that game's `Option`. Any other gives its help in `Annotated`.
"""

import datetime
import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from threading import Event
from typing import Annotated, Any, NamedTuple, SupportsFloat, SupportsIndex, TypedDict, TypeVar

from ..answers import Budget, Json, Progress
from ..catalog import GAMES
from ..families import seeded
from ..input import InputError, nearest
from ..input.settings import read_budget
from ..protocol import AnyGame, Engine, Option

Function = TypeVar("Function", bound=Callable[..., Any])
OptionsOf = Callable[[AnyGame], Sequence[Option]]

# None always means that the option is left out.
Whole = SupportsIndex | None
Text = str | None
Texts = str | Sequence[str] | None


class CardOptions(TypedDict, total=False):
    """The options of the games whose cards `import_deck` reads."""

    level: Text | Whole
    height: Whole
    at_once: bool | None
    card: Texts
    each: bool | None
    pile: Texts
    kind: Text
    lot: Text | Sequence[SupportsIndex]
    rim: SupportsFloat | None


class GameOptions(CardOptions, total=False):
    """The options with which a game changes a position as it is read."""

    pieces: Texts
    copies: Text | Whole | Sequence[SupportsIndex]
    date: Text | datetime.date
    year: Whole
    roll: Texts
    without: Texts | Sequence[Sequence[SupportsIndex]]
    size: Text | Sequence[SupportsIndex]
    colours: Whole
    palette: Text | os.PathLike[str] | Mapping[str, str | Mapping[str, str]]
    order: Texts
    deal: Whole
    target: Text


class LoadOptions(GameOptions, total=False):
    """The options of every function that takes a puzzle, and loads it if need be."""

    game: Annotated[Text, 'The rules, such as "cityblox", where the file does not give them.']
    problem: Annotated[Whole, "Which problem to read, counting from 1, of a file with several."]


class _Limits(TypedDict, total=False):
    """What the work may use. These are the parameters of `read_budget`."""

    time_limit: Annotated[SupportsFloat | None, "Seconds, after which it answers with what it has."]
    threads: Annotated[Whole, "How many threads to use. Default: one for each available core."]
    seed: Annotated[Whole, "Fixes every random choice. Default: 0."]
    memory: Annotated[Text | Whole, 'Bytes for search tables, or such as "500MB". Default: 2GB.']
    stop: Annotated[Event | None, "Setting this event ends the work as the time limit would."]
    progress: Annotated[
        Callable[[Progress], object] | None,
        "A function that is called with a `Progress` now and then, perhaps from another thread.",
    ]


class WorkOptions(LoadOptions, _Limits, total=False):
    """The options of `report`, and of every function that may take a while."""


class SearchOptions(WorkOptions, total=False):
    """The options of `solve`, `count`, `best`, `hint`, `score` and `solutions`."""

    engine: Annotated[Engine | None, '"auto" (the default), "bitboard" or "cp-sat".']


class PlayOptions(SearchOptions, total=False):
    """The options of `play`. Those added here say what a move brought into view."""

    draw: Texts
    offers: Text | Sequence[Mapping[str, Any]]
    toys: Text | Sequence[Mapping[str, Any]]
    buildings: Text | Sequence[Mapping[str, Any]]


class SimulateOptions(WorkOptions, total=False):
    """The options of `simulate`."""

    players: Whole
    policy: Texts
    events: Texts


class GenerateOptions(WorkOptions, total=False):
    """The options of `generate`."""

    subsets: Whole
    pieces_each: Whole
    blocks: Whole


_SETTINGS = SearchOptions.__optional_keys__ - LoadOptions.__optional_keys__


class Request(NamedTuple):
    """A call's options, sorted by what they are for."""

    settings: Json
    """How to work: the limits and the engine."""
    reading: Json
    """How to read the position."""
    for_verb: Json
    """The game's options for this verb alone, such as `players` for `simulate`."""

    def budget(self, **defaults: Any) -> Budget:
        """A budget that starts now. `defaults` stand for limits that were not given."""
        limits = {name: it for name, it in self.settings.items() if name in _Limits.__annotations__}
        return read_budget(**defaults | limits)


def sort_options(
    options: Mapping[str, Any], accepted: type, verb_options: OptionsOf = lambda game: ()
) -> Request:
    """Sort the options of a function that takes those of the `TypedDict` `accepted`."""
    for_verb = {option.name for game in GAMES.values() for option in verb_options(game)}
    request = Request({}, {}, {})
    for name, value in seeded(options).items():
        if value is None:
            continue
        if name not in accepted.__annotations__:
            cure = nearest(name, accepted.__annotations__)
            raise InputError(f"this function has no option {name!r}", cure)
        if name in _SETTINGS:
            request.settings[name] = value
        elif name in for_verb:
            request.for_verb[name] = value
        else:
            request.reading[name] = value
    return request


def documents(
    accepted: type, game_options: OptionsOf = lambda game: game.options
) -> Callable[[Function], Function]:
    """A decorator that lists the options in a function's docstring, for `help`."""
    lines = ["", "Options:"]
    for name, hint in accepted.__annotations__.items():
        lines += [f"    {name}: {text}" for text in getattr(hint, "__metadata__", ())]
    for game in GAMES.values():
        if own := game_options(game):
            lines += ["", f"Options for {game.title} ({game.name}):", *map(_help_line, own)]

    def add_help(function: Function) -> Function:
        function.__doc__ = "\n".join([inspect.cleandoc(function.__doc__ or ""), *lines])
        return function

    return add_help


def _help_line(option: Option) -> str:
    form = option.metavar or option.kind.__name__
    return f"    {option.name} ({form}{', or a list' if option.repeated else ''}): {option.help}"
