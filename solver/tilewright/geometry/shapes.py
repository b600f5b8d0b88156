"""Shapes on any lattice: the places that they touch, and how much of each they hold.

A place has four quarters, which on a square are cut by its diagonals. A half-square is two
neighbouring quarters, so two shapes overlap exactly when they share a quarter. A triangle
that points down has four bits of its own, so that it never matches one that points up.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from operator import add, sub

Place = tuple[int, ...]
"""Where a mark stands in a drawing: a row and a column, after the layer if it is a solid's."""

Square = tuple[int, int]
"""A row and a column."""

Part = tuple[int, ...]
"""A place, and then a mask of its quarters."""

NORTH, EAST, SOUTH, WEST = QUARTERS = 1, 2, 4, 8
WHOLE = NORTH | EAST | SOUTH | WEST
HALVES = {"NW": NORTH | WEST, "NE": NORTH | EAST, "SW": SOUTH | WEST, "SE": SOUTH | EAST}
"""Each half-square, named by its right-angled corner."""


@dataclass(frozen=True, order=True)
class Shape:
    """An immutable region of a lattice. Build one with `of`, `from_squares` or `rectangle`."""

    parts: tuple[Part, ...] = ()
    """In reading order, one for each place that the shape touches."""

    @classmethod
    def of(cls, parts: Iterable[Part]) -> Shape:
        """The union of `parts`, which may come in any order and may share places."""
        merged: dict[Place, Part] = {}
        for part in parts:
            if part[-1]:
                known = merged.setdefault(part[:-1], part)
                if known is not part:
                    merged[part[:-1]] = (*part[:-1], known[-1] | part[-1])
        return cls(tuple(sorted(merged.values())))

    @classmethod
    def from_squares(cls, squares: Iterable[Place]) -> Shape:
        return cls(tuple(sorted({(*square, WHOLE) for square in squares})))

    @classmethod
    def rectangle(cls, rows: int, columns: int) -> Shape:
        return cls(tuple((row, column, WHOLE) for row in range(rows) for column in range(columns)))

    @classmethod
    def box(cls, *size: int) -> Shape:
        return cls(tuple(product(*map(range, size), [WHOLE])))

    @classmethod
    def union(cls, shapes: Iterable[Shape]) -> Shape:
        return cls.of(part for shape in shapes for part in shape.parts)

    @cached_property
    def masks(self) -> Mapping[Place, int]:
        """The quarters held in each place."""
        return {part[:-1]: part[-1] for part in self.parts}

    @cached_property
    def squares(self) -> tuple[Square, ...]:
        """The whole squares of a flat shape."""
        return tuple((row, column) for row, column, quarters in self.parts if quarters == WHOLE)

    @property
    def places(self) -> tuple[Place, ...]:
        """The places that it holds whole, on any lattice."""
        return tuple([part[:-1] for part in self.parts if part[-1].bit_count() == 4])

    @property
    def halves(self) -> tuple[tuple[int, int, str], ...]:
        return tuple(
            (part[0], part[1], corner)
            for part in self.parts
            for corner, half in HALVES.items()
            if part[-1] == half
        )

    @property
    def has_halves(self) -> bool:
        for part in self.parts:
            if part[-1].bit_count() < 4:
                return True
        return False

    @cached_property
    def area(self) -> float:
        """The area in places: an `int`, unless it ends in a half."""
        quarters = sum([part[-1].bit_count() for part in self.parts])
        return quarters / 4 if quarters % 4 else quarters // 4

    @cached_property
    def bounds(self) -> tuple[int, ...]:
        """Its box's first place, and the one just past its last: top, left, bottom and right."""
        if not self.parts:
            return 0, 0, 0, 0
        _, *axes, _ = zip(*self.parts, strict=True)
        first, last = self.parts[0][0], self.parts[-1][0]
        return first, *map(min, axes), last + 1, *[max(axis) + 1 for axis in axes]

    @property
    def corner(self) -> Place:
        """The first place of its box."""
        return tuple(map(min, zip(*self.parts, strict=True)))[:-1] or (0, 0)

    @cached_property
    def size(self) -> tuple[int, ...]:
        """The length of the bounding box along each axis."""
        return tuple(map(sub, self.bounds[len(self.bounds) // 2 :], self.bounds))

    def moved(self, *offset: int) -> Shape:
        if len(offset) == 2:  # twice as quick, and every placement in an answer comes this way
            down, right = offset
            return Shape(tuple([(r + down, c + right, mask) for r, c, mask in self.parts]))
        return Shape(tuple([(*map(add, part, offset), part[-1]) for part in self.parts]))

    def at_origin(self) -> Shape:
        corner = self.corner
        return self.moved(*[-along for along in corner]) if any(corner) else self

    def within(self, other: Shape) -> bool:
        masks = other.masks
        return not any(part[-1] & ~masks.get(part[:-1], 0) for part in self.parts)

    def overlaps(self, other: Shape) -> bool:
        masks = other.masks
        return any(part[-1] & masks.get(part[:-1], 0) for part in self.parts)

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __or__(self, other: Shape) -> Shape:
        return Shape.of(self.parts + other.parts) if other else self

    def __and__(self, other: Shape) -> Shape:
        return self._masked(other.masks, 0)

    def __sub__(self, other: Shape) -> Shape:
        return self._masked(other.masks, ~0) if other else self

    def _masked(self, masks: Mapping[Place, int], inversion: int) -> Shape:
        parts = []
        for part in self.parts:
            if kept := part[-1] & (masks.get(part[:-1], 0) ^ inversion):
                parts.append(part if kept == part[-1] else (*part[:-1], kept))
        return Shape(tuple(parts))
