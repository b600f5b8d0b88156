"""Scoring, simulated annealing and playouts, on bitboards."""
