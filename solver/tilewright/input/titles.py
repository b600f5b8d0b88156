"""A text of several drawings, each under a title or a number."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .drawings import as_typed, check_length
from .spreadsheets import is_words

_NUMBER = re.compile(r"\s*#? ?([0-9]{1,4})[.):]?\s*")
_UNDERLINE = re.compile(r"\s*([-=_~])\1{2,}\s*")


class TitledPart(NamedTuple):
    line: int
    """The number of its first line in the whole text."""
    text: str
    """A bare drawing. Lines that are neither its title nor its rows are blank."""
    number: str = ""
    """Its title, if that is a number."""


def titled_parts(text: str) -> list[TitledPart]:
    """Words straight under a drawing's row are a faulty row if they have a `#` or a `.`."""
    check_length(text)
    lines = as_typed(text).split("\n")
    numbers = _numbers(lines)
    starts, is_drawn = [0], False
    for index, line in enumerate(lines):
        if index in numbers:
            is_title = True
        elif is_words(line):
            is_title = not (lines[index - 1].strip() and re.search("[#.]", line.removeprefix("# ")))
        else:
            is_title = False
            is_drawn = is_drawn or bool(line.strip() and not _UNDERLINE.fullmatch(line))
        if is_title and is_drawn:
            starts.append(index)
            is_drawn = False
    bounds = pairwise([*starts, len(lines)])
    return [_part(lines, range(*each), numbers, is_alone=len(starts) == 1) for each in bounds]


def _numbers(lines: Sequence[str]) -> dict[int, str]:
    """The titles that are numbers, by line. 0 and 1 are marks too, where rows are drawn in them."""
    found = {at: match[1] for at, line in enumerate(lines) if (match := _NUMBER.fullmatch(line))}
    rows = "".join(line for at, line in enumerate(lines) if at not in found and not is_words(line))
    if re.search("[01]", rows) or not rows.strip(". _-"):
        return {}
    numbers: dict[int, str] = {}
    due = None
    for at, number in found.items():
        if at == 0 or not lines[at - 1].strip() or int(number) == due:
            numbers[at], due = number, int(number) + 1
    return numbers


def _part(
    lines: Sequence[str], span: range, numbers: dict[int, str], *, is_alone: bool
) -> TitledPart:
    own = {at: "" if at in numbers else lines[at] for at in span}
    drawn = [at for at in span if own[at].strip() and not is_words(own[at])]
    rows = [at for at in drawn if not _UNDERLINE.fullmatch(own[at])]
    above = range(span.start, rows[0] if rows else span.start)
    marks = set("".join(own[at] for at in rows))
    for at in above[1:]:
        # Dashes are an empty row where the drawing has dashes elsewhere.
        is_under_title = at - 1 in numbers or is_words(lines[at - 1])
        if is_under_title and (rule := _UNDERLINE.fullmatch(own[at])) and rule[1] not in marks:
            own[at] = ""
    words = [at for at in above if is_words(own[at]) or at in numbers]
    paragraphs = [at for at in words if at - 1 not in words]
    if paragraphs and not is_alone:  # those above the last head the file, or a group of cards
        own |= dict.fromkeys(range(span.start, paragraphs[-1]), "")
    text = "\n".join(own.values())
    return TitledPart(span.start + 1, text, next((numbers[at] for at in span if at in numbers), ""))
