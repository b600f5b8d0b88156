"""The fewest blocks on the bitboard engine, by column generation. Start reading at `fewest`.

`master` is the master problem, `pricing` finds its columns, and `combining` picks one for each
card. Pricing works on a `strip`, which lays a card out by its rules: `covering` for any height,
`stacked` for two levels, and `notched` (with `roofs`) for flat builds and exact notches.
"""
