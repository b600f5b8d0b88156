"""Loading, saving and converting positions, and finding the shipped ones."""

from .loading import Source, load, load_answer, loads
from .puzzle import Puzzle
from .saving import dumps, save
from .shipped import shipped_puzzles

__all__ = ["Puzzle", "Source", "dumps", "load", "load_answer", "loads", "save", "shipped_puzzles"]
