"""A layout as a NumPy grid of placement numbers."""

from collections.abc import Iterable, Sequence

import numpy as np

from ..answers import Json
from ..protocol.arrays import Numbers


def numbered_grid(extent: Sequence[int], layout: Iterable[tuple[int, Json]]) -> Numbers:
    """Later placements hide earlier ones. Half a square counts as all of it."""
    grid = np.full(extent, -1)
    for number, placement in layout:
        for place in (*placement.get("cells", ()), *(h[:2] for h in placement.get("halves", ()))):
            grid[tuple(place)] = number
    return grid
