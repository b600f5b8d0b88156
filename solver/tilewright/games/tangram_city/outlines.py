"""What borders each placement, and the rectangles to aim at, for the quick playouts."""

from functools import lru_cache

import numpy as np

from .kernels.playout import Outlines
from .rectangles import numbers_in, rectangles_by_size
from .site import Stock, packed, unpacked

_NORTH, _EAST, _SOUTH, _WEST = range(4)
TUNE = np.array([2, 18, 4, 0, 0, 0])


@lru_cache(maxsize=8)
def outlines_of(stock: Stock) -> Outlines:
    rows, columns = stock.box.size
    own = unpacked(stock.placements.masks, stock.squares).reshape(-1, rows, columns, 4)
    own = np.pad(own, ((0, 0), (1, 1), (1, 1), (0, 0)))
    halos = np.roll(own, 1, axis=3) | np.roll(own, -1, axis=3)
    halos[:, :-1, :, _SOUTH] |= own[:, 1:, :, _NORTH]
    halos[:, 1:, :, _NORTH] |= own[:, :-1, :, _SOUTH]
    halos[:, :, :-1, _EAST] |= own[:, :, 1:, _WEST]
    halos[:, :, 1:, _WEST] |= own[:, :, :-1, _EAST]
    halos &= ~own

    rectangles = [each for group in rectangles_by_size(stock).values() for each in group] or [0]
    squares = np.zeros((len(rectangles), stock.squares), np.bool_)
    for row, rectangle in zip(squares, rectangles, strict=True):
        row[numbers_in(rectangle)] = True
    return Outlines(
        halos=packed(halos[:, 1:-1, 1:-1].reshape(len(halos), 4 * stock.squares)),
        perimeters=halos.sum(axis=(1, 2, 3), dtype=np.int64),
        rectangles=packed(squares.repeat(4, axis=1)),
        sizes=squares.sum(axis=1, dtype=np.int64),
        tune=TUNE,
    )
