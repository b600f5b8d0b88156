"""A game as data, and the modules that its folder provides.

A game's `__init__` holds only its `Game`, so that the command can list every game's flags without
importing an engine. The modules named here are imported when they are first needed.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Protocol, cast

from ..answers import Answer, Budget, Json, off_the_clock
from ..reading import Document

if TYPE_CHECKING:
    from ..scene import Scene

Engine = Literal["auto", "bitboard", "cp-sat"]


@dataclass(frozen=True)
class Option:
    """A flag of the command and a keyword of the library."""

    name: str
    help: str
    kind: type[str | int | float | bool] = str
    metavar: str | None = None
    repeated: bool = False


@dataclass(frozen=True)
class Verb:
    """What one of `solve`, `count`, `best` and `hint` offers in a game."""

    engines: tuple[Engine, ...] = ()
    """Those that may be asked for by name; `auto` always may."""
    goals: tuple[str, ...] = ()
    """The default first."""
    settings: tuple[str, ...] = ()
    """Which of a `Question`'s optional fields it honours. Asking for another is a usage error."""


@dataclass(frozen=True)
class Question:
    verb: str
    goal: str | None = None
    engine: Engine = "auto"
    distinct: bool = False
    at_most: int | None = None
    checkpoint: Path | None = None
    cluster: str | None = None


class PositionModule(Protocol):
    """`position`: between documents and the game's own immutable, picklable positions.

    A game that takes bare drawings also has `from_drawing(drawing, name)`, which gives tables.
    """

    File: type
    """The pydantic model of the game's file."""
    Details: type
    """A `TypedDict` of the keys that the game's answers have beyond the common ones."""

    def read(self, document: Document, options: Mapping[str, Any]) -> Any:
        """The position, with the game's options applied. Raises `InputError`."""

    def write(self, position: Any) -> Json:
        """Tables that read back as the same position."""


class RulesModule(Protocol):
    """`rules`: the checker, in plain Python. Each function raises `Foul` at a broken rule."""

    def check_start(self, position: Any, question: Question) -> None:
        """Runs before every solver; a foul makes the answer `infeasible`."""

    def score(self, position: Any, answer: Json | None) -> Answer:
        """The `legal` answer for the position, or for a stored answer to it."""

    def verify(self, position: Any, question: Question, answer: Answer) -> None:
        """Runs after every solver, on its layout and on all that it claims of that layout."""


class SceneModule(Protocol):
    """`scene`: what to show."""

    def draw(self, position: Any, answer: Answer | None) -> Scene:
        """The position alone, or with an answer and its verdict in the notes."""

    def draw_pieces(self, position: Any) -> Scene:
        """The pieces that the file defines, for checking against the box."""


class Solver(Protocol):
    """In `solving`, one for each of the game's verbs, under the verb's name."""

    def __call__(self, position: Any, question: Question, budget: Budget) -> Answer: ...


class Lister(Protocol):
    """`solving.solutions`, in games that can `count`. Its last answer may be `unknown`."""

    def __call__(self, position: Any, question: Question, budget: Budget) -> Iterator[Answer]: ...


@dataclass(frozen=True)
class Game:
    name: str
    """As a file's `game` key spells it."""
    title: str
    package: str
    verbs: Mapping[str, Verb]
    """Every game has `score` as well."""
    options: tuple[Option, ...] = ()
    """Those that change the position as it is read."""
    simulate_options: tuple[Option, ...] = ()
    """The flags of `simulate`, in a game that has a `play` module."""
    generate_options: tuple[Option, ...] = ()
    """The flags of `generate`, in a game that has a `generate` module."""

    @property
    def position(self) -> PositionModule:
        return cast(PositionModule, self.module("position"))

    @property
    def rules(self) -> RulesModule:
        return cast(RulesModule, self.module("rules"))

    @property
    def scene(self) -> SceneModule:
        return cast(SceneModule, self.module("scene"))

    @property
    def lister(self) -> Lister:
        return cast(Lister, self.module("solving").solutions)

    def solver(self, verb: str) -> Solver:
        return cast(Solver, getattr(self.module("solving"), verb))

    def has(self, module: str) -> bool:
        return find_spec(f"{self.package}.{module}") is not None

    def module(self, name: str) -> Any:
        with off_the_clock():
            return import_module(f"{self.package}.{name}")
