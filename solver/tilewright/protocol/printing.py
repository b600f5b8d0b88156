"""How a game looks on paper, where that is not how it looks on a screen."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from ..answers import Answer, Budget
from ..scene import Scene
from .position import P


@dataclass(frozen=True)
class Printout:
    """One puzzle of a booklet."""

    front: Scene
    """The puzzle's picture, which gives nothing away."""
    back: Scene
    """The picture for the answer pages."""
    trays: Sequence[Scene] = ()
    """Rows of small pictures under the front, each after its title: the pieces to lay, say."""
    task: Sequence[str] = ()
    """Sentences on what to do. Those that all its puzzles share, a booklet says only once."""


@dataclass(frozen=True)
class Building(Generic[P]):
    """For positions that are printed as instructions to build from, and not as puzzles."""

    goal: Callable[[P], str | None]
    """The goal whose best layout is to be built. None for a position that is a puzzle."""
    pages: Callable[[P, Answer], Iterable[Scene]]
    """Each scene starts a page."""


@dataclass(frozen=True)
class Hints(Generic[P]):
    unlaid: Callable[[P, Answer], Sequence[Any]]
    """The placements of an answer that the position has yet to lay."""
    draw: Callable[[P, Sequence[Any], int, Budget], Scene | None]
    """The puzzle with so many of those laid. None if it cannot be given a hint."""


@dataclass(frozen=True)
class Printing(Generic[P]):
    """Whatever is left out is drawn by the game's `scene`."""

    printout: Callable[[P, Answer, Budget], Printout | None] | None = None
    """Lays out a report's row, whose answer may have no layout. None leaves the row out."""
    pieces: Callable[[P], Scene] | None = None
    cutouts: Callable[[P], Scene] | None = None
    """What stands for `pieces` at true size."""
    matched: Callable[[Sequence[P]], Sequence[P]] | None = None
    """The positions of one booklet, repainted so that a piece has one colour in all of them."""
    building: Building[P] | None = None
    unplayed: Callable[[P], P] = lambda position: position
    """The puzzle as it was set, before any move was made."""
    hints: Hints[P] | None = None
    noun: str = "puzzle"
    pitch: float | None = None
    """The default pitch in millimetres, in a game that always prints at true size."""
    pitch_of: str = "cell"
    """What a pitch measures."""
    span: Callable[[P], float] = lambda position: 1
    """That length in the units of a position's scenes."""
