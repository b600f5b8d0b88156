"""The arrays of the exact search, which hold all that it needs to pause and resume."""

from typing import NamedTuple

from .....bitboard.compiled.bits import Indices, Ints, Words
from .board import Numbers

PAUSED, FOUND, DEAD, UNBALANCED, OPEN = range(5)
"""Verdicts. `DEAD` holds whatever the colours; `UNBALANCED` only for these colours."""

NEVER = 62
"""The deadline of a square that may stay empty, and the round of a tile that is not dealt."""

DEPTH, WORK = range(2)
"""The search's counters."""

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
