"""The keys of a tiling file."""

import datetime
import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from ....geometry import Turn
from ....input import InputError
from ....input.fields import (
    CellsField,
    DrawingField,
    FileModel,
    Items,
    Natural,
    PlacementEntry,
    PositionFile,
    Text,
    spelt,
)
from ....input.words import fold
from ..position import Apart, Wrap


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
_Grid = Literal["squares", "half-squares", "hexagons", "triangles", "cubes", "spheres"]
_Colours = str | Items[str]


class LaidEntry(PlacementEntry):
    """A piece and the cells that it lies on."""

    cells: CellsField = Field(default_factory=list)  # type: ignore[assignment]
    """Each is `[row, column]`, or on a solid `[layer, row, column]`."""
    given: bool = False
    """It is part of the challenge, and is never taken back."""


class FaceEntry(FileModel):
    """One of the shapes that a piece can show."""

    shape: DrawingField | None = None
    cells: CellsField | None = None
    colours: _Colours = ""


class PieceEntry(FileModel):
    """One kind of piece. What it leaves out comes from the top of the file."""

    shape: DrawingField | None = None
    """A drawing, which may be all in one letter, or a size."""
    cells: CellsField | None = None
    """In place of `shape`: each `[row, column]`, or on a solid `[layer, row, column]`."""
    colours: _Colours = ""
    """The shape again, with a letter for each cell's colour and `.` for any."""
    faces: Items[FaceEntry] = Field(default_factory=list, max_length=64)
    """In place of `shape`: each copy lies as one of these."""
    paint: str = Field(default="", max_length=40)
    """The colour that it is drawn in: a CSS name, or `#rrggbb`."""
    count: Count | None = None
    """A number, `[min, max]` or "any"."""
    turn: _Turn | None = None
    cost: Natural | None = None


class File(PositionFile):
    """A board to be covered, and the pieces."""

    board: DrawingField
    """A drawing or a size; `?` marks a cell that may stay empty."""
    pieces: dict[str, PieceEntry] | str | Items[str]
    """A table for each piece; or a set's name, "L,P,T" or "tetris:T,L"; or a list of those."""
    count: Count = 1
    """Copies of each piece: a number, `[min, max]` or "any"."""
    turn: _Turn = "free"
    """Pieces may be rotated and flipped, only rotated, or neither; "mirror" reflects solids too."""
    cost: Natural = 1
    """Of each piece, for the goal `least-cost`."""
    use: Annotated[_Use, spelt(_Use)] = "all"
    """With "some", a plain count means "at most"."""
    grid: Annotated[_Grid, spelt(_Grid, "grid")] | None = None
    """Squares, unless the pieces or a size imply another.

    On "half-squares", p, q, b and d draw halves.
    """
    colours: _Colours = ""
    """The board again, with a letter for each cell's colour and `.` for any."""
    wrap: Annotated[Wrap, spelt(Wrap, "way of wrapping")] | None = None
    """The last column joins the first, or the last row does, or both."""
    apart: Annotated[Apart, spelt(Apart)] | None = None
    """No two pieces share an edge, or even a corner."""
    placements: Items[LaidEntry] | str | Items[str] = Field(default_factory=list)
    """Pieces already laid: a list, or a drawing with each piece's letter on its cells."""
    labels: str | Items[str] = ""
    """What is printed on the board: a word for each square, row by row, or `.` for none."""
    months: Items[str] = Field(default_factory=list, max_length=12)
    """The labels' own words for the months, from January."""
    weekdays: Items[str] = Field(default_factory=list, max_length=7)
    """The labels' own words for the weekdays, from Monday."""
    date: str | datetime.date = ""
    """The cells labelled with its month, day and weekday stay open: "25 Dec", or "today"."""
    dice: Items[Items[Text] | str] = Field(default_factory=list, max_length=64)
    """For each die, the labels on its faces."""
    roll: Items[Text] | str = ""
    """The cells with these labels stay open, one for each die: "A1,C3", or "random"."""


class StoredAnswer(FileModel):
    placements: Items[LaidEntry]
