"""The figure in an SVG: its filled shapes, united.

The drawing is only data. svgelements is handed a copy that holds nothing but shapes, groups and
styles, with no document type, and follows a `use` only to an id within it.
"""

import io
import math
import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element, tostring

import numpy as np
import shapely
import svgelements
from shapely.geometry.base import BaseGeometry

from ....answers import Json
from ....input import InputError, limits
from ....input.xml import parse_xml
from ..position import SET_AREA, Ring, pairs, rounded, sides
from ..regions import MOST_CORNERS, check_corners, check_crossings, rings_of, united

_SHAPES = {"path", "rect", "circle", "ellipse", "polygon", "polyline"}
_KEPT = {"svg", "g", "a", "switch", "defs", "symbol", "use", "style", *_SHAPES}
_PLAIN_DOCTYPE = re.compile(rb"<!DOCTYPE\s+svg[^\[>]{0,300}>")
"""Many editors write one. Without brackets, it defines no entity."""
_POINTS_ON_A_CURVE = 12
_SEAM = 5e-4
"""In units."""


def read_svg(content: bytes) -> Json:
    root = parse_xml(_PLAIN_DOCTYPE.sub(b"", content, count=1))
    _strip(root)
    if root.tag != "svg":
        raise InputError("this is not an SVG", "Save the drawing as one.")
    _check_size(root)
    try:
        page, shapes = _read_shapes(root)
    except InputError:
        raise
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        cause = "the SVG has a shape, a length or a transform that cannot be read"
        raise InputError(cause, "Save it again as plain SVG.") from None
    figure = _painted(page, shapes)
    if figure.area < 1e-18:
        cause = "the picture is blank: it has no filled shape"
        raise InputError(cause, "Fill the figure, and turn any text or strokes into paths.")
    unit = math.sqrt(figure.area / SET_AREA)
    rings = rings_of(figure, speck=1e-5 * figure.area)
    return {"game": "tangram", "outline": [pairs(rounded(ring, unit)) for ring in rings]}


def _strip(element: Element) -> None:
    element.tag = element.tag.rpartition("}")[2]
    for key in [key for key in element.attrib if key.rpartition("}")[2] == "href"]:
        if (target := element.attrib.pop(key)).startswith("#"):
            element.set("href", target)
    for child in element:
        _strip(child)
    element[:] = [child for child in element if child.tag in _KEPT]
    for index, child in enumerate(element):
        if child.tag == "symbol":  # drawn only where it is used, which svgelements overlooks
            child.tag, element[index] = "g", Element("defs")
            element[index].append(child)


def _check_size(root: Element) -> None:
    """With each `use` written out, since a few of those can stand for billions of shapes."""
    named = {f"#{element.get('id')}": element for element in root.iter()}
    waiting, elements, numbers = [(root, 0)], 0, 0
    while waiting:
        element, depth = waiting.pop()
        limits.check_nesting(depth)
        elements += 1
        drawn = element.get("d", "") + element.get("points", "")
        numbers += len(re.findall(r"\d*\.?\d+", drawn[: 200 * MOST_CORNERS]))
        check_corners(max(elements * 2, numbers // 7))
        used = [named[target]] if (target := element.get("href", "")) in named else []
        waiting += [(child, depth + 1) for child in (*element, *used)]


def _read_shapes(root: Element) -> tuple[BaseGeometry | None, list[tuple[BaseGeometry, Any]]]:
    """The page, and each filled shape with its colour, in user units."""
    page = None
    if view := root.attrib.pop("viewBox", "").replace(",", " ").split():
        left, top, width, height = map(float, view)
        root.attrib.update(width=str(width), height=str(height))
        page = shapely.box(left, top, left + width, top + height)
    drawing = svgelements.SVG.parse(io.BytesIO(tostring(root)), on_error="raise")
    if page is None and "width" in root.attrib:
        page = shapely.box(0, 0, drawing.width, drawing.height)
    shapes, corners = [], 0
    for element in drawing.elements():
        if isinstance(element, svgelements.Shape) and _is_filled(element):
            rings = [ring for ring in _rings(element) if len(ring) >= 3]
            check_corners(corners := corners + sum(map(len, rings)))
            is_even_odd = element.values.get("fill-rule") == "evenodd"
            shapes.append((_filled(rings, is_even_odd), element.fill.rgb))
    return page, shapes


def _is_filled(shape: Any) -> bool:
    if shape.fill is None or shape.fill.value is None or shape.fill.alpha == 0:
        return False
    is_hidden = shape.values.get("visibility") in ("hidden", "collapse")
    return not is_hidden and re.fullmatch(r"0*\.?0+%?", str(shape.values.get("opacity"))) is None


def _rings(shape: Any) -> Iterator[Ring]:
    points: list[complex] = []
    for segment in abs(svgelements.Path(shape)):
        if isinstance(segment, svgelements.Move):
            yield tuple(points)
            points = []
        is_straight = isinstance(segment, svgelements.Move | svgelements.Linear)
        shares = np.linspace(0, 1, _POINTS_ON_A_CURVE + 1)[1:]
        for x, y in [segment.end] if is_straight else segment.npoint(shares):
            if not abs(point := complex(x, y)) <= 1e9:
                raise ValueError(point)
            points.append(point)
    yield tuple(points)


def _filled(rings: list[Ring], is_even_odd: bool) -> BaseGeometry:
    """Those of the faces between the rings that the fill rule paints."""
    if not rings:
        return shapely.Polygon()
    check_crossings(rings)
    lines = shapely.union_all([shapely.LineString(pairs(ring + ring[:1])) for ring in rings])
    starts, ends = np.array([side for ring in rings for side in sides(ring)]).T
    painted = []
    for face in shapely.polygonize([lines]).geoms:
        point = complex(*face.representative_point().coords[0])
        winding = round(np.angle((ends - point) * (starts - point).conj()).sum() / math.tau)
        if winding % 2 if is_even_odd else winding:
            painted.append(face)
    return shapely.union_all(painted)


def _painted(page: BaseGeometry | None, shapes: list[tuple[BaseGeometry, Any]]) -> BaseGeometry:
    """A rectangle that fills the page is the background, and shapes of its colour rub out."""
    background = None
    if (
        page is not None
        and len(shapes) > 1
        and shapes[0][0].intersection(page).area > 0.99 * page.area
    ):
        (_, background), *shapes = shapes
    elif page is not None and shapes and shapes[0][1] == 0xFFFFFF and shapes[0][0].covers(page):
        shapes = []
    regions: list[BaseGeometry] = []
    for region, colour in shapes:
        if colour == background:
            regions = [shapely.union_all(regions).difference(region)]
        else:
            regions.append(region)
    figure = shapely.union_all(regions)
    if len(regions) < 2:
        return figure
    return united(regions, _SEAM * math.sqrt(figure.area / SET_AREA))
