"""From a tiling file to a position."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, TypedDict

from ....answers import Json, place_in_words
from ....geometry import Shape, Square
from ....input import Document, InputError, at_key, limits, nearest, quoted
from ....input.drawings import read_board, read_letters, read_shape
from ....input.fields import PlacementEntry, validate
from ....input.words import choose, look_up, overridden
from ..position import Piece, Placement, Position
from .copies import copies_in
from .keys import Count, File, PieceEntry, StoredAnswer, check_count
from .labels import read_labels, square_labelled, with_date
from .sets import read_sets

_OPTION_FOR_KEY = {"pieces": "pieces", "count": "copies", "date": "date"}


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
    position = Position(board, optional, _read_pieces(file), (), file.name, file.about, labels)
    position = replace(position, months=tuple(file.months), weekdays=tuple(file.weekdays))
    board -= Shape.from_squares(_read_cell(cell, position) for cell in without)
    labels = tuple((square, word) for square, word in labels if square in board.masks)
    position = replace(position, board=board, labels=labels)
    with at_key("date"):
        position = with_date(position, file.date) if file.date else position
    if not position.board:
        raise InputError("the board is left empty", "Take fewer cells off it.")
    position = replace(position, optional=optional & position.board)
    with at_key("placements"):
        return replace(position, laid=_read_laid(position, file.placements))


def read_layout(position: Position, placements: object) -> tuple[Placement, ...]:
    """The `placements` of an answer."""
    entries = validate(StoredAnswer, {"placements": placements}).placements
    with at_key("placements"):
        return _read_laid(position, entries)


def _read_file(tables: Json) -> File:
    pieces = look_up(tables, "pieces")
    if isinstance(pieces, dict):
        with at_key("pieces"):
            limits.check_piece_kinds(len(pieces))
    if isinstance(pieces, list) and any(isinstance(entry, dict) for entry in pieces):
        cure = "Name each in its heading, as [pieces.NAME]."
        raise InputError("these tables have no names", cure, key=("pieces",))
    # Without pieces a file is refused too, but only after the faults that it has got.
    return validate(File, tables if pieces is not None else tables | {"pieces": {}})


def _read_cell(cell: Any, position: Position) -> Square:
    if position.labels and isinstance(cell, str | int) and "," not in str(cell):
        return square_labelled(str(cell), position)
    try:
        row, column = map(int, cell.strip("[]() ").split(",") if isinstance(cell, str) else cell)
    except (TypeError, ValueError):
        cure = "Give a row and a column, as 0,3."
        raise InputError(f"{quoted(cell)} is not a cell", cure) from None
    if (row, column) not in position.board.masks:
        where = place_in_words((row, column))
        raise InputError(f"the board has no cell at {where}", "Count from 0, at the top left.")
    return row, column


def _read_pieces(file: File) -> tuple[Piece, ...]:
    with at_key("count"):
        check_count(file.count)
    if not file.pieces:
        cure = 'Add --pieces pentominoes, or give pieces = "pentominoes" or [pieces.NAME] tables.'
        raise InputError("there are no pieces", cure)
    with at_key("pieces"):
        if not isinstance(file.pieces, dict):
            return _read_sets(file.pieces, file)
        pieces, squares = [], 0
        for name, entry in file.pieces.items():
            with at_key(name):
                pieces.append(_read_piece(name, entry, file))
            squares += len(pieces[-1].shape.parts)
            limits.check_piece_squares(squares)
        return tuple(pieces)


def _read_sets(sets: str | list[str], file: File) -> tuple[Piece, ...]:
    pieces = []
    for name, shape, copies, turn in read_sets([sets] if isinstance(sets, str) else sets):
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
            cause = f"unknown piece {letter!r} at {place_in_words(squares.squares[0])}"
            raise InputError(cause, nearest(letter, pieces))
    return tuple(laid)


def _draws_halves(letter: str, squares: Shape, board: Shape) -> bool:
    """A drawing of laid pieces may show the board's half-squares as the board's own does."""
    return letter in "pqbd" and set(squares.squares) <= {half[:2] for half in board.halves}
