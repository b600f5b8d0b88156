"""What the page may send. No field is ever taken for a path."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from ..catalog import DEFAULT_GAME, find_game
from ..files import Puzzle, loads
from ..input import Document
from ..protocol import Picked

MOST_SECONDS = 600


class Work(BaseModel):
    """A position as the page holds it: a file's text, or else its tables."""

    model_config = ConfigDict(extra="forbid")

    game: str = DEFAULT_GAME.name
    """The game of the tables. A text names its own game."""
    text: str | None = None
    tables: dict[str, Any] = Field(default_factory=dict)
    options: dict[str, bool | int | str | list[str]] = Field(default_factory=dict)
    """The game's own options."""

    def puzzle(self) -> Puzzle:
        """The puzzle. Its document has no folder, so that it cannot name a file on this machine."""
        if self.text is not None:
            return loads(self.text).with_options(self.options)
        return Puzzle.read(find_game(self.game), Document(self.tables), self.options)


class Play(Work):
    """A move to make. Its `options` may hold what happened in play, such as the cards drawn."""

    move: dict[str, Any] | list[dict[str, Any]] | None = None
    """A placement, a turn's steps, or an answer."""
    undo: bool = False


class TurnSoFar(Work):
    """A turn that is being made by hand."""

    steps: list[dict[str, Any]] = Field(default_factory=list, max_length=100)
    picked: Picked = Picked()


class Upload(BaseModel):
    """The query that goes with a picture. A mosaic may be given a `size` and so many `colours`."""

    name: str = ""
    size: str | None = None
    colours: int | None = None


class Ask(Work):
    verb: Literal["solve", "count", "best", "hint", "review", "solution", "difficulty", "print"]
    goal: str | None = None
    distinct: bool = False
    number: int = Field(default=1, ge=1, le=10**9)
    """The number of the solution that is wanted, from 1."""
    title: str = Field(default="", max_length=200)
    paper: str = "a4"
    """The paper size of a booklet. The next three are as in `booklet`, and 0 hints are none."""
    hints: int = Field(default=0, ge=0)
    as_played: bool = False
    pitch: float | None = None
    seconds: float = Field(default=60, gt=0, le=MOST_SECONDS)
    job: str = Field(default="", max_length=64)
