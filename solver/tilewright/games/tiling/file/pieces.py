"""The pieces of a tiling file, and the grid that they imply."""

from collections.abc import Iterator
from dataclasses import replace

from ....geometry import CUBES, HALF_SQUARES, LATTICES, SQUARES, Lattice, Shape
from ....input import InputError, at_key, limits, nearest, quoted
from ....input.drawings import RawDrawing, is_solid, read_colours
from ....input.pieces import read_shape_or_cells
from ....input.words import fold
from ..position import Face, Piece
from .keys import Count, FaceEntry, File, PieceEntry, check_count
from .sets import implied_lattice, read_sets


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


def read_pieces(file: File, lattice: Lattice, board: Shape) -> tuple[Piece, ...]:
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
                pieces.append(
                    _read_piece(Piece(name, tuple(faces), lattice=turning_on), entry, file)
                )
    return tuple(pieces)


def _read_sets(sets: str | list[str], file: File, lattice: Lattice) -> Iterator[Piece]:
    for name, shape, copies, own_turn in read_sets(sets, lattice):
        turn = own_turn if file.turn == "free" else file.turn
        piece = Piece(name, (Face(shape),), turn=turn, cost=file.cost, lattice=lattice)
        yield _counted(piece, file.count, file.use, copies)


def _read_piece(piece: Piece, entry: PieceEntry, file: File) -> Piece:
    with at_key("count"):
        check_count(entry.count)
    with at_key("paint"):
        paint = _read_paint(entry.paint) if entry.paint else ""
    cost = file.cost if entry.cost is None else entry.cost
    piece = replace(piece, turn=entry.turn or file.turn, cost=cost, paint=paint)
    return _counted(piece, file.count if entry.count is None else entry.count, file.use)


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


def _read_paint(paint: str) -> str:
    from PIL import ImageColor

    try:
        red, green, blue, *_ = ImageColor.getrgb(fold(paint))
    except ValueError:
        cure = f'{nearest(paint, ImageColor.colormap)} Any colour can be given as "#rrggbb".'
        raise InputError(f"unknown colour {quoted(paint)}", cure) from None
    return "#" + bytes(min(level, 255) for level in (red, green, blue)).hex()


def _counted(piece: Piece, count: Count, use: str, copies: int = 1) -> Piece:
    """The piece with this count; a set may hold several `copies` of it."""
    if count == "any":
        return replace(piece, least=0, most=None, is_supply=False)
    if isinstance(count, tuple):
        return replace(piece, least=count[0] * copies, most=count[1] * copies, is_supply=False)
    if use == "some":
        return replace(piece, least=0, most=count * copies, is_supply=False)
    return replace(piece, least=count * copies, most=count * copies)
