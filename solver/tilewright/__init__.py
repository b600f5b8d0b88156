"""Tilewright: a polyomino placement solver and analyzer.

    >>> import tilewright
    >>> tilewright.count(tilewright.load("pentominoes-3x20")).count
    8

The names in `__all__` are the whole public interface; the modules beneath are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .answers import Answer, Placement, Progress, Reason, Status
from .api.pictures import picture, plot
from .api.playing import MoveError, play
from .api.positions import cityblox, convert, load, loads, tangram, tiling
from .api.verbs import best, count, hint, review, score, solutions, solve
from .checking import SolverError
from .families import FamilyAnswer
from .files import Puzzle, dumps, save, schema
from .input import InputError

if TYPE_CHECKING:
    from .analysis import (
        Booklet,
        Comparison,
        Cure,
        Deck,
        Flag,
        Generated,
        Interval,
        NewPuzzle,
        Printed,
        Report,
        ReportRow,
        Simulation,
    )
    from .api.analysing import booklet, difficulty, generate, replay, report, simulate
    from .api.figures import ImportedFigure, ImportedFigures, import_figures
    from .api.importing import Imported, ImportedCard, import_deck
    from .api.modelling import Model, Placements, model, placements

__all__ = [
    "Answer",
    "Booklet",
    "Comparison",
    "Cure",
    "Deck",
    "FamilyAnswer",
    "Flag",
    "Generated",
    "Imported",
    "ImportedCard",
    "ImportedFigure",
    "ImportedFigures",
    "InputError",
    "Interval",
    "Model",
    "MoveError",
    "NewPuzzle",
    "Placement",
    "Placements",
    "Printed",
    "Progress",
    "Puzzle",
    "Reason",
    "Report",
    "ReportRow",
    "Simulation",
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
    "import_figures",
    "load",
    "loads",
    "model",
    "picture",
    "placements",
    "play",
    "plot",
    "replay",
    "report",
    "review",
    "save",
    "schema",
    "score",
    "simulate",
    "solutions",
    "solve",
    "tangram",
    "tiling",
]

_HOMES = {
    ".api.figures": ("ImportedFigure", "ImportedFigures", "import_figures"),
    ".api.importing": ("Imported", "ImportedCard", "import_deck"),
    ".api.modelling": ("Model", "Placements", "model", "placements"),
}
"""The modules of the names that are imported late, other than those of the analysis."""

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Import the heavier names when they are first used, which keeps start-up short."""
        if name in __all__:
            analysis = ".api.analysing" if name.islower() else ".analysis"
            home = next((home for home, names in _HOMES.items() if name in names), analysis)
            return getattr(import_module(home, __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
