"""Settling a layout by linear least squares, which spreads its small errors evenly.

A layout that then just fails to fit gets two more tries, both by iteratively reweighted least
squares: one for the least sum of errors, which covers most, and one for the least worst error
(Lawson's algorithm, 1961).

Limits: it sees only sides that lie along each other, and not a point that pokes into a side.
"""

import cmath
from collections.abc import Iterator
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..position import Placement, centre_of
from .border import Edge, contact, edges_of
from .problem import Layout, Problem

Aim = Literal["squares", "sum", "worst"]
"""What is to be made least, of the errors."""
Floats = NDArray[np.float64]

_REWEIGHTINGS = 25
_GAUSS_POINTS = (0.211, 0.789)
_FIXED = -1
_DAMPING = 1e-6


def settled(problem: Problem, layout: Layout, slack: float, aim: Aim = "squares") -> Layout:
    """Shift and turn all the pieces at once, to close the gaps along their sides."""
    fixed = edges_of([*problem.rings(slack), *(corners[::-1] for _, corners, _ in problem.laid)])
    for reach in (2 * slack, slack) if layout else ():
        layout = _nudged(layout, fixed, reach, aim)
    return layout


def _nudged(layout: Layout, fixed: list[Edge], reach: float, aim: Aim) -> Layout:
    """One step of least squares, in each piece's two shifts and one turn."""
    centres = [centre_of(corners) for _, corners, _ in layout]
    rows, gaps, weights = [np.zeros(3 * len(layout))], [0.0], [1.0]
    for index, neighbour, side, other, (low, high) in _contacts(layout, fixed, reach):
        normal = 1j * other.direction
        for share in _GAUSS_POINTS if aim == "sum" else (0, 1):
            point = side.start + (low + share * (high - low)) * side.direction
            row = np.zeros(3 * len(layout))
            for piece, sign in ((index, 1), (neighbour, -1)):
                if piece != _FIXED:
                    lever = (1j * (point - centres[piece]) / normal).real
                    row[3 * piece : 3 * piece + 3] = sign * np.array(
                        [normal.real, normal.imag, lever]
                    )
            rows.append(row)
            gaps.append(-((point - other.start) / normal).real)
            weights.append(high - low)
    steps = _steps(np.array(rows), np.array(gaps), np.array(weights), aim).reshape(-1, 3).tolist()
    return tuple(
        Placement(
            name, tuple(centre + complex(x, y) + (z - centre) * cmath.rect(1, turn) for z in ring)
        )
        for (name, ring, _), centre, (x, y, turn) in zip(layout, centres, steps, strict=True)
    )


def _steps(matrix: Floats, gaps: Floats, lengths: Floats, aim: Aim) -> Floats:
    """The moves that close the gaps best. A gap is positive where a piece reaches too far."""
    weights, damping = lengths, _DAMPING * np.eye(matrix.shape[1])
    for _ in range(1 if aim == "squares" else _REWEIGHTINGS):
        weighted = matrix.T * weights
        steps = np.linalg.solve(weighted @ matrix + damping, weighted @ gaps)
        errors = gaps - matrix @ steps
        if aim == "sum":
            weights = lengths / np.maximum(abs(errors), 1e-3)
        else:
            weights = weights * np.exp(0.5 * errors / max(abs(errors).max(), 1e-9))
            weights /= weights.mean()
    return np.asarray(steps, np.float64)


def _contacts(
    layout: Layout, fixed: list[Edge], reach: float
) -> Iterator[tuple[int, int, Edge, Edge, tuple[float, float]]]:
    """A piece and its neighbour, the side of each, and the stretch that they share."""
    others = [(_FIXED, edge) for edge in fixed]
    for index, (_, corners, _) in enumerate(layout):
        own = edges_of([corners])
        for side in own:
            for neighbour, other in others:
                if (stretch := contact(side, other, reach)) and stretch[1] - stretch[0] > reach:
                    yield index, neighbour, side, other, stretch
        others += [(index, side.reversed()) for side in own]
