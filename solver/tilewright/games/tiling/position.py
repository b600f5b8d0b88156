"""A tiling puzzle, read from its file and written back."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple, TypedDict

from ...answers import Json, square_in_words
from ...geometry import ROTATIONS, SYMMETRIES, Shape, Square, Turn, orientations
from ...geometry.sets import SET_NAMES, named_set
from ...reading import Document, InputError, at_key, limits, nearest, quoted
from ...reading.drawings import read_board, read_letters, read_shape, write_drawing
from ...reading.fields import PlacementEntry, validate, write_placement
from ...reading.words import choose, look_up, overridden
from .file import Count, File, PieceEntry, StoredAnswer, check_count
from .labels import Labels, read_labels, squares_of_date, write_labels
from .lettering import copies_in

_OPTION_FOR_KEY = {"pieces": "pieces", "count": "copies", "date": "date"}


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
    labels: Labels = ()
    """What is printed on squares of the board, and on those of the date."""
    date: tuple[Square, ...] = ()
    """The squares that must stay open on a calendar. They are not part of `board`."""

    @cached_property
    def piece_named(self) -> Mapping[str, Piece]:
        return {piece.name: piece for piece in self.pieces}

    def as_supply(self) -> "Position":
        """The position as `best` reads it."""
        pieces = (replace(piece, least=0) if piece.is_supply else piece for piece in self.pieces)
        return replace(self, pieces=tuple(pieces))

    def check_placement_limit(self) -> None:
        """Refuse a position with too many placements, before an engine is even imported."""
        free = self.board - Shape.union(shape for _, shape in self.laid)
        (rows, columns), used = free.size, Counter(name for name, _ in self.laid)
        placements = cells = 0
        for piece in self.pieces:
            if piece.most is not None and piece.most <= used[piece.name]:
                continue
            for (height, width), forms in _forms_by_size(piece.shape, piece.turn):
                corners = max(0, rows - height + 1) * max(0, columns - width + 1)
                placements += (places := int(forms * min(corners, len(free.parts))))
                cells += places * len(piece.shape.parts)
            limits.check_placements(placements, cells)


@lru_cache(maxsize=1024)
def _forms_by_size(shape: Shape, turning: Turn) -> Sequence[tuple[tuple[int, int], float]]:
    """How many of a piece's forms lie each way round. Making them would take ten times as long."""
    height, width = shape.size
    if turning == "fixed":
        return [((height, width), 1)]
    turns = SYMMETRIES if turning == "free" else ROTATIONS
    centred = {(2 * r + 1 - height, 2 * c + 1 - width): mask for r, c, mask in shape.parts}
    symmetries = 1 + sum(
        all(centred.get(turn.square(*at)) == turn.quarters(mask) for at, mask in centred.items())
        for turn in turns[1:]
    )
    return [(size, len(turns) / symmetries / 2) for size in ((height, width), (width, height))]


class Details(TypedDict, total=False):
    complete: bool
    move: Json | None
    rectangle: list[int]
    rung: Literal["cell", "piece", "region", "look-ahead", "guess", "search"]
    why: str


def from_drawing(drawing: str, name: str) -> Json:
    return {"name": name, "board": drawing}


def read(document: Document, options: Mapping[str, Any]) -> Position:
    given = {key: options[option] for key, option in _OPTION_FOR_KEY.items() if option in options}
    try:
        return _read(_read_file(overridden(document.tables, given)), options.get("without", ()))
    except InputError as error:
        if error.key and error.key[0] in given:
            error.cause, error.key = f"--{_OPTION_FOR_KEY[str(error.key[0])]}: {error.cause}", ()
        raise


def _read(file: File, without: Iterable[object]) -> Position:
    with at_key("board"):
        board, optional = read_board(file.board, half_letters=file.grid == "half-squares")
    with at_key("labels"):
        labels = read_labels(file.labels, board)
    board -= Shape.from_squares(_read_cell(cell, board) for cell in without)
    labels = tuple((square, word) for square, word in labels if square in board.masks)
    with at_key("date"):
        date = squares_of_date(file.date, labels) if file.date else ()
    if not (board := board - Shape.from_squares(date)):
        raise InputError("the board is left empty", "Take fewer cells off it.")
    pieces = _read_pieces(file)
    position = Position(board, optional & board, pieces, (), file.name, file.about, labels, date)
    with at_key("placements"):
        return replace(position, laid=_read_laid(position, file.placements))


def read_layout(position: Position, placements: object) -> tuple[Placement, ...]:
    """The `placements` of an answer."""
    entries = validate(StoredAnswer, {"placements": placements}).placements
    with at_key("placements"):
        return _read_laid(position, entries)


def write(position: Position) -> Json:
    tables: Json = {key: text for key in ("name", "about") if (text := getattr(position, key))}
    board = position.board | Shape.from_squares(position.date)
    tables["board"] = write_drawing(board, position.optional)
    if position.labels:
        tables["labels"] = write_labels(position.labels)
    if position.date:
        tables["date"] = " ".join(map(dict(position.labels).__getitem__, position.date))
    if position.laid:
        tables["placements"] = [placement.to_json() for placement in position.laid]
    tables["pieces"] = {piece.name: _write_piece(piece) for piece in position.pieces}
    return tables


def _read_file(tables: Json) -> File:
    pieces = look_up(tables, "pieces")
    if isinstance(pieces, dict):
        with at_key("pieces"):
            limits.check_piece_kinds(len(pieces))
    # Without pieces a file is refused too, but only after the faults that it has got.
    return validate(File, tables if pieces is not None else tables | {"pieces": {}})


def _read_cell(cell: Any, board: Shape) -> Square:
    try:
        row, column = map(int, cell.strip("[]() ").split(",") if isinstance(cell, str) else cell)
    except (TypeError, ValueError):
        cure = "Give a row and a column, as 0,3."
        raise InputError(f"{quoted(cell)} is not a cell", cure) from None
    if (row, column) not in board.masks:
        where = square_in_words((row, column))
        raise InputError(f"the board has no cell at {where}", "Count from 0, at the top left.")
    return row, column


def _read_pieces(file: File) -> tuple[Piece, ...]:
    with at_key("count"):
        check_count(file.count)
    if not file.pieces:
        cure = 'Add --pieces pentominoes, or give pieces = "pentominoes" or [pieces.NAME] tables.'
        raise InputError("there are no pieces", cure)
    with at_key("pieces"):
        if isinstance(file.pieces, str):
            return _read_set(file.pieces, file)
        pieces, squares = [], 0
        for name, entry in file.pieces.items():
            with at_key(name):
                pieces.append(_read_piece(name, entry, file))
            squares += len(pieces[-1].shape.parts)
            limits.check_piece_squares(squares)
        return tuple(pieces)


def _read_set(set_name: str, file: File) -> tuple[Piece, ...]:
    pieces = []
    for name, shape, copies, turn in named_set(choose(set_name, SET_NAMES, "set of pieces")):
        piece = Piece(name, shape, turn=turn if file.turn == "free" else file.turn, cost=file.cost)
        pieces.append(_counted(piece, file.count, file.use, copies))
    return tuple(pieces)


def _read_piece(name: str, entry: PieceEntry, file: File) -> Piece:
    with at_key("shape"):
        shape = read_shape(entry.shape, half_letters=file.grid == "half-squares").at_origin()
    with at_key("count"):
        check_count(entry.count)
    cost = file.cost if entry.cost is None else entry.cost
    piece = Piece(name, shape, turn=entry.turn or file.turn, cost=cost)
    return _counted(piece, file.count if entry.count is None else entry.count, file.use)


def _counted(piece: Piece, count: Count, use: str, copies: int = 1) -> Piece:
    """The piece with this count; a set may hold several `copies` of it."""
    if count == "any":
        return replace(piece, least=0, most=None, is_supply=False)
    if isinstance(count, tuple):
        return replace(piece, least=count[0] * copies, most=count[1] * copies, is_supply=False)
    if use == "some":
        return replace(piece, least=0, most=count * copies, is_supply=False)
    return replace(piece, least=count * copies, most=count * copies)


def _read_laid(
    position: Position, placements: Sequence[PlacementEntry] | str | Sequence[str]
) -> tuple[Placement, ...]:
    entries = [entry for entry in placements if isinstance(entry, PlacementEntry)]
    if placements and not entries:
        drawing = placements if isinstance(placements, str) else [str(row) for row in placements]
        return _read_lettered(position, drawing)
    laid = []
    for index, entry in enumerate(entries):
        with at_key(index):
            name = entry.piece
            if name not in position.piece_named:
                name = choose(name, position.piece_named, "piece")
            laid.append(Placement(name, entry.shape()))
    return tuple(laid)


def _read_lettered(position: Position, drawing: str | list[str]) -> tuple[Placement, ...]:
    pieces, laid = position.piece_named, []
    for letter, squares in read_letters(drawing, pieces).items():
        if letter in pieces:
            copies = copies_in(squares, letter, pieces[letter].forms)
            laid += [Placement(letter, shape) for shape in copies]
        elif not _draws_halves(letter, squares, position.board):
            cause = f"unknown piece {letter!r} at {square_in_words(squares.squares[0])}"
            raise InputError(cause, nearest(letter, pieces))
    return tuple(laid)


def _draws_halves(letter: str, squares: Shape, board: Shape) -> bool:
    """A drawing of laid pieces may show the board's half-squares as the board's own does."""
    return letter in "pqbd" and set(squares.squares) <= {half[:2] for half in board.halves}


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
