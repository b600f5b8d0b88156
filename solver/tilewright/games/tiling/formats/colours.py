"""From BurrTools' table of which colour may lie on which, to letters that must agree."""

import string
from collections.abc import Collection, Iterable, Mapping
from itertools import product
from math import prod

from ....geometry import Part, Shape
from ....input import InputError, quoted

_LETTERS = string.ascii_letters + "123456789λπψ"
_MOST_COLOURS = 63
_MOST_FACES = 256


class Colouring:
    """Colours of the board that take the same colours of pieces share a letter.

    A piece with a cell that may lie on several letters, but not on all, has a face for each.
    """

    def __init__(
        self, pairs: Collection[tuple[int, int]], on_pieces: set[int], on_board: set[int]
    ) -> None:
        if max(on_pieces | on_board, default=0) >= _MOST_COLOURS:
            cause = f"a colour's number is past BurrTools' limit of {_MOST_COLOURS}"
            raise InputError(cause, "Open it in BurrTools and save it again.")
        takes = {
            colour: frozenset(own for own in on_pieces if (own, colour) in pairs)
            for colour in sorted(on_board)
        }
        choosy = dict.fromkeys(taken for taken in takes.values() if taken != on_pieces)
        self._letters = dict(zip(choosy, _LETTERS, strict=False))
        self._on_board = {colour: self._letters.get(taken) for colour, taken in takes.items()}

    def of_board(self, colours: Mapping[Part, int]) -> dict[str, Shape]:
        return _by_letter(colours, map(self._on_board.get, colours.values()))

    def of_piece(self, colours: Mapping[Part, int], name: str) -> list[dict[str, Shape]]:
        """The colours of each of its faces."""
        choices = list(map(self._choices, colours.values()))
        if prod(map(len, choices)) > _MOST_FACES:
            cause = f"the colours of {quoted(name)} are past the limit of {_MOST_FACES} faces"
            raise InputError(cause, "Let each colour lie on one colour of the result, or on all.")
        return [_by_letter(colours, letters) for letters in product(*choices)]

    def _choices(self, colour: int) -> list[str | None]:
        letters: list[str | None] = [it for taken, it in self._letters.items() if colour in taken]
        if len(letters) == len(self._letters):
            return [None]
        return letters or [_LETTERS[len(self._letters)]]  # one that the board has nowhere


def _by_letter(parts: Iterable[Part], letters: Iterable[str | None]) -> dict[str, Shape]:
    found: dict[str, list[Part]] = {}
    for part, letter in zip(parts, letters, strict=True):
        if letter:
            found.setdefault(letter, []).append(part)
    return {letter: Shape.of(cells) for letter, cells in found.items()}
