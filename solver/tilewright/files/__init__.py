"""Loading, saving and converting positions, and finding the shipped ones."""

from .loading import Source, load, load_answer, loads
from .puzzle import Puzzle
from .saving import convert, dumps, save
from .schemas import schema
from .shipped import shipped_puzzles

__all__ = [
    "Puzzle",
    "Source",
    "convert",
    "dumps",
    "load",
    "load_answer",
    "loads",
    "save",
    "schema",
    "shipped_puzzles",
]
