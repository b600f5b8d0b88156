"""A game as data, and what each module of its folder must provide.

A game's `__init__` holds only its `Game`, so that the command can list every game's flags without
importing an engine. The `Game` imports each module when it is first needed, by a function whose
return type lets mypy hold that module to the protocols here.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol

from ..answers import Answer, Budget, Json, off_the_clock
from ..input import Document
from ..input.pictures import Page
from .position import P, P_contra, Position
from .question import Engine, Question

if TYPE_CHECKING:
    from ..scene import Scene
    from .analysis import Analysis
    from .arrays import Arrays
    from .family import Family
    from .importing import CardReader
    from .review import Reviewer


@dataclass(frozen=True)
class Option:
    """A flag of the command and a keyword of the library."""

    name: str
    help: str
    kind: type[str | int | float | bool] = str
    metavar: str | None = None
    repeated: bool = False
    selects: bool = False
    """The option picks the part of a position that is asked about, so `play` keeps the whole."""
    has_families: bool = False
    """The option may name several positions, for the rulebook's `family`. Blank, it names none."""
    describes_cards: bool = False
    """The option says how to read a bare card, so `import` takes it too."""


@dataclass(frozen=True)
class Verb:
    """What one of `solve`, `count`, `best` and `hint` offers in a game."""

    engines: tuple[Engine, ...] = ()
    """The engines that may be asked for by name, besides `auto`."""
    goals: tuple[str, ...] = ()
    """The default first."""
    settings: tuple[str, ...] = ()
    """Which of a `Question`'s optional fields it honours. Asking for another is a usage error."""


class PositionFormat(Protocol[P]):
    """A game's `file` module, which turns documents into positions and back."""

    @property
    def File(self) -> type:  # noqa: N802 - it is a class
        """The pydantic model of the game's file."""

    @property
    def Details(self) -> type:  # noqa: N802
        """A `TypedDict` of the keys that the game's answers have beyond the common ones."""

    def read(self, document: Document, options: Mapping[str, Any]) -> P:
        """The position, with the game's options applied. Raises `InputError`."""

    def write(self, position: P) -> Json:
        """Tables that read back as the same position."""


class RuleChecker(Protocol[P_contra]):
    """A game's `rules` module, in plain Python. Each function raises `Foul` at a broken rule."""

    def check_start(self, position: P_contra, question: Question) -> None:
        """Runs before every solver; a foul makes the answer `infeasible`."""

    def score(self, position: P_contra, answer: Json | None, /) -> Answer:
        """The `legal` answer for the position, or for a stored answer to it."""

    def verify(self, position: P_contra, question: Question, answer: Answer) -> Answer | None:
        """Runs after every solver, on its layout and on all that it claims of that layout.

        Where answers carry the checker's account, such as steps in words, it returns the answer
        with that added.
        """


class SceneDrawer(Protocol[P_contra]):
    """A game's `scene` module, which says what to draw."""

    def draw(self, position: P_contra, answer: Answer | None) -> Scene:
        """The position alone, or with an answer and its verdict in the notes."""

    def draw_pieces(self, position: P_contra) -> Scene:
        """The pieces that the file defines, for checking against the box."""


@dataclass(frozen=True)
class AfterMove(Generic[P]):
    """The position after a move."""

    position: P
    said: str
    """What was done, as a sentence: "Laid L at row 0, column 2." """


@dataclass(frozen=True)
class Picked:
    """What a player points at, while making a turn step by step."""

    place: str | list[int] | None = None
    cards: tuple[str, ...] = ()


@dataclass(frozen=True)
class NextSteps:
    places: list[str | list[int]]
    """Where some step is legal."""
    steps: list[Json]
    """The legal steps for what is picked, each with its `text`."""


class MoveMaker(Protocol[P]):
    """A game's `play` module, which goes from one position to the next by the rules alone.

    Each function raises `Foul` at a broken rule, and `InputError` at a move that it cannot read.
    `options` holds those of the game's `play_options` that were given.
    """

    def make(self, position: P, move: Json, options: Mapping[str, Any], /) -> AfterMove[P]:
        """Make a move that is written as a file would give it."""

    def follow(self, position: P, answer: Json, options: Mapping[str, Any], /) -> AfterMove[P]:
        """Do what an answer advises: make its next move, or take off what `remove` lists."""


@dataclass(frozen=True)
class Rulebook(Generic[P]):
    """The modules that need no engine."""

    file: PositionFormat[P]
    rules: RuleChecker[P]
    scene: SceneDrawer[P]
    from_drawing: Callable[[str, str], Json] | None = None
    """Turns a bare drawing and its name into a file's tables, in a game that takes drawings."""
    _: KW_ONLY
    play: MoveMaker[P]
    undo: Callable[[P], AfterMove[P]] | None = None
    """Takes the last placement back, in a game that keeps a list of them."""
    catch_up: Callable[[P, Mapping[str, Any]], P | None] | None = None
    """Applies the play options that a hint must know of first, such as a draw, if there are any."""
    next_steps: Callable[[P, list[Json], Picked], NextSteps] | None = None
    """What may follow these steps, in a game whose turn is a list of them."""
    family: Callable[[P, Mapping[str, Any]], Family[P]] | None = None
    """The positions that the options name, from the one read with those that name several blank."""
    how_read: Callable[[P], Json] | None = None
    """Details for every answer, on how the position was read."""


@dataclass(frozen=True)
class Solvers(Generic[P]):
    """A game's solver for each verb."""

    by_verb: Mapping[str, Callable[[P, Question, Budget], Answer]]
    solutions: Callable[[P, Question, Budget], Iterator[Answer]] | None = None
    """Lists the solutions, in a game that can `count`. The last answer may be `unknown`."""


Reader = Callable[[bytes, int | None], Json | Page]
"""Turns a file's content, and the number of one of its problems, into a position's tables.
For a picture it gives a `Page`, with every figure."""


@dataclass(frozen=True)
class Formats(Generic[P]):
    """Readers and writers of other programs' files, by extension, such as `".dlx"`."""

    readers: Mapping[str, Reader]
    writers: Mapping[str, Callable[[P], Iterable[str]]]


@dataclass(frozen=True)
class Game(Generic[P]):
    name: str
    """The name, as a file's `game` key spells it."""
    title: str
    verbs: Mapping[str, Verb]
    """Every game has `score` as well."""
    load_rulebook: Callable[[], Rulebook[P]]
    load_solvers: Callable[[], Solvers[P]]
    load_analysis: Callable[[], Analysis[P]]
    load_formats: Callable[[], Formats[P]] | None = None
    load_arrays: Callable[[], Arrays[P]] | None = None
    options: tuple[Option, ...] = ()
    """The options that change the position as it is read."""
    play_options: tuple[Option, ...] = ()
    """What only the table knows after a move, such as the cards that were drawn."""
    simulate_options: tuple[Option, ...] = ()
    generate_options: tuple[Option, ...] = ()
    load_cards: Callable[[], CardReader] | None = None
    load_reviewer: Callable[[], Reviewer[P]] | None = None
    """In a game whose files list the moves that were made."""
    reads_pictures: bool = False
    """If the game is named, its `file` is handed a PNG or a JPEG, as a document with no tables."""

    @property
    def rulebook(self) -> Rulebook[P]:
        with off_the_clock():
            return self.load_rulebook()

    @property
    def solvers(self) -> Solvers[P]:
        with off_the_clock():
            return self.load_solvers()

    @property
    def analysis(self) -> Analysis[P]:
        with off_the_clock():
            return self.load_analysis()

    @property
    def file(self) -> PositionFormat[P]:
        return self.rulebook.file

    @property
    def rules(self) -> RuleChecker[P]:
        return self.rulebook.rules

    @property
    def scene(self) -> SceneDrawer[P]:
        return self.rulebook.scene


AnyGame = Game[Position]
"""A game as it is seen from the catalog up, where it is only handed positions of its own making."""
