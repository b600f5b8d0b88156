"""The data of the backtracking search: its goal, and all that it needs to pause and resume."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .....compiled.bits import Indices, Ints, Words
from .....compiled.registers import Registers
from .board import Numbers

Reals = NDArray[np.float64]

PAUSED, FOUND, DEAD, UNBALANCED, OPEN = range(5)
"""Verdicts. `DEAD`: the squares cannot be built. `UNBALANCED`: not with the colours in balance."""

NEVER = 62
"""The deadline of a square that may stay empty, and the round of a tile that is not dealt."""

UNPRICED = 1 << 62
"""As `Goal.priced_from`, it turns the Lagrangian bound off."""


class Progress(Registers):
    depth: int
    work: int
    """The placements looked at so far. Unlike time, it is the same on every machine."""
    has_built: bool
    """Whether any branch has yet built all that is due, in any colours."""


class Frame(Registers):
    """One node on the search's path: the move being tried, and the options that are left."""

    placement: int
    """Negative if the piece is given up."""
    paint: int
    round_: int
    is_flipped: bool
    """Whether the move is being tried again, with the tile's other side up."""
    next_option: int
    option_count: int
    verdict: int
    """The node's verdict if all the options that are left fail too."""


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
    """States with at least this many live placements get the Lagrangian bound."""


class Tree(NamedTuple):
    """The path through the search tree, and what has been learnt on the way."""

    progress: Progress
    generator: Words
    memo: Words
    """The states that are known to fail."""
    # One row for each depth:
    states: Ints
    frames: NDArray[Any]
    """Of `Frame` records."""
    slack: Ints
    """For each round, the area dealt by then, less the area that is due by then."""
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
    weights: Ints
    """The dom/wdeg weights: how often each square, and then each kind, has ended a branch."""


class Duals(NamedTuple):
    """The multipliers and scratch arrays of the bound in `lagrangian`."""

    prices: Reals
    """For each depth and each part. The root starts from row -1."""
    # Scratch:
    earlier: Reals
    """For each part, its price a pass ago."""
    shares: Reals
    """For each placement, the fraction of its piece that lies there."""
    best_share: Reals
    """For each kind, the largest share among its placements and giving it up."""
    water: Reals
    """For each round, the fountains' share of a half that is due then, if its price is 1."""
    dearest_half: Reals
    """For each round, the highest price among the halves that are due then."""
    sums: Reals
    """The shares of one square's parts."""
    users: Numbers
    """The live placements of tiles that have a part are `users[firsts[part] : ends[part]]`."""
    firsts: Numbers
    ends: Numbers
