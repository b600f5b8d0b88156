"""From a picture's bytes to pixels, the right way up and within the limit."""

from __future__ import annotations

import io
import math
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

from ..answers import Json
from .errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

MOST_PIXELS = 100_000_000
_EXTENSIONS = (
    "png apng jpg jpeg jpe jfif mpo heic heif hif avif webp gif bmp dib tif tiff jp2 j2k j2c jpc "
    "jpf jpx ico cur icns pbm pgm ppm pnm pfm pcx dcx tga icb vda vst psd qoi sgi rgb rgba bw ras "
    "dds blp ftc ftu xbm xpm msp im pcd pxr gbr fit fits iim"
)
PHOTOGRAPHS = tuple(f".{extension}" for extension in _EXTENSIONS.split())
"""The still formats that Pillow decodes by itself, and HEIC. Their content says which it is."""
PNG_OR_JPEG = (b"\x89PNG", b"\xff\xd8")
"""How their files start."""
_NEVER_OPENED = ("EPS", "WMF")
"""Pillow would hand these to another program."""
LONGEST_SIDE = 1024
"""The longest side of a photograph, in pixels. A larger one is shrunk before it is read."""

_EXTRA = {"cv2": "OpenCV", "resvg_py": "resvg-py", "pillow_heif": "pillow-heif"}


class Picture(NamedTuple):
    pixels: NDArray[np.uint8]
    """By row, column and channel: red, green, blue and opacity."""
    scale: float
    """How many of the file's pixels lie along the side of one of these."""
    origin: complex = 0
    """The top left corner, as `x + yj` in the file's own coordinates."""


class Page(NamedTuple):
    """What a game read in a picture."""

    figures: Sequence[Json]
    """The tables of a position for each, in reading order."""
    seen: bytes
    """The picture as a JPEG, with what was read drawn over it."""
    error: InputError | None = None
    """Why there is no figure."""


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
            image: Image.Image = Image.open(io.BytesIO(content), formats=_formats(content))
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
        cause = "this is not a PNG, a JPEG or any other picture that can be read"
        raise InputError(cause, "Save it as PNG or JPEG.") from None
    except (EOFError, IndexError, OSError, RuntimeError, SyntaxError, ValueError) as error:
        raise InputError(f"the picture is damaged: {error}", "Save or fetch it again.") from None


def _formats(content: bytes) -> list[str]:
    from PIL import Image

    if content.startswith(PNG_OR_JPEG):  # spares loading every other decoder
        return ["PNG", "JPEG"]
    Image.init()
    if content[4:8] == b"ftyp" and content[8:11] != b"avi":
        with needing_extra():
            import pillow_heif
        pillow_heif.register_heif_opener()
    return [name for name in Image.ID if name not in _NEVER_OPENED]


def _shrunk(image: Image, factor: int) -> Image:
    import numpy as np
    from PIL.Image import fromarray

    if image.mode.startswith(("I", "F")):  # deep greys, which `convert` would clip
        levels = np.nan_to_num(np.asarray(image, np.float32)).clip(0)
        image = fromarray((levels * (255 / max(levels.max(), 1e-9))).astype(np.uint8))
    if image.mode not in ("L", "RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA")
    return image.reduce(factor).convert("RGBA")
