"""A box of a lattice with its cells numbered: all that the engine knows of geometry, as arrays."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from operator import mod

import numpy as np
from numpy.typing import NDArray

from .lattice import Lattice
from .shapes import Place, Shape
from .symmetry import Symmetry

NO_CELL = -1
_FAR = 2**62

_Cells = NDArray[np.int32]
_Coordinates = NDArray[np.int64]
_Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Grid:
    """Cells are numbered in reading order.

    A grid may have one axis more than its lattice. That first one then runs over separate boards.
    """

    lattice: Lattice
    corner: Place
    extent: tuple[int, ...]
    wraps: tuple[bool, ...] = ()
    """For each axis, whether its last place joins its first; empty if none does."""

    @property
    def cells_per_place(self) -> int:
        return len(self.lattice.cells)

    @cached_property
    def size(self) -> int:
        return math.prod(self.extent) * self.cells_per_place

    @cached_property
    def coordinates(self) -> _Coordinates:
        """Each cell's place, and then which of that place's cells it is."""
        box = np.indices((*self.extent, self.cells_per_place), np.int64)
        coordinates: _Coordinates = box.reshape(len(box), -1).T + np.array((*self.corner, 0))
        return coordinates

    @cached_property
    def neighbours(self) -> _Cells:
        """For each cell, those across its sides; `NO_CELL` where the box ends."""
        masks, steps = self.lattice.cells, []
        for own, mask in enumerate(masks):
            steps.append(
                [
                    (*[0] * self._board_axes, *side.step, other - own)
                    for side in self.lattice.sides
                    for other, beyond in enumerate(masks)
                    if mask & side.mask and beyond & side.facing
                ]
            )
        return self.cells_at(self.coordinates[:, None] + np.array(steps)[self.coordinates[:, -1]])

    def cells_at(self, coordinates: _Coordinates) -> _Cells:
        """The inverse of `coordinates`; `NO_CELL` outside the box."""
        box, within = (*self.extent, self.cells_per_place), coordinates - (*self.corner, 0)
        if self.wraps:
            within = np.where((*self.wraps, False), within % box, within)
        is_inside = ((within >= 0) & (within < box)).all(axis=-1)
        return np.where(is_inside, within @ _strides(box), NO_CELL).astype(np.int32)

    def cells(self, shape: Shape) -> _Cells:
        """The cells of a shape that lies within the box."""
        parts = rows_of(shape.parts, len(self.extent) + 1)
        places: _Cells = ((parts[:, :-1] - self.corner) @ _strides(self.extent)).astype(np.int32)
        if self.cells_per_place == 1:
            return places
        part, cell = np.nonzero(parts[:, -1:] & np.array(self.lattice.cells))
        return (places[part] * self.cells_per_place + cell).astype(np.int32)

    def flags(self, shape: Shape) -> _Flags:
        flags = np.zeros(self.size, np.bool_)
        if shape:
            flags[self.cells(shape)] = True
        return flags

    def shape(self, cells: Sequence[int] | NDArray[np.integer]) -> Shape:
        masks, coordinates = self.lattice.cells, self.coordinates[np.asarray(cells, np.int64)]
        return Shape.of((*place, masks[cell]) for *place, cell in coordinates.tolist())

    def rolled_up(self, shape: Shape) -> Shape:
        """A shape at the origin, wrapped round the edges that the board joins."""
        periods = [
            size if wraps else _FAR for size, wraps in zip(self.extent, self.wraps, strict=True)
        ]
        return Shape.of((*map(mod, part, periods), part[-1]) for part in shape.parts)

    def images(self, symmetry: Symmetry, on_board: _Flags) -> _Coordinates:
        """The board's cells, turned and moved to the origin: a row for each of `coordinates`."""
        image: _Coordinates = self._all_images([symmetry], on_board)[0]
        return image

    def permutations(self, on_board: _Flags) -> dict[Symmetry, _Cells]:
        """For each symmetry but the identity that keeps the board, every cell's image."""
        symmetries, cells, found = self.lattice.symmetries, np.flatnonzero(on_board), {}
        images = self._all_images(symmetries, on_board)
        reach = images[:, :-1].max(axis=2, initial=0).tolist()
        numbers = _strides((*self.extent, self.cells_per_place)) @ images
        numbers += (cells - numbers[0])[:1]
        alike = [index for index in range(1, len(symmetries)) if reach[index] == reach[0]]
        for index, is_kept in zip(alike, on_board[numbers[alike]].all(axis=1), strict=True):
            if is_kept:
                found[symmetries[index]] = permutation = np.arange(self.size, dtype=np.int32)
                permutation[cells] = numbers[index]
        return found

    def motions(self, on_board: _Flags) -> Iterator[tuple[Symmetry, Place, _Cells]]:
        """As `permutations`, but where the box wraps, with each shift round its joins as well."""
        if not self.wraps:
            for symmetry, permutation in self.permutations(on_board).items():
                yield symmetry, (), permutation
            return
        symmetries, cells = self.lattice.symmetries, np.flatnonzero(on_board)
        periods = np.multiply(self.wraps, self.extent)
        for symmetry, image in zip(symmetries, self._all_images(symmetries, on_board), strict=True):
            if (np.abs(symmetry.matrix) @ periods != periods).any():
                continue
            for shift in np.ndindex(*np.maximum(periods, 1)):
                images = self.cells_at(image.T + np.append(np.add(self.corner, shift), 0))
                if (images != NO_CELL).all() and on_board[images].all():
                    permutation = np.arange(self.size, dtype=np.int32)
                    permutation[cells] = images
                    yield symmetry, shift, permutation

    def orders(self, on_board: _Flags) -> list[_Cells]:
        """The orders worth scanning a non-empty board in, as rows with `NO_CELL` in the gaps."""
        orders, cells = [], np.flatnonzero(on_board)
        turned = self._all_images(self.lattice.sweeps, on_board)
        for images, extent in zip(turned, (turned.max(axis=2) + 1).tolist(), strict=True):
            box = np.full(extent, NO_CELL, np.int32)
            box[tuple(images)] = cells
            rows = box.reshape(-1, math.prod(box.shape[-2:]))
            orders.append(rows[rows.max(axis=1) != NO_CELL])
        return orders

    def _all_images(self, symmetries: Sequence[Symmetry], on_board: _Flags) -> _Coordinates:
        masks, own = self.lattice.cells, self.coordinates.T.compress(on_board, axis=1)
        images = own[np.newaxis].repeat(len(symmetries), axis=0)
        turned = np.array([each.matrix for each in symmetries], float) @ own[self._board_axes : -1]
        if symmetries[0].shifts:
            shifts = np.array([[each.shifts[mask] for mask in masks] for each in symmetries])
            turned += shifts[:, own[-1]].swapaxes(1, 2)
        images[:, self._board_axes : -1] = np.floor(turned)
        if len(masks) > 1:
            kinds = [[masks.index(each.masks[mask]) for mask in masks] for each in symmetries]
            images[:, -1] = np.array(kinds)[:, own[-1]]
        images[:, :-1] -= images[:, :-1].min(axis=2, keepdims=True, initial=_FAR)
        return images

    @property
    def _board_axes(self) -> int:
        return len(self.extent) - self.lattice.axes


shared_grid = lru_cache(maxsize=64)(Grid)
"""A cached `Grid`, so that equal boxes share their arrays."""


def rows_of(tuples: Iterable[Sequence[int]], width: int) -> _Coordinates:
    """Tuples of one width as an array. `np.array` would take twice as long, to find the shape."""
    return np.fromiter(chain.from_iterable(tuples), np.int64).reshape(-1, width)


def _strides(extent: Sequence[int]) -> list[int]:
    return [math.prod(extent[axis + 1 :]) for axis in range(len(extent))]
