"""A model of a person who solves an exact cover, for hints and for grading.

The model makes forced moves by a ladder of deductions, and guesses and backs up where none applies.
Read the modules in this order: `items` (the matrix), `board` (covering and uncovering), `rungs`
(the deductions), `ladder` (their Python face) and `effort` (the guessing). `glance` and `traps`
measure the opening position.

Every placement must use one copy of its piece, so it is not for the covers of orbits in `symmetry`.
"""

from .effort import Attempt, attempts, one_attempt
from .glance import Glance
from .ladder import MOST_PLACEMENTS, Ladder, Run, Rung, Step
from .traps import safe_moves, trap_shares

__all__ = [
    "MOST_PLACEMENTS",
    "Attempt",
    "Glance",
    "Ladder",
    "Run",
    "Rung",
    "Step",
    "attempts",
    "one_attempt",
    "safe_moves",
    "trap_shares",
]
