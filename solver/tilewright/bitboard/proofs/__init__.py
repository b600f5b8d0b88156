"""Arguments that a cover has no solution, which need no search."""
