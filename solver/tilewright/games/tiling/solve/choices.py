"""Splitting a count by the choice of pieces, by divide and conquer.

One piece's range of copies is halved at a time. One half is counted, and the other follows by
subtraction. A part with few tilings is listed instead. The work grows with the number of choices
that have a tiling.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from ....answers import Json
from ....bitboard import Cover
from ....bitboard.purse import halves
from ....bitboard.symmetry import Automorphism, fixed_by
from .problem import Problem
from .symmetries import Group, conjugacy_classes

_Choice = tuple[int, ...]
"""The copies of each piece, without those that are laid."""

_MOST_TO_LIST = 200
"""So few tilings are listed and sorted, rather than split by further counts."""


class Engine(NamedTuple):
    """An engine's ways to count and to list a cover's solutions. Both raise `OutOfTimeError`."""

    count: Callable[[Cover], int]
    each: Callable[[Cover], Iterator[list[int]]]
    affordable: Callable[[Cover], Iterator[Cover]]
    """Shares out among covers the solutions that the position's budget allows."""


def by_pieces(problem: Problem, tilings: int, group: Group | None, engine: Engine) -> list[Json]:
    """Each choice that has a tiling, with the pieces that are laid, in the order of the file.

    With the puzzle's symmetries, each row also has its number of distinct tilings.
    """
    position = problem.position
    smallest = np.array([2 * piece.areas[0] for piece in position.pieces], np.int64)
    room = int(2 * position.free.area) // smallest
    cover = problem.cover._replace(most=np.minimum(problem.cover.most, room))
    counts: Counter[_Choice] = Counter()
    for part in engine.affordable(cover):
        counts += _split(part, engine.count(part) if problem.purse else tilings, engine)
    distinct = _distinct(cover, counts, group, engine) if group is not None and tilings else {}
    laid = Counter(map(position.kind_of, position.laid))
    rows = []
    for choice in sorted(counts, reverse=True):
        copies = zip((piece.kind for piece in position.pieces), choice, strict=True)
        names = [position.in_words(kind) for kind, used in copies for _ in range(used + laid[kind])]
        row: Json = {"pieces": names, "count": counts[choice]}
        rows.append(row | {"distinct": distinct[choice]} if distinct else row)
    return rows


def _split(cover: Cover, solutions: int, engine: Engine) -> Counter[_Choice]:
    """The number of solutions for each choice, given their total."""
    found: Counter[_Choice] = Counter()
    stack = [(cover, solutions)]
    while stack:
        part, total = stack.pop()
        open_pieces = np.flatnonzero(part.least < part.most)
        if total and not len(open_pieces):
            found[tuple(part.least.tolist())] = total
        elif total > _MOST_TO_LIST:
            fewer, more = halves(part, open_pieces[0])
            with_fewer = engine.count(fewer)
            stack += [(fewer, with_fewer), (more, total - with_fewer)]
        elif total:
            for chosen in islice(engine.each(part), total):
                pieces = np.repeat(part.piece[chosen], part.copies[chosen])
                found[tuple(np.bincount(pieces, minlength=len(part.least)).tolist())] += 1
    return found


def _distinct(
    cover: Cover, counts: Counter[_Choice], group: Group, engine: Engine
) -> dict[_Choice, int]:
    """Burnside's lemma, for each orbit of choices.

    A reflection that swaps mirror twins can turn one choice into another. The two then share their
    classes of tilings, and the lesser choice stands for both.
    """
    renamings = {tuple(symmetry.pieces.tolist()) for symmetry in group.values()}
    leader = {
        choice: min([choice, *(tuple(choice[piece] for piece in way) for way in renamings)])
        for choice in counts
    }
    unchanged: Counter[_Choice] = Counter()
    for choice, tilings in counts.items():
        unchanged[leader[choice]] += tilings
    for name, members in conjugacy_classes(group):
        fixed = fixed_by(cover, group[name])
        for choice, tilings in _split(fixed, engine.count(fixed), engine).items():
            if (whole := _with_twins(choice, group[name])) in leader:  # or else it costs too much
                unchanged[leader[whole]] += members * tilings
    return {choice: unchanged[leader[choice]] // (len(group) + 1) for choice in counts}


def _with_twins(choice: _Choice, symmetry: Automorphism) -> _Choice:
    """In `fixed_by`, one piece stands for all that it turns into. Each has as many copies."""
    copies = np.array(choice)
    while (copies != copies[symmetry.pieces]).any():
        copies = np.maximum(copies, copies[symmetry.pieces])
    return tuple(copies.tolist())
