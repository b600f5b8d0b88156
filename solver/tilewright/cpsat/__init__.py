"""OR-Tools: cover models from the engine's placements, and running the solver. It knows no game.

Importing this takes about half a second, so do it late and `off_the_clock`.
"""

from .cover import CoverModel
from .solver import Outcome, count_solutions, each_solution, in_time, run

__all__ = ["CoverModel", "Outcome", "count_solutions", "each_solution", "in_time", "run"]
