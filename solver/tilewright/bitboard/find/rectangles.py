"""Recognising a cover whose pieces are all rectangles, and tabling them for `skyline`."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...compiled.bits import Indices, Ints
from ...compiled.jit import large_kernel
from ...geometry import SQUARES
from ..cover import Cover

NOWHERE = -1


class Rectangles(NamedTuple):
    """A cover's pieces as *forms*. A form is a piece with a height and a width."""

    piece: Ints
    height: Ints
    width: Ints
    placement: Indices
    """By form, and by the row and column of its top left corner; `NOWHERE` if it may not lie so."""
    area: Ints
    shortest: Ints
    narrowest: Ints
    """These three are by piece, over all of its forms."""

    @classmethod
    def of(cls, cover: Cover, memory: int) -> Rectangles | None:
        """None unless each piece is rectangles of one area, and the table fits the memory."""
        grid = cover.grid
        if grid.lattice is not SQUARES or grid.wraps or len(grid.extent) != SQUARES.axes:
            return None
        if not cover.placements or cover.copies.max() > 1:
            return None
        rows, columns = grid.extent
        top, left = np.divmod(cover.cells[cover.starts[:-1]], columns)
        bottom, right = np.divmod(cover.cells[cover.starts[1:] - 1], columns)
        heights, widths = bottom - top + 1, right - left + 1
        if (heights * widths != cover.sizes).any() or not _are_solid(cover, widths, columns):
            return None
        box = len(cover.least), rows + 1, columns + 1
        numbers = np.ravel_multi_index((cover.piece, heights, widths), box)
        forms, form = np.unique(numbers, return_inverse=True)
        piece, height, width = np.array(np.unravel_index(forms, box))
        area, shortest, narrowest = np.full((3, len(cover.least)), grid.size + 1)
        for least, each in ((area, height * width), (shortest, height), (narrowest, width)):
            np.minimum.at(least, piece, each)
        if (area[piece] != height * width).any() or 4 * len(forms) * grid.size > memory:
            return None
        placement = np.full((len(forms), rows, columns), NOWHERE, np.int32)
        placement[form, top, left] = np.arange(cover.placements)
        if np.count_nonzero(placement != NOWHERE) < cover.placements:  # some are repeats
            return None
        return cls(piece, height, width, placement, area, shortest, narrowest)


@large_kernel
def _are_solid(cover: Cover, widths: Indices, columns: int) -> bool:
    """Whether each placement's cells run in rows of its width, one below another."""
    for placement in range(len(widths)):
        first, width = cover.starts[placement], widths[placement]
        for index in range(first + 1, cover.starts[placement + 1]):
            if index < first + width:
                expected = cover.cells[index - 1] + 1
            else:
                expected = cover.cells[index - width] + columns
            if cover.cells[index] != expected:
                return False
    return True
