"""Phrases that the checker, the reasons and the scene share."""

from ...answers import in_words
from .position import Position


def counted(number: int, noun: str = "", nouns: str = "") -> str:
    """Such as "one notch", "no blocks", or without a noun, "none" and "three"."""
    if not noun:
        return in_words(number) if number else "none"
    return f"{in_words(number)} {noun if number == 1 else nouns or noun + 's'}"


def blocks_in_words(number: int, name: str) -> str:
    return counted(number, f"{name} block")


def on_card(position: Position, name: str) -> str:
    """Which card is meant, where there is a choice."""
    return f" on {name}" if len(position.cards) > 1 else ""
