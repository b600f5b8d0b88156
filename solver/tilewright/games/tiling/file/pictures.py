"""A picture as a mosaic on squares: a pixel is a cell, and a clear pixel is none."""

import string
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from ....answers import Json, listed
from ....input import Document, InputError, at_key, limits, quoted
from ....input.document import read_document
from ....input.drawings import read_size
from ....input.fields import validate
from ....input.notices import notice
from ....input.pictures import read_pixels
from ....input.settings import read_positive
from ....input.words import look_up
from ..position import Swatch
from .keys import PaletteFile
from .mosaics import read_swatch, write_palette

_Pixels = NDArray[np.uint8]

_LETTERS = string.ascii_letters
MOST_COLOURS = len(_LETTERS)
_LONGEST_SIDE = 4096
_LEAST_OPACITY = 128
_MOST_STRETCH = 1.1
_SENSITIVITY = (2, 4, 3)
"""How much a difference in red, green and blue shows to the eye."""
_NAMES = {
    "black": "#141414",
    "dark grey": "#555555",
    "grey": "#8c8c8c",
    "light grey": "#c4c4c4",
    "white": "#fafafa",
    "red": "#d42020",
    "dark red": "#7d1418",
    "pink": "#f4a0bc",
    "orange": "#f58a1f",
    "yellow": "#f7d832",
    "cream": "#f7ecc0",
    "tan": "#d2ac7c",
    "brown": "#74461f",
    "olive": "#80802c",
    "lime": "#a0d43c",
    "green": "#2ca040",
    "dark green": "#17502a",
    "teal": "#1c9494",
    "light blue": "#8cc8f0",
    "grey blue": "#6c8cbc",
    "blue": "#1c58d0",
    "dark blue": "#16245c",
    "purple": "#7c38a0",
    "magenta": "#dc34a8",
}


def mosaic_tables(document: Document, options: Mapping[str, Any]) -> Json:
    """The tables of a file for the picture that the document holds, to be built from plates."""
    most = read_positive(options.get("colours"), "colours")
    if most is not None and most > MOST_COLOURS:
        raise InputError(f"--colours is past the limit of {MOST_COLOURS}", "Ask for fewer.")
    swatches = _read_palette(options["palette"], document) if "palette" in options else []
    pixels = _cleared(read_pixels(document.saved, _LONGEST_SIDE).pixels)
    pixels = _resized(pixels, options["size"]) if "size" in options else _at_own_size(pixels)
    _check_limits(pixels, is_reduced=bool(most or swatches))
    is_cell = pixels[..., 3] > 0
    shades = pixels[is_cell][:, :3]
    swatches = swatches or _named(_main_colours(shades, most or MOST_COLOURS))
    uses = np.bincount(_nearest(shades, swatches), minlength=len(swatches))
    commonest = np.argsort(-uses, kind="stable")[: most or MOST_COLOURS]
    swatches = [swatches[number] for number in commonest if uses[number]]
    letters = _letters_for(swatches)
    marks = np.full(is_cell.shape, ".")
    marks[is_cell] = np.array(letters)[_nearest(shades, swatches)]
    return {
        "board": _drawing(np.where(is_cell, "#", ".")),
        "colours": _drawing(marks),
        "mosaic": True,
        "palette": write_palette(tuple(zip(letters, swatches, strict=True))),
        "pieces": "plates",
        "count": "any",
    }


def _cleared(pixels: _Pixels) -> _Pixels:
    """Each pixel is made either opaque or wholly clear, and the clear ones are all alike."""
    cleared = pixels.copy()
    cleared[..., 3] = 255
    cleared[pixels[..., 3] < _LEAST_OPACITY] = 0
    return cleared


def _at_own_size(pixels: _Pixels) -> _Pixels:
    """Undo an enlargement: its factor divides every distance between changes of colour."""
    packed = pixels.view(np.uint32)[..., 0]
    rows = np.flatnonzero((packed[1:] != packed[:-1]).any(axis=1)) + 1
    columns = np.flatnonzero((packed[:, 1:] != packed[:, :-1]).any(axis=0)) + 1
    if not len(rows) and not len(columns):  # a plain colour shows no factor
        return pixels
    factor = np.gcd.reduce([*rows, *columns, *packed.shape])
    return pixels[::factor, ::factor]


def _resized(pixels: _Pixels, size: object) -> _Pixels:
    """A photograph's pixels are averaged. Flat artwork is sampled, so that it keeps its colours."""
    rows, columns = read_size(size) or (0, 0)
    if min(rows, columns) < 1:
        raise InputError(f"--size: {quoted(size)} is not a size", "Give rows by columns, as 48x48.")
    limits.check_box(rows, columns)
    image = Image.fromarray(pixels)
    in_proportion = max(1, round(rows * image.width / image.height))
    if not 1 / _MOST_STRETCH <= columns / in_proportion <= _MOST_STRETCH:
        notice(f"The picture is stretched. A size of {rows}x{in_proportion} would keep its shape.")
    method = Image.Resampling.NEAREST if _has_few_colours(pixels) else Image.Resampling.BOX
    return _cleared(np.asarray(image.resize((columns, rows), method)))


def _has_few_colours(pixels: _Pixels, most: int = MOST_COLOURS) -> bool:
    has_clear = not pixels[..., 3].all()
    return Image.fromarray(pixels).getcolors(most + has_clear) is not None


def _check_limits(pixels: _Pixels, is_reduced: bool) -> None:
    rows, columns, _ = pixels.shape
    if not pixels.any():
        raise InputError("every pixel of the picture is clear", "Check that it is the right file.")
    excesses = []
    if rows * columns > limits.BOX_SQUARES:
        excesses.append(f"{limits.BOX_SQUARES:,} cells (it is {rows}x{columns})")
    if not is_reduced and not _has_few_colours(pixels):
        excesses.append(f"{MOST_COLOURS} colours")
    if excesses:
        cure = "--size RxC shrinks it, and --colours N or --palette FILE reduces its colours."
        raise InputError(f"the picture is past the limit of {listed(excesses)}", cure)


def _main_colours(shades: _Pixels, most: int) -> _Pixels:
    """All the colours if they are few, and otherwise the centres that k-means finds."""
    if len(distinct := np.unique(shades, axis=0)) <= most:
        return distinct
    strip = Image.fromarray(shades[np.newaxis])
    reduced = strip.quantize(most, Image.Quantize.MAXCOVERAGE, kmeans=1).convert("RGB")
    return np.unique(np.asarray(reduced)[0], axis=0)


def _nearest(shades: _Pixels, swatches: Sequence[Swatch]) -> NDArray[np.intp]:
    """For each shade, the number of the swatch that looks most like it."""
    paints = (np.array(list(bytes.fromhex(swatch.paint[1:]))) for swatch in swatches)
    distances = np.array([((shades - paint) ** 2 @ _SENSITIVITY) for paint in paints], np.int32)
    return np.asarray(distances.argmin(axis=0))


def _named(shades: _Pixels) -> list[Swatch]:
    """Each takes the nearest everyday name, with a number if that is taken."""
    known = [Swatch(*entry) for entry in _NAMES.items()]
    names = [known[number].name for number in _nearest(shades, known)]
    swatches = []
    for index, (name, shade) in enumerate(zip(names, shades, strict=True)):
        number = f" {names[: index + 1].count(name)}" if names.count(name) > 1 else ""
        swatches.append(Swatch(name + number, f"#{shade.tobytes().hex()}"))
    return swatches


def _letters_for(swatches: Sequence[Swatch]) -> list[str]:
    """A different letter for each: from its name, where it can be."""
    letters: list[str] = []
    for name, _ in swatches:
        wishes = ("k" if name.lower() == "black" else name.lower()) + _LETTERS
        letters.append(next(it for it in wishes if it in _LETTERS and it not in letters))
    return letters


def _drawing(marks: NDArray[np.str_]) -> str:
    return "".join("".join(row) + "\n" for row in marks.tolist())


def _read_palette(source: object, picture: Document) -> list[Swatch]:
    """From a table, or from a file that is one or has one under the key `palette`."""
    document = Document({"palette": source})
    if isinstance(source, str):
        document = _palette_file(source, picture)
    table = look_up(document.tables, "palette")
    with document.blamed():
        swatches = []
        entries = validate(PaletteFile, {"palette": document.tables if table is None else table})
        for key, entry in entries.palette.items():
            with at_key("palette", key):
                name, paint = read_swatch(entry)
                if not paint:
                    raise InputError("the colour has no paint", 'Add paint = "#rrggbb".')
                is_key_the_name = isinstance(entry, str) and len(key) > 1
                swatches.append(Swatch(key if is_key_the_name else name or key, paint))
    return swatches


def _palette_file(path: str, picture: Document) -> Document:
    if picture.folder is None:
        raise InputError(f"{quoted(path)} names a file, which is not allowed here", "Give a table.")
    picture.included.add(Path(path))
    return read_document(Path(path))
