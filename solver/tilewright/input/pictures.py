"""From a PNG's or a JPEG's bytes to pixels, the right way up and within the limit."""

from __future__ import annotations

import io
import math
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from .errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

MOST_PIXELS = 100_000_000
PHOTOGRAPHS = (".jpg", ".jpeg", ".png")
LONGEST_SIDE = 1024
"""The longest side of a photograph, in pixels. A larger one is shrunk before it is read."""

_EXTRA = {"cv2": "OpenCV", "svgelements": "svgelements"}


class Picture(NamedTuple):
    pixels: NDArray[np.uint8]
    """By row, column and channel: red, green, blue and opacity."""
    scale: float
    """How many of the file's pixels lie along the side of one of these."""


@contextmanager
def needing_extra() -> Iterator[None]:
    """Turn the failed import of a library of the `pictures` extra into a message."""
    try:
        yield
    except ModuleNotFoundError as error:
        if error.name not in _EXTRA:
            raise
        cause = f"reading pictures needs {_EXTRA[error.name]}, which is not installed"
        cure = 'In Tilewright\'s folder, run: pip install ".[pictures]"'
        raise InputError(cause, cure) from None


def read_pixels(content: bytes, longest_side: int) -> Picture:
    """The picture, turned as its EXIF data says, and shrunk by a whole factor if it is longer."""
    import numpy as np
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = InputError(
        f"the picture is past the limit of {MOST_PIXELS // 10**6} million pixels", "Scale it down."
    )
    try:
        with warnings.catch_warnings(action="ignore"):  # of Pillow's own, lower limit
            image: Image.Image = Image.open(io.BytesIO(content), formats=("PNG", "JPEG"))
            if image.width * image.height > MOST_PIXELS:
                raise too_large
            factor, width = -(-max(image.size) // longest_side), image.width
            # A JPEG can be decoded at a half, a quarter or an eighth of its size, for far less.
            drafted = math.gcd(factor, 8) if min(image.size) >= 64 else 1
            image.draft(None, (image.width // drafted, image.height // drafted))
            rest = factor if image.width == width else factor // drafted
            ImageOps.exif_transpose(image, in_place=True)
            return Picture(np.asarray(_shrunk(image, rest)), factor)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise InputError("this is not a PNG or a JPEG", "Save the picture as one.") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError(f"the picture is damaged: {error}", "Save or fetch it again.") from None


def _shrunk(image: Image, factor: int) -> Image:
    if image.mode.startswith("I"):  # sixteen bits of grey, which `convert` would clip
        image = image.point(lambda level: level / 257).convert("L")
    if image.mode not in ("L", "RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA")
    return image.reduce(factor).convert("RGBA")
