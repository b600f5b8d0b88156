"""Finding layouts: exact ones corner by corner, and the closest by local search."""
