"""The checker for certificates of infeasibility: area, region, colouring and parity arguments.

It works from the position alone, and shares nothing with the code that found the evidence.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ....answers import Foul, Json, Reason
from ....geometry import Place, Shape
from ..position import Piece, Position
from .geometry import Way, is_shut_in, ways_to_lie
from .placements import open_cells, wrapped

_Array = NDArray[Any]


class _Rest:
    """What is left of a position. Its arrays are the board's box, twice round each join."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.board = position.board - Shape.union(shape for _, shape in position.laid)
        self.optional = position.optional & self.board
        used = Counter(map(position.kind_of, position.laid))
        pieces = [
            replace(
                piece,
                least=max(piece.least - used[piece.kind], 0),
                most=None if piece.most is None else piece.most - used[piece.kind],
            )
            for piece in position.by_colour.pieces
        ]
        self.pieces = tuple(piece for piece in pieces if piece.most != 0)
        self._wraps = np.array(position.periods) > 0
        self._corner = np.where(self._wraps, 0, position.board.corner)
        self._size = np.where(self._wraps, position.periods, position.board.size)

    def array(self, values: Mapping[Place, int]) -> _Array:
        box = np.zeros(self._size, np.int64)
        for place, value in values.items():
            box[tuple(place - self._corner)] = value
        return np.tile(box, self._wraps + 1)

    def under(self, array: _Array, way: Way) -> dict[Place, _Array]:
        """The value beneath each place of a piece, for each spot of its box's corner."""
        sides = zip(self.position.periods, self._size.tolist(), way.shape.size, strict=True)
        spots = [period or max(side - extent + 1, 0) for period, side, extent in sides]
        beneath = {}
        for place in way.shape.masks:
            firsts = wrapped(self.position, place) if self.position.wrap else place
            beneath[place] = array[tuple(map(slice, firsts, map(add, firsts, spots)))]
        return beneath

    def fits(self, way: Way) -> _Array:
        """Whether the piece fits, for each spot that the corner of its box can take."""
        masks = way.shape.masks
        is_whole = len({wrapped(self.position, place) for place in masks}) == len(masks)
        fits = np.array(is_whole)
        for place, free in self.under(self._open, way).items():
            fits = fits & (free & masks[place] == masks[place])
        colours = self.under(self._colours, way) if way.colours else {}
        for place, letter in way.colours:
            fits &= np.isin(colours[place], (0, ord(letter)))
        return fits

    @cached_property
    def _open(self) -> _Array:
        return self.array(open_cells(self.position).masks)

    @cached_property
    def _colours(self) -> _Array:
        return self.array({place: ord(own) for place, own in self.position.colour_at.items()})


def check_certificate(position: Position, reason: Reason) -> None:
    """Raises `Foul` unless the evidence proves that the position has no tiling."""
    if not _CHECKS[reason.kind](_Rest(position), reason.data):
        raise Foul("certificate", f"the {reason.kind} argument does not hold")


def _area_is_wrong(rest: _Rest, _: Json) -> bool:
    return not _can_fill(rest.pieces, rest.board, rest.optional)


def _region_is_unfillable(rest: _Rest, evidence: Json) -> bool:
    region, grid = (
        rest.board & rest.position.cells_at(evidence["cells"]),
        rest.position.lattice.name,
    )
    shapes = (face.shape for piece in rest.pieces for face in piece.faces)
    stay_inside = not rest.position.wrap and all(is_shut_in(s, s, grid) for s in shapes)
    pieces = tuple(replace(piece, least=0) for piece in rest.pieces)
    is_alone = stay_inside and is_shut_in(region, rest.board, grid)
    return is_alone and not _can_fill(pieces, region, rest.optional & region)


def _cell_is_unreachable(rest: _Rest, evidence: Json) -> bool:
    cell = tuple(evidence["cell"])
    if not (unreached := (rest.board - rest.optional).masks.get(cell, 0)):
        return False
    is_cell = rest.array({cell: 1})
    for way in (way for piece in rest.pieces for way in ways_to_lie(piece)):
        fits = rest.fits(way)
        for place, reaches in rest.under(is_cell, way).items():
            if reaches[fits].any():
                unreached &= ~way.shape.masks[place]
    return bool(unreached)


def _piece_has_no_place(rest: _Rest, evidence: Json) -> bool:
    return any(
        piece.least > 0 and not any(rest.fits(way).any() for way in ways_to_lie(piece))
        for piece in rest.pieces
        if piece.name == evidence["piece"]
    )


def _stock_is_short(rest: _Rest, evidence: Json) -> bool:
    """The number needed is the solver's word, as a search is. The number to be had is checked."""
    kind = evidence["piece"], evidence.get("colour", "")
    pieces = rest.position.by_colour.pieces
    is_stocked = any((p.kind, p.most) == (kind, evidence["available"]) for p in pieces)
    return is_stocked and bool(evidence["needed"] > evidence["available"])


def _board_outweighs_pieces(rest: _Rest, evidence: Json) -> bool:
    weights = _weights(rest, evidence)
    board = sum(min(w, 0) if place in rest.optional.masks else w for place, w in weights.items())
    pieces = 0
    for piece, possible in _placement_weights(rest, weights):
        heaviest = max(possible, default=0)
        copies = piece.most if heaviest > 0 else piece.least
        if copies is None:
            return False
        pieces += copies * heaviest
    return pieces < board


def _remainders_differ(rest: _Rest, evidence: Json) -> bool:
    modulus, weights = evidence["modulus"], _weights(rest, evidence)
    if any(weights.get(place, 0) % modulus for place in rest.optional.masks):
        return False
    total = sum(weights.values())
    for piece, possible in _placement_weights(rest, weights):
        remainders = {weight % modulus for weight in possible}
        if remainders <= {0}:
            continue
        copies = _copies_that_area_allows(rest, piece)
        if len(remainders) > 1 or len(copies) > 1:
            return False
        total -= copies.start * remainders.pop()
    return bool(total % modulus)


def _copies_that_area_allows(rest: _Rest, piece: Piece) -> range:
    area, required = int(rest.board.area), int((rest.board - rest.optional).area)
    others = [other for other in rest.pieces if other is not piece]
    others_least = sum(other.least * int(other.areas[0]) for other in others)
    others_most = sum(_most(other, area) * int(other.areas[-1]) for other in others)
    fewest = max(piece.least, -((others_most - required) // int(piece.areas[-1])))
    return range(fewest, min(_most(piece, area), (area - others_least) // int(piece.areas[0])) + 1)


def _most(piece: Piece, plenty: int) -> int:
    return plenty if piece.most is None else min(piece.most, plenty)


def _can_fill(pieces: tuple[Piece, ...], region: Shape, optional: Shape) -> bool:
    """Whether any allowed choice of pieces has a suitable area, counted in halves."""
    room = int(2 * region.area)
    sums = 1
    for piece in pieces:
        sizes = [int(2 * area) for area in piece.areas]
        if piece.least * sizes[0] > room:
            return False
        for copy in range(_most(piece, room // sizes[0])):
            more = sums if copy >= piece.least else 0
            for size in sizes:
                more |= (sums << size) & ((2 << room) - 1)
            if more == sums:
                break
            sums = more
    return bool(sums >> (room - int(2 * optional.area)))


def _weights(rest: _Rest, evidence: Json) -> dict[Place, int]:
    given = {tuple(place): weight for *place, weight in evidence["weights"]}
    return {place: weight for place, weight in given.items() if place in rest.board.masks}


def _placement_weights(rest: _Rest, weights: dict[Place, int]) -> Iterator[tuple[Piece, set[int]]]:
    """Every weight that each piece can cover, found by sliding its forms over the board."""
    if rest.position.lattice.name == "half-squares":
        raise Foul("certificate", "weights prove nothing about half-squares")
    array = rest.array(weights)
    for piece in rest.pieces:
        possible: set[int] = set()
        for way in ways_to_lie(piece):
            sums = np.asarray(sum(rest.under(array, way).values()))
            possible.update(sums[rest.fits(way)].tolist())
        yield piece, possible


_CHECKS: dict[str, Callable[[_Rest, Json], bool]] = {
    "area": _area_is_wrong,
    "region": _region_is_unfillable,
    "unreachable": _cell_is_unreachable,
    "no-place": _piece_has_no_place,
    "shortage": _stock_is_short,
    "colouring": _board_outweighs_pieces,
    "parity": _remainders_differ,
}
