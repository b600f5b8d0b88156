"""A card from a photograph: try every outline, and keep the one whose studs fit it best."""

from dataclasses import replace

import cv2
import numpy as np

from ....answers import plural
from ....input import InputError
from ....protocol.importing import Corners, Reading, Square
from .outlines import outlines
from .studs import Studs, read_studs
from .tints import Array

_MOST_DOUBTFUL = 0.33
"""The share of a lot's studs beyond which a card is refused."""
_MANY_DOUBTFUL = 0.125
_MOST_STRAY = 0.3
_MOST_LISTED = 8
_PAPER = (255, 255, 255)
_RETAKE = "Photograph one card, whole, on a plain table of another colour."


def read_card(
    pixels: Array, lot: tuple[int, int], rim: float, corners: Corners
) -> tuple[Reading, tuple[float, ...]]:
    """The card without its kind, and its colour. `pixels` has four channels."""
    pixels = _on_paper(pixels)
    size = np.array(pixels.shape[1::-1])
    if corners:
        studs = read_studs(pixels, _checked(np.array(corners)) * size - 0.5, lot, rim)
    else:
        studs = _cropped_card(pixels, lot, rim) or _only_card(pixels, lot, rim)
    found = tuple((float(x), float(y)) for x, y in (studs.corners + 0.5) / size)
    card = Reading(
        lot,
        frozenset(_squares(studs.are_open)),
        doubtful=frozenset(_squares(studs.are_doubtful)),
        doubts=_doubts(studs),
        corners=corners or found,
    )
    return card, studs.colour


def _on_paper(pixels: Array) -> Array:
    """What is transparent shows white."""
    if pixels[..., 3].min() == 255:
        return cv2.cvtColor(pixels, cv2.COLOR_RGBA2RGB)
    shown: Array = 255 - (255 - pixels[..., :3]) * (pixels[..., 3:] / 255)
    return shown.astype(np.uint8)


def _checked(corners: Array) -> Array:
    outline = corners.astype(np.float32)
    if not cv2.isContourConvex(outline) or cv2.contourArea(outline, oriented=True) < 1e-3:
        raise InputError("these corners outline no card", "Put one on each corner, clockwise.")
    return corners


def _cropped_card(pixels: Array, lot: tuple[int, int], rim: float) -> Studs | None:
    """A scan or a printed page, cut to the card's very edge. It must read without a doubt."""
    height, width = pixels.shape[:2]
    if abs(height / width * (lot[1] + 2 * rim) / (lot[0] + 2 * rim) - 1) > 0.03:
        return None
    border = width // 8
    padded = cv2.copyMakeBorder(
        pixels, border, border, border, border, cv2.BORDER_CONSTANT, value=_PAPER
    )
    frame = np.array([(0, 0), (width, 0), (width, height), (0, height)]) - 0.5
    studs = read_studs(padded, frame + border, lot, rim)
    if not studs.are_open.any() or _doubts(studs):
        return None
    return replace(studs, corners=frame)


def _only_card(pixels: Array, lot: tuple[int, int], rim: float) -> Studs:
    tried = [read_studs(pixels, corners, lot, rim) for corners in outlines(pixels)]
    outlined = [studs for studs in tried if studs.stray < _MOST_STRAY]
    if not outlined:
        raise InputError("no whole card was found", _RETAKE)
    cut = [studs for studs in outlined if studs.are_open.any()]
    if not cut:
        raise InputError("no whole card with a cut-out was found", _RETAKE)
    cards = [studs for studs in cut if studs.are_doubtful.mean() <= _MOST_DOUBTFUL]
    if not cards:
        cause = f"the card's cut-outs do not fit {lot[0]}x{lot[1]} studs in a rim of {rim:g}"
        raise InputError(cause, f"Check --rim and --lot, and avoid glare. {_RETAKE}")
    best = min(cards, key=lambda studs: studs.misfit + studs.are_doubtful.mean())
    if any(_lies_beside(studs, best) for studs in cards):
        raise InputError("there is more than one card", _RETAKE)
    return best


def _lies_beside(other: Studs, card: Studs) -> bool:
    middle = tuple(map(float, other.corners.mean(axis=0)))
    is_outside = cv2.pointPolygonTest(card.corners.astype(np.float32), middle, False) < 0
    return is_outside and not other.is_confused


def _squares(marks: Array) -> list[Square]:
    return [(int(row), int(column)) for row, column in np.argwhere(marks)]


def _doubts(studs: Studs) -> tuple[str, ...]:
    doubts = []
    if doubtful := _squares(studs.are_doubtful):
        places = [f"{row},{column}" for row, column in doubtful[:_MOST_LISTED]]
        more = f" and {len(doubtful) - len(places)} more" if len(doubtful) > len(places) else ""
        count = plural(len(doubtful), "stud")
        doubts.append(f"{count} could not be told, at row,column {' '.join(places)}{more}")
    if studs.is_faint:
        doubts.append("the table is near the card's colour, so any stud may be wrong")
    elif studs.is_confused:
        doubts.append("the card and the table look alike in places, so any stud may be wrong")
    elif studs.are_doubtful.mean() > _MANY_DOUBTFUL:
        doubts.append("with so many in doubt, the grid may be misplaced and any stud wrong")
    return tuple(doubts)
