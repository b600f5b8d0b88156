"""The fewest blocks on the bitboard engine, for flat builds and for an exact number of notches.

`strip` lays a card out for the kernel, with `roofs` for its notches, and `offers` runs the kernel
at given prices. Cards meet only in the reserve: `prices` finds what each block is worth there,
`combining` picks one build for each card, and `planning` puts these together.
"""

from .planning import can_search, fewest_after, find_plan

__all__ = ["can_search", "fewest_after", "find_plan"]
