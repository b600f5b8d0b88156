"""The fewest blocks on the bitboard engine, for flat builds and for an exact number of notches.

`strip` lays a card out for the kernel, with `roofs` for its notches, and `offers` runs the kernel
at given prices. Cards meet only in the reserve: `prices` finds what each block is worth there,
`combining` picks one build for each card, and `planning` puts these together.
"""

from .offers import NEVER, Gauge
from .planning import bounds_after, can_search, find_plan
from .roofs import Roofing
from .strip import WINDOW, strip_of, studs_in_order

__all__ = [
    "NEVER",
    "WINDOW",
    "Gauge",
    "Roofing",
    "bounds_after",
    "can_search",
    "find_plan",
    "strip_of",
    "studs_in_order",
]
