"""From a picture to a position's tables for each of its figures, and a view of what was read."""

import math
from bisect import bisect_left
from collections.abc import Sequence

import cv2
import numpy as np
import shapely

from ....answers import Json
from ....input import InputError
from ....input.notices import notice
from ....input.pictures import Page, Picture
from ..position import EXACT, Ring, pairs, rounded
from ..regions import check_corners, region_of, rings_of
from .finding import Found, figures_in
from .grounds import Image
from .judging import tolerance_of
from .perspective import sheet_homography

_SHOWN_SIDE = 900
_SOLVED, _UNSOLVED, _CARD = (0, 190, 90), (235, 30, 90), (0, 170, 255)
_SHARP_UNIT = 25
"""In pixels. A figure with a smaller unit may have lost detail."""
_LEAST_AREA = 400
_PLAIN = "Use a picture of the figure on a plain background that shows all round it."


def read_page(picture: Picture) -> Page:
    figures = _in_reading_order(figures_in(picture.pixels))
    figures = [figure for figure in figures if figure.outline or _is_clear(figure)]
    tables = [_tables(figure, picture) for figure in figures]
    return Page(tables, _shown(picture.pixels, figures), None if tables else _why_none(picture))


def _is_clear(figure: Found) -> bool:
    """Whether it stands out as a shape, unlike the clouds and patches of any other picture."""
    outline = np.concatenate([blot.contour[:, 0] for blot in figure.blots])
    ground = figure.ground
    steps = cv2.morphologyEx(ground.contrast, cv2.MORPH_GRADIENT, np.ones((9, 9)))
    is_sharp = np.median(steps[outline[:, 1], outline[:, 0]]) > 1.5 * ground.floor
    is_all = figure.area > 0.9 * ground.contrast.size
    return bool(is_sharp) and len(figure.blots) <= 30 and not is_all and figure.area > _LEAST_AREA


def _why_none(picture: Picture) -> InputError:
    spread = np.ptp(picture.pixels.reshape(-1, 4)[::3], axis=0)
    if spread.max() < 16:
        return InputError("the picture is blank: nothing differs from its background", _PLAIN)
    cause = "there is no clear figure, only specks, open lines or patches that fade away"
    return InputError(cause, f"{_PLAIN} Close any gap in a line drawing.")


def _in_reading_order(figures: Sequence[Found]) -> list[Found]:
    def box(figure: Found) -> list[float]:
        points = shapely.get_coordinates(figure.reading.parts)
        is_one_sheet = all(other.ground is figure.ground for other in figures)
        if is_one_sheet and (homography := sheet_homography(figure.ground.border)) is not None:
            points = cv2.perspectiveTransform(points[None], homography)[0]
        return [*points.min(axis=0), *points.max(axis=0)]

    waiting = sorted(((box(figure), figure) for figure in figures), key=lambda it: it[0][1])
    ordered = []
    while waiting:
        _, top, _, bottom = waiting[0][0]
        in_row = sum(each[1] <= bottom - 0.2 * (bottom - top) for each, _ in waiting)
        ordered += sorted(waiting[:in_row], key=lambda it: it[0][0] + it[0][2])
        waiting = waiting[in_row:]
    return [figure for _, figure in ordered]


def _tables(figure: Found, picture: Picture) -> Json:
    reading = figure.square_on
    keys: Json = {}
    if figure.outline:
        rings = figure.outline
        if _is_misdrawn(figure, rings):
            notice("A figure is a little off a tangram, and is read as the nearest exact one.")
            keys["picture_error"] = _picture_error(figure, rings)
    else:
        rings = rings_of(reading.silhouette, speck=0.002 * figure.area)
        keys = {"tolerance": round(tolerance_of(reading), 3), "doubt": _doubt(figure)}
    check_corners(sum(map(len, rings)))
    unit = reading.unit * picture.scale
    # A traced outline has no digits worth keeping beyond a thousandth of the unit.
    finest = unit if figure.outline else 1000 * unit

    def in_source(ring: Ring) -> Ring:
        return rounded(tuple(picture.origin + z * picture.scale for z in ring), finest)

    tables = {"game": "tangram", "outline": [pairs(in_source(ring)) for ring in rings], **keys}
    return {key: value for key, value in tables.items() if value}


def _is_misdrawn(figure: Found, outline: Sequence[Ring]) -> bool:
    """Whether the layout sticks out of a clean silhouette by more than pixels can account for."""
    reading = figure.reading
    if not reading.is_two_tone or figure.square_on is not reading or figure.ground.is_photograph:
        return False
    exact, silhouette = region_of(outline), reading.silhouette
    sides = exact - silhouette.buffer(0.004 * reading.unit + 0.8 * reading.pixel)
    tips = exact - silhouette.buffer(0.01 * reading.unit + 3 * reading.pixel)
    has_new_corners = sum(map(len, outline)) > sum(map(len, rings_of(silhouette)))
    return sides.area > 0.003 * figure.area or (has_new_corners and not tips.is_empty)


def _picture_error(figure: Found, outline: Sequence[Ring]) -> float:
    """The least to pare from the layout's edges, in units, for it to lie within the silhouette."""
    exact, silhouette = region_of(outline), figure.reading.silhouette

    def is_enough(steps: int) -> bool:
        core = exact.buffer(-steps * EXACT * figure.reading.unit)
        return core.is_empty or silhouette.covers(core)

    return round(EXACT * bisect_left(range(round(1 / EXACT)), True, key=is_enough), 3)


def _doubt(figure: Found) -> str:
    """The likeliest way in which a figure with no layout was misread, and what to try."""
    reading, ground = figure.reading, figure.ground
    if figure.is_cut_off:
        return "the figure runs off the edge of the picture; leave a margin all round it"
    if reading.unit < _SHARP_UNIT * reading.pixel:
        return "the figure is small, so detail may be lost; use a larger picture"
    if reading.style == "lines":
        return "a line may be broken, or a hole taken for a piece; fill the figure in"
    if reading.style != "silhouette":
        return "a piece may be missing or out of place; lay all seven close together"
    if ground.is_photograph or sheet_homography(ground.border) is not None:
        return "shadows or a slant may have changed its shape; take it from above, in even light"
    if not reading.is_two_tone:
        return "it is not of one flat colour, so its edge is unsure; use a plain silhouette"
    if any(part.interiors for part in reading.parts):
        return "its hole may be the figure that is meant; if so, crop the picture to that"
    if len(reading.parts) > 1:
        return "its separate parts may not all belong to it; crop the picture to the figure"
    return ""


def _shown(pixels: Image, figures: Sequence[Found]) -> bytes:
    """The picture as a JPEG, with each card and figure outlined."""
    zoom = _SHOWN_SIDE / max(pixels.shape)
    size = [math.ceil(side * zoom) for side in pixels.shape[1::-1]]
    small = cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR)
    weight = small[..., 3:] / 255
    shown = (small[..., :3] * weight + 225 * (1 - weight)).astype(np.uint8)

    def outline(points: Image, colour: tuple[int, int, int]) -> None:
        cv2.polylines(
            shown, [(points * zoom).round().astype(np.int32)], True, colour, 3, cv2.LINE_AA
        )

    for number, figure in enumerate(figures, 1):
        colour, silhouette = _SOLVED if figure.outline else _UNSOLVED, figure.reading.silhouette
        if figure.ground.border is not None:
            outline(figure.ground.border, _CARD)
        for ring in rings_of(silhouette, speck=0.002 * figure.area):
            outline(np.array(pairs(ring)), colour)
        if len(figures) > 1:
            left, top = (round(each * zoom) for each in silhouette.bounds[:2])
            place = (max(left - 20, 0), max(top, 20))
            cv2.putText(shown, str(number), place, cv2.FONT_HERSHEY_SIMPLEX, 0.8, colour, 2)
    return cv2.imencode(".jpg", shown[..., ::-1])[1].tobytes()
