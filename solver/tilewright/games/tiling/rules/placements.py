"""Where a piece may lie: on the board, round its joins, on the right colours, and apart."""

from collections.abc import Iterator, Mapping
from itertools import product
from operator import add, sub

from ....geometry import Place, Shape
from ..position import Piece, Position
from .geometry import Way, ways_to_lie

_JOINTS = {"edges": ((-1, 0), (1, 0), (0, -1), (0, 1)), "corners": tuple(product((-1, 1), (-1, 1)))}


def every_placement(position: Position, piece: Piece) -> list[Shape]:
    """Every placement of a piece on the cells that are still open."""
    room, colours, found = open_cells(position), position.colour_at, set()
    for way in ways_to_lie(piece):
        for place in room.masks:
            offset = tuple(map(sub, place, way.shape.parts[0]))
            shape = _moved(position, way.shape, offset)
            if shape and shape.within(room) and clash(position, colours, way, offset) is None:
                found.add(shape)
    return sorted(found)


def readings(position: Position, piece: Piece, shape: Shape) -> Iterator[tuple[Way, Place]]:
    """Each way of lying, with its offset, by which the piece covers just these cells."""
    for way in ways_to_lie(piece):
        if len(way.shape.parts) == len(shape.parts):
            for part in shape.parts if position.wrap else shape.parts[:1]:
                offset = tuple(map(sub, part[:-1], way.shape.parts[0]))
                if _moved(position, way.shape, offset) == shape:
                    yield way, offset


def clash(position: Position, board: Mapping[Place, str], way: Way, offset: Place) -> Place | None:
    """The first place at which the piece's colour and the board's differ."""
    shown = ((wrapped(position, tuple(map(add, at, offset))), own) for at, own in way.colours)
    return min((place for place, own in shown if board.get(place, own) != own), default=None)


def joints(position: Position, shape: Shape) -> set[Place]:
    """The edges or corners that it may share with no other piece, in half rows and columns."""
    rows, columns = position.periods if position.apart else (0, 0)
    return {
        (_round(2 * row + down, 2 * rows), _round(2 * column + right, 2 * columns))
        for down, right in _JOINTS.get(position.apart or "", ())
        for row, column in shape.masks
    }


def open_cells(position: Position) -> Shape:
    """The cells that are neither covered nor too near what is laid."""
    laid = Shape.union(shape for _, shape in position.laid)
    free = position.board - laid
    if not (taken := joints(position, laid)):
        return free
    return Shape(tuple(p for p in free.parts if taken.isdisjoint(joints(position, Shape((p,))))))


def wrapped(position: Position, place: Place) -> Place:
    return tuple(map(_round, place, position.periods))


def _moved(position: Position, shape: Shape, offset: Place) -> Shape | None:
    """The shape moved and wrapped; None if it comes round the board to overlap itself."""
    moved = shape.moved(*offset)
    if position.wrap:
        moved = Shape.of((*wrapped(position, part[:-1]), part[-1]) for part in moved.parts)
    return moved if len(moved.parts) == len(shape.parts) else None


def _round(along: int, period: int) -> int:
    return along % period if period else along
