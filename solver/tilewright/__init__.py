"""Tilewright: a polyomino placement solver and analyzer.

    >>> import tilewright
    >>> tilewright.count(tilewright.load("pentominoes-3x20")).count
    8

The names in `__all__` are the whole public interface; the modules beneath are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .answers import Answer, Progress, Reason, Status
from .api.importing import import_deck
from .api.keywords import cityblox, tangram, tiling
from .api.playing import MoveError, play
from .api.verbs import SolverError, best, count, hint, picture, plot, score, solutions, solve
from .files import Puzzle, convert, dumps, load, loads, save, schema
from .input import InputError

if TYPE_CHECKING:
    from .analysis import booklet, difficulty, generate, replay, report, simulate
    from .api.modelling import Model, Placements, model, placements

__all__ = [
    "Answer",
    "InputError",
    "Model",
    "MoveError",
    "Placements",
    "Progress",
    "Puzzle",
    "Reason",
    "SolverError",
    "Status",
    "best",
    "booklet",
    "cityblox",
    "convert",
    "count",
    "difficulty",
    "dumps",
    "generate",
    "hint",
    "import_deck",
    "load",
    "loads",
    "model",
    "picture",
    "placements",
    "play",
    "plot",
    "replay",
    "report",
    "save",
    "schema",
    "score",
    "simulate",
    "solutions",
    "solve",
    "tangram",
    "tiling",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """These load when first used, which keeps the command's start-up short."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = ".api.modelling" if name.lower() in ("model", "placements") else ".analysis"
        return getattr(import_module(home, __name__), name)
