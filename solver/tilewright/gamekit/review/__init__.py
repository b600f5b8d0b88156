"""Reviewing a game: what could still be reached after each move, and which moves cost most."""

from .completing import blame_first_foul
from .drawing import costliest, loss_in_words, side_by_side, span
from .laying import LayingReviewer
from .ledger import Ledger, require_moves

__all__ = [
    "LayingReviewer",
    "Ledger",
    "blame_first_foul",
    "costliest",
    "loss_in_words",
    "require_moves",
    "side_by_side",
    "span",
]
