"""Model players, who build their lots one block at a time from what the piles offer.

`blueprint` lays the cards out as arrays. The other modules are kernels: `needs` counts the blocks
that a lot still needs, `table` holds the lots and the reserve, and `policies` makes the choices.
"""
