"""From a position to the tables of its file."""

from ....answers import Json
from ....geometry import HALF_SQUARES, SQUARES, Lattice
from ....input.drawings import write_colours, write_drawing
from ..amounts import as_number
from ..position import Face, Piece, Position, Stock
from .dates import write_date
from .dice import write_faces
from .labels import write_labels
from .mosaics import write_palette
from .worth import write_values


def write(position: Position) -> Json:
    tables: Json = {key: text for key in ("name", "about") if (text := getattr(position, key))}
    board, lattice = position.whole_board, position.lattice
    if lattice not in (SQUARES, HALF_SQUARES):
        tables["grid"] = lattice.name
    tables |= {key: rule for key in ("wrap", "apart") if (rule := getattr(position, key))}
    if position.is_mosaic:
        tables["mosaic"] = True
    if position.budget is not None:
        tables["budget"] = as_number(position.budget)
    tables["board"] = write_drawing(board, position.optional, lattice)
    if position.colours:
        tables["colours"] = write_colours(dict(position.colours), board, lattice)
    if position.values:
        tables["values"] = write_values(position.values, board, lattice)
    if position.labels:
        tables["labels"] = write_labels(position.labels, board, lattice)
    tables |= {key: list(own) for key in ("months", "weekdays") if (own := getattr(position, key))}
    if position.date:
        tables["date"] = write_date(position)
    if position.dice:
        tables["dice"] = [write_faces(die, position) for die in position.dice]
    if position.roll:
        tables["roll"] = write_faces(position.roll, position)
    if position.laid:
        tables["placements"] = [
            each.to_json() | ({"given": True} if each in position.given else {})
            for each in position.laid
        ]
    if position.palette:
        tables["palette"] = write_palette(position.palette)
    letters = [letter for letter, _ in position.colours]
    tables["pieces"] = {piece.name: _write_piece(piece, letters) for piece in position.pieces}
    return tables


def _write_piece(piece: Piece, letters: list[str]) -> Json:
    stocks = {letter: dict(piece.by_colour).get(letter, piece.stock) for letter in letters}
    counts = {letter: _write_count(stock) for letter, stock in stocks.items()}
    costs = {letter: as_number(stock.cost) for letter, stock in stocks.items()}
    faces = [_write_face(face, piece.lattice) for face in piece.faces]
    entry = {
        **(faces[0] if len(faces) == 1 else {"faces": faces}),
        "count": _unless_usual(counts, _write_count(piece.stock)),
        "turn": piece.turn,
        "cost": _unless_usual(costs, as_number(piece.cost)),
        "value": as_number(piece.value),
        "paint": piece.paint,
    }
    defaults = {"count": 1, "turn": "free", "cost": 1, "value": 0, "paint": ""}
    return {key: value for key, value in entry.items() if value != defaults.get(key)}


def _write_count(stock: Stock) -> object:
    if stock.is_supply:
        return stock.most
    return "any" if stock.most is None else [stock.least, stock.most]


def _unless_usual(by_colour: Json, usual: object) -> object:
    return usual if all(entry == usual for entry in by_colour.values()) else by_colour


def _write_face(face: Face, lattice: Lattice) -> Json:
    entry = {"shape": write_drawing(face.shape, lattice=lattice)}
    if face.colours:
        entry["colours"] = write_colours(dict(face.colours), face.shape, lattice)
    return entry
