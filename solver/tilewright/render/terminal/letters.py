"""A panel's patches in plain letters."""

import math
import string
from collections.abc import Iterator
from itertools import pairwise

from rich.cells import cell_len

from ...geometry import Point
from ..composite import Composite
from ..outline import outline_of
from .canvas import Canvas, Cursor

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits
_BACKGROUND = {"ground": ".", "optional": "?", "faint": ":", "tint": ":", "outline": " "}


def choose_letters(composite: Composite, turns: Iterator[int]) -> list[str]:
    """A character for each patch: its own, or one that no piece beside it has.

    `turns` runs on from panel to panel, so that the legend can name letters.
    """
    patches = composite.panel.patches
    letters = [
        patch.letter if _is_letter(patch.letter) else _BACKGROUND.get(patch.style, "")
        for patch in patches
    ]
    given = set(letters)
    spare = [letter for letter in _ALPHABET if letter not in given] or list(_ALPHABET)
    unlettered = (index for index, letter in enumerate(letters) if not letter)
    for index, turn in zip(unlettered, turns, strict=False):
        taken = {letters[other] for other in composite.touching[index]}
        choices = (spare[(turn + step) % len(spare)] for step in range(len(spare)))
        letters[index] = next((letter for letter in choices if letter not in taken), "#")
    return letters


def needs_rules(composite: Composite) -> bool:
    """Whether two touching pieces share a letter, so that lines must part them."""
    patches = composite.panel.patches
    return any(
        patches[index].letter == patches[other].letter != "" and patches[index].style == "piece"
        for index, others in composite.touching.items()
        for other in others
    )


def draw_rules(canvas: Canvas, composite: Composite) -> None:
    """Draw lines along the patches' edges, except where later patches hide them."""
    lowest = {
        (line, at): min(owners)
        for line, characters in enumerate(canvas.quadrants())
        for at, owners in enumerate(characters)
    }
    rules: dict[Cursor, str] = {}
    for index, patch in enumerate(composite.panel.patches):
        for ring in outline_of(patch).rings if patch.style != "outline" else ():
            for start, end in pairwise(map(canvas.scaled, ring + ring[:1])):
                for cursor, char in _rule(start, end):
                    if lowest.get(cursor, math.inf) <= index:
                        rules[cursor] = char if rules.get(cursor, char) == char else "+"
    for cursor, char in rules.items():
        canvas.put(cursor, char)


def _rule(start: Point, end: Point) -> Iterator[tuple[Cursor, str]]:
    """One character for each line that an edge crosses, or each column if it is nearly level."""
    down, across = end[0] - start[0], end[1] - start[1]
    is_level = abs(across) > 3.5 * abs(down)
    char = "-" if is_level else "|" if abs(down) > 2.5 * abs(across) else "\\/"[down * across < 0]
    reach = 0.01 if char in "-|" else -0.01  # only level and upright rules meet at their ends
    low, high = sorted((start[is_level], end[is_level]))
    for step in range(math.ceil(low - 0.5 - reach), math.floor(high - 0.5 + reach) + 1):
        share = (step + 0.5 - start[is_level]) / (across if is_level else down)
        yield (int(start[0] + share * down), int(start[1] + share * across)), char


def _is_letter(text: str) -> bool:
    return len(text) == 1 and text.isprintable() and cell_len(text) == 1
