"""The difficulty of a figure: the points of three parts, added up.

`benchmarks/grading.py` chooses the weights, and `docs/difficulty.md` gives the reasons.
"""

import math
from typing import NamedTuple

from ..position import sides
from ..regions import inside
from ..solve.problem import Problem


class Weights(NamedTuple):
    outline: float = 2
    solidity: float = 2
    backing_up: float = 1 / 8


WEIGHTS = Weights()
CUTS = (5.25, 6.25, 7.25, 8.25)
"""Where each grade above the lowest begins."""


class Glance(NamedTuple):
    """What a person sees of the part of a figure that is still to fill."""

    hidden_edges: float
    """The share of the pieces' edges that will not lie along the outline."""
    solidity: float
    """The share of its convex hull that it fills. Limbs and notches lower it."""


class Points(NamedTuple):
    outline: float
    solidity: float
    backing_up: float


def glance_at(problem: Problem) -> Glance:
    empty = problem.region
    for _, corners, _ in problem.laid:  # grown, so that no sliver is left beside a piece
        empty = empty.difference(inside(corners).buffer(problem.tolerance, join_style="mitre"))
    if not problem.left or empty.is_empty:
        return Glance(0, 0)
    edges = sum(
        abs(end - start)
        for name in problem.left.elements()
        for start, end in sides(problem.faces[name][0])
    )
    return Glance(max(1 - empty.length / edges, 0), empty.area / empty.convex_hull.area)


def points_of(glance: Glance, pieces: int, tries: float, weights: Weights = WEIGHTS) -> Points:
    """For so many pieces to lay, which the model player expects to take so many tries."""
    if not pieces:
        return Points(0, 0, 0)
    return Points(
        outline=weights.outline * glance.hidden_edges * math.log2(pieces),
        solidity=weights.solidity * glance.solidity * math.log2(pieces),
        backing_up=weights.backing_up * math.log2(tries / pieces),
    )


def difficulty_of(glance: Glance, pieces: int, tries: float) -> float:
    return round(sum(points_of(glance, pieces, tries)), 2)
