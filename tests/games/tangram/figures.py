"""Figures with a known layout, made with shapely alone and none of the solver's geometry."""

import cmath
import io
import math

import shapely
from PIL import Image, ImageDraw

import tilewright
from tilewright.files.saving import to_toml

ROOT = math.sqrt(2)
SEVEN = [
    [0, 2, 2j],
    [0, 2, 2j],
    [0, ROOT, ROOT * 1j],
    [0, 1, 1j],
    [0, 1, 1j],
    [0, 1, 1 + 1j, 1j],
    [0, 1, 2 + 1j, 1 + 1j],
]
SQUARE = [[0, 0], [4, 0], [4, 4], [0, 4]]
IN_THE_SQUARE = [
    {"piece": "large", "vertices": [[0, 0], [4, 0], [2, 2]]},
    {"piece": "large", "vertices": [[0, 0], [2, 2], [0, 4]]},
    {"piece": "medium", "vertices": [[4, 4], [2, 4], [4, 2]]},
    {"piece": "small", "vertices": [[4, 0], [4, 2], [3, 1]]},
    {"piece": "small", "vertices": [[2, 2], [3, 3], [1, 3]]},
    {"piece": "square", "vertices": [[2, 2], [3, 1], [4, 2], [3, 3]]},
    {"piece": "slant", "vertices": [[0, 4], [1, 3], [3, 3], [2, 4]]},
]


def tangram(outline=SQUARE, **keys):
    return tilewright.loads(to_toml({"game": "tangram", "outline": outline, **keys}))


def polygon(corners):
    return shapely.Polygon([(z.real, z.imag) for z in map(complex, corners)])


def outline_of(region, digits=6):
    rings = (ring for part in shapely.get_parts(region) for ring in shapely.get_rings(part))
    return [[[round(x, digits), round(y, digits)] for x, y in ring.coords[:-1]] for ring in rings]


def random_figure(chance, shapes=SEVEN):
    pieces = random_layout(chance, shapes)
    seam = 1e-7 * math.sqrt(pieces[0].area)
    grown = [piece.buffer(seam, join_style="mitre") for piece in pieces]
    figure = shapely.union_all(grown, grid_size=seam / 100).simplify(20 * seam)
    assert math.isclose(figure.area, sum(piece.area for piece in pieces), rel_tol=1e-4)
    return figure


def random_layout(chance, shapes=SEVEN):
    """Each piece lies flush with another, slid along it, or on a point at an odd angle."""
    laid = []
    for shape in chance.sample(shapes, len(shapes)):
        while True:
            piece = _beside(chance.choice(laid), shape, chance) if laid else shape
            core = polygon(piece).buffer(-1e-9)
            if not any(core.intersects(polygon(other)) for other in laid):
                break
        laid.append(piece)
    move = cmath.rect(10 ** chance.uniform(0, 3), chance.uniform(0, math.tau))
    return [polygon([z * move for z in piece]) for piece in laid]


def _beside(other, shape, chance):
    if chance.random() < 0.5:
        shape = [complex(z).conjugate() for z in reversed(shape)]
    wall, side = chance.randrange(len(other)), chance.randrange(len(shape))
    start, end, tail, head = other[wall], other[wall - 1], shape[side - 1], shape[side]
    along = (end - start) / abs(end - start)
    turn, room = along * abs(head - tail) / (head - tail), abs(end - start) - abs(head - tail)
    slide = chance.choice([0, room, 0, room, chance.uniform(-abs(head - tail), abs(end - start))])
    if chance.random() < 0.2:
        turn *= cmath.rect(1, chance.uniform(0, 1.5))
        slide = chance.uniform(0, abs(end - start))
    return [start + slide * along + (z - tail) * turn for z in shape]


def picture_of(region, side=400, ink="black", paper="white", mode="RGB"):
    """With smooth edges. Also gives the region in the picture's pixels."""
    left, top, right, bottom = region.bounds
    scale = 0.86 * side / max(right - left, bottom - top)
    region = shapely.transform(region, lambda xy: (xy - (left, top)) * scale + 0.07 * side)
    image = Image.new(mode, (4 * side, 4 * side), paper)
    pen = ImageDraw.Draw(image)
    for part in sorted(shapely.get_parts(region), key=lambda part: -shapely.envelope(part).area):
        for index, ring in enumerate(shapely.get_rings(part)):
            pen.polygon([(4 * x, 4 * y) for x, y in ring.coords], paper if index else ink)
    return image.reduce(4), region


def saved(image, kind="PNG", **options):
    image.save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


def share_covered(region, answer):
    pieces = [shapely.Polygon(each["vertices"]) for each in answer.placements]
    union = shapely.union_all(pieces, grid_size=1e-7)
    return union.intersection(region, grid_size=1e-7).area / region.area
