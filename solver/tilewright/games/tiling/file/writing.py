"""From a position to the tables of its file."""

from ....answers import Json
from ....geometry import Shape
from ....input.drawings import write_drawing
from ..position import Piece, Position
from .labels import write_date, write_labels


def write(position: Position) -> Json:
    tables: Json = {key: text for key in ("name", "about") if (text := getattr(position, key))}
    board = position.board | Shape.from_squares(position.date)
    tables["board"] = write_drawing(board, position.optional)
    if position.labels:
        tables["labels"] = write_labels(position.labels)
    tables |= {key: list(own) for key in ("months", "weekdays") if (own := getattr(position, key))}
    if position.date:
        tables["date"] = write_date(position)
    if position.laid:
        tables["placements"] = [placement.to_json() for placement in position.laid]
    tables["pieces"] = {piece.name: _write_piece(piece) for piece in position.pieces}
    return tables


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
