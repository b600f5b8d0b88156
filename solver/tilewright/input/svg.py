"""An SVG as pixels, drawn by resvg.

The drawing is only data. resvg is handed a copy with no document type, no image, no text and no
link but those to its own elements, and it is given no fonts. So it has nothing to open or fetch.
"""

import re
from xml.etree.ElementTree import Element, tostring

import numpy as np
import resvg_py

from . import limits
from .errors import InputError
from .pictures import Picture, read_pixels
from .xml import parse_xml

Box = tuple[float, float, float, float]
"""A left edge, a top edge, a width and a height, in user units."""

_SVG = "http://www.w3.org/2000/svg"
_LEFT_OUT = {"image", "feImage", "text", "foreignObject", "script"}
_COSTLY_FILTERS = {"feConvolveMatrix", "feMorphology", "feTurbulence"}
_PLAIN_DOCTYPE = re.compile(rb"<!DOCTYPE\s+svg[^\[>]{0,300}>")
"""Many editors write one. Without brackets, it defines no entity."""
_MOST_ELEMENTS = 5_000
_MOST_NUMBERS = 200_000
_PIXELS_IN = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_PROBE_SIDE = 256


def draw_svg(content: bytes, longest_side: int) -> Picture:
    """The picture's `origin` and `scale` lead back to the SVG's user units."""
    root = parse_xml(_PLAIN_DOCTYPE.sub(b"", content, count=1))
    _strip(root)
    if root.tag != "svg":
        raise InputError("this is not an SVG", "Save the drawing as one.")
    _check_size(root)
    root.set("xmlns", _SVG)
    return _drawn(root, _page(root) or _box_round_drawing(root), longest_side)


def _strip(element: Element) -> None:
    element.tag = element.tag.rpartition("}")[2]
    for key in [key for key in element.attrib if key == "href" or "}" in key]:
        target = element.attrib.pop(key)
        if key.rpartition("}")[2] == "href" and target.startswith("#"):
            element.set("href", target)
    for child in element:
        _strip(child)
    element[:] = [child for child in element if child.tag not in _LEFT_OUT | _COSTLY_FILTERS]


def _check_size(root: Element) -> None:
    """With each `use` written out, since a few of those can stand for billions of shapes."""
    named = {f"#{element.get('id')}": element for element in root.iter()}
    waiting, elements, numbers = [(root, 0)], 0, 0
    while waiting:
        element, depth = waiting.pop()
        limits.check_nesting(depth)
        elements += 1
        numbers += len(re.findall(r"\d*\.?\d+", element.get("d", "") + element.get("points", "")))
        if elements > _MOST_ELEMENTS or numbers > _MOST_NUMBERS:
            cause = f"the SVG is past the limit of {_MOST_ELEMENTS:,} elements"
            raise InputError(f"{cause} or {_MOST_NUMBERS:,} coordinates", "Save it as a PNG.")
        used = [named[target]] if (target := element.get("href", "")) in named else []
        waiting += [(child, depth + 1) for child in (*element, *used)]


def _page(root: Element) -> Box | None:
    try:
        if view := root.get("viewBox", "").replace(",", " ").split():
            left, top, width, height = map(float, view)
        else:
            left, top, width, height = 0, 0, _length(root, "width"), _length(root, "height")
    except (KeyError, ValueError):
        return None
    is_sound = min(width, height) > 1e-9 and abs(left) + abs(top) + width + height < 1e9
    return (left, top, width, height) if is_sound else None


def _length(root: Element, name: str) -> float:
    text = root.attrib[name].strip()
    number = text.rstrip("ptcmixn")
    return float(number) * _PIXELS_IN[text[len(number) :]]


def _box_round_drawing(root: Element) -> Box:
    """For an SVG with no page: the first of some ever wider views that holds all that is drawn."""
    box: Box = (0, 0, 100, 100)
    for reach in (8.0**power for power in range(7)):
        view = _drawn(root, (-reach, -reach, 2 * reach, 2 * reach), _PROBE_SIDE)
        rows, columns = np.nonzero(view.pixels[..., 3])
        if rows.size:
            corner = view.origin + complex(columns.min() - 2, rows.min() - 2) * view.scale
            width, height = (float(np.ptp(each) + 5) * view.scale for each in (columns, rows))
            box = (corner.real, corner.imag, width, height)
            if (
                max(abs(each - _PROBE_SIDE / 2).max() for each in (rows, columns))
                < _PROBE_SIDE / 16
            ):
                break
    return box


def _drawn(root: Element, box: Box, longest_side: int) -> Picture:
    left, top, width, height = box
    scale = max(width, height) / longest_side
    across, down = (max(round(side / scale), 1) for side in (width, height))
    root.attrib.update(viewBox=f"{left} {top} {across * scale} {down * scale}")
    root.attrib.update(width=str(across), height=str(down))
    try:
        png = resvg_py.svg_to_bytes(tostring(root, "unicode"), skip_system_fonts=True, dpi=96)
    except ValueError as error:
        raise InputError(f"the SVG cannot be drawn: {error}", "Save it as plain SVG.") from None
    return Picture(read_pixels(png, longest_side).pixels, scale, complex(left, top))
