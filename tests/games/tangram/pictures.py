"""Pictures of known layouts in the styles that people bring, drawn with Pillow and shapely."""

import cmath
import math

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from shapely import affinity

from tests.games.tangram.figures import SEVEN, polygon, random_layout, saved

COLOURS = ["#d7352b", "#2d7fd6", "#3f9d49", "#f7d23e", "#8a2ba6", "#f58a12", "#19aebd"]
FINE = 3
"""Pictures are drawn this many times too large, and shrunk."""


def neat_layout(chance):
    """Each piece has a side along another's, and they share a corner, as in most books."""
    laid = []
    for shape in chance.sample(SEVEN, len(SEVEN)):
        while laid:
            other = chance.choice(laid)
            wall, side = chance.randrange(len(other)), chance.randrange(len(shape))
            start, end, tail, head = other[wall], other[wall - 1], shape[side - 1], shape[side]
            turn = cmath.rect(1, cmath.phase((end - start) / (head - tail)))
            there, here = chance.choice([(start, tail), (end, head)])
            piece = [there + (z - here) * turn for z in shape]
            if not any(polygon(piece).buffer(-1e-9).intersects(polygon(it)) for it in laid):
                shape = piece
                break
        laid.append(shape)
    turn = cmath.rect(1, chance.choice([0, math.pi / 4, chance.uniform(0, math.tau)]))
    return [polygon([z * turn for z in piece]) for piece in laid]


def legible_layout(chance, make=neat_layout):
    """One with no slit or hole so narrow that a picture would hide it, or show it as a gap."""
    while True:
        pieces = make(chance)
        figure = joined(pieces)
        width = 0.13 * unit_of(pieces)
        closed = figure.buffer(width, join_style="mitre").buffer(-width, join_style="mitre")
        if closed.area < 1.004 * figure.area:
            return pieces


def any_layout(chance):
    return legible_layout(chance, chance.choice([neat_layout, random_layout]))


def unit_of(pieces):
    return math.sqrt(sum(piece.area for piece in pieces) / 8)


def joined(pieces):
    seam = 1e-7 * unit_of(pieces)
    grown = [piece.buffer(seam, join_style="mitre") for piece in pieces]
    return shapely.union_all(grown, grid_size=seam / 100).simplify(20 * seam)


def fitted(pieces, left, top, side):
    box = np.array(shapely.total_bounds(pieces))
    scale, middle = side / max(box[2:] - box[:2]), (box[:2] + box[2:]) / 2
    centre = (left + side / 2, top + side / 2)
    return list(shapely.transform(pieces, lambda xy: (xy - middle) * scale + centre))


class Canvas:
    def __init__(self, width, height, paper="white", mode="RGB"):
        self.paper = paper
        self._image = Image.new(mode, (FINE * width, FINE * height), paper)
        self._pen = ImageDraw.Draw(self._image)

    def fill(self, region, ink):
        mask = Image.new("1", self._image.size)
        for part in sorted(shapely.get_parts(region), key=lambda it: -it.envelope.area):
            for index, ring in enumerate(shapely.get_rings(part)):
                points = [(FINE * x, FINE * y) for x, y in ring.coords]
                ImageDraw.Draw(mask).polygon(points, int(not index))
        self._image.paste(ink, mask=mask)

    def stroke(self, region, width, ink="black"):
        self.fill(region.boundary.buffer(width / 2), ink)

    def write(self, x, y, text, size, ink="black"):
        font = ImageFont.load_default(FINE * size)
        self._pen.text((FINE * x, FINE * y), text, ink, font, anchor="mm")

    @property
    def image(self):
        return self._image.reduce(FINE)


def _start(pieces, chance, paper="white", mode="RGB"):
    side = chance.randrange(360, 560)
    return Canvas(side, side, paper, mode), fitted(pieces, 0.06 * side, 0.06 * side, 0.88 * side)


def silhouette(pieces, chance):
    inks = [("black", "white"), ("white", "#202020"), ("#f0d020", "white"), ("white", "#00000000")]
    ink, paper = chance.choice(inks)
    canvas, pieces = _start(pieces, chance, paper, "RGBA")
    canvas.fill(joined(pieces), ink)
    return canvas.image


def small(pieces, chance):
    canvas = Canvas(100, 100)
    canvas.fill(joined(fitted(pieces, 5, 5, 90)), "black")
    return canvas.image


def gaps(pieces, chance):
    canvas, pieces = _start(pieces, chance)
    inset = chance.uniform(0.02, 0.06) * unit_of(pieces)
    inks = chance.choice([COLOURS, ["black"] * 7])
    for piece, ink in zip(pieces, inks, strict=False):
        canvas.fill(piece.buffer(-inset, join_style="mitre"), ink)
    return canvas.image


def colours(pieces, chance):
    paper, rim = chance.choice([("white", None), ("white", "black"), ("#30343c", "white")])
    canvas, pieces = _start(pieces, chance, paper)
    for piece, ink in zip(pieces, COLOURS, strict=False):
        canvas.fill(piece, ink)
    width = chance.uniform(1.5, 5)
    for piece in pieces if rim else ():
        canvas.stroke(piece, width, rim)
    return canvas.image


def line(pieces, chance):
    canvas, pieces = _start(pieces, chance)
    canvas.fill(joined(pieces), chance.choice(["white", "white", "#d0d0d0"]))
    canvas.stroke(joined(pieces), chance.uniform(1.2, 5))
    return canvas.image


def lines(pieces, chance):
    canvas, pieces = _start(pieces, chance)
    width = chance.uniform(1.2, 5)
    for piece in pieces:
        canvas.stroke(piece, width)
    return canvas.image


def captioned(pieces, chance):
    canvas, figure = Canvas(480, 580), joined(fitted(pieces, 50, 70, 380))
    if chance.random() < 0.5:
        canvas.fill(affinity.translate(figure, 7, 7), "#b4b4b4")
    canvas.fill(figure, "#1b3050")
    if chance.random() < 0.6:
        canvas.stroke(shapely.box(8, 8, 472, 572), chance.uniform(1, 8))
    if chance.random() < 0.5:
        canvas.fill(shapely.box(30, 540, 450, 560), "#3a8a3a")
    canvas.write(240, 495, "Can you make it?", chance.randrange(18, 48))
    canvas.write(48, 44, str(chance.randrange(1, 40)), chance.randrange(24, 56))
    return canvas.image


def photographed(image, chance, table=(104, 72, 44), size=(800, 1000)):
    """The image askew on a table, in uneven light, a little blurred and noisy."""
    import cv2

    square_on = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]])
    askew = square_on * 0.76 + 0.12 + [[chance.uniform(-0.07, 0.07) for _ in "xy"] for _ in "abcd"]
    warp = cv2.getPerspectiveTransform(np.float32(square_on * image.size), np.float32(askew * size))
    pixels = cv2.warpPerspective(np.asarray(image.convert("RGB")), warp, size, borderValue=table)
    return _lit(Image.fromarray(pixels), chance)


def _lit(image, chance):
    across, down = np.meshgrid(*(np.linspace(-1, 1, n, dtype="f") for n in image.size), sparse=True)
    light = 0.78 + chance.uniform(-0.14, 0.14) * across + chance.uniform(-0.08, 0.08) * down
    blurred = np.asarray(image.filter(ImageFilter.GaussianBlur(0.8)))
    noise = np.random.default_rng(chance.getrandbits(32)).standard_normal(light.shape, "f")
    levels = blurred * light[..., None] + 3 * noise[..., None]
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def card(pieces, chance):
    canvas = Canvas(500, height := chance.randrange(540, 740))
    canvas.fill(joined(fitted(pieces, 50, height - 450, 400)), "#181818")
    canvas.write(250, 45, "Puzzle 7", 28)
    return photographed(canvas.image, chance)


def on_a_table(pieces, chance):
    """Real pieces, laid by hand, each with a shadow."""
    canvas, pieces = _start(pieces, chance, chance.choice(["#e4e2da", "#cdb48c"]))
    unit = unit_of(pieces)
    inks = chance.choice([COLOURS, ["#1c1c1c"] * 7])
    laid = []
    for piece in pieces:
        piece = affinity.rotate(
            piece.buffer(-0.05 * unit).buffer(0.015 * unit), chance.gauss(0, 0.7)
        )
        laid.append(affinity.translate(piece, *(chance.gauss(0, 0.01 * unit) for _ in "xy")))
    canvas.fill(affinity.translate(shapely.union_all(laid), 0.02 * unit, 0.03 * unit), "#a09888")
    for piece, ink in zip(laid, inks, strict=False):
        canvas.fill(piece, ink)
    return _lit(canvas.image, chance)


STYLES = [silhouette, small, gaps, colours, line, lines, captioned, card, on_a_table]


def worksheet(layouts, framed=False, columns=3):
    rows = -(-len(layouts) // columns)
    canvas = Canvas(300 * columns + 40, 330 * rows + 100)
    canvas.write(150 * columns, 40, "Tangram worksheet", 36)
    for index, pieces in enumerate(layouts):
        left, top = 20 + 300 * (index % columns), 80 + 330 * (index // columns)
        canvas.fill(joined(fitted(pieces, left + 25, top + 20, 250)), "black")
        canvas.write(left + 150, top + 300, f"Figure {index + 1}", 18)
        if framed:
            canvas.stroke(shapely.box(left, top, left + 300, top + 330), 2)
    return canvas.image


def as_file(image, chance):
    """The content and the name of a PNG or a JPEG."""
    if image.mode == "RGBA" or chance.random() < 0.5:
        return saved(image, compress_level=1), "figure.png"
    return saved(image, "JPEG", quality=chance.randrange(70, 95)), "figure.jpg"


def no_tangram(chance):
    """Shapes, as a list of pieces, that the seven pieces cannot make."""
    disc = shapely.Point(0, 0).buffer(1)
    points = chance.choice([5, 6, 7])
    star = [cmath.rect(1 if n % 2 else 0.5, math.pi * n / points) for n in range(2 * points)]
    regular = [cmath.rect(1, math.tau * n / points) for n in range(points)]
    cross = shapely.box(0, 1, 3, 2) | shapely.box(1, 0, 2, 3)
    shapes = [disc, polygon(star), polygon(regular), cross, polygon([0, 2, 1 + 1.732j])]
    shapes += [disc - affinity.translate(disc, 0.6), shapely.box(0, 0, 3, 1)]
    return [affinity.rotate(chance.choice(shapes), chance.uniform(0, 360))]


def likeness(truth, region):
    """The share of the true figure that the region covers, once it is fitted over it."""
    scale, centre = math.sqrt(truth.area / region.area), np.array(truth.centroid.coords)
    moved = shapely.transform(region, lambda xy: (xy - region.centroid.coords[0]) * scale + centre)
    turned = (affinity.rotate(moved, half / 2, origin=truth.centroid) for half in range(-20, 21))
    return max((truth & shapely.make_valid(each)).area for each in turned) / truth.area
