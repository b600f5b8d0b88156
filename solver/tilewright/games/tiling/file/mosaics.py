"""A mosaic's keys: its palette, and what it asks of the board's colours."""

from collections.abc import Mapping

from ....answers import Json, listed, place_in_words
from ....geometry import Shape
from ....input import InputError, at_key, nearest, quoted
from ....input.words import fold
from ..position import Palette, Position, Swatch
from .keys import SwatchEntry


def read_paint(paint: str) -> str:
    from PIL import ImageColor

    try:
        red, green, blue, *_ = ImageColor.getrgb(fold(paint))
    except ValueError:
        cure = f'{nearest(paint, ImageColor.colormap)} Any colour can be given as "#rrggbb".'
        raise InputError(f"unknown colour {quoted(paint)}", cure) from None
    return "#" + bytes(min(level, 255) for level in (red, green, blue)).hex()


def read_swatch(entry: SwatchEntry | str) -> Swatch:
    """A lone word, such as "navy", is both the name and the paint."""
    if isinstance(entry, str):
        return Swatch("" if entry.startswith("#") else entry, read_paint(entry))
    with at_key("paint"):
        return Swatch(entry.name, read_paint(entry.paint) if entry.paint else "")


def read_palette(entries: Mapping[str, SwatchEntry | str]) -> Palette:
    """It may hold colours that the board does not use, so that one palette serves many boards."""
    palette = []
    for letter, entry in entries.items():
        with at_key(letter):
            if len(letter) != 1:
                cure = 'Use the letter that draws it, as r = { name = "Red", paint = "#c91a09" }.'
                raise InputError(f"{quoted(letter)} is not one letter", cure)
            palette.append((letter, read_swatch(entry)))
    return tuple(sorted(palette))


def write_palette(palette: Palette) -> Json:
    return {
        letter: {key: text for key, text in swatch._asdict().items() if text}
        for letter, swatch in palette
    }


def letter_of(colour: str, position: Position) -> str:
    """The letter of one of the board's colours, given that or its name in the palette."""
    letters = [letter for letter, _ in position.colours]
    if colour in letters:
        return colour
    named = [letter for letter in letters if fold(position.colour_name(letter)) == fold(colour)]
    if len(named) != 1:
        cause = f"the board has no colour {quoted(colour)}"
        raise InputError(cause, f"Use {listed(letters, 'or')}.")
    return named[0]


def check_mosaic(position: Position) -> None:
    if not position.colours:
        cure = "Add `colours`: the board drawn again, with a letter for each cell's colour."
        raise InputError("a mosaic needs the board's colours", cure, key=("mosaic",))
    if plain := position.board - Shape.union(cells for _, cells in position.colours):
        cause = f"the cell at {place_in_words(plain.parts[0][:-1])} has no colour"
        cure = "In a mosaic, give every cell a letter, or take the cell off the board."
        raise InputError(cause, cure, key=("colours",))
    for piece in position.pieces:
        if any(face.colours for face in piece.faces):
            cause = "in a mosaic, a piece takes the colour that it lies on"
            cure = "Leave out its colours. To keep it off one, give count = { r = 0 }."
            raise InputError(cause, cure, key=("pieces", piece.name, "colours"))
