"""Checks the evidence in a reason. It works from the position alone, and shares nothing with the
code that found the evidence.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ....answers import Foul, Json, Reason
from ....geometry import Shape
from ..position import Piece, Position
from .geometry import is_shut_in, ways_to_lie


def check_certificate(position: Position, reason: Reason) -> None:
    """Raises `Foul` unless the evidence proves that the position has no tiling."""
    if not _CHECKS[reason.kind](_what_is_left(position), reason.data):
        raise Foul("certificate", f"the {reason.kind} argument does not hold")


def _what_is_left(position: Position) -> Position:
    free = position.board - Shape.union(shape for _, shape in position.laid)
    used = Counter(name for name, _ in position.laid)
    pieces = [
        replace(
            piece,
            least=max(piece.least - used[piece.name], 0),
            most=None if piece.most is None else piece.most - used[piece.name],
        )
        for piece in position.pieces
    ]
    left = tuple(piece for piece in pieces if piece.most != 0)
    return Position(free, position.optional & free, left)


def _area_is_wrong(rest: Position, _: Json) -> bool:
    return not _can_fill(rest.pieces, rest.board, rest.optional)


def _region_is_unfillable(rest: Position, evidence: Json) -> bool:
    region = rest.board & Shape.from_squares(map(tuple, evidence["cells"]))
    stay_inside = all(is_shut_in(piece.shape, piece.shape) for piece in rest.pieces)
    pieces = tuple(replace(piece, least=0) for piece in rest.pieces)
    is_alone = stay_inside and is_shut_in(region, rest.board)
    return is_alone and not _can_fill(pieces, region, rest.optional & region)


def _cell_is_unreachable(rest: Position, evidence: Json) -> bool:
    row, column = evidence["cell"]
    unreached = (rest.board - rest.optional).masks.get((row, column), 0)
    for form in (form for piece in rest.pieces for form in ways_to_lie(piece.shape, piece.turn)):
        for down, right, quarters in form.parts:
            if form.moved(row - down, column - right).within(rest.board):
                unreached &= ~quarters
    return bool(unreached)


def _piece_has_no_place(rest: Position, evidence: Json) -> bool:
    piece = rest.piece_named[evidence["piece"]]
    return piece.least > 0 and not any(
        form.moved(row - form.parts[0][0], column - form.parts[0][1]).within(rest.board)
        for form in ways_to_lie(piece.shape, piece.turn)
        for row, column in rest.board.masks
    )


def _board_outweighs_pieces(rest: Position, evidence: Json) -> bool:
    weights = {(row, column): weight for row, column, weight in evidence["weights"]}
    board = sum(
        min(weights.get(square, 0), 0) if square in rest.optional.masks else weights.get(square, 0)
        for square in rest.board.squares
    )
    pieces = 0
    for piece, possible in _placement_weights(rest, evidence):
        heaviest = max(possible, default=0)
        copies = piece.most if heaviest > 0 else piece.least
        if copies is None:
            return False
        pieces += copies * heaviest
    return pieces < board


def _remainders_differ(rest: Position, evidence: Json) -> bool:
    modulus, total = evidence["modulus"], 0
    for row, column, weight in evidence["weights"]:
        if (row, column) in rest.optional.masks and weight % modulus:
            return False
        total += weight if (row, column) in rest.board.masks else 0
    for piece, possible in _placement_weights(rest, evidence):
        remainders = {weight % modulus for weight in possible}
        if remainders <= {0}:
            continue
        copies = _copies_that_area_allows(rest, piece)
        if len(remainders) > 1 or len(copies) > 1:
            return False
        total -= copies.start * remainders.pop()
    return bool(total % modulus)


def _copies_that_area_allows(rest: Position, piece: Piece) -> range:
    area, required = int(rest.board.area), int((rest.board - rest.optional).area)
    others = [other for other in rest.pieces if other is not piece]
    others_least = sum(other.least * int(other.shape.area) for other in others)
    others_most = sum(_most(other, area) * int(other.shape.area) for other in others)
    size = int(piece.shape.area)
    fewest = max(piece.least, -((others_most - required) // size))
    return range(fewest, min(_most(piece, area), (area - others_least) // size) + 1)


def _most(piece: Piece, plenty: int) -> int:
    return plenty if piece.most is None else min(piece.most, plenty)


def _can_fill(pieces: tuple[Piece, ...], region: Shape, optional: Shape) -> bool:
    """Whether any allowed choice of pieces has a suitable area, counted in halves."""
    room = int(2 * region.area)
    sums = 1
    for piece in pieces:
        size = int(2 * piece.shape.area)
        if piece.least * size > room:
            return False
        sums <<= piece.least * size
        for _ in range(_most(piece, room // size) - piece.least):
            more = (sums | sums << size) & ((2 << room) - 1)
            if more == sums:
                break
            sums = more
    return bool((sums & ((2 << room) - 1)) >> (room - int(2 * optional.area)))


def _placement_weights(rest: Position, evidence: Json) -> Iterator[tuple[Piece, set[int]]]:
    """Every weight that each piece can cover, found by sliding its forms over the board."""
    if rest.board.has_halves or any(piece.shape.has_halves for piece in rest.pieces):
        raise Foul("certificate", "weights prove nothing about half-squares")
    top, left, _, _ = rest.board.bounds
    given = {(row, column): weight for row, column, weight in evidence["weights"]}
    weights = np.full(rest.board.size, np.nan)
    for row, column in rest.board.squares:
        weights[row - top, column - left] = given.get((row, column), 0)
    for piece in rest.pieces:
        forms = ways_to_lie(piece.shape, piece.turn)
        yield piece, {weight for form in forms for weight in _sliding_sums(weights, form)}


def _sliding_sums(weights: NDArray[np.float64], form: Shape) -> list[int]:
    rows, columns = np.maximum(np.subtract(weights.shape, form.size) + 1, 0)
    if not rows or not columns:
        return []
    sums = np.zeros((rows, columns))
    for row, column in form.squares:
        sums += weights[row : row + rows, column : column + columns]
    return [int(weight) for weight in np.unique(sums[~np.isnan(sums)])]


_CHECKS: dict[str, Callable[[Position, Json], bool]] = {
    "area": _area_is_wrong,
    "region": _region_is_unfillable,
    "unreachable": _cell_is_unreachable,
    "no-place": _piece_has_no_place,
    "colouring": _board_outweighs_pieces,
    "parity": _remainders_differ,
}
