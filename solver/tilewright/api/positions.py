"""Making a `Puzzle`: from a file, from text, or from a file's keys given as keywords."""

import datetime
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, SupportsFloat, SupportsIndex, TypedDict, Unpack

from .. import files
from ..files import Puzzle, PuzzleLike, Source
from ..files.loading import Given
from ..input.values import Array, Cells, Matrix
from .options import GameOptions, LoadOptions, documents

Drawing = str | Sequence[str] | Sequence[int] | Matrix | Cells | Array
"""Text, its rows, a size, an array of 0 and 1, or a set of cells."""
Table = Mapping[str, Any]
Lines = str | Sequence[str]
Points = Sequence[Sequence[SupportsFloat]] | Array


class _Titled(TypedDict, total=False):
    name: Annotated[str, "The puzzle's title."]
    about: Annotated[str, "A sentence that describes it."]


class TilingKeys(_Titled, total=False):
    """The keywords of `tiling`."""

    count: Annotated[
        SupportsIndex | Sequence[SupportsIndex] | Literal["any"],
        'Copies of each piece: a number, [min, max] or "any". Default: 1.',
    ]
    turn: Annotated[Literal["free", "rotate", "fixed", "mirror"], "How the pieces may be turned."]
    cost: Annotated[SupportsFloat, "A piece's price, for `budget` and least-cost. Default: 1."]
    budget: Annotated[SupportsFloat, "The most that the pieces laid may cost."]
    value: Annotated[SupportsFloat, "What a piece earns, for the goal most-value. Default: 0."]
    values: Annotated[
        Lines | Sequence[Sequence[SupportsFloat]] | Array, "What each cell earns when covered."
    ]
    use: Annotated[Literal["all", "some"], 'With "some", pieces may be left over.']
    grid: Annotated[
        Literal["squares", "half-squares", "hexagons", "triangles", "cubes", "spheres"],
        "The kind of cell. Default: squares.",
    ]
    colours: Annotated[Lines, "A drawing of the board with a letter for each cell's colour."]
    mosaic: Annotated[bool, "Each piece lies on one of the board's colours."]
    palette: Annotated[Mapping[str, str | Table], "The `name` and `paint` of each colour's letter."]
    wrap: Annotated[Literal["columns", "rows", "both"], "Joins the board's opposite edges."]
    apart: Annotated[Literal["edges", "corners"], "What no two pieces may share."]
    placements: Annotated[Sequence[Table] | Lines, "Pieces already laid, as a list or a drawing."]
    labels: Annotated[Lines, "The names of the board's cells, for a calendar or for dice."]
    months: Annotated[Sequence[str], "The labels of a calendar's twelve months."]
    weekdays: Annotated[Sequence[str], "The labels of a calendar's seven weekdays."]
    date: Annotated[str | datetime.date, "The date to leave open on a calendar."]
    dice: Annotated[Sequence[Sequence[str]], "The labels on the faces of each die."]
    roll: Annotated[Lines, "The labels that the dice show, whose cells are left open."]


class CityBloxKeys(_Titled, total=False):
    """The keywords of `cityblox`."""

    level: Annotated[Literal[1, 2, "1", "1B", "2", "2B"], "The level of the rules. Default: 1."]
    height: Annotated[SupportsIndex, "The most levels of blocks at 1 and 1B; 1 is flat."]
    at_once: Annotated[bool, "The cards must stand together: no lot returns its blocks."]
    extra_notches: Annotated[bool, "Use the looser reading of levels 2 and 2B."]
    lot: Annotated[str | Sequence[SupportsIndex], 'A lot\'s studs. Default: "8x8".']
    deck: Annotated[bool, "Answer for every card alone."]
    pile: Annotated[Sequence[str], "The blocks on offer, for a hint."]
    placements: Annotated[Sequence[Table], "Blocks already built."]
    reserve: Annotated[Mapping[str, SupportsIndex], "How many of each block are still to be had."]
    blocks: Annotated[Mapping[str, Table], "Blocks to change or add, by `shape` and `count`."]


class TangramKeys(_Titled, total=False):
    """The keywords of `tangram`."""

    pieces: Annotated[Mapping[str, Table], "Pieces by name. Default: the classic seven."]
    turn: Annotated[Literal["free", "rotate"], 'With "rotate", no piece may be flipped.']
    placements: Annotated[Sequence[Table], "Pieces already laid, in the outline's coordinates."]
    tolerance: Annotated[SupportsFloat, "How far an edge may be off. Default: 0.03."]
    doubt: Annotated[str, "Why the outline may be misread. No layout is then `unknown`."]
    picture_error: Annotated[SupportsFloat, "How far the source picture is off the outline."]


@documents(GameOptions)
def load(
    source: Given,
    *,
    game: str | None = None,
    problem: int | None = None,
    **options: Unpack[GameOptions],
) -> Puzzle:
    """Read a position.

    `source` is a file, "-" for standard input, a shipped puzzle's name, a size such as "6x10", a
    mapping of a file's keys, or a drawing as an array or a set of cells. `game` gives the rules
    where the file does not, and `problem` picks one, counting from 1, of a file with several.
    """
    return files.load(source, game=game, problem=problem, **options)


@documents(GameOptions)
def loads(
    content: str | bytes,
    *,
    name: str = "",
    game: str | None = None,
    problem: int | None = None,
    **options: Unpack[GameOptions],
) -> Puzzle:
    """Read a position from a file's `content`, which may not name other files.

    The extension of `name` gives the format. Without one, it is TOML or a bare drawing. `game` and
    `problem` are as for `load`.
    """
    return files.loads(content, name=name, game=game, problem=problem, **options)


@documents(LoadOptions)
def convert(
    source: PuzzleLike, out: Source, *, force: bool = False, **options: Unpack[LoadOptions]
) -> None:
    """Write the position `source` in the format that the extension of `out` names.

    A file that is there is replaced only with `force`, and never if it is the source.
    """
    files.convert(source, out, force=force, **options)


@documents(TilingKeys, lambda game: ())
def tiling(
    board: Drawing, pieces: Lines | Mapping[str, Table | Drawing], **keys: Unpack[TilingKeys]
) -> Puzzle:
    """Make a tiling puzzle.

    `board` is a drawing, a size, an array or a set of cells. `pieces` is a named set such as
    "pentominoes", or maps each piece's name to its shape or to a table of its keys.
    """
    return load({"game": "tiling", "board": board, "pieces": _tables(pieces, "shape"), **keys})


@documents(CityBloxKeys, lambda game: ())
def cityblox(
    cards: Mapping[str, Table | Drawing] | Drawing, **keys: Unpack[CityBloxKeys]
) -> Puzzle:
    """Make a City Blox position.

    `cards` is one cut-out, or maps each card's name to its cut-out or to a table of its keys.
    """
    named = cards if isinstance(cards, Mapping) else {"card": cards}
    return load({"game": "cityblox", "cards": _tables(named, "cutout"), **keys})


@documents(TangramKeys, lambda game: ())
def tangram(outline: Points | Sequence[Points], **keys: Unpack[TangramKeys]) -> Puzzle:
    """Make a tangram puzzle. `outline` is one ring of `(x, y)` points, or several rings."""
    return load({"game": "tangram", "outline": outline, **keys})


def _tables(named: object, key: str) -> object:
    if not isinstance(named, Mapping):
        return named
    return {name: it if isinstance(it, Mapping) else {key: it} for name, it in named.items()}
