"""A board, its pieces, and those of them that are laid."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from math import prod
from typing import Literal, NamedTuple

from ...answers import Json
from ...geometry import SQUARES, Lattice, Place, Shape, Turn, orientations
from ...input import limits
from ...input.fields import write_placement
from .amounts import Amount

Labels = tuple[tuple[Place, str], ...]
Colours = tuple[tuple[str, Shape], ...]
"""Each colour's letter, in order, with the cells that have it."""
Values = tuple[tuple[Place, Amount], ...]
"""What each cell earns when it is covered, where that is not 0."""
Kind = tuple[str, str]
"""A piece's name, and in a mosaic its colour's letter."""
Dice = tuple[tuple[Place, ...], ...]
"""For each die, the square that each of its faces names."""
Wrap = Literal["columns", "rows", "both"]
Apart = Literal["edges", "corners"]

PARTIAL_GOALS = ("most-cells", "most-pieces", "most-value", "largest-rectangle")
"""The goals under which any cell may stay empty."""


class Face(NamedTuple):
    """One of the shapes that a piece can show, at the origin."""

    shape: Shape
    colours: Colours = ()


class Swatch(NamedTuple):
    """What a colour is called, and how it is drawn. Either may be blank."""

    name: str
    paint: str


Palette = tuple[tuple[str, Swatch], ...]


class Stock(NamedTuple):
    """The count and the cost of a piece in one colour. The fields are those of `Piece`."""

    least: int
    most: int | None
    is_supply: bool
    cost: Amount


@dataclass(frozen=True)
class Piece:
    name: str
    faces: tuple[Face, ...]
    least: int = 1
    most: int | None = 1
    """None is any number."""
    is_supply: bool = True
    """Its count was a plain number, which `best` reads as "at most"."""
    turn: Turn = "free"
    cost: Amount = 1
    lattice: Lattice = SQUARES
    paint: str = ""
    """The colour that it is drawn in: a CSS name, or `#rrggbb`."""
    value: Amount = 0
    by_colour: tuple[tuple[str, Stock], ...] = ()
    """In a mosaic, the colours in which its count or its cost is different."""
    colour: str = ""
    """Its one colour, if it is a piece of `Position.by_colour`."""

    @property
    def kind(self) -> Kind:
        return self.name, self.colour

    @property
    def stock(self) -> Stock:
        return Stock(self.least, self.most, self.is_supply, self.cost)

    def in_colour(self, letter: str) -> "Piece":
        faces = tuple(Face(face.shape, ((letter, face.shape),)) for face in self.faces)
        stock = dict(self.by_colour).get(letter, self.stock)
        return replace(self, faces=faces, colour=letter, by_colour=(), **stock._asdict())

    @property
    def shape(self) -> Shape:
        """Of its first face, which is most often its only one."""
        return self.faces[0].shape

    @cached_property
    def areas(self) -> tuple[float, ...]:
        """Those that a copy may cover, the smallest first."""
        return tuple(sorted({face.shape.area for face in self.faces}))

    @cached_property
    def forms(self) -> tuple[Shape, ...]:
        """The shapes that it may lie as, each at the origin, in sorted order."""
        first, *others = (orientations(face.shape, self.turn, self.lattice) for face in self.faces)
        return tuple(sorted(set(first).union(*others))) if others else first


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
    """What is printed on cells of the board, and on those of the date."""
    date: tuple[Place, ...] = ()
    """The squares that must stay open on a calendar. They are not part of `board`."""
    months: tuple[str, ...] = ()
    weekdays: tuple[str, ...] = ()
    """The board's own words for them, from January and from Monday."""
    lattice: Lattice = SQUARES
    colours: Colours = ()
    wrap: Wrap | None = None
    apart: Apart | None = None
    given: frozenset[Placement] = frozenset()
    """Those of `laid` that are part of the challenge, and are never taken back."""
    dice: Dice = ()
    roll: tuple[Place, ...] = ()
    """The squares that the dice leave open. They are not part of `board` either."""
    values: Values = ()
    budget: Amount | None = None
    """The most that all the pieces laid may cost."""
    is_mosaic: bool = False
    """Each piece lies on one of the board's colours, and its count is for each colour."""
    palette: Palette = ()
    letters_from: tuple[str, ...] = field(default=(), compare=False, repr=False)
    """The named sets from which its pieces were picked by letter."""

    @cached_property
    def piece_named(self) -> Mapping[str, Piece]:
        return {piece.name: piece for piece in self.pieces}

    @property
    def by_colour(self) -> "Position":
        """A mosaic with a piece for each shape in each colour. Any other position is as it was."""
        return self._by_colour if self.is_mosaic and not self.pieces[0].colour else self

    @cached_property
    def _by_colour(self) -> "Position":
        pieces = (piece.in_colour(letter) for letter, _ in self.colours for piece in self.pieces)
        return replace(self, pieces=tuple(pieces))

    @cached_property
    def colour_at(self) -> Mapping[Place, str]:
        return {place: letter for letter, patch in self.colours for place in patch.masks}

    def colour_name(self, letter: str) -> str:
        return next((swatch.name for own, swatch in self.palette if own == letter), "") or letter

    def kind_of(self, placement: Placement) -> Kind:
        name, shape = placement
        if not (self.is_mosaic and shape):
            return name, ""
        return name, self.colour_at.get(shape.parts[0][:-1], "")

    def in_words(self, kind: Kind) -> str:
        """Such as "2x4 in red"."""
        name, letter = kind
        return f"{name} in {self.colour_name(letter)}" if letter else name

    def piece_of(self, placement: Placement) -> Piece:
        """The piece of a legal placement, with the count and the cost of the colour beneath it."""
        return self._piece_of_kind[self.kind_of(placement)]

    @cached_property
    def _piece_of_kind(self) -> Mapping[Kind, Piece]:
        return {piece.kind: piece for piece in self.by_colour.pieces}

    @cached_property
    def periods(self) -> tuple[int, ...]:
        """For each axis, the places from 0 round to 0 again; 0 if it does not wrap."""
        if not self.wrap:
            return (0,) * self.lattice.axes
        _, _, rows, columns = self.whole_board.bounds
        return rows * (self.wrap != "columns"), columns * (self.wrap != "rows")

    @cached_property
    def free(self) -> Shape:
        """The part of the board on which nothing is laid."""
        return self.board - Shape.union(shape for _, shape in self.laid)

    @cached_property
    def left_to_lay(self) -> Sequence[tuple[int, int | None]]:
        """The least and most copies of each piece. Of a mosaic, ask `by_colour`."""
        used = Counter(map(self.kind_of, self.laid))
        return [
            (max(p.least - used[p.kind], 0), None if p.most is None else p.most - used[p.kind])
            for p in self.pieces
        ]

    @property
    def whole_board(self) -> Shape:
        """With the squares of the date and the roll."""
        return self.board | self.cells_at((*self.date, *self.roll))

    @property
    def has_too_many_cells(self) -> bool:
        """All the pieces together could not fill it."""
        to_fill, pieces = (self.board - self.optional).area, self.by_colour.pieces
        areas = (to_fill if p.most is None else p.most * p.areas[-1] for p in pieces)
        return sum(areas) < to_fill

    def less(self, places: Iterable[Sequence[int]]) -> "Position":
        """With these places off the board."""
        board = self.board - self.cells_at(places)
        colours = tuple((letter, cells & board) for letter, cells in self.colours if cells & board)
        optional = self.optional and self.optional & board
        return replace(self, board=board, optional=optional, colours=colours)

    def cells_at(self, places: Iterable[Sequence[int]]) -> Shape:
        """All of these places. On triangles, they point as the board's do."""
        beside = self.board.parts[0]
        parts = (self.lattice.whole(tuple(place), beside) for place in places)
        return Shape.of(part for part in parts if part)

    def check_placement_limit(self) -> None:
        """Refuse a position with too many placements, before an engine is even imported."""
        placements = cells = 0
        room, anchors = self.free.size, len(self.free.parts)
        turns = len(self.lattice.symmetries)
        most_cells = anchors * turns * sum(len(f.shape.parts) for p in self.pieces for f in p.faces)
        if most_cells <= limits.PLACEMENTS:
            return
        for piece, (_, most) in zip(self.pieces, self.left_to_lay, strict=True):
            for form in piece.forms if most != 0 and anchors else ():
                places = anchors if self.wrap else min(_corners(room, form.size), anchors)
                placements, cells = placements + places, cells + places * len(form.parts)
            limits.check_placements(placements, cells)


@lru_cache(maxsize=1024)
def _corners(room: tuple[int, ...], size: tuple[int, ...]) -> int:
    """In how many places a box of this size lies within the room."""
    return prod(max(0, along - taken + 1) for along, taken in zip(room, size, strict=True))
