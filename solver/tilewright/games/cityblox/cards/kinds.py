"""A card's kind, from its colour."""

import colorsys
from collections.abc import Mapping, Sequence

from ..position import Kind

COLOURS: Mapping[Kind, str] = {
    "residence": "#4c9a52",
    "school": "#e8c23a",
    "supermarket": "#8a5a34",
}

_LEAST_SATURATION = 0.2
_RANGES: Sequence[tuple[Kind, range, range]] = (
    # Hue in degrees, and brightness in percent. Brown is a dark, reddish yellow, and lamplight
    # reddens yellow, so there is a gap between them in which neither is claimed.
    ("residence", range(78, 175), range(10, 101)),
    ("school", range(41, 68), range(42, 101)),
    ("school", range(34, 41), range(72, 101)),
    ("supermarket", range(5, 33), range(10, 86)),
)


def kind_by_colour(colour: Sequence[float]) -> Kind | None:
    """`colour` is red, green and blue, up to 255."""
    hue, saturation, brightness = colorsys.rgb_to_hsv(*(level / 255 for level in colour))
    for kind, hues, brightnesses in _RANGES:
        if round(360 * hue) in hues and round(100 * brightness) in brightnesses:
            return kind if saturation >= _LEAST_SATURATION else None
    return None
