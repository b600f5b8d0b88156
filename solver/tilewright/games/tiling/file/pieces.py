"""The pieces of a tiling file, and the grid that they imply."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypeVar

from ....geometry import CUBES, HALF_SQUARES, LATTICES, SQUARES, Lattice, Shape
from ....input import InputError, at_key, limits
from ....input.drawings import RawDrawing, is_solid, read_colours
from ....input.pieces import read_shape_or_cells
from ..amounts import exact
from ..position import Face, Piece, Position, Stock
from .keys import Count, FaceEntry, File, PieceEntry, check_count
from .mosaics import letter_of, read_paint
from .sets import implied_lattice, read_sets

_Entry = TypeVar("_Entry")


def lattice_of(file: File) -> Lattice:
    """The lattice that the file's drawings are read on."""
    if file.grid:
        return LATTICES[file.grid]
    for key, drawing in drawings_of(file):
        with at_key(*key):
            if is_solid(drawing):
                return CUBES
    if not isinstance(file.pieces, dict):
        with at_key("pieces"):
            return implied_lattice(file.pieces)
    listed = [entry.cells for entry in file.pieces.values()]
    listed += [face.cells for entry in file.pieces.values() for face in entry.faces]
    return CUBES if any(cells and len(cells[0]) == 3 for cells in listed) else SQUARES


def drawings_of(file: File) -> Iterator[tuple[tuple[str, ...], RawDrawing]]:
    """The board's drawing and the pieces', each with its key."""
    yield ("board",), file.board
    for name, entry in file.pieces.items() if isinstance(file.pieces, dict) else ():
        if entry.shape is not None:
            yield ("pieces", name, "shape"), entry.shape
        for face in entry.faces:
            if face.shape is not None:
                yield ("pieces", name, "faces"), face.shape


def read_pieces(file: File, drawn: Position) -> tuple[Piece, ...]:
    """`drawn` has the board and its colours."""
    lattice, board = drawn.lattice, drawn.board
    with at_key("count"):
        check_count(file.count)
    if not file.pieces:
        cure = 'Add --pieces pentominoes, or give pieces = "pentominoes" or [pieces.NAME] tables.'
        raise InputError("there are no pieces", cure)
    # A half-square turns with its square, so a piece need not know whether any other has halves.
    turning_on = SQUARES if lattice is HALF_SQUARES else lattice
    pieces, cells = [], 0
    with at_key("pieces"):
        if not isinstance(file.pieces, dict):
            return tuple(_read_sets(file.pieces, file, turning_on))
        for name, entry in file.pieces.items():
            with at_key(name):
                faces = []
                for face in _read_faces(entry, lattice, board):
                    faces.append(face)
                    cells += len(face.shape.parts)
                    limits.check_piece_squares(cells)
                piece = Piece(name, tuple(faces), lattice=turning_on)
                pieces.append(_read_piece(piece, entry, file, drawn))
    return tuple(pieces)


def _read_sets(sets: str | list[str], file: File, lattice: Lattice) -> Iterator[Piece]:
    for name, shape, copies, own_turn in read_sets(sets, lattice):
        turn = own_turn if file.turn == "free" else file.turn
        piece = Piece(name, (Face(shape),), turn=turn, lattice=lattice, value=exact(file.value))
        yield replace(piece, **_stock(file.count, file.cost, file.use, copies)._asdict())


def _read_piece(piece: Piece, entry: PieceEntry, file: File, drawn: Position) -> Piece:
    with at_key("count"):
        count, counts = _by_colour(entry.count, file.count, drawn)
        for each in (count, *counts.values()):
            check_count(each)
    with at_key("cost"):
        cost, costs = _by_colour(entry.cost, file.cost, drawn)
    with at_key("paint"):
        paint = read_paint(entry.paint) if entry.paint else ""
    stocks = [
        (letter, _stock(counts.get(letter, count), costs.get(letter, cost), file.use))
        for letter, _ in (drawn.colours if counts or costs else ())
    ]
    # The first colour stands for the usual, so that equal stocks are equal however they are typed.
    usual = stocks[0][1] if stocks else _stock(count, cost, file.use)
    return replace(
        piece,
        turn=entry.turn or file.turn,
        paint=paint,
        value=exact(file.value if entry.value is None else entry.value),
        by_colour=tuple((letter, stock) for letter, stock in stocks if stock != usual),
        **usual._asdict(),
    )


def _by_colour(given: Any, default: _Entry, drawn: Position) -> tuple[_Entry, dict[str, _Entry]]:
    """A piece's count or cost: the usual one, and those of the colours that have their own."""
    if not isinstance(given, dict):
        return default if given is None else given, {}
    if not drawn.is_mosaic:
        raise InputError(
            "only a mosaic has tables by colour", "Add mosaic = true, or give a number."
        )
    own: dict[str, _Entry] = {}
    for colour, entry in given.items():
        with at_key(colour):
            if (letter := letter_of(colour, drawn)) in own:
                raise InputError(f"the colour {letter!r} is given twice", "Keep one.")
        own[letter] = entry
    return default, own


def _read_faces(entry: PieceEntry, lattice: Lattice, board: Shape) -> Iterator[Face]:
    if not entry.faces:
        yield _read_face(entry, lattice, board)
    elif entry.shape is not None or entry.cells is not None or entry.colours:
        cure = "Give each face its own shape and colours, and leave out the piece's."
        raise InputError("a piece with faces has no shape or colours of its own", cure)
    for index, face in enumerate(entry.faces):
        with at_key("faces", index):
            yield _read_face(face, lattice, board)


def _read_face(entry: PieceEntry | FaceEntry, lattice: Lattice, board: Shape) -> Face:
    shape = read_shape_or_cells(entry.shape, entry.cells, lattice, board)
    if shape is None:
        cure = "Draw the piece, or list its cells or its faces."
        raise InputError("the key 'shape' is missing", cure)
    with at_key("colours"):
        colours = read_colours(entry.colours, shape, lattice) if entry.colours else {}
    back = [-along for along in shape.corner] if colours else []
    return Face(shape.at_origin(), tuple((own, at.moved(*back)) for own, at in colours.items()))


def _stock(count: Count, cost: float, use: str, copies: int = 1) -> Stock:
    """A set may hold several `copies` of a piece."""
    if count == "any":
        return Stock(0, None, False, exact(cost))
    if isinstance(count, tuple):
        return Stock(count[0] * copies, count[1] * copies, False, exact(cost))
    if use == "some":
        return Stock(0, count * copies, False, exact(cost))
    return Stock(count * copies, count * copies, True, exact(cost))
