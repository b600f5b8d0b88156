"""Reviewing a game: what could still be reached after each move, and which moves cost most."""

from .completing import blame_first_foul, review_completion
from .drawing import costliest, draw_completion, loss_in_words, side_by_side, span
from .ledger import Ledger, require_moves

__all__ = [
    "Ledger",
    "blame_first_foul",
    "costliest",
    "draw_completion",
    "loss_in_words",
    "require_moves",
    "review_completion",
    "side_by_side",
    "span",
]
