"""The arrays of the exact search, which hold all that it needs to pause and resume."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .....compiled.bits import Indices, Ints, Words
from .board import Numbers

Reals = NDArray[np.float64]

PAUSED, FOUND, DEAD, UNBALANCED, OPEN = range(5)
"""Verdicts. `DEAD` holds whatever the colours; `UNBALANCED` only for these colours."""

NEVER = 62
"""The deadline of a square that may stay empty, and the round of a tile that is not dealt."""

UNPRICED = 1 << 62

DEPTH, WORK, HAS_BUILT = range(3)
"""The search's counters. The last says whether it has yet built all that is due, in any colours."""

PLACEMENT, PAINT, ROUND, NEXT, END, IS_FLIPPED, VERDICT, FRAME_WORDS = range(8)
"""A frame: the move being tried, the options left, and what their failures add up to."""


class Goal(NamedTuple):
    deadline: Ints
    """For each square, the round by whose end it must be built."""
    dealt: Ints
    """For each kind of tile, the round in which its card comes up."""
    tolerance: int
    """The largest final difference between red and green."""
    rationed: int
    """A bit for each tile of a set from which only `ration` may be laid."""
    ration: int
    priced_from: int = UNPRICED
    """States with this many live placements are priced: each costs more, and far fewer are met."""


class Search(NamedTuple):
    counters: Ints
    generator: Words
    memo: Words
    # One row for each depth:
    states: Ints
    frames: Ints
    slack: Ints
    """For each round, the area dealt by then that its deadline does not need."""
    live: Numbers
    """The placements that are still possible, kind by kind. Row -1, above the root, has all."""
    live_starts: Ints
    options: Ints
    """The moves to try: a rank in the high half, and a placement in the low."""
    # One entry for each placement:
    due: Ints
    """The earliest deadline of its squares."""
    waste: Ints
    """A byte for each round: how much of it lies where that round does not need it, in unary."""
    # Scratch:
    tally: Indices
    """For each part, the live placements that have it."""
    spare: Ints
    blame: Ints
    """For each square and then each kind, how often it has ended a branch."""


class Market(NamedTuple):
    prices: Reals
    """For each depth and each part. The root starts from row -1."""
    # Scratch:
    earlier: Reals
    """For each part, its price a pass ago."""
    shares: Reals
    """For each placement, the fraction of its piece that lies there."""
    best_share: Reals
    """For each kind, that of its best placement or of giving it up."""
    water: Reals
    """For each round, the fountains' share of a half that is due then, if its price is 1."""
    dearest_half: Reals
    """For each round, among those that are due then."""
    sums: Reals
    """The shares of one square's parts."""
    users: Numbers
    """The live placements of tiles that have a part are `users[firsts[part] : ends[part]]`."""
    firsts: Numbers
    ends: Numbers
