"""Tilewright: a polyomino placement solver and analyzer.

    >>> import tilewright
    >>> tilewright.count(tilewright.load("pentominoes-3x20")).count
    8

The names in `__all__` are the whole public interface; the modules beneath are private.
"""

from .answers import Answer, Progress, Reason, Status
from .files import Puzzle, dumps, load, loads, save
from .reading import InputError
from .verbs import SolverError, best, count, hint, picture, score, solutions, solve

__all__ = [
    "Answer",
    "InputError",
    "Progress",
    "Puzzle",
    "Reason",
    "SolverError",
    "Status",
    "best",
    "count",
    "dumps",
    "hint",
    "load",
    "loads",
    "picture",
    "save",
    "score",
    "solutions",
    "solve",
]
