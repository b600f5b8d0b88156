"""The colours and the letters by which pieces, and the colours of the rules, are known."""

import string
from collections import Counter
from collections.abc import Sequence
from itertools import cycle

from ....scene import Colour, own_colour
from ..position import Placement, Position

_INITIALS = {
    "r": "red",
    "o": "orange",
    "y": "yellow",
    "g": "green",
    "b": "blue",
    "p": "purple",
    "k": "black",
    "w": "white",
}
_EMOJI = dict(zip("🟥🟧🟨🟩🟦🟪⬛⬜", _INITIALS.values(), strict=True))
_LETTERS = string.ascii_uppercase + string.ascii_lowercase + string.digits
_LONGEST_NAME_IN_A_CELL = 3


def paints(position: Position) -> dict[str, Colour]:
    """Each piece's one colour, for all its copies and in every picture."""
    return {
        piece.name: piece.paint or own_colour(number)
        for number, piece in enumerate(position.pieces)
    }


def hues(position: Position) -> dict[str, Colour]:
    """For each letter of `colours`: its paint, the hue that it is the initial of, or any other."""
    faces = [face.colours for piece in position.pieces for face in piece.faces]
    letters = sorted({letter for colours in (position.colours, *faces) for letter, _ in colours})
    meant = _INITIALS | _EMOJI
    if {letter.lower() for letter in letters} == {"b", "w"}:
        meant["b"] = "black"
    found: dict[str, Colour] = {}
    paint = {letter: swatch.paint for letter, swatch in position.palette}
    for number, letter in enumerate(letters):
        if paint.get(letter):
            found[letter] = paint[letter]
            continue
        hue = meant.get(letter.lower())
        found[letter] = hue if hue and hue not in found.values() else own_colour(number)
    return found


def tags(position: Position, layout: Sequence[Placement]) -> list[tuple[str, str]]:
    """A label and a letter for each placement, which tell whose a cell is wherever it shows."""
    copies = Counter(name for name, _ in layout)
    spare = [letter for letter in _LETTERS if letter not in position.piece_named] or list(_LETTERS)
    letters, found = cycle(spare), []
    for number, (name, _) in enumerate(layout, 1):
        letter = name if len(name) == copies[name] == 1 else next(letters)
        if copies[name] == 1 and len(name) <= _LONGEST_NAME_IN_A_CELL:
            found.append((name, letter))
        else:
            found.append((letter if len(layout) <= len(spare) else str(number), letter))
    return found
