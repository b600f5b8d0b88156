"""Simulated annealing over tiles, stacks and features together, on bitboards."""
