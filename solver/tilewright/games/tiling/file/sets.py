"""Pieces that are asked for by their sets' names, or by their letters."""

from collections import Counter
from collections.abc import Sequence

from ....geometry.sets import LETTERED_SETS, SET_NAMES, Member, named_set
from ....input import InputError, limits, quoted
from ....input.words import choose


def read_sets(entries: Sequence[str]) -> list[Member]:
    """A piece that is asked for twice has twice the copies. Names that clash take their size."""
    lone = [entry for entry in entries if len(entry) == 1]
    asked: Counter[Member] = Counter()
    for entry in [*(entry for entry in entries if len(entry) != 1), ",".join(lone)]:
        words = [word.strip() for word in entry.split(",") if word.strip()]
        limits.check_piece_kinds(len(words))
        if letters := [word for word in words if len(word) == 1]:
            asked.update(_by_letter(letters))
        for name in (word for word in words if len(word) > 1):
            asked.update(named_set(choose(name, SET_NAMES, "set of pieces")))
    uses = Counter(member.name for member in asked)
    members: dict[str, Member] = {}
    for (name, shape, copies, turn), times in asked.items():
        if uses[name] > 1:
            name += f"{'-' if name[-1].isdigit() else ''}{shape.area}"
        if name in members:
            raise InputError(f"two of the pieces would be named {name}", "Leave one set out.")
        members[name] = Member(name, shape, copies * times, turn)
    if not members:
        raise InputError("there are no pieces", "Name a set, such as pentominoes.")
    return list(members.values())


def _by_letter(letters: list[str]) -> list[Member]:
    """From the largest set that has them all. Only mixed case asks for one-sided twins."""
    if "".join(letters).islower():
        letters = [letter.upper() for letter in letters]
    for name in LETTERED_SETS:
        members = {member.name: member for member in named_set(name)}
        if members.keys() >= set(letters):
            return [members[letter] for letter in letters]
    cure = "The pentominoes are FILNPTUVWXYZ, and the tetrominoes ILOST."
    raise InputError(f"no set has all the letters {quoted(','.join(letters))}", cure)
