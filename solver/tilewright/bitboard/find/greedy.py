"""A greedy layout: first fit decreasing, with the "bottom-left" rule turned to the top left.

The pieces are taken from the largest down, and each copy that must be laid goes in the first place
where it fits. Spare copies then go wherever they cover a required cell. See Baker, Coffman and
Rivest, "Orthogonal Packings in Two Dimensions" (1980).

It looks at each placement twice at most, so it suits a board of any size. But it takes nothing
back, so it succeeds only where there is room to spare, and its failure proves nothing.
"""

import numpy as np

from ...compiled.bits import Flags, Ints
from ...compiled.jit import large_kernel
from ..cover import Cover
from .resumable import SLICE, Search

_TIES = 16
"""Placements that end on the same cell are ordered by a random rank below this."""


def first_fit(cover: Cover, random: np.random.Generator) -> Search[tuple[list[int], bool]]:
    """Placements that do not overlap, and whether they are a whole cover."""
    last_cell = cover.cells[cover.starts[1:] - 1]
    spans = last_cell - cover.cells[cover.starts[:-1]]
    ties = random.integers(_TIES, size=cover.grid.size)[spans]
    # A table lists each form's placements in order, so a merge sort has little to do.
    kinds = cover.piece - cover.sizes * len(cover.least)
    order = np.argsort((kinds * cover.grid.size + last_cell) * _TIES + ties, kind="stable")
    is_taken, is_laid = np.zeros_like(cover.on_board), np.zeros(cover.placements, np.bool_)
    used, stretch = np.zeros_like(cover.least), 1 + SLICE // int(cover.sizes.max(initial=1))
    for is_spare in (False, True):
        for first in range(0, cover.placements, stretch):
            _lay_what_fits(cover, order[first : first + stretch], is_spare, used, is_taken, is_laid)
            yield 0
    placements: list[int] = np.flatnonzero(is_laid).tolist()
    return placements, bool((used >= cover.least).all() and is_taken[cover.required].all())


@large_kernel
def _lay_what_fits(
    cover: Cover, order: Ints, is_spare: bool, used: Ints, is_taken: Flags, is_laid: Flags
) -> None:
    for placement in order:
        piece, copies = cover.piece[placement], cover.copies[placement]
        fits = used[piece] + copies <= cover.most[piece]
        is_wanted = used[piece] < cover.least[piece]
        if not (is_wanted or is_spare):
            continue
        index, end = cover.starts[placement], cover.starts[placement + 1]
        while fits and index < end:
            fits = not is_taken[cover.cells[index]]
            is_wanted |= cover.required[cover.cells[index]]
            index += 1
        if fits and is_wanted:
            for index in range(cover.starts[placement], end):
                is_taken[cover.cells[index]] = True
            used[piece] += copies
            is_laid[placement] = True
