"""A panel's patches in plain letters."""

import string
from collections.abc import Iterator

from rich.cells import cell_len

from ..layers import NOBODY, Layers
from .canvas import Canvas

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits
_BACKGROUND = {"ground": ".", "optional": "?", "faint": ":", "outline": " "}


def choose_letters(layers: Layers, turns: Iterator[int]) -> list[str]:
    """A character for each patch: its own, or one that no piece beside it has.

    `turns` runs on from panel to panel, so that the legend can name letters.
    """
    patches = layers.panel.patches
    letters = [
        patch.letter if _is_letter(patch.letter) else _BACKGROUND.get(patch.style, "")
        for patch in patches
    ]
    given = set(letters)
    spare = [letter for letter in _ALPHABET if letter not in given] or list(_ALPHABET)
    unlettered = (index for index, letter in enumerate(letters) if not letter)
    for index, turn in zip(unlettered, turns, strict=False):
        taken = {letters[other] for other in layers.touching[index]}
        choices = (spare[(turn + step) % len(spare)] for step in range(len(spare)))
        letters[index] = next((letter for letter in choices if letter not in taken), "#")
    return letters


def needs_rules(layers: Layers) -> bool:
    """Would letters alone leave in doubt where a piece ends?"""
    patches = layers.panel.patches
    return any(
        patches[index].letter == patches[other].letter != "" and patches[index].style == "piece"
        for index, others in layers.touching.items()
        for other in others
    )


def draw_letters(canvas: Canvas, layers: Layers, letters: list[str]) -> None:
    """A letter in each square; a shared square reads `A/B`, or `AB` where there is no room."""
    for square, (north, east, south, west) in layers.owners.items():
        left, right = (" " if owner is None else letters[owner] for owner in (west, east))
        if north == south:
            text = left
        elif canvas.zoom.characters > 2:
            text = left + ("/" if north == west else "\\") + right
        else:
            text = (left + right)[: canvas.zoom.characters]
        canvas.write(square, text, None, None)


def draw_rules(canvas: Canvas, layers: Layers) -> None:
    """Lines along the edges between different patches."""
    lines, characters = canvas.zoom
    for row, column, is_upright in _edges(layers):
        line, start = canvas.corner(row, column)
        if is_upright:
            run = [(line + step, start) for step in range(lines + 1)]
        else:
            run = [(line, start + step) for step in range(characters + 1)]
        for place in run:
            char = "|" if is_upright else "-"
            is_crossing = canvas.cells[place[0]][place[1]].char not in (" ", char)
            canvas.put(place, "+" if is_crossing else char)


def _edges(layers: Layers) -> Iterator[tuple[int, int, bool]]:
    """Each edge as the square below or to the right of it, and whether it is upright."""
    owners = layers.owners
    for (row, column), (north, east, south, west) in owners.items():
        if north != owners.get((row - 1, column), NOBODY)[2]:
            yield row, column, False
        if south != owners.get((row + 1, column), NOBODY)[0]:
            yield row + 1, column, False
        if west != owners.get((row, column - 1), NOBODY)[1]:
            yield row, column, True
        if east != owners.get((row, column + 1), NOBODY)[3]:
            yield row, column + 1, True


def _is_letter(text: str) -> bool:
    return len(text) == 1 and text.isprintable() and cell_len(text) == 1
