"""The rectangles that a board offers, as sets of squares in the bits of an integer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ....compiled.bits import Ints
from .kernels.board import EITHER, GREEN, RED
from .kernels.rule_of_thumb import Targets
from .problem import PAINTS, Kit, Problem, packed

Squares = int


def squares_of(numbers: Iterable[int]) -> Squares:
    return sum(1 << int(number) for number in numbers)


@lru_cache(maxsize=8192)
def numbers_in(squares: Squares) -> Ints:
    return np.array([n for n in range(squares.bit_length()) if squares >> n & 1], np.int64)


@lru_cache(maxsize=8)
def rectangles_by_size(kit: Kit) -> dict[int, list[Squares]]:
    """Every rectangle of whole squares on the board, the largest first."""
    rows, columns = kit.box.size
    whole = squares_of(np.flatnonzero(kit.placements.is_whole))
    by_size: dict[int, list[Squares]] = {}
    for height, width in np.ndindex(rows, columns):
        first = squares_of(r * columns + c for r, c in np.ndindex(height + 1, width + 1))
        for top, left in np.ndindex(rows - height, columns - width):
            if not (rectangle := first << (top * columns + left)) & ~whole:
                by_size.setdefault(rectangle.bit_count(), []).append(rectangle)
    return dict(sorted(by_size.items(), reverse=True))


@lru_cache(maxsize=8)
def targets_of(kit: Kit) -> Targets:
    """The same rectangles, as the rule of thumb takes them."""
    rectangles = [each for group in rectangles_by_size(kit).values() for each in group] or [0]
    squares = np.zeros((len(rectangles), kit.squares), np.bool_)
    for row, rectangle in zip(squares, rectangles, strict=True):
        row[numbers_in(rectangle)] = True
    return Targets(packed(squares.repeat(4, axis=1)), squares.sum(axis=1, dtype=np.int64))


def largest_built(kit: Kit, state: Ints) -> int:
    """The size of the largest rectangle that stands in a state."""
    unbuilt = squares_of(np.flatnonzero(kit.empty_halves(state)).tolist())
    return _largest_without(rectangles_by_size(kit), unbuilt).bit_count()


def _largest_without(by_size: dict[int, list[Squares]], unbuilt: Squares) -> Squares:
    return next((each for group in by_size.values() for each in group if not each & unbuilt), 0)


@dataclass(frozen=True)
class AreaBound:
    """The area bound: which rectangles the area dealt by each round is enough for."""

    by_size: dict[int, list[Squares]]
    dealt: list[int]
    """In half-squares, by the end of each round."""
    unbuilt: Squares
    """The squares that lack at least one half. Those of `empty` lack both."""
    empty: Squares

    @classmethod
    def of(cls, problem: Problem) -> "AreaBound":
        halves = problem.kit.empty_halves(problem.state)
        return cls(
            rectangles_by_size(problem.kit),
            [problem.area_dealt_by(round_) for round_ in range(problem.rounds)],
            squares_of(np.flatnonzero(halves > 0)),
            squares_of(np.flatnonzero(halves > 1)),
        )

    @cached_property
    def built(self) -> Squares:
        """The largest rectangle that stands already."""
        return _largest_without(self.by_size, self.unbuilt)

    def allows(self, squares: Squares, round_: int) -> bool:
        needed = (squares & self.unbuilt).bit_count() + (squares & self.empty).bit_count()
        return needed <= self.dealt[round_]

    @cached_property
    def additions(self) -> Callable[[int, int, Squares], list[Squares]]:
        """A cached list of the rectangles of a size that a round allows besides some squares."""

        @lru_cache(maxsize=1 << 14)
        def additions(size: int, round_: int, besides: Squares) -> list[Squares]:
            rectangles = additions(size, round_, 0) if besides else self.by_size.get(size, [])
            return [each for each in rectangles if self.allows(besides | each, round_)]

        return additions

    def rectangles(self, round_: int) -> Iterator[Squares]:
        """The rectangles that a round allows and that beat what is built, the largest first."""
        for size in self.by_size:
            if size > self.built.bit_count():
                yield from self.additions(size, round_, 0)

    def limit(self, round_: int) -> int:
        return next(self.rectangles(round_), self.built).bit_count()


def symmetries_of(problem: Problem) -> Iterator[list[int]]:
    """Where each whole square goes under each symmetry that changes nothing in the game."""
    table = problem.kit.table
    paints = np.zeros(table.grid.size, np.int64)
    for side, shape in problem.position.painted:
        paints[table.grid.cells(shape)] = PAINTS[side]
    # A mirror turns every tile over.
    flipped = np.where(np.isin(paints, (RED, GREEN)), paints ^ EITHER, paints)
    for symmetry, quarters in table.grid.permutations(table.on_board).items():
        if (paints[quarters] == (flipped if symmetry.mirrors else paints)).all():
            yield (quarters[::4] // 4).tolist()
