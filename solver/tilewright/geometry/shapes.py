"""Shapes made of squares and half-squares.

A square's diagonals cut it into four quarters. A half-square is two neighbouring quarters, so
two shapes overlap exactly when they share a quarter.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

Square = tuple[int, int]
"""A row and a column."""

Part = tuple[int, int, int]
"""A row, a column and a mask of that square's quarters."""

NORTH, EAST, SOUTH, WEST = QUARTERS = 1, 2, 4, 8
WHOLE = NORTH | EAST | SOUTH | WEST
HALVES = {"NW": NORTH | WEST, "NE": NORTH | EAST, "SW": SOUTH | WEST, "SE": SOUTH | EAST}
"""Each half-square, named by its right-angled corner."""


@dataclass(frozen=True, order=True)
class Shape:
    """An immutable region of the grid. Build one with `of`, `from_squares` or `rectangle`."""

    parts: tuple[Part, ...] = ()
    """In reading order, one for each square that the shape touches."""

    @classmethod
    def of(cls, parts: Iterable[Part]) -> Shape:
        """The union of `parts`, which may come in any order and may share squares."""
        masks: dict[Square, int] = {}
        for row, column, quarters in parts:
            if quarters:
                masks[row, column] = masks.get((row, column), 0) | quarters
        return cls(tuple(sorted((row, column, mask) for (row, column), mask in masks.items())))

    @classmethod
    def from_squares(cls, squares: Iterable[Square]) -> Shape:
        return cls.of((row, column, WHOLE) for row, column in squares)

    @classmethod
    def rectangle(cls, rows: int, columns: int) -> Shape:
        return cls(tuple((row, column, WHOLE) for row in range(rows) for column in range(columns)))

    @classmethod
    def union(cls, shapes: Iterable[Shape]) -> Shape:
        return cls.of(part for shape in shapes for part in shape.parts)

    @cached_property
    def masks(self) -> Mapping[Square, int]:
        """The quarters held in each square."""
        return {(row, column): quarters for row, column, quarters in self.parts}

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        """The whole squares."""
        return tuple((row, column) for row, column, quarters in self.parts if quarters == WHOLE)

    @property
    def halves(self) -> tuple[tuple[int, int, str], ...]:
        return tuple(
            (row, column, corner)
            for row, column, quarters in self.parts
            for corner, half in HALVES.items()
            if quarters == half
        )

    @property
    def has_halves(self) -> bool:
        return len(self.squares) < len(self.parts)

    @cached_property
    def area(self) -> float:
        """In squares; an `int` unless it ends in a half."""
        quarters = sum(quarters.bit_count() for _, _, quarters in self.parts)
        return quarters / 4 if quarters % 4 else quarters // 4

    @cached_property
    def bounds(self) -> tuple[int, int, int, int]:
        """Top, left, bottom and right; the last two lie just outside the shape."""
        if not self.parts:
            return 0, 0, 0, 0
        columns = [column for _, column, _ in self.parts]
        return self.parts[0][0], min(columns), self.parts[-1][0] + 1, max(columns) + 1

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns of the bounding box."""
        top, left, bottom, right = self.bounds
        return bottom - top, right - left

    def moved(self, down: int, right: int) -> Shape:
        return Shape(tuple((row + down, column + right, mask) for row, column, mask in self.parts))

    def at_origin(self) -> Shape:
        top, left, _, _ = self.bounds
        return self.moved(-top, -left) if top or left else self

    def within(self, other: Shape) -> bool:
        masks = other.masks
        return not any(mask & ~masks.get((row, column), 0) for row, column, mask in self.parts)

    def overlaps(self, other: Shape) -> bool:
        masks = other.masks
        return any(mask & masks.get((row, column), 0) for row, column, mask in self.parts)

    def regions(self) -> list[Shape]:
        """The pieces that the shape falls into, where only whole edges join squares."""
        masks, unseen, found = self.masks, set(self.masks), []
        for start in masks:
            if start not in unseen:
                continue
            unseen.remove(start)
            region = [start]
            for square in region:
                for side, beyond, facing in neighbours(square):
                    if beyond in unseen and masks[square] & side and masks[beyond] & facing:
                        unseen.remove(beyond)
                        region.append(beyond)
            if len(region) == len(masks):
                return [self]
            found.append(Shape.of((*square, masks[square]) for square in region))
        return found

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __or__(self, other: Shape) -> Shape:
        return Shape.of(self.parts + other.parts) if other else self

    def __and__(self, other: Shape) -> Shape:
        masks = other.masks
        return Shape.of((r, c, mask & masks.get((r, c), 0)) for r, c, mask in self.parts)

    def __sub__(self, other: Shape) -> Shape:
        masks = other.masks
        if not masks:
            return self
        return Shape.of((r, c, mask & ~masks.get((r, c), 0)) for r, c, mask in self.parts)


def neighbours(square: Square) -> tuple[tuple[int, Square, int], ...]:
    """For each side of a square: its quarter, the square beyond, and the quarter that faces it."""
    row, column = square
    return (
        (NORTH, (row - 1, column), SOUTH),
        (EAST, (row, column + 1), WEST),
        (SOUTH, (row + 1, column), NORTH),
        (WEST, (row, column - 1), EAST),
    )


def largest_rectangle(squares: Collection[Square]) -> Shape:
    """The largest upright rectangle within `squares`; empty if there are none."""
    heights: dict[Square, int] = {}
    rising: list[tuple[int, int]] = []  # left column and height of the rectangles still open
    best = (0, 0, 0, 0, 0)
    ends = {(row, column + 1) for row, column in squares}.difference(squares)
    for row, column in sorted([*squares, *ends]):
        height = 0 if (row, column) in ends else heights.get((row - 1, column), 0) + 1
        heights[row, column] = height
        left = column
        while rising and rising[-1][1] >= height:
            left, rows = rising.pop()
            if rows * (column - left) > best[0]:
                best = (rows * (column - left), row - rows + 1, left, rows, column - left)
        if height:
            rising.append((left, height))
    _, top, left, rows, columns = best
    return Shape.rectangle(rows, columns).moved(top, left)
