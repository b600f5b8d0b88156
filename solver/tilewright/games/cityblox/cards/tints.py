"""Colours, measured so that a shadow changes them little."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_BLACK = 16
"""Added to each level, since the ratios of very dark ones are only noise."""
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + _BLACK)
_AXES = np.array([[1, -1, 0], [0.5, 0.5, -1], [0.07, 0.07, 0.07]], np.float32)


def tints_of(pixels: Array) -> Array:
    """Red over green, yellow over blue, and a little of the brightness, all as logarithms.

    Shade multiplies the three levels alike, and so moves only the last.
    """
    return cv2.transform(cv2.LUT(pixels, _LOGARITHMS), _AXES)


def distances(tints: Array, tint: Array) -> Array:
    apart = tints - tint
    lengths: Array = np.sqrt(np.einsum("...i,...i", apart, apart))
    return lengths
