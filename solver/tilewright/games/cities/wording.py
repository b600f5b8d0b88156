"""The old home of these names."""

from .position import items_in_words, move_in_words

__all__ = ["items_in_words", "move_in_words"]
