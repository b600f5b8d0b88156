"""Model players, who build their lots one block at a time from what the piles offer."""
