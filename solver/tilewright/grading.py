"""The five grades of difficulty, and the scale that turns a game's own number into one."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Literal, get_args

Grade = Literal["starter", "easy", "medium", "hard", "expert"]
GRADES: tuple[Grade, ...] = get_args(Grade)
MODEL = 3
"""The version of the ways of grading. Only difficulties of one version can be compared."""


@dataclass(frozen=True)
class Scale:
    """A game's scale of difficulty. By custom it runs from 0 to about 10."""

    about: str
    """A sentence or two for the page: what the number is."""
    cuts: tuple[float, float, float, float] = (2, 4, 6, 8)
    """Where `easy`, `medium`, `hard` and `expert` begin."""

    def grade(self, difficulty: float) -> Grade:
        return GRADES[bisect_right(self.cuts, difficulty)]
