"""Families: the sizes, dates or dice rolls that one source and its options name."""

from .asking import FamilyAnswer, ask_each
from .gathering import Unreadable, puzzles_in
from .naming import MemberPuzzle, PuzzleFamily, puzzle_or_family, seeded

__all__ = [
    "FamilyAnswer",
    "MemberPuzzle",
    "PuzzleFamily",
    "Unreadable",
    "ask_each",
    "puzzle_or_family",
    "puzzles_in",
    "seeded",
]
