"""The difficulty of a tiling: the points of four parts, added up.

`benchmarks/grading.py` chooses the weights, and `docs/difficulty.md` gives the reasons.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ....answers import Budget, plural
from ....bitboard.deduce import Attempt, Glance, Ladder
from ....estimates import Estimate
from ....gamekit.deduction import Grading
from ....protocol.analysis import Measure


class Weights(NamedTuple):
    outline: float = 1
    choice: float = 1 / 4
    backing_up: float = 1 / 4


WEIGHTS = Weights()
CUTS = (4, 7.25, 7.75, 8.5)
"""Where each grade above the lowest begins."""
_THINKING = 1 / 256
"""Its weight beside handling. It is small, so that it counts only in searches far longer than a
toy's, which no data cover."""


class Points(NamedTuple):
    pieces: float
    outline: float
    choice: float
    ladder: float


def points_of(glance: Glance, sample: Sequence[Attempt], weights: Weights = WEIGHTS) -> Points:
    pieces = fmean(_doublings(each.handling) for each in sample)
    work = fmean(_doublings(each.handling + _THINKING * each.thinking) for each in sample)
    backing_up = fmean(_doublings(1 + each.taken_back) for each in sample)
    return Points(
        pieces=pieces,
        outline=weights.outline * glance.hidden_edges,
        choice=weights.choice * _doublings(glance.moves_on_a_cell),
        ladder=weights.backing_up * backing_up + work - pieces,
    )


def grade(ladder: Ladder, sample: Sequence[Attempt], budget: Budget) -> Grading:
    """Grade a puzzle from the model player's attempts. Raises `OutOfTimeError`.

    Where the player gave up, the points are only a floor. That is kept if it settles the grade.
    """
    glance = ladder.glance(budget) if sample[0].effort else Glance()
    points = points_of(glance, sample)
    seen = Measure("glance", "At a glance", _rounded(glance))
    if sum(points) < CUTS[-1] and not all(attempt.is_finished for attempt in sample):
        return Grading(None, "", [seen])
    measures = [Measure("points", "Points of difficulty", _rounded(points)), seen]
    if len(sample) > 1:
        scores = Estimate.of([sum(points_of(glance, [attempt])) for attempt in sample])
        measures.append(Measure("log_effort", "Difficulty, as sampled", scores))
    return Grading(round(sum(points), 2), _why(points, glance), measures)


def _doublings(count: float) -> float:
    return math.log2(max(count, 1))


def _rounded(values: Points | Glance) -> dict[str, float]:
    return {key: round(value, 2) for key, value in values._asdict().items()}


def _why(points: Points, glance: Glance) -> str:
    """A sentence on the score: the pieces, which nearly always give most, and the next part."""
    if not any(points):
        return ""
    moves = round(glance.moves_on_a_cell)
    others = [
        (points.outline, f"the outline, which hides {glance.hidden_edges:.0%} of their edges"),
        (points.choice, f"choice, with about {plural(moves, 'plausible move')} on each cell"),
        (points.ladder, "ruling moves out and backing up"),
    ]
    most, cause = max(others)
    start = f"The pieces to lay give {points.pieces:.1f} points"
    return (
        f"{start}; of the rest, the most ({most:.1f}) comes from {cause}." if most else f"{start}."
    )
