"""The page's scales of colour."""

import math

from ...render.palette import mixed

HEAT = ("#fdf6d8", "#f9d36b", "#f09a3a", "#d1502a", "#7f1620")
GRADE_COLOURS = ("#dff1e4", "#cde6f7", "#fbf0b8", "#fbd3a6", "#f0b0b0")


def heat_colour(share: float) -> str:
    """Most shares crowd towards 1, so the scale is logarithmic: 90% is halfway, and 99% the top."""
    along = -math.log10(max(1 - share, 0.01)) / 2 * (len(HEAT) - 1)
    step = min(int(along), len(HEAT) - 2)
    return mixed(HEAT[step], HEAT[step + 1], along - step)
