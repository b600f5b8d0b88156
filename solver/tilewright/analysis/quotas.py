"""How many positions of each grade `generate` is to make."""

import re
from collections.abc import Mapping

from ..grading import GRADES, Grade
from ..input import InputError
from ..input.settings import read_positive
from ..input.words import choose

MOST_POSITIONS = 10_000
_EXAMPLE = "--grade easy=12,hard=6"


def read_quotas(number: object, grades: object) -> dict[Grade | None, int]:
    """How many to make of each grade, the easiest first. The key None means any grade.

    Grades that are named without a number share what is left of `number` evenly.
    """
    total = read_positive(number, "number")
    asked = _asked(grades)
    bare = [grade for grade, wanted in asked.items() if wanted is None]
    spoken_for = sum(wanted or 0 for wanted in asked.values())
    if total is None and bare:
        raise InputError("it is not said how many to make", f"Give --number, or {_EXAMPLE}.")
    total = spoken_for if total is None else total
    if total > MOST_POSITIONS:
        raise InputError(f"{total:,} is past the limit of {MOST_POSITIONS:,}", "Make fewer.")
    if total < spoken_for or (total > spoken_for and not bare):
        cause = f"the number is {total:,}, but the grades add up to {spoken_for:,}"
        raise InputError(cause, "Leave the number out.")
    if not total:
        raise InputError("the grades add up to 0", "Give 1 or more.")
    for turn, grade in enumerate(bare):
        asked[grade] = len(range(turn, total - spoken_for, len(bare)))
    return {grade: wanted for grade, wanted in asked.items() if wanted}


def _asked(grades: object) -> dict[Grade | None, int | None]:
    if grades is None:
        return {None: None}
    if isinstance(grades, Mapping):
        pairs = [(name, str(wanted)) for name, wanted in grades.items()]
    else:
        parts = re.split(r"[\s,;]+", re.sub(r"\s*[=:]\s*", "=", str(grades)).strip(" ,;"))
        pairs = [part.partition("=")[::2] for part in parts]
    asked: dict[Grade, int | None] = {}
    for name, wanted in pairs:
        if (grade := choose(name, GRADES, "grade")) in asked:
            raise InputError(f"the grade {grade} is given twice", "Give it once.")
        if not re.fullmatch("[0-9]{0,18}", wanted):
            raise InputError(f"{wanted!r} is no number of {grade} puzzles", f"Write {_EXAMPLE}.")
        asked[grade] = int(wanted) if wanted else None
    return {grade: asked[grade] for grade in GRADES if grade in asked}
