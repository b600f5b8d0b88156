"""Sets of pieces other than the classic seven."""

import math

import shapely
from shapely.ops import split

from tests.games.tangram.figures import ROOT, outline_of

LETTER_T = [[0, 0], [3, 0], [3, 1], [2, 1], [2, 4], [1, 4], [1, 1], [0, 1]]
T_PIECES = [
    [[0, 0], [ROOT, 0], [1 + ROOT, 1], [2, 1], [2, 2]],
    [[0, 0], [1, 1], [0, 1]],
    [[ROOT, 0], [3, 0], [3, 1], [1 + ROOT, 1]],
    [[1, 1], [2, 2], [2, 4], [1, 4]],
]
L_TROMINO = [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]]


def box(width, height):
    return [[0, 0], [width, 0], [width, height], [0, height]]


def named(rings):
    return {f"p{number}": {"vertices": ring} for number, ring in enumerate(rings)}


def cut_square(chance, pieces, digits=9):
    """A square cut again and again, each time across its largest part, and often with a bend."""
    parts = [shapely.box(0, 0, 12, 12)]
    while len(parts) < pieces:
        part = max(parts, key=lambda part: part.area)
        middle = complex(*part.point_on_surface().coords[0])
        angle = chance.uniform(0, math.tau)
        angles = angle, angle + math.pi + chance.choice([0, chance.uniform(0.4, 1.2)])
        head, tail = (middle + 40 * complex(math.cos(a), math.sin(a)) for a in angles)
        knife = shapely.LineString([(z.real, z.imag) for z in (head, middle, tail)])
        halves = [half.simplify(1e-9) for half in split(part, knife).geoms]
        if len(halves) == 2:
            parts.remove(part)
            parts += halves
    return named(outline_of(part, digits)[0] for part in parts)


def stomachion():
    """Archimedes' fourteen pieces in a square of 12. Bill Cutler counted 536 layouts in 2003."""
    twins = named([[[0, 12], [4, 8], [6, 12]], [[4, 8], [6, 6], [6, 12]]])
    singles = [
        [[0, 0], [2, 10], [0, 12]],
        [[0, 0], [4, 8], [2, 10]],
        [[0, 0], [3, 0], [2, 4]],
        [[3, 0], [3, 6], [2, 4]],
        [[3, 0], [6, 0], [6, 6], [4, 8], [3, 6]],
        [[12, 0], [9, 6], [8, 4]],
        [[8, 4], [9, 6], [6, 12], [6, 6]],
        [[12, 0], [12, 6], [9, 6]],
        [[12, 6], [12, 8], [9, 6]],
        [[9, 6], [12, 8], [12, 12], [6, 12]],
    ]
    return named(singles) | {f"twin-{name}": twin | {"count": 2} for name, twin in twins.items()}
