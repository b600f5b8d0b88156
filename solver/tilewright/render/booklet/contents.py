"""What a booklet holds, before it is set on pages."""

from collections.abc import Sequence
from typing import NamedTuple

from ...scene import NUMBERED, Scene

_RANK_COLOURS = tuple(NUMBERED[number] for number in (3, 0, 11, 6, 8))
_UNRANKED_COLOUR = "#8b9099"
STEPS = len(_RANK_COLOURS)


class Rank(NamedTuple):
    """A grade, as it is shown."""

    name: str
    step: int
    """From 1 to `STEPS`, or 0 for what has no grade."""

    @property
    def colour(self) -> str:
        return _RANK_COLOURS[self.step - 1] if self.step else _UNRANKED_COLOUR


class Entry(NamedTuple):
    number: int
    name: str
    rank: Rank
    front: Scene
    trays: Sequence[Scene]
    back: Scene
    hint: Scene | None = None


class TrueSize(NamedTuple):
    scale: float
    """Millimetres to a unit of the scenes."""
    in_words: str
    """Such as "8 mm a stud"."""


class Chapter(NamedTuple):
    """The puzzles of one game."""

    title: str
    task: str
    pieces: Scene
    entries: Sequence[Entry]
    true_size: TrueSize | None = None
    """The scale at which puzzles and pieces are printed to match the real ones."""


class Contents(NamedTuple):
    title: str
    subtitle: str
    chapters: Sequence[Chapter]
