"""Loading, saving and converting positions, and finding the shipped ones."""

from .loading import PuzzleLike, Source, as_puzzle, load, load_answer, loads, shipped_puzzles
from .outputs import Outputs
from .puzzle import Puzzle
from .saving import convert, dumps, save
from .schemas import schema

__all__ = [
    "Outputs",
    "Puzzle",
    "PuzzleLike",
    "Source",
    "as_puzzle",
    "convert",
    "dumps",
    "load",
    "load_answer",
    "loads",
    "save",
    "schema",
    "shipped_puzzles",
]
