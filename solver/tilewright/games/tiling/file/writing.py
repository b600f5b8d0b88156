"""From a position to the tables of its file."""

from ....answers import Json
from ....geometry import HALF_SQUARES, SQUARES, Lattice
from ....input.drawings import write_colours, write_drawing
from ..position import Face, Piece, Position
from .dates import write_date
from .dice import write_faces
from .labels import write_labels


def write(position: Position) -> Json:
    tables: Json = {key: text for key in ("name", "about") if (text := getattr(position, key))}
    board, lattice = position.whole_board, position.lattice
    if lattice not in (SQUARES, HALF_SQUARES):
        tables["grid"] = lattice.name
    tables |= {key: rule for key in ("wrap", "apart") if (rule := getattr(position, key))}
    tables["board"] = write_drawing(board, position.optional, lattice)
    if position.colours:
        tables["colours"] = write_colours(dict(position.colours), board, lattice)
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
    tables["pieces"] = {piece.name: _write_piece(piece) for piece in position.pieces}
    return tables


def _write_piece(piece: Piece) -> Json:
    count: object = "any" if piece.most is None else [piece.least, piece.most]
    faces = [_write_face(face, piece.lattice) for face in piece.faces]
    entry = {
        **(faces[0] if len(faces) == 1 else {"faces": faces}),
        "count": piece.most if piece.is_supply else count,
        "turn": piece.turn,
        "cost": piece.cost,
        "paint": piece.paint,
    }
    defaults = {"count": 1, "turn": "free", "cost": 1, "paint": ""}
    return {key: value for key, value in entry.items() if value != defaults.get(key)}


def _write_face(face: Face, lattice: Lattice) -> Json:
    entry = {"shape": write_drawing(face.shape, lattice=lattice)}
    if face.colours:
        entry["colours"] = write_colours(dict(face.colours), face.shape, lattice)
    return entry
