"""A tiling puzzle, and its file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypedDict

from pydantic import BeforeValidator, Field

from ...answers import Json, square_in_words
from ...geometry import Shape, Turn, orientations
from ...geometry.sets import SET_NAMES, named_set
from ...reading import Document, InputError, at_key, limits, nearest
from ...reading.drawings import read_board, read_letters, read_shape, write_drawing
from ...reading.fields import (
    DrawingField,
    FileModel,
    Natural,
    PlacementEntry,
    PositionFile,
    spelt,
    validate,
    write_placement,
)
from ...reading.words import choose, fold
from .lettering import copies_in


@dataclass(frozen=True)
class Piece:
    name: str
    shape: Shape
    least: int = 1
    most: int | None = 1
    """None is any number."""
    is_supply: bool = True
    """Its count was a plain number, which `best` reads as "at most"."""
    turn: Turn = "free"
    cost: int = 1

    @property
    def forms(self) -> tuple[Shape, ...]:
        return orientations(self.shape, self.turn)


class Placement(NamedTuple):
    piece: str
    shape: Shape

    def to_json(self) -> Json:
        return write_placement(self.piece, self.shape)


@dataclass(frozen=True)
class Position:
    board: Shape
    """Every cell, the optional ones included."""
    optional: Shape
    pieces: tuple[Piece, ...]
    laid: tuple[Placement, ...] = ()
    name: str = ""
    about: str = ""

    @cached_property
    def piece_named(self) -> Mapping[str, Piece]:
        return {piece.name: piece for piece in self.pieces}

    def as_supply(self) -> "Position":
        """The position as `best` reads it."""
        pieces = (replace(piece, least=0) if piece.is_supply else piece for piece in self.pieces)
        return replace(self, pieces=tuple(pieces))


class Details(TypedDict, total=False):
    complete: bool
    move: Json | None
    rectangle: list[int]


def _any_spelling(count: object) -> object:
    return "any" if isinstance(count, str) and fold(count) == "any" else count


_Count = Annotated[
    Natural | tuple[Natural, Natural] | Literal["any"], BeforeValidator(_any_spelling)
]
_Turn = Annotated[Turn, spelt(Turn, "way of turning")]
_Use = Literal["all", "some"]
_Grid = Literal["squares", "half-squares"]


class PieceEntry(FileModel):
    shape: DrawingField
    count: _Count | None = None
    turn: _Turn | None = None
    cost: Natural | None = None


class File(PositionFile):
    board: DrawingField
    """A drawing or a size; `?` marks a cell that may stay empty."""
    pieces: dict[str, PieceEntry] | str
    """A table for each piece, or the name of a set."""
    count: _Count = 1
    """Copies of each piece: a number, `[min, max]` or "any"."""
    turn: _Turn = "free"
    cost: Natural = 1
    use: Annotated[_Use, spelt(_Use)] = "all"
    """With "some", a plain count means "at most"."""
    grid: Annotated[_Grid, spelt(_Grid, "grid")] = "squares"
    """With "half-squares", the letters p, q, b and d draw halves."""
    placements: list[PlacementEntry] | str | list[str] = Field(default_factory=list)
    """Pieces already laid: a list, or a drawing with each piece's letter on its cells."""


class _StoredAnswer(FileModel):
    placements: list[PlacementEntry]


def read(document: Document, options: Mapping[str, Any]) -> Position:
    tables = document.tables
    if "pieces" in options:
        tables = {key: value for key, value in tables.items() if fold(key) != "pieces"}
        tables["pieces"] = options["pieces"]
    file = validate(File, tables)
    with at_key("board"):
        board, optional = read_board(file.board, half_letters=file.grid == "half-squares")
    for cell in options.get("without", ()):
        board -= _read_cell(cell, board)
    with at_key("pieces"):
        pieces = _read_pieces(file)
    position = Position(board, optional & board, pieces, (), file.name, file.about)
    with at_key("placements"):
        return replace(position, laid=_read_laid(position, file.placements))


def read_layout(position: Position, placements: object) -> tuple[Placement, ...]:
    """The `placements` of an answer."""
    entries = validate(_StoredAnswer, {"placements": placements}).placements
    with at_key("placements"):
        return _read_laid(position, entries)


def write(position: Position) -> Json:
    tables: Json = {key: text for key in ("name", "about") if (text := getattr(position, key))}
    tables["board"] = write_drawing(position.board, position.optional)
    if position.laid:
        tables["placements"] = [placement.to_json() for placement in position.laid]
    tables["pieces"] = {piece.name: _write_piece(piece) for piece in position.pieces}
    return tables


def _read_cell(cell: Any, board: Shape) -> Shape:
    try:
        row, column = map(int, cell.split(",") if isinstance(cell, str) else cell)
    except (TypeError, ValueError):
        raise InputError(f"{cell!r} is not a cell", "Give a row and a column, as 0,3.") from None
    if (row, column) not in board.masks:
        where = square_in_words((row, column))
        raise InputError(f"the board has no cell at {where}", "Count from 0, at the top left.")
    return Shape.from_squares([(row, column)])


def _read_pieces(file: File) -> tuple[Piece, ...]:
    if isinstance(file.pieces, str):
        return tuple(
            _counted(
                Piece(name, shape, turn=turn if file.turn == "free" else file.turn), file, copies
            )
            for name, shape, copies, turn in named_set(choose(file.pieces, SET_NAMES, "set"))
        )
    if not file.pieces:
        raise InputError("there are no pieces", 'Add one, or name a set such as "pentominoes".')
    limits.check_piece_kinds(len(file.pieces))
    pieces = []
    for name, entry in file.pieces.items():
        with at_key(name, "shape"):
            shape = read_shape(entry.shape, half_letters=file.grid == "half-squares").at_origin()
        own = file.model_copy(update=entry.model_dump(include={"count", "cost"}, exclude_none=True))
        with at_key(name):
            pieces.append(_counted(Piece(name, shape, turn=entry.turn or file.turn), own))
    return tuple(pieces)


def _counted(piece: Piece, file: File, copies: int = 1) -> Piece:
    """The piece with the file's count and cost; a set may hold several `copies` of it."""
    piece, count = replace(piece, cost=file.cost, is_supply=False), file.count
    if count == "any":
        return replace(piece, least=0, most=None)
    if isinstance(count, tuple):
        if count[0] > count[1]:
            raise InputError(f"the count {list(count)} runs backwards", "Write [min, max].")
        return replace(piece, least=count[0] * copies, most=count[1] * copies)
    if file.use == "some":
        return replace(piece, least=0, most=count * copies)
    return replace(piece, least=count * copies, most=count * copies, is_supply=True)


def _read_laid(
    position: Position, placements: list[PlacementEntry] | str | list[str]
) -> tuple[Placement, ...]:
    entries = [entry for entry in placements if isinstance(entry, PlacementEntry)]
    if placements and not entries:
        drawing = placements if isinstance(placements, str) else [str(row) for row in placements]
        return tuple(
            Placement(letter, shape)
            for letter, squares in read_letters(drawing).items()
            for shape in copies_in(squares, letter, _piece(position, letter).forms)
        )
    laid = []
    for index, entry in enumerate(entries):
        with at_key(index):
            laid.append(Placement(_piece(position, entry.piece).name, entry.shape()))
    return tuple(laid)


def _piece(position: Position, name: str) -> Piece:
    if name not in position.piece_named:
        raise InputError(f"unknown piece {name!r}", nearest(name, position.piece_named))
    return position.piece_named[name]


def _write_piece(piece: Piece) -> Json:
    count: object = "any" if piece.most is None else [piece.least, piece.most]
    entry = {
        "shape": write_drawing(piece.shape),
        "count": piece.most if piece.is_supply else count,
        "turn": piece.turn,
        "cost": piece.cost,
    }
    defaults = {"count": 1, "turn": "free", "cost": 1}
    return {key: value for key, value in entry.items() if value != defaults.get(key)}
