"""The fewest blocks on the bitboard engine.

A `strip` lays a card out for the kernel: `covering` for any height, `stacked` for two levels, and
`notched` (with `roofs`) for flat builds and exact notches. `offers` runs the kernel at given
prices. Cards meet only in the reserve: `prices` finds what each block is worth there, `combining`
picks one build for each card, and `fewest` puts these together.
"""
