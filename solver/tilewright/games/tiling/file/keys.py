"""The keys of a tiling file."""

import datetime
import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from ....geometry import Turn
from ....input import InputError, quoted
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

LARGEST_AMOUNT = 10**9
MOST_DECIMALS = 6


def _check_decimals(number: float) -> float:
    if round(number, MOST_DECIMALS) != number:
        cause = f"{quoted(number)} is past the limit of {MOST_DECIMALS} decimals"
        raise InputError(cause, "Round it.")
    return number


def _as_rows(typed: object) -> object:
    """Takes rows of numbers, or layers of them, as an array gives."""
    if not (isinstance(typed, list | tuple) and typed and isinstance(typed[0], list | tuple)):
        return typed
    if typed[0] and isinstance(typed[0][0], list | tuple):
        return "\n\n".join(str(_as_rows(layer)) for layer in typed)
    rows = (row if isinstance(row, list | tuple) else [row] for row in typed)
    return "\n".join(" ".join(map(str, row)) for row in rows)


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
_Value = Annotated[
    float,
    Field(ge=-LARGEST_AMOUNT, le=LARGEST_AMOUNT, allow_inf_nan=False),
    AfterValidator(_check_decimals),
]
_Cost = Annotated[
    float, Field(ge=0, le=LARGEST_AMOUNT, allow_inf_nan=False), AfterValidator(_check_decimals)
]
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
    colour: Text = ""
    """In a mosaic, the letter of the colour that it lies on. It may be left out."""


class SwatchEntry(FileModel):
    """What a colour is called, and how it is drawn."""

    name: Text = Field(default="", max_length=60)
    paint: str = Field(default="", max_length=40)
    """A CSS name, or `#rrggbb`."""


class PaletteFile(FileModel):
    palette: dict[str, SwatchEntry | str] = Field(min_length=1, max_length=1000)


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
    count: Count | dict[str, Count] | None = None
    """A number, `[min, max]` or "any". In a mosaic it is for each colour, or a table by colour."""
    turn: _Turn | None = None
    cost: _Cost | dict[str, _Cost] | None = None
    """The price of each copy. In a mosaic it may be a table by colour."""
    value: _Value | None = None
    """What each copy earns."""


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
    cost: _Cost = 1
    """The price of each piece, for `budget` and the goal `least-cost`."""
    budget: _Cost | None = None
    """The most that the pieces laid may cost."""
    value: _Value = 0
    """What each piece earns, for the goal `most-value`."""
    values: Annotated[str | Items[str], BeforeValidator(_as_rows)] = ""
    """What each cell earns when it is covered: a number for each, row by row, or `.` for 0."""
    use: Annotated[_Use, spelt(_Use)] = "all"
    """With "some", a plain count means "at most"."""
    grid: Annotated[_Grid, spelt(_Grid, "grid")] | None = None
    """Squares, unless the pieces or a size imply another.

    On "half-squares", p, q, b and d draw halves.
    """
    colours: _Colours = ""
    """The board again, with a letter for each cell's colour and `.` for any."""
    mosaic: bool = False
    """Each piece lies on one of the board's `colours`, and its count is for each colour."""
    palette: dict[str, SwatchEntry | str] = Field(default_factory=dict)
    """For each colour's letter, its name and its paint, or a CSS name that is both."""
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
