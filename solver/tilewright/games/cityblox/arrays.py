"""A build as an array."""

from collections.abc import Sequence

import numpy as np

from ...answers import Json
from ...gamekit.grids import numbered_grid
from ...protocol.arrays import Numbers
from .position import Position


def grid(position: Position, layout: Sequence[Json]) -> Numbers:
    """Each lot as seen from above. Several cards make a first axis."""
    rising = sorted(enumerate(layout), key=lambda pair: pair[1]["level"])
    lots = [
        numbered_grid(position.lot, (pair for pair in rising if pair[1]["card"] == card.name))
        for card in position.cards
    ]
    return lots[0] if len(lots) == 1 else np.stack(lots)
