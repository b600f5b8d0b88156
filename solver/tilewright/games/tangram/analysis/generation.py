"""New figures: the pieces laid side to side at random. The closer they pack, the harder it is."""

import cmath
import random
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import shapely

from ....answers import Answer, Budget, Status
from ....grading import GRADES, Grade
from ....protocol.analysis import Made
from ..position import Placement, Position, Ring, pairs, rounded, sides
from ..regions import figure_of, inside, rings_of, united
from ..solve.border import Edge, contact, edges_of, is_clear
from ..solve.problem import Problem
from ..solve.search import StoppedError
from .difficulty import difficulty_of, glance_at
from .measures import expected_tries, identity

NOUN = "figure"

_CHOICES = (12, 2, 1, 4, 40)
"""How many random places a piece tries, by grade."""
_SPRAWLING: tuple[Grade, ...] = ("starter", "easy")
"""In these grades it takes the place that sticks out most. In the others, the snuggest."""
_SHORTEST_SIDE = 0.2
"""The shortest side allowed, in units. Finer detail could not be seen in print."""
_EXACT = 1e-6


def prepare(position: Position, options: Mapping[str, Any]) -> Problem:
    return Problem(replace(position, laid=()))


def make(source: Problem, grade: Grade | None, budget: Budget) -> Made[Position] | None:
    rng = random.Random(budget.seed)
    layout = _packed_at_random(source, grade or rng.choice(GRADES), rng)
    points = [corner for _, corners, _ in layout for corner in corners]
    origin = complex(min(z.real for z in points), min(z.imag for z in points))
    layout = [
        Placement(name, rounded(tuple(z - origin for z in ring), 1)) for name, ring, _ in layout
    ]
    region = united([inside(corners) for _, corners, _ in layout], 1e-4)
    outline = tuple(rounded(ring, 100) for ring in rings_of(region))
    if len(outline) > 1 or min(edge.length for edge in edges_of(outline)) < _SHORTEST_SIDE:
        return None
    position = replace(source.position, outline=outline, figure=figure_of(outline))
    problem = Problem(position)
    with suppress(StoppedError):
        if (tries := expected_tries(problem, budget)) is not None:
            answer = Answer(Status.SOLVED, placements=[each.to_json() for each in layout])
            difficulty = difficulty_of(glance_at(problem), problem.left.total(), tries)
            return Made(position, identity(problem), difficulty, answer)
    return None


def _packed_at_random(source: Problem, grade: Grade, rng: random.Random) -> list[Placement]:
    first, *others = rng.sample(list(source.left.elements()), source.left.total())
    layout = [Placement(first, rng.choice(source.faces[first]))]
    for name in others:
        walls = edges_of(corners[::-1] for _, corners, _ in layout)
        places: list[Ring] = []
        while len(places) < _CHOICES[GRADES.index(grade)]:
            piece = _against(rng.choice(walls), rng.choice(source.faces[name]), rng)
            if is_clear(piece, walls, _EXACT) and not any(
                _holds(ring, piece) for _, ring, _ in layout
            ):
                places.append(piece)
        merit = _hull_area if grade in _SPRAWLING else _shared_length
        layout.append(Placement(name, max(places, key=lambda piece: merit(piece, walls))))
    return layout


def _against(wall: Edge, face: Ring, rng: random.Random) -> Ring:
    """The piece with a side along the wall: flush with one end, or now and then at its middle."""
    side = rng.choice(edges_of([face]))
    slide = rng.choices((0, 1, 0.5), weights=(4, 4, 1))[0] * (wall.length - side.length)
    start, turn = wall.start + slide * wall.direction, wall.direction / side.direction
    return tuple(start + (corner - side.start) * turn for corner in face)


def _holds(ring: Ring, piece: Ring) -> bool:
    """Whether the piece lies in the ring, given that their sides do not cross."""
    inner = piece[0] + (piece[1] - piece[0]) * (0.5 + 1e-4j)
    winding = sum(cmath.phase((end - inner) / (start - inner)) for start, end in sides(ring))
    return abs(winding) > cmath.pi


def _hull_area(piece: Ring, walls: list[Edge]) -> float:
    corners = (*piece, *(wall.start for wall in walls))
    return round(shapely.MultiPoint(pairs(corners)).convex_hull.area, 6)


def _shared_length(piece: Ring, walls: list[Edge]) -> float:
    stretches = (contact(side, wall, _EXACT) for side in edges_of([piece]) for wall in walls)
    return round(sum(high - low for low, high in filter(None, stretches)), 6)
