"""Computer-made photographs of cards, with whatever makes a real one hard to read."""

import io
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

CARDS = {"residence": (66, 146, 74), "school": (232, 192, 52), "supermarket": (128, 82, 48)}
TABLES = [(140, 138, 148), (32, 30, 36), (44, 62, 130), (222, 198, 166), (238, 236, 234)]
HARDSHIPS = ("glare", "shadow", "wood", "chequers", "near", "lamp", "blur", "steep", "thumb")
_STUD = 40


class Photograph(NamedTuple):
    content: bytes
    kind: str
    cutout: list
    corners: list
    """As shares of the picture's sides."""


def photograph(seed, *hardships, size=(900, 700), rim=1, lot=(8, 8), turned=False):
    """Besides `HARDSHIPS`, it takes "cut off" and "two cards"."""
    random = np.random.default_rng(seed)
    kind = list(CARDS)[seed % 3]
    width, height = 900, 900 * size[1] // size[0]
    scene = _table(random, (height, width), CARDS[kind], hardships)
    cutout = _cutout(random, lot)
    middle, side = np.array([width, height]) * random.uniform(0.46, 0.54, 2), 0.55 * height
    if "cut off" in hardships:
        middle[0] = random.uniform(0.1, 0.3) * side
    if "two cards" in hardships:
        middle[0], side = 0.27 * width, 0.7 * side
        other = _face(random, CARDS[random.choice(list(CARDS))], _cutout(random, lot), lot, rim)
        _lay(scene, other, _corners(random, middle + np.array([0.46 * width, 0]), side, 0.05))
    slant = 0.16 if "steep" in hardships else 0.06
    corners = _corners(random, middle, side * random.uniform(0.75, 1.05), slant)
    _lay(scene, _face(random, CARDS[kind], cutout, lot, rim), corners)
    _light(random, scene, middle, side, hardships)
    scene += 3 * random.standard_normal(scene.shape, np.float32)
    content = _jpeg(random, scene.clip(0, 255).astype(np.uint8), size, turned)
    return Photograph(content, kind, cutout, (corners / (width, height)).tolist())


def _cutout(random, lot):
    studs = np.zeros(lot, bool)
    for _ in range(random.integers(2, 6)):
        rows, columns = random.permutation([random.integers(1, 3), random.integers(1, 5)])
        top, left = random.integers(lot[0] - rows + 1), random.integers(lot[1] - columns + 1)
        studs[top : top + rows, left : left + columns] = True
    return np.argwhere(studs).tolist()


def _grain(random, shape, streaks):
    return cv2.resize(random.standard_normal(streaks, np.float32), shape[::-1])[..., None]


def _table(random, shape, card, hardships):
    colour = np.array(TABLES[random.integers(len(TABLES))], np.float32)
    if "near" in hardships:
        colour = np.array(card) * random.uniform(0.7, 1.3) + random.uniform(-25, 25, 3)
    table = colour * (1 + 0.04 * _grain(random, shape, (200, 20)))
    if "wood" in hardships:
        grain = 0.14 * _grain(random, shape, (90, 4)) * (0.8, 1, 1.2)
        table = np.array([190, 140, 90]) * random.uniform(0.6, 1.1) * (1 + grain)
    if "chequers" in hardships:
        rows, columns = np.indices(shape) // random.integers(15, 90)
        table[(rows + columns) % 2 == 0] = random.uniform(20, 240, 3)
    return table.astype(np.float32)


def _face(random, colour, cutout, lot, rim):
    """With printed ornaments, some of them white, and a fourth channel for where there is card."""
    height, width = (round((side + 2 * rim) * _STUD) for side in lot)
    face = np.full((height, width, 4), (*(colour + random.uniform(-8, 8, 3)), 1), np.float32)
    for _ in range(40):
        inks = [(245, 245, 245), (190, 30, 30), colour + random.uniform(-50, 50, 3)]
        ink = (*np.clip(inks[min(2, random.integers(6))], 0, 255).tolist(), 1)
        (x, y), reach = random.integers(12, (width - 12, height - 12)), random.integers(3, 12)
        if random.integers(3):
            cv2.circle(face, (x, y), reach, ink, -1)
        else:
            face[y - reach : y + reach, x - reach : x + reach] = ink
    for top, left in ((np.array(cutout) + rim) * _STUD).round().astype(int):
        face[top : top + _STUD, left : left + _STUD] = 0
    for row in (slice(5), slice(-5, None)):
        face[row, :5] = face[row, -5:] = 0
    return face


def _corners(random, middle, side, slant):
    angle = random.uniform(-0.4, 0.4)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    return middle + side * (square + random.uniform(-slant, slant, (4, 2))) @ turn


def _lay(scene, face, corners):
    height, width = face.shape[:2]
    own = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    warp = cv2.getPerspectiveTransform(own - 0.5, np.float32(corners) - 0.5)
    laid = cv2.warpPerspective(face, warp, scene.shape[1::-1])
    shadow = cv2.GaussianBlur(np.roll(laid[..., 3], (4, 3), (0, 1)), (0, 0), 2.5)
    scene *= ((1 - 0.45 * shadow) * (1 - laid[..., 3]))[..., None]
    scene += laid[..., :3]


def _light(random, scene, middle, side, hardships):
    down, across = np.indices(scene.shape[:2], np.float32)

    def beyond(point):
        angle = random.uniform(0, 2 * np.pi)
        return ((across - point[0]) * np.cos(angle) + (down - point[1]) * np.sin(angle))[..., None]

    spot = middle + random.uniform(-0.4, 0.4, 2) * side
    if "thumb" in hardships:
        axes = (int(0.2 * side), int(0.09 * side))
        cv2.ellipse(
            scene, spot.astype(int), axes, random.uniform(0, 180), 0, 360, (224, 170, 140), -1
        )
    scene *= 0.92 + beyond(middle) * random.uniform(0.2, 0.5) / scene.shape[1]
    if "shadow" in hardships:
        shade = (beyond(spot) / random.uniform(2, 30)).clip(0, 1)
        scene *= 1 - shade * random.uniform(0.35, 0.65) * np.array([1.05, 1, 0.92])
    if "glare" in hardships:
        reach = np.hypot(across - spot[0], down - spot[1]) / (side * random.uniform(0.08, 0.3))
        scene += (255 - scene) * (1.3 * np.exp(-(reach**2))).clip(0, 1)[..., None]
    if "lamp" in hardships:
        scene *= np.array([1.08, 0.92, 0.7]) * random.uniform(0.6, 1)
    if "blur" in hardships:
        scene[:] = cv2.GaussianBlur(scene, (0, 0), random.uniform(2, 6))


def _jpeg(random, pixels, size, turned):
    if size != pixels.shape[1::-1]:
        pixels = cv2.add(
            cv2.resize(pixels, size), random.integers(0, 8, (*size[::-1], 3), np.uint8)
        )
    image, exif, content = Image.fromarray(pixels), Image.Exif(), io.BytesIO()
    if turned:
        image, exif[0x0112] = image.transpose(Image.Transpose.ROTATE_90), 6
    image.save(content, "JPEG", quality=85, exif=exif)
    return content.getvalue()
