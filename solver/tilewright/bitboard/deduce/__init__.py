"""A model of a person at a cover: a glance, a ladder of deductions, then guessing and backing up.

Covers of orbits (`copies` above one) are not for it.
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
