"""Pieces that are asked for by their sets' names, or by their letters."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ....geometry import HALF_SQUARES, SQUARES, Lattice
from ....geometry.sets import LETTERED_SETS, SET_NAMES, Member, named_set, set_lattices
from ....input import InputError, limits, quoted
from ....input.words import choose


def implied_lattice(entries: str | Sequence[str]) -> Lattice:
    """That of the first set that cannot lie on squares, or else squares."""
    names = (_set_named(word) for words in _words(entries) for word in words if len(word) > 1)
    return next((_lattices(name)[0] for name in names if SQUARES not in _lattices(name)), SQUARES)


def read_sets(entries: str | Sequence[str], lattice: Lattice = SQUARES) -> list[Member]:
    """A piece that is asked for twice has twice the copies. Names that clash take their size."""
    asked: Counter[Member] = Counter()
    for words in _words(entries):
        if letters := [word for word in words if len(word) == 1]:
            asked.update(_by_letter(letters, lattice))
        for word in (word for word in words if len(word) > 1):
            asked.update(_members(_set_named(word), lattice))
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


def _words(entries: str | Sequence[str]) -> Iterator[list[str]]:
    """Those of each entry. Lone letters are read together, as if they were one entry."""
    entries = [entries] if isinstance(entries, str) else entries
    lone = [entry for entry in entries if len(entry) == 1]
    for entry in [*(entry for entry in entries if len(entry) != 1), ",".join(lone)]:
        words = [word.strip() for word in entry.split(",") if word.strip()]
        limits.check_piece_kinds(len(words))
        yield words


def _set_named(word: str) -> str:
    return choose(word, SET_NAMES, "set of pieces")


def _lattices(name: str) -> list[Lattice]:
    return [SQUARES if own is HALF_SQUARES else own for own in set_lattices(name)]


def _members(name: str, lattice: Lattice) -> tuple[Member, ...]:
    if lattice not in (own := _lattices(name)):
        cause = f"the set {name!r} is made of {own[0].name}, but the grid is of {lattice.name}"
        raise InputError(cause, "Use a board and pieces of one grid.")
    return named_set(name, lattice)


def _by_letter(letters: list[str], lattice: Lattice) -> list[Member]:
    """From the largest set that has them all. Only mixed case asks for one-sided twins."""
    if "".join(letters).islower():
        letters = [letter.upper() for letter in letters]
    for name in LETTERED_SETS:
        if {member.name for member in named_set(name)} >= set(letters):
            members = {member.name: member for member in _members(name, lattice)}
            return [members[letter] for letter in letters]
    cure = "The pentominoes are FILNPTUVWXYZ, and the tetrominoes ILOST."
    raise InputError(f"no set has all the letters {quoted(','.join(letters))}", cure)
