"""From a source and its options to the one puzzle, or the family, that they name."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from ..catalog import GAMES
from ..files import Puzzle, PuzzleLike, as_puzzle, loads
from ..input import InputError, limits, quoted
from ..input.document import is_file
from ..input.families import RANDOM, RANGE, names_several, names_sizes
from ..input.notices import without_notices
from ..protocol import Position
from ..protocol.family import Family, Member

_FAMILY_OPTIONS = {
    option.name for game in GAMES.values() for option in game.options if option.has_families
}


@dataclass(frozen=True)
class MemberPuzzle(Puzzle):
    """One of a family, under its member's name."""

    member: Member = field(kw_only=True, repr=False)


@dataclass(frozen=True)
class PuzzleFamily(Family[MemberPuzzle]):
    name: str


def puzzle_or_family(
    source: PuzzleLike | PuzzleFamily, options: Mapping[str, Any]
) -> Puzzle | PuzzleFamily:
    if isinstance(source, PuzzleFamily):
        return source
    wide = {name: options[name] for name in _FAMILY_OPTIONS if names_several(options.get(name))}
    if isinstance(source, str) and names_sizes(source) and not is_file(Path(source)):
        return _of_sizes(source, options)
    if not wide:
        return as_puzzle(source, options)
    blank = as_puzzle(source, {**options, **dict.fromkeys(wide, "")})
    family_of = blank.definition.rulebook.family
    assert family_of  # a game that accepts such an option has families
    with blank.document.blamed():
        family = family_of(blank.position, {**blank.options, **wide})
    return PuzzleFamily(family.members, partial(_made, blank, family.make), blank.name)


def seeded(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options, with a value of `random` turned into `random:SEED` if a seed is given."""
    if (seed := options.get("seed")) is None:
        return dict(options)
    drawn = (name for name in _FAMILY_OPTIONS if str(options.get(name)).strip().lower() == RANDOM)
    return {**options, **dict.fromkeys(drawn, f"{RANDOM}:{seed}")}


def _made(blank: Puzzle, make: Callable[[Member], Position], member: Member) -> MemberPuzzle:
    with blank.document.blamed():
        return _named(blank, make(member), member)


def _named(puzzle: Puzzle, position: Position, member: Member) -> MemberPuzzle:
    options = {**puzzle.options, **member.options}
    game, document = puzzle.definition, puzzle.document
    return MemberPuzzle(member.name, game.name, game, position, document, options, member=member)


def _of_sizes(text: str, options: Mapping[str, Any]) -> PuzzleFamily:
    """The family of a range of sizes, such as `4x1..20`. The last axis changes fastest."""
    ends = [[int(end) for end in axis.split(RANGE)] for axis in re.split("[xX×]", text)]
    axes = [range(axis[0], axis[-1] + 1) for axis in ends]
    if not all(axes):
        raise InputError(f"a range in {quoted(text)} runs backwards", "Put the smaller size first.")
    limits.check_members(prod(map(len, axes)))
    members = [Member("x".join(map(str, size)), {}) for size in product(*axes)]
    make = partial(_of_size, dict(options))
    # A bad size is refused before the work, and any notice is given once.
    loads(members[0].name, name=members[0].name, **options)
    make(members[-1])
    return PuzzleFamily(members, make, text.strip())


def _of_size(options: Mapping[str, Any], member: Member) -> MemberPuzzle:
    with without_notices():
        puzzle = loads(member.name, name=member.name, **options)
    return _named(puzzle, puzzle.position, member)
