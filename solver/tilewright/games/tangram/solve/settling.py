"""Settling a layout by linear least squares, which spreads its small errors evenly."""

import cmath
from collections.abc import Iterator

import numpy as np

from ..position import Placement, centre_of
from .border import Edge, contact, edges_of, is_clear
from .problem import Layout, Problem

_FIXED = -1
_DAMPING = 1e-6


def settled(problem: Problem, layout: Layout, slack: float) -> Layout:
    """Shift and turn all the pieces at once, to close the gaps along their sides."""
    fixed = edges_of([*problem.rings(slack), *(corners[::-1] for _, corners, _ in problem.laid)])
    for reach in (2 * slack, slack) if layout else ():
        layout = _nudged(layout, fixed, reach)
    return layout


def is_within_tolerance(problem: Problem, layout: Layout) -> bool:
    """No edge of the figure or of another piece reaches further into a new piece than that."""
    tolerance = problem.tolerance
    border = edges_of([*problem.rings(tolerance / 10), *(each.corners for each in problem.laid)])
    for _, corners, _ in layout:
        if not is_clear(corners, border, tolerance):
            return False
        border += edges_of([corners])
    return True


def _nudged(layout: Layout, fixed: list[Edge], reach: float) -> Layout:
    """One step of least squares, in each piece's two shifts and one turn."""
    centres = [centre_of(corners) for _, corners, _ in layout]
    rows, gaps = [np.zeros(3 * len(layout))], [0.0]
    for index, neighbour, side, other, (low, high) in _contacts(layout, fixed, reach):
        normal, weight = 1j * other.direction, (high - low) ** 0.5
        for along in (low, high):
            point = side.start + along * side.direction
            row = np.zeros(3 * len(layout))
            for piece, sign in ((index, weight), (neighbour, -weight)):
                if piece != _FIXED:
                    lever = (1j * (point - centres[piece]) / normal).real
                    row[3 * piece : 3 * piece + 3] = sign * np.array(
                        [normal.real, normal.imag, lever]
                    )
            rows.append(row)
            gaps.append(-weight * ((point - other.start) / normal).real)
    matrix = np.array(rows)
    normal_matrix = matrix.T @ matrix + _DAMPING * np.eye(matrix.shape[1])
    steps = np.linalg.solve(normal_matrix, matrix.T @ gaps).reshape(-1, 3).tolist()
    return tuple(
        Placement(
            name, tuple(centre + complex(x, y) + (z - centre) * cmath.rect(1, turn) for z in ring)
        )
        for (name, ring, _), centre, (x, y, turn) in zip(layout, centres, steps, strict=True)
    )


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
