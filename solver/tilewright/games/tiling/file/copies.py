"""Telling the copies of a piece apart, in a drawing that gives them all one letter."""

from ....answers import place_in_words
from ....geometry import Shape, Square, regions
from ....input import InputError

_MOST_STEPS = 100_000
_CURE = "Give the placements as a list instead."


def copies_in(patches: Shape, letter: str, forms: tuple[Shape, ...]) -> list[Shape]:
    """Copies may touch if only one reading fits. A patch that none fits is left to the checker."""
    if forms[0].has_halves:
        raise InputError(f"letters cannot show the half-squares of {letter!r}", _CURE)
    is_connected = len(regions(forms[0])) == 1
    copies = []
    for patch in regions(patches) if is_connected else [patches]:
        readings = _two_readings(patch, forms)
        if readings is None or len(readings) > 1:
            where = place_in_words(patch.squares[0])
            raise InputError(f"the copies of {letter!r} at {where} are ambiguous", _CURE)
        copies += readings[0] if readings else [patch]
    return copies


def _two_readings(patch: Shape, forms: tuple[Shape, ...]) -> list[list[Shape]] | None:
    """Up to two ways to cut the patch into copies; None if that takes too long to tell."""
    readings: list[list[Shape]] = []
    stack: list[tuple[frozenset[Square], list[Shape]]] = [(frozenset(patch.squares), [])]
    steps = 0
    while stack and len(readings) < 2:
        left, copies = stack.pop()
        if not left:
            readings.append(copies)
            continue
        if (steps := steps + len(left)) > _MOST_STEPS:
            return None
        row, column = min(left)
        for form in forms:
            copy = form.moved(row - form.squares[0][0], column - form.squares[0][1])
            if left.issuperset(copy.squares):
                stack.append((left.difference(copy.squares), [*copies, copy]))
    return readings
