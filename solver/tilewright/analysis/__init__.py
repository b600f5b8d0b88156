"""Reports, simulation, generation and booklets, for any game.

Beside its own keywords, each function takes `time_limit`, `threads`, `seed`, `memory`, `stop`,
`progress` and the game's options, as the verbs do.
"""

from .generation import Generated, generate
from .printing import Booklet, booklet
from .reporting import difficulty, report
from .rows import Report, ReportRow
from .simulation import Simulation, replay, simulate

__all__ = [
    "Booklet",
    "Generated",
    "Report",
    "ReportRow",
    "Simulation",
    "booklet",
    "difficulty",
    "generate",
    "replay",
    "report",
    "simulate",
]
