"""Sharing a count out among the choices of pieces."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np

from ....answers import Json
from ....bitboard import Cover
from .problem import Problem

_MOST_TO_LIST = 200
"""So few tilings are listed and sorted, rather than split by further counts."""


def by_pieces(
    problem: Problem,
    tilings: int,
    count: Callable[[Cover], int],
    each: Callable[[Cover], Iterator[list[int]]],
) -> list[Json]:
    """Each choice that has a tiling, with the pieces that are laid, in the order of the file.

    One piece's range of copies is halved at a time. Only one half needs counting.
    """
    cover, position = problem.cover, problem.position
    smallest = np.array([2 * piece.areas[0] for piece in position.pieces], np.int64)
    room = int(2 * position.free.area) // smallest
    found: Counter[tuple[int, ...]] = Counter()
    stack = [(cover._replace(most=np.minimum(cover.most, room)), tilings)]
    while stack:
        part, total = stack.pop()
        open_pieces = np.flatnonzero(part.least < part.most)
        if total and not len(open_pieces):
            found[tuple(part.least.tolist())] = total
        elif total > _MOST_TO_LIST:
            fewer, more = _halves(part, open_pieces[0])
            with_fewer = count(fewer)
            stack += [(fewer, with_fewer), (more, total - with_fewer)]
        elif total:
            for chosen in islice(each(part), total):
                found[tuple(np.bincount(part.piece[chosen], minlength=len(room)).tolist())] += 1
    laid = Counter(name for name, _ in position.laid)
    names = [piece.name for piece in position.pieces]
    return [
        {
            "pieces": [
                n for n, used in zip(names, copies, strict=True) for _ in range(used + laid[n])
            ],
            "count": found[copies],
        }
        for copies in sorted(found, reverse=True)
    ]


def _halves(cover: Cover, piece: int) -> tuple[Cover, Cover]:
    most, least = cover.most.copy(), cover.least.copy()
    most[piece] = (least[piece] + most[piece]) // 2
    least[piece] = most[piece] + 1
    return cover._replace(most=most), cover._replace(least=least)
