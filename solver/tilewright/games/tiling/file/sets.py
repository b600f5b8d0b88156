"""Pieces that are asked for by their sets' names, or by their letters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....geometry import HALF_SQUARES, SQUARES, Lattice
from ....geometry.sets import LETTERED_SETS, SET_NAMES, Member, named_set, set_lattices
from ....input import InputError, limits, quoted
from ....input.notices import notice
from ....input.words import choose, fold

_FOLDED_SET_NAMES = frozenset(map(fold, SET_NAMES))


class _Request(NamedTuple):
    set_name: str
    letters: list[str] | None = None
    """The letters or other names of the members that are wanted. None is the whole set."""
    is_guessed: bool = False
    """Whether the letters came with no set's name, so that the set was guessed."""


def implied_lattice(entries: str | Sequence[str]) -> Lattice:
    """The lattice of the first set that cannot lie on squares, or else squares."""
    names = (request.set_name for request in _requests(entries))
    return next((_lattices(name)[0] for name in names if SQUARES not in _lattices(name)), SQUARES)


def sets_of_letters(entries: str | Sequence[str]) -> tuple[str, ...]:
    """The sets from which pieces are picked by letter."""
    return tuple(dict.fromkeys(each.set_name for each in _requests(entries) if each.letters))


def read_sets(entries: str | Sequence[str], lattice: Lattice = SQUARES) -> list[Member]:
    """A piece that is asked for twice has twice the copies. Names that clash take their size."""
    asked: Counter[Member] = Counter()
    for request in _requests(entries):
        asked.update(_picked(request, lattice))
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


def _requests(entries: str | Sequence[str]) -> Iterator[_Request]:
    """Lone letters are read together, as if they were one entry."""
    entries = [entries] if isinstance(entries, str) else entries
    lone = [entry for entry in entries if len(entry) == 1]
    for entry in [*(entry for entry in entries if len(entry) != 1), ",".join(lone)]:
        words = [word.strip() for word in entry.split(",") if word.strip()]
        limits.check_piece_kinds(len(words))
        yield from _requests_in(words)


def _requests_in(words: list[str]) -> list[_Request]:
    """`SET:` holds for the words after it, up to the next set."""
    requests: list[_Request] = []
    bare: list[str] = []
    letters = bare
    for word in words:
        if ":" in word:
            name, _, first = word.partition(":")
            letters = first.split()
            requests.append(_Request(_set_named(name.strip()), letters))
        elif fold(word) in _FOLDED_SET_NAMES or (letters is bare and len(word) > 1):
            letters = bare
            requests.append(_Request(_set_named(word)))
        else:
            letters += word.split()
    return [_guessed(bare), *requests] if bare else requests


def _set_named(word: str) -> str:
    return choose(word, SET_NAMES, "set of pieces")


def _lattices(name: str) -> list[Lattice]:
    return [SQUARES if own is HALF_SQUARES else own for own in set_lattices(name)]


def _members(name: str, lattice: Lattice) -> tuple[Member, ...]:
    if lattice not in (own := _lattices(name)):
        cause = f"the set {name!r} is made of {own[0].name}, but the grid is of {lattice.name}"
        raise InputError(cause, "Use a board and pieces of one grid.")
    return named_set(name, lattice)


def _guessed(letters: list[str]) -> _Request:
    """Take bare letters from the largest set that has them all; one-sided only if mixed case."""
    if "".join(letters).islower():
        letters = [letter.upper() for letter in letters]
    for name in LETTERED_SETS:
        if _has_all(name, letters):
            return _Request(name, letters, is_guessed=True)
    cure = (
        "The pentominoes are FILNPTUVWXYZ, the tetrominoes ILOST, and tetris IOTSZJL. "
        "To mix sets, name each, as tetris:J,pentominoes:P."
    )
    raise InputError(f"no set has all the letters {quoted(','.join(letters))}", cure)


def _has_all(set_name: str, letters: list[str]) -> bool:
    return {member.name for member in named_set(set_name)}.issuperset(letters)


def _picked(request: _Request, lattice: Lattice) -> Sequence[Member]:
    set_name, letters, is_guessed = request
    members = {member.name: member for member in _members(set_name, lattice)}
    if letters is None:
        return list(members.values())
    if not letters:
        cure = f"List them, as {set_name}:{next(iter(members))}, or leave out the colon."
        raise InputError(f"no pieces follow '{set_name}:'", cure)
    if is_guessed and set_name == "pentominoes" and _has_all("tetris", letters):
        typed = ",".join(letters)
        notice(
            f"Reading {typed} as pentominoes, of five cells. "
            f"Write tetris:{typed} for those of four, or pentominoes:{typed} for these."
        )
    if all(len(name) == 1 for name in members):
        letters = list("".join(letters))  # they need no commas
        limits.check_piece_kinds(len(letters))
    return [members[choose(letter, members, f"piece of {set_name}")] for letter in letters]
