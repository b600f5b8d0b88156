"""A board, its pieces, and those of them that are laid."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import prod
from typing import NamedTuple

from ...answers import Json
from ...geometry import Lattice, Shape, Square, Turn, orientations, square_lattice
from ...input import limits
from ...input.fields import write_placement

Labels = tuple[tuple[Square, str], ...]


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
    months: tuple[str, ...] = ()
    weekdays: tuple[str, ...] = ()
    """The board's own words for them, from January and from Monday."""

    @cached_property
    def piece_named(self) -> Mapping[str, Piece]:
        return {piece.name: piece for piece in self.pieces}

    @cached_property
    def lattice(self) -> Lattice:
        return square_lattice(self.board, *(piece.shape for piece in self.pieces))

    @cached_property
    def free(self) -> Shape:
        """The part of the board on which nothing is laid."""
        return self.board - Shape.union(shape for _, shape in self.laid)

    @cached_property
    def left_to_lay(self) -> Sequence[tuple[int, int | None]]:
        """The least and most copies of each piece."""
        used = Counter(name for name, _ in self.laid)
        return [
            (max(p.least - used[p.name], 0), None if p.most is None else p.most - used[p.name])
            for p in self.pieces
        ]

    def check_placement_limit(self) -> None:
        """Refuse a position with too many placements, before an engine is even imported."""
        placements = cells = 0
        room, squares = self.free.size, len(self.free.parts)
        for piece, (_, most) in zip(self.pieces, self.left_to_lay, strict=True):
            for form in piece.forms if most != 0 else ():
                places = min(_corners(room, form.size), squares)
                placements, cells = placements + places, cells + places * len(form.parts)
            limits.check_placements(placements, cells)


@lru_cache(maxsize=1024)
def _corners(room: tuple[int, ...], size: tuple[int, ...]) -> int:
    """In how many places a box of this size lies within the room."""
    return prod(max(0, along - taken + 1) for along, taken in zip(room, size, strict=True))
