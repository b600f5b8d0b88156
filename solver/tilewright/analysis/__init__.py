"""Reports, simulation, generation and booklets, for any game. `api.analysing` is their face."""

from ..protocol.analysis import Cure, Flag
from .generation import Generated, NewPuzzle
from .printing import Booklet, Printed
from .rows import Deck, Report, ReportRow
from .simulation import Comparison, Interval, Simulation

__all__ = [
    "Booklet",
    "Comparison",
    "Cure",
    "Deck",
    "Flag",
    "Generated",
    "Interval",
    "NewPuzzle",
    "Printed",
    "Report",
    "ReportRow",
    "Simulation",
]
