"""The keys of a tiling file."""

import datetime
import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from ....geometry import Turn
from ....input import InputError
from ....input.fields import (
    DrawingField,
    FileModel,
    Items,
    Natural,
    PlacementEntry,
    PositionFile,
    spelt,
)
from ....input.words import fold


def _as_count(typed: object) -> object:
    """Takes "Any", and a range as a flag gives it: "1,3" or "1-3"."""
    if not isinstance(typed, str):
        return typed
    if ends := re.fullmatch(r" *(\d++) *[,-] *(\d++) *", typed):
        return ends.groups()
    return "any" if fold(typed) == "any" else typed


def check_count(count: object) -> None:
    if isinstance(count, tuple) and count[0] > count[1]:
        raise InputError(f"the range {list(count)} runs backwards", "Write [min, max].")


Count = Annotated[Natural | tuple[Natural, Natural] | Literal["any"], BeforeValidator(_as_count)]
_Turn = Annotated[Turn, spelt(Turn, "way of turning")]
_Use = Literal["all", "some"]
_Grid = Literal["squares", "half-squares"]


class PieceEntry(FileModel):
    """One kind of piece. What it leaves out comes from the top of the file."""

    shape: DrawingField
    """A drawing or a size."""
    count: Count | None = None
    """A number, `[min, max]` or "any"."""
    turn: _Turn | None = None
    cost: Natural | None = None


class File(PositionFile):
    """A board to be covered, and the pieces."""

    board: DrawingField
    """A drawing or a size; `?` marks a cell that may stay empty."""
    pieces: dict[str, PieceEntry] | str | Items[str]
    """A table for each piece; or a set's name, letters such as "L,P,T", or a list of those."""
    count: Count = 1
    """Copies of each piece: a number, `[min, max]` or "any"."""
    turn: _Turn = "free"
    """Pieces may be rotated and flipped, only rotated, or neither."""
    cost: Natural = 1
    """Of each piece, for the goal `least-cost`."""
    use: Annotated[_Use, spelt(_Use)] = "all"
    """With "some", a plain count means "at most"."""
    grid: Annotated[_Grid, spelt(_Grid, "grid")] = "squares"
    """With "half-squares", the letters p, q, b and d draw halves."""
    placements: Items[PlacementEntry] | str | Items[str] = Field(default_factory=list)
    """Pieces already laid: a list, or a drawing with each piece's letter on its cells."""
    labels: str | Items[str] = ""
    """What is printed on the board: a word for each square, row by row, or `.` for none."""
    months: Items[str] = Field(default_factory=list, max_length=12)
    """The labels' own words for the months, from January."""
    weekdays: Items[str] = Field(default_factory=list, max_length=7)
    """The labels' own words for the weekdays, from Monday."""
    date: str | datetime.date = ""
    """The cells labelled with its month, day and weekday stay open: "25 Dec", or "today"."""


class StoredAnswer(FileModel):
    placements: Items[PlacementEntry]
