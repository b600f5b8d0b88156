"""The difficulty of a tiling: five parts, each weighted, and added up.

`benchmarks/grading.py` chooses the weights, and `docs/difficulty.md` gives the reasons.
"""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from ....answers import Budget, plural
from ....bitboard.deduce import Attempt, Glance, Ladder
from ....protocol.analysis import Estimate, Measure
from ....protocol.deduction import Grading


class Parts(NamedTuple):
    pieces: float
    outline: float
    choice: float
    awkward_piece: float
    ladder: float


WEIGHTS = Parts(pieces=1, outline=2, choice=1 / 4, awkward_piece=1 / 8, ladder=1 / 8)


def parts_of(glance: Glance, sample: Sequence[Attempt]) -> Parts:
    """Unweighted. All but the outline's are doublings, and are 0 where there is no choice."""
    return Parts(
        pieces=fmean(_doublings(attempt.least_effort) for attempt in sample),
        outline=glance.hidden_edges,
        choice=_doublings(glance.moves_on_a_cell),
        awkward_piece=_doublings(glance.awkward_places),
        ladder=fmean(_doublings(each.effort / max(each.least_effort, 1)) for each in sample),
    )


def grade(ladder: Ladder, sample: Sequence[Attempt], budget: Budget) -> Grading:
    """From the model player's attempts. Raises `OutOfTimeError`."""
    glance = ladder.glance(budget) if sample[0].least_effort else Glance()
    points = Parts(*map(math.prod, zip(WEIGHTS, parts_of(glance, sample), strict=True)))
    measures = [
        Measure("points", "Points of difficulty", _rounded(points)),
        Measure("glance", "At a glance", _rounded(glance)),
    ]
    if len(sample) > 1:
        efforts = Estimate.of([_doublings(attempt.effort) for attempt in sample])
        measures.append(Measure("log_effort", "The model player's effort, in doublings", efforts))
    return Grading(round(sum(points), 2), _why(points, glance), measures)


def _doublings(count: float) -> float:
    return math.log2(max(count, 1))


def _rounded(values: Parts | Glance) -> dict[str, float]:
    return {key: round(value, 2) for key, value in values._asdict().items()}


def _why(points: Parts, glance: Glance) -> str:
    """The pieces give most of nearly every score, so it also names the largest of the rest."""
    if not any(points):
        return ""
    moves, places = round(glance.moves_on_a_cell), round(glance.awkward_places)
    others = [
        (points.outline, f"the outline, which hides {glance.hidden_edges:.0%} of their edges"),
        (points.choice, f"choice, with about {plural(moves, 'plausible move')} on each cell"),
        (points.awkward_piece, f"the most awkward piece, with {plural(places, 'place')} to try"),
        (points.ladder, "ruling moves out and backing up"),
    ]
    most, cause = max(others)
    start = f"Of its {sum(points):.1f} points, {points.pieces:.1f} come from the pieces to lay"
    return f"{start}, and {most:.1f} from {cause}." if round(most, 1) else f"{start}."
