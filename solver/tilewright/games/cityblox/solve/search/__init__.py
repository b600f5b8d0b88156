"""The fewest blocks on the bitboard engine.

A `strip` lays a card out for the kernel: `notched` (with `roofs`) or `stacked`. `offers` runs the
kernel at given prices. Cards meet only in the reserve: `prices` finds what each block is worth
there, `combining` picks one build for each card, and `planning` puts these together.
"""

from .notched import NotchedStrip
from .offers import NEVER, Gauge
from .planning import bounds_after, can_search, find_plan
from .roofs import Roofing
from .strip import WINDOW, studs_in_order

__all__ = [
    "NEVER",
    "WINDOW",
    "Gauge",
    "NotchedStrip",
    "Roofing",
    "bounds_after",
    "can_search",
    "find_plan",
    "studs_in_order",
]
