"""Reports, simulation and generation, for any game.

Beside its own keywords, each function takes `time_limit`, `threads`, `seed`, `memory`, `stop`,
`progress` and the game's options, as the verbs do.
"""

from .generation import Generated, generate
from .reporting import difficulty, report
from .rows import Report, ReportRow
from .simulation import Simulation, replay, simulate

__all__ = [
    "Generated",
    "Report",
    "ReportRow",
    "Simulation",
    "difficulty",
    "generate",
    "replay",
    "report",
    "simulate",
]
