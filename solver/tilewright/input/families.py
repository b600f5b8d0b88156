"""How a family of puzzles is written: a range of sizes or dates, or every roll of the dice."""

import re

from .errors import InputError, quoted

ALL, RANGE, RANDOM = "all", "..", "random"
"""How an option that `has_families` is written: `all`, `FIRST..LAST`, or `random:SEED` for one."""
_AXIS = r"\s*+[0-9]{1,9}+\s*+(?:\.\.\s*+[0-9]{1,9}+\s*+)?"
_SIZES = re.compile(rf"{_AXIS}(?:[xX×]{_AXIS}){{1,2}}")


def names_several(value: object) -> bool:
    return isinstance(value, str) and (value.strip().lower() == ALL or RANGE in value)


def names_sizes(text: str) -> bool:
    return RANGE in text and bool(_SIZES.fullmatch(text))


def names_a_family(text: str) -> InputError:
    """For where only one position will do."""
    cure = "Give one size, date or roll; only solve, count, best, report and print take a family."
    return InputError(f"{quoted(text)} names a family of puzzles", cure)
