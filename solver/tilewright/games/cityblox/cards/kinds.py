"""A card's kind, from its colour."""

import colorsys
from collections.abc import Mapping, Sequence

from ..position import Kind

COLOURS: Mapping[Kind, str] = {
    "residence": "#4c9a52",
    "school": "#e8c23a",
    "supermarket": "#8a5a34",
}

_RANGES: Sequence[tuple[Kind, range, range, range]] = (
    # Hue in degrees, then saturation and brightness in percent. Brown is a dark, dull, reddish
    # yellow, and lamplight reddens yellow, so there is a gap in which neither is claimed.
    ("residence", range(78, 175), range(20, 101), range(10, 101)),
    ("school", range(41, 68), range(20, 101), range(42, 101)),
    ("school", range(34, 41), range(20, 101), range(72, 101)),
    ("supermarket", range(5, 33), range(20, 101), range(10, 86)),
    ("supermarket", range(33, 41), range(20, 71), range(10, 58)),
)


def kind_by_colour(colour: Sequence[float]) -> Kind | None:
    """`colour` is red, green and blue, up to 255."""
    hue, saturation, brightness = colorsys.rgb_to_hsv(*(level / 255 for level in colour))
    measures = round(360 * hue), round(100 * saturation), round(100 * brightness)
    for kind, *ranges in _RANGES:
        if all(measure in among for measure, among in zip(measures, ranges, strict=True)):
            return kind
    return None
