"""The rectangles that a board offers, as sets of squares in the bits of an integer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ....bitboard.compiled.bits import Ints
from ....geometry import Shape, turned_together
from .kernels.playout import Targets
from .site import Site, Stock, packed

Squares = int


def squares_of(numbers: Iterable[int]) -> Squares:
    return sum(1 << int(number) for number in numbers)


@lru_cache(maxsize=8192)
def numbers_in(squares: Squares) -> Ints:
    return np.array([n for n in range(squares.bit_length()) if squares >> n & 1], np.int64)


@lru_cache(maxsize=8)
def rectangles_by_size(stock: Stock) -> dict[int, list[Squares]]:
    """Every rectangle of whole squares on the board, the largest first."""
    rows, columns = stock.box.size
    whole = squares_of(np.flatnonzero(stock.placements.is_whole))
    by_size: dict[int, list[Squares]] = {}
    for height, width in np.ndindex(rows, columns):
        first = squares_of(r * columns + c for r, c in np.ndindex(height + 1, width + 1))
        for top, left in np.ndindex(rows - height, columns - width):
            if not (rectangle := first << (top * columns + left)) & ~whole:
                by_size.setdefault(rectangle.bit_count(), []).append(rectangle)
    return dict(sorted(by_size.items(), reverse=True))


@lru_cache(maxsize=8)
def targets_of(stock: Stock) -> Targets:
    """The same rectangles, as the quick playouts take them."""
    rectangles = [each for group in rectangles_by_size(stock).values() for each in group] or [0]
    squares = np.zeros((len(rectangles), stock.squares), np.bool_)
    for row, rectangle in zip(squares, rectangles, strict=True):
        row[numbers_in(rectangle)] = True
    return Targets(packed(squares.repeat(4, axis=1)), squares.sum(axis=1, dtype=np.int64))


@dataclass(frozen=True)
class Room:
    """Which rectangles the area dealt by each round is enough for."""

    by_size: dict[int, list[Squares]]
    dealt: list[int]
    """In half-squares, by the end of each round."""
    unbuilt: Squares
    """Those that lack a half or more."""
    empty: Squares

    @classmethod
    def of(cls, site: Site) -> "Room":
        halves = site.empty_halves()
        return cls(
            rectangles_by_size(site.stock),
            [site.area_dealt_by(round_) for round_ in range(site.rounds)],
            squares_of(np.flatnonzero(halves > 0)),
            squares_of(np.flatnonzero(halves > 1)),
        )

    @cached_property
    def built(self) -> Squares:
        """The largest rectangle that stands already."""
        every = (rectangle for group in self.by_size.values() for rectangle in group)
        return next((rectangle for rectangle in every if not rectangle & self.unbuilt), 0)

    def allows(self, squares: Squares, round_: int) -> bool:
        needed = (squares & self.unbuilt).bit_count() + (squares & self.empty).bit_count()
        return needed <= self.dealt[round_]

    def rectangles(self, round_: int) -> Iterator[Squares]:
        """Those that are allowed and that beat what is built, the largest first."""
        for size, group in self.by_size.items():
            if size > self.built.bit_count():
                yield from (rectangle for rectangle in group if self.allows(rectangle, round_))

    def limit(self, round_: int) -> int:
        return next(self.rectangles(round_), self.built).bit_count()


def symmetries_of(site: Site) -> Iterator[list[int]]:
    """Where each square goes under each symmetry that changes nothing in the game."""
    position, stock = site.position, site.stock
    painted = [*position.start.items(), *((step.side, step.shape) for step in position.steps)]
    red, green, water = (
        Shape.union(shape for side, shape in painted if side == paint)
        for paint in ("red", "green", None)
    )

    grid, before = stock.table.grid, (position.board, water, red, green)
    for symmetry in grid.lattice.symmetries[1:]:
        # A mirror turns every tile over.
        after = (position.board, water, *((green, red) if symmetry.mirrors else (red, green)))
        if after == turned_together(symmetry, before, position.board.corner):
            quarters = grid.permutation(symmetry, np.ones(grid.size, np.bool_))
            assert quarters is not None  # what keeps the board keeps its box
            yield (quarters[::4] // 4).tolist()
