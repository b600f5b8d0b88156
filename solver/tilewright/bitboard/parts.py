"""The independent parts of a cover: the connected components of its hypergraph, by union-find.

Two placements are in one part if they share a cell, or a piece whose copies are limited. A solution
of the whole is then any one solution of each part.
"""

import numpy as np

from ..compiled.bits import Flags, Indices, Ints
from ..compiled.jit import inline, tight_kernel
from .cover import Cover


def independent_parts(cover: Cover) -> list[tuple[Cover, Ints]]:
    """Each part and the old number of each placement in it, with the smallest part first."""
    if cover.lacks_a_piece:
        return [(cover, np.arange(cover.placements))]
    leaders = np.arange(cover.grid.size + len(cover.least), dtype=np.int32)
    _join(cover.starts, cover.cells, cover.piece, limited_pieces(cover), leaders)
    of_cell, of_piece = np.split(leaders, [cover.grid.size])
    of_placement = of_cell[cover.cells[cover.starts[:-1]]]
    order = np.argsort(of_placement, kind="stable")
    ranked = of_placement[order]
    parts = []
    for leader in np.union1d(of_placement, of_cell[cover.required]):
        numbers = order[slice(*np.searchsorted(ranked, [leader, leader + 1]))]
        cells = cover.on_board & (of_cell == leader)
        part = picked(cover, numbers)._replace(
            on_board=cells,
            required=cover.required & cells,
            least=cover.least * (of_piece == leader),
        )
        parts.append((part, numbers))
    return sorted(parts, key=lambda part: len(part[1]))


def limited_pieces(cover: Cover) -> Flags:
    """The pieces whose range of copies might rule out a layout."""
    offered = np.bincount(cover.piece, cover.copies, len(cover.least))
    return np.asarray((cover.least > 0) | (cover.most < np.minimum(offered, cover.grid.size)))


def picked(cover: Cover, numbers: Ints) -> Cover:
    """The cover with just these placements. Unlike `Cover.only`, it does not read the others."""
    firsts = cover.starts[numbers]
    sizes = cover.starts[numbers + 1] - firsts
    starts = np.append(0, np.cumsum(sizes))
    cells = np.empty(starts[-1], np.int32)
    _gather(cover.cells, firsts, starts, cells)
    return cover._replace(
        starts=starts, cells=cells, piece=cover.piece[numbers], copies=cover.copies[numbers]
    )


@tight_kernel
def _gather(source: Indices, firsts: Ints, starts: Ints, cells: Indices) -> None:
    for row in range(len(firsts)):
        for offset in range(starts[row + 1] - starts[row]):
            cells[starts[row] + offset] = source[firsts[row] + offset]


@tight_kernel
def _join(
    starts: Ints, cells: Indices, piece: Indices, is_limited: Flags, leaders: Indices
) -> None:
    """Give each cell, and then each piece, the leader of its component."""
    first_piece = len(leaders) - len(is_limited)
    for placement in range(len(piece)):
        leader = _leader(leaders, cells[starts[placement]])
        for index in range(starts[placement] + 1, starts[placement + 1]):
            leaders[_leader(leaders, cells[index])] = leader
        if is_limited[piece[placement]]:
            leaders[_leader(leaders, first_piece + piece[placement])] = leader
    for item in range(len(leaders)):
        leaders[item] = _leader(leaders, item)


@inline
def _leader(leaders: Indices, item: int) -> int:
    while leaders[item] != item:
        leaders[item] = leaders[leaders[item]]
        item = leaders[item]
    return item
