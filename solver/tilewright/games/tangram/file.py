"""The keys of a tangram file."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Annotated, Any, TypedDict

import shapely
from pydantic import Field

from ...answers import Json
from ...input import Document, InputError, at_key
from ...input.fields import FileModel, Items, PositionFile, Text, spelt, validate
from ...input.words import choose
from .position import (
    CLASSIC,
    DEFAULT_TOLERANCE,
    SET_AREA,
    Piece,
    Placement,
    Position,
    Ring,
    Turn,
    pairs,
    positive,
    rounded,
    signed_area,
)
from .regions import figure_of, inside, rings_of, shared_area, united

MOST_PIECES = 40
MOST_PIECE_CORNERS = 16
MOST_TOLERANCE = 0.2

_Number = Annotated[float, Field(ge=-1e9, le=1e9, allow_inf_nan=False)]
_Point = tuple[_Number, _Number]
_PieceNumber = Annotated[float, Field(ge=-1e12, le=1e12, allow_inf_nan=False)]
"""It has the wider range, since a closest layout may jut out of its outline."""
_Vertices = Annotated[
    Items[tuple[_PieceNumber, _PieceNumber]], Field(min_length=3, max_length=MOST_PIECE_CORNERS + 1)
]


class PieceEntry(FileModel):
    vertices: _Vertices
    """The corners of a piece, in order, at any scale that the whole set shares."""
    count: Annotated[int, Field(ge=1, le=MOST_PIECES)] = 1


class PlacementEntry(FileModel):
    """A piece and where its corners lie, in the outline's coordinates."""

    piece: Text
    vertices: _Vertices
    given: bool = False
    """It is part of the challenge, and is never taken back."""


class File(PositionFile):
    outline: Items[Items[_Point]] | Items[_Point] | None = None
    """Rings of [x, y], with y downwards, or one bare ring. A ring within another is a hole.
    Without it, the figure is the one that `placements` make."""
    pieces: dict[str, PieceEntry] | None = None
    """Pieces by name, in place of the classic seven."""
    turn: Annotated[Turn, spelt(Turn)] = "free"
    """With "rotate", no piece may be flipped."""
    placements: Items[PlacementEntry] = Field(default_factory=list)
    """Pieces already laid."""
    tolerance: Annotated[float, Field(ge=0, le=MOST_TOLERANCE)] = DEFAULT_TOLERANCE
    """How far an edge may be off, in sides of the square piece."""
    doubt: Text = ""
    """Why the outline may be a misreading of its picture. If there is a doubt, a figure with no
    layout is `unknown`, and not `infeasible`."""
    picture_error: Annotated[float, Field(ge=0, le=1)] = 0.0
    """How far the picture's own figure is off the outline, in sides of the square piece. It is
    set as a picture is read, and is not saved. No whole layout has a smaller `error`."""


class _Layout(FileModel):
    placements: Items[PlacementEntry]


class Details(TypedDict, total=False):
    complete: bool
    closest: float
    error: float
    exact: bool
    move: Json | None
    remove: list[Json]


def read(document: Document, options: Mapping[str, Any]) -> Position:
    file = validate(File, {**document.tables, **options})
    with at_key("pieces"):
        pieces = CLASSIC if file.pieces is None else _pieces(file.pieces)
    laid = _placements(pieces, file.placements)
    rings: Any = file.outline
    if rings is None:
        outline, laid = _outline_of(laid, pieces), ()
    else:
        outline = tuple(map(_ring, [rings] if rings and isinstance(rings[0], tuple) else rings))
    with at_key("outline"):
        figure = figure_of(outline)
    notes = file.name, file.about, file.doubt, file.picture_error
    return Position(outline, figure, pieces, file.turn, laid, file.tolerance, *notes)


def write(position: Position) -> Json:
    pieces = {
        name: {"vertices": pairs(corners), "count": copies}
        for name, corners, copies in position.pieces
    }
    tables = {
        "game": "tangram",
        "name": position.name or None,
        "about": position.about or None,
        "outline": [pairs(ring) for ring in position.outline],
        "turn": None if position.turn == "free" else position.turn,
        "tolerance": None if position.tolerance == DEFAULT_TOLERANCE else position.tolerance,
        "doubt": position.doubt or None,
        "placements": [placement.to_json() for placement in position.laid] or None,
        "pieces": None if position.pieces == CLASSIC else pieces,
    }
    return {key: value for key, value in tables.items() if value is not None}


def read_layout(position: Position, entries: object) -> tuple[Placement, ...]:
    """The placements of an answer."""
    return _placements(position.pieces, validate(_Layout, {"placements": entries}).placements)


def read_move(position: Position, entry: object) -> Placement:
    return _placement(position.pieces, validate(PlacementEntry, entry))


def _outline_of(layout: Sequence[Placement], pieces: Sequence[Piece]) -> tuple[Ring, ...]:
    """The figure that a whole layout makes."""
    missing = InputError("there is no outline", "Give one, or a placement for every piece.")
    if Counter(each.piece for each in layout) != {name: copies for name, _, copies in pieces}:
        raise missing
    regions = [(name, inside(corners)) for name, corners, _ in layout]
    if (unit := math.sqrt(sum(region.area for _, region in regions) / SET_AREA)) < 1e-9:
        raise missing
    for (name, one), (other_name, other) in combinations(regions, 2):
        if shared_area(one, other, unit) > 1e-3 * unit**2:
            raise InputError(f"{name} overlaps {other_name}", "Part them.", key=("placements",))
    figure = united([region for _, region in regions], 1e-4 * unit)
    return tuple(rounded(ring, unit) for ring in rings_of(figure, speck=1e-5 * figure.area))


def _ring(points: Sequence[tuple[float, float]]) -> Ring:
    """A ring, without the repeat of the first corner that some programs close it with."""
    ring = tuple(complex(x, y) for x, y in points)
    return ring[:-1] if len(ring) > 3 and ring[0] == ring[-1] else ring


def _placements(pieces: Sequence[Piece], entries: list[PlacementEntry]) -> tuple[Placement, ...]:
    placements = []
    for index, entry in enumerate(entries):
        with at_key("placements", index):
            placements.append(_placement(pieces, entry))
    return tuple(placements)


def _placement(pieces: Sequence[Piece], entry: PlacementEntry) -> Placement:
    with at_key("piece"):
        name = choose(entry.piece, [piece.name for piece in pieces], "piece")
    return Placement(name, _ring(entry.vertices), entry.given)


def _pieces(entries: Mapping[str, PieceEntry]) -> tuple[Piece, ...]:
    if not entries:
        raise InputError("there are no pieces", "Leave the key out for the classic seven.")
    if sum(entry.count for entry in entries.values()) > MOST_PIECES:
        raise InputError(f"the set is past the limit of {MOST_PIECES} pieces", "Use fewer.")
    pieces = []
    for name, entry in entries.items():
        with at_key(name, "vertices"):
            pieces.append(Piece(name, _simple(_ring(entry.vertices)), entry.count))
    return tuple(pieces)


def _simple(ring: Ring) -> Ring:
    ring = positive(ring)
    is_simple = len(set(ring)) == len(ring) and shapely.LinearRing(pairs(ring)).is_simple
    if not is_simple or signed_area(ring) < 1e-18:
        cause = "the piece crosses or touches itself, or encloses nothing"
        raise InputError(cause, "List its corners in order, each once.")
    return ring
