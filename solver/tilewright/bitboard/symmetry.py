"""What a cover's symmetries save, and the covers that each of them leaves unchanged."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .compiled.bits import Indices, Ints
from .compiled.jit import kernel
from .cover import Cover
from .sweep.plan import Sweep, extents, narrowest_order, plan_sweep, positions_in


class Automorphism(NamedTuple):
    """The image of each cell and of each piece."""

    cells: Indices
    pieces: Indices


def confined_sweep(cover: Cover, group: Sequence[Automorphism] = ()) -> Sweep:
    """A sweep for counting, which leaves out what the symmetries in `group` would repeat."""
    order, stride = narrowest_order(cover)
    weights = confining_weights(cover, group, positions_in(order, cover.grid.size))
    return plan_sweep(cover, order, stride, weights)


def confining_weights(cover: Cover, group: Sequence[Automorphism], position_of: Indices) -> Indices:
    """Let one placement of a single-copy piece stand for its whole orbit.

    `group` holds every symmetry but the identity. The piece is the one with the fewest placements,
    and the placement is the one that the sweep meets first, so the piece falls due early.
    """
    weights = np.ones(cover.placements, np.int32)
    singles = np.flatnonzero((cover.least == 1) & (cover.most == 1))
    if not group or not len(singles):
        return weights
    keepers = (np.array([symmetry.pieces[singles] for symmetry in group]) == singles).sum(axis=0)
    sizes = np.bincount(cover.piece, minlength=len(cover.least))[singles]
    piece = singles[np.lexsort((sizes, -keepers))[0]]
    is_of_piece = cover.piece == piece
    alone = cover.only(is_of_piece)
    rank = extents(alone, position_of)[0].astype(np.int64) * alone.placements
    rank += np.arange(alone.placements)
    leader = rank
    for symmetry in group:
        if symmetry.pieces[piece] == piece:
            leader = np.minimum(leader, rank[placement_images(alone, symmetry)])
    weights[is_of_piece] = np.bincount(leader % max(alone.placements, 1), minlength=len(leader))
    return weights


def fixed_by(cover: Cover, symmetry: Automorphism) -> Cover:
    """A smaller cover, with one solution for each that the symmetry maps to itself.

    Its cells and placements are the orbits of the original's. Of the pieces that the symmetry turns
    into each other, the first stands for all.
    """
    order, _ = narrowest_order(cover)
    leader = _leaders(symmetry.cells, positions_in(order, cover.grid.size))
    numbers = np.arange(len(cover.least), dtype=np.int32)
    first = _leaders(symmetry.pieces, numbers)
    starts, cells, piece, copies = _orbits(cover, placement_images(cover, symmetry), leader, first)
    is_leader, is_first = leader == np.arange(len(leader)), first == numbers
    on_board, required = cover.on_board & is_leader, cover.required & is_leader
    ranges = cover.least * is_first, cover.most * is_first
    return Cover.on(cover.grid, on_board, required, starts, cells, piece, copies, *ranges)


def _leaders(permutation: Indices, rank: Indices) -> Indices:
    """For each item, the one of least rank in its cycle."""
    identity = leader = item = np.arange(len(permutation), dtype=np.int32)
    while ((item := permutation[item]) != identity).any():
        leader = np.where(rank[item] < rank[leader], item, leader)
    return leader


def placement_images(cover: Cover, symmetry: Automorphism) -> Indices:
    return _match_images(cover, symmetry, *cover.by_cell())


@kernel
def _match_images(
    cover: Cover, symmetry: Automorphism, cell_starts: Ints, by_cell: Indices
) -> Indices:
    starts, cells = cover.starts, cover.cells
    images = np.empty(len(cover.piece), np.int32)
    marked_by = np.zeros(len(cover.on_board), np.int32)
    for placement in range(len(images)):
        for index in range(starts[placement], starts[placement + 1]):
            marked_by[symmetry.cells[cells[index]]] = placement + 1
        cell = symmetry.cells[cells[starts[placement]]]
        for other in by_cell[cell_starts[cell] : cell_starts[cell + 1]]:
            matches = cover.piece[other] == symmetry.pieces[cover.piece[placement]]
            for index in range(starts[other], starts[other + 1]):
                matches = matches and marked_by[cells[index]] == placement + 1
            if matches:
                images[placement] = other
                break
    return images


@kernel
def _orbits(
    cover: Cover, images: Indices, leader: Indices, first: Indices
) -> tuple[Ints, Indices, Indices, Indices]:
    """The orbits whose placements do not overlap each other, as a cover's arrays."""
    starts, cells = np.zeros(len(images) + 1, np.int64), np.empty(len(cover.cells), np.int32)
    pieces, copies = np.empty(len(images), np.int32), np.empty(len(images), np.int32)
    marked_by = np.zeros(len(leader), np.int32)
    found = 0
    for placement in range(len(images)):
        member, used, end, is_kept = placement, 0, starts[found], True
        while is_kept and (used == 0 or member != placement):
            is_kept = member >= placement
            for cell in cover.cells[cover.starts[member] : cover.starts[member + 1]]:
                is_kept = is_kept and marked_by[cell] != placement + 1
                marked_by[cell] = placement + 1
                if is_kept and leader[cell] == cell:
                    cells[end] = cell
                    end += 1
            used += cover.piece[member] == cover.piece[placement]
            member = images[member]
        if is_kept:
            pieces[found], copies[found] = first[cover.piece[placement]], used
            found += 1
            starts[found] = end
    return starts[: found + 1], cells[: starts[found]], pieces[:found], copies[:found]
