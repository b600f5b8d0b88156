"""What a game provides for reports, simulations and generated puzzles.

A game only measures, plays or makes one thing at a time, and returns picklable data. The layer
above does the rest for every game: jobs, time limits, checking, drawing, and the files. Results
must depend on `budget.seed` alone, never on the clock, unless the budget expires. So bound work by
samples or nodes, and let `budget.expired` only cut it short.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from ..answers import Answer, Budget, Json
from ..estimates import Estimate
from ..geometry import SQUARES, Lattice, Place
from ..grading import Grade, Scale
from ..scene import Scene
from .position import P, P_contra, Position
from .printing import Printing
from .question import Question


@dataclass(frozen=True)
class Unfinished:
    """The bounds on a measure that ran out of time or work."""

    at_least: float | None = None
    at_most: float | None = None


Value = (
    bool
    | int
    | float
    | str
    | Estimate
    | Unfinished
    | Sequence["Value"]
    | Mapping[str, "Value"]
    | None
)


class Measure(NamedTuple):
    key: str
    """The name in JSON and CSV: `safe_moves`."""
    label: str
    """On the page, in a player's words: "Moves that lie in a solution". Empty hides it there."""
    value: Value
    is_headline: bool = False
    """The measure gets a column in the ranking. Choose at most three, with short labels."""


@dataclass(frozen=True)
class Chart:
    """Bars: for each label, one bar from each series. An `Estimate` shows its interval."""

    title: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[float | Estimate]]
    """Each series by its name. A lone series's name says what is counted: "Turns"."""
    band: tuple[float, float] | None = None
    """The range in which the bars ought to end, which is shaded."""


@dataclass(frozen=True)
class HeatMap:
    heat: Mapping[Place, float]
    """The heat of each square of the first panel, from 0 (safe) to 1 (all traps)."""
    caption: str = "The share of the moves on each square that lie in no solution."
    lattice: Lattice = SQUARES
    """Gives each place its polygon."""


@dataclass(frozen=True)
class Cure:
    """A change to the file that clears a flag."""

    text: str
    """A whole sentence: "Make it a school." """
    changes: Json
    """The same for a program, in the game's own keys."""
    position: Position | None = field(default=None, repr=False, compare=False)
    """The position after the change, if that is worth drawing."""

    def to_json(self) -> Json:
        return {"text": self.text, **self.changes}


@dataclass(frozen=True)
class Flag:
    """Something that a designer should see at once."""

    kind: Literal["broken", "island", "mislabelled", "costly", "alike", "unfair", "note"]
    text: str
    """A whole sentence: "Corners build it from 2 blocks, but a school should need 3." """
    cure: Cure | None = field(default=None, compare=False)

    def to_json(self) -> Json:
        return {"kind": self.kind, "text": self.text, "cure": self.cure and self.cure.to_json()}


Likenesses = Counter[Hashable]
"""How many rows of a report have each identity or likeness. A cure adds those that it makes."""


class Flagged(NamedTuple, Generic[P]):
    position: P
    flags: Sequence[Flag]
    measures: Sequence[Measure]


class Mended(NamedTuple, Generic[P]):
    flags: Sequence[list[Flag]]
    """Each row's, with their cures where those were found."""
    position: P
    """The whole file, with every cure applied."""


@dataclass(frozen=True)
class Row:
    """One line of a report. Its pictures are the game's scenes of the position and the answer."""

    answer: Answer
    """Gives the status, the reason and the solution. The rule checker verifies it."""
    question: Question = field(default_factory=lambda: Question("solve"))
    """What `answer` answers, with its goal filled in."""
    difficulty: float | None = None
    """None if it is impossible, or if the time ran out first."""
    why: str = ""
    """A sentence on why it is easy or hard."""
    measures: Sequence[Measure] = ()
    flags: Sequence[Flag] = ()
    """An infeasible row is flagged as broken for you, as are the likenesses below."""
    heat_map: HeatMap | None = None
    charts: Sequence[Chart] = ()
    group: str = ""
    """Rows that belong together in the ranking and its charts: "school"."""
    identity: Hashable | None = None
    """Equal in rows that are the same puzzle, however turned; see `canonical`."""
    likenesses: Collection[Hashable] = ()
    """Rows that share any of these are too alike: a card, and it less each one stud, say."""
    front: Scene | None = None
    """What to show, if not the game's scene of the position."""


@dataclass(frozen=True)
class Findings:
    """What is known of a whole deck, or of many games."""

    measures: Sequence[Measure]
    """A simulation's JSON has these keys at its top level, beside `games`."""
    charts: Sequence[Chart] = ()
    flags: Sequence[Flag] = ()
    verdict: str = ""
    """What it all comes to, in a sentence or two."""
    of_rows: Mapping[str, Findings] = field(default_factory=dict)
    """What a survey adds to the file's rows, by their names."""

    def __add__(self, other: Findings) -> Findings:
        measures = {each.key: each for each in (*self.measures, *other.measures)}
        return Findings(
            list(measures.values()),
            [*self.charts, *other.charts],
            [*self.flags, *other.flags],
            f"{self.verdict} {other.verdict}".strip(),
            {**self.of_rows, **other.of_rows},
        )


class Subject(NamedTuple, Generic[P]):
    name: str
    position: P


Setup = TypeVar("Setup")
Outcome = TypeVar("Outcome")


class SimulatedGame(NamedTuple, Generic[Outcome]):
    outcome: Outcome
    """Whatever `summarise` needs."""
    log: Json | Callable[[], Json]
    """The deal and every step, as plain JSON data: all that `replay` needs.

    If it takes longer to write than the game took to play, give a function that writes it.
    """


class Simulator(Protocol[P_contra, Setup, Outcome]):
    """`simulation`, for `simulate`. Its flags are the game's `simulate_options`."""

    def prepare(self, position: P_contra, options: Mapping[str, Any], /) -> Setup:
        """A picklable set-up, from the options that were given. Raises `InputError`."""

    def play(self, setup: Setup, budget: Budget, /) -> SimulatedGame[Outcome] | None:
        """One game, from `budget.seed`. None if the time ran out."""

    def summarise(self, setup: Setup, outcomes: Sequence[Outcome], /) -> Findings:
        """The findings from one or more games."""

    def replay(self, setup: Setup, log: Json, /) -> None:
        """Passes each step through the game's `rules`, with no engine. Raises `Foul`."""


@dataclass(frozen=True)
class Made(Generic[P]):
    """A generated position."""

    position: P
    identity: Hashable
    """See `Row.identity`. Only the first position with each identity is kept."""
    difficulty: float
    """The difficulty that `measure` gives with seed 0. A position of the wrong grade is dropped."""
    answer: Answer
    """The solution for the answer pages. The rule checker verifies it."""
    question: Question = field(default_factory=lambda: Question("solve"))
    front: Scene | None = None
    """See `Row.front`."""
    likenesses: Collection[Hashable] = ()
    """See `Row.likenesses`. No two positions of a set share one."""


class MadeDeck(NamedTuple, Generic[P]):
    position: P | None
    """None if not one card was made."""
    cards: Mapping[str, Made[P]]
    shortfalls: Sequence[str] = ()
    """A sentence for each way in which it is less than was asked for."""


class Generator(Protocol[P, Setup]):
    """`generation`, for `generate`. Its flags are the game's `generate_options`."""

    NOUN: str
    """What it makes: "card". The files are card-01.toml and so on."""

    def prepare(self, position: P, options: Mapping[str, Any], /) -> Setup:
        """A picklable set-up, from the options that were given. Raises `InputError`."""

    def make(self, setup: Setup, grade: Grade | None, budget: Budget, /) -> Made[P] | None:
        """One short attempt, from `budget.seed`, aimed at the grade. None if it failed."""


@dataclass(frozen=True)
class Analysis(Generic[P]):
    scale: Scale
    measure: Callable[[P, Budget], Row]
    """Runs after `rules.check_start`. Out of time, it returns what it has."""
    subjects: Callable[[P], Sequence[Subject[P]]] | None = None
    """The rows of a file that has several. An empty name stands for the file's own."""
    surveys: Sequence[Callable[[P, Budget], Findings | None]] = ()
    """What holds of the file as a whole, such as how often a deck exhausts the reserve.

    The first runs beside the rows, on a thread of its own, so it should spend its time in kernels.
    """
    simulator: Simulator[P, Any, Any] | None = None
    generator: Generator[P, Any] | None = None
    rename: Callable[[P, Answer, str], tuple[P, Answer]] | None = None
    """Renames a generated position whose name stands in more places than its `name`."""
    make_deck: Callable[[P, int | None, Mapping[str, Any], Budget], MadeDeck[P]] | None = None
    """Makes a whole deck, given its size and the `generate_options`. Raises `InputError`."""
    mend: Callable[[P, Sequence[Flagged[P]], Likenesses, Budget], Mended[P]] | None = None
    """Finds and checks cures for the rows of one file. The time limit is for each row."""
    printing: Printing[P] = field(default_factory=Printing)
