"""Symmetry breaking, and the quotient covers that Burnside's lemma counts.

`confining_weights` holds one piece to one placement of each orbit, as Dana Scott did with the X
pentomino (see Knuth, "Dancing Links", 2000). It needs a piece with exactly one copy. `fixed_by`
poses the solutions that one symmetry leaves unchanged as a smaller cover. It matches placements
with their images by Zobrist hashing.
"""

import random
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..compiled.bits import Flags, Indices, Ints, Word, Words
from ..compiled.jit import inline, kernel, tight_kernel
from .cover import Cover
from .sweep.plan import narrowest_order, positions_in

_SALTS = 4


class Automorphism(NamedTuple):
    """The image of each cell and of each piece."""

    cells: Indices
    pieces: Indices


def confining_weights(cover: Cover, group: Sequence[Automorphism], position_of: Indices) -> Indices:
    """A weight for each placement: its orbit's size if it stands for the orbit, 0 if another does,
    and 1 for the pieces that are not confined.

    `group` holds every symmetry but the identity. Of the pieces that most symmetries keep, the one
    with the fewest placements is confined. It keeps those that the sweep meets first, so that
    states which have not laid it die early.
    """
    weights = np.ones(cover.placements, np.int32)
    singles = _singles(cover)
    if not group or not singles:
        return weights
    is_kept = np.array([symmetry.pieces for symmetry in group]) == np.arange(len(cover.least))
    keepers = is_kept.sum(axis=0).tolist()
    sizes = np.bincount(cover.piece, minlength=len(cover.least)).tolist()
    piece = min(singles, key=lambda single: (-keepers[single], sizes[single]))
    images = np.array([symmetry.cells for symmetry in group], np.int32)[is_kept[:, piece]]
    _weigh_orbits(cover, piece, images, position_of, np.zeros(cover.grid.size, np.int32), weights)
    return weights


def _singles(cover: Cover) -> list[int]:
    """The pieces that have exactly one copy."""
    ranges = zip(cover.least.tolist(), cover.most.tolist(), strict=True)
    return [piece for piece, (least, most) in enumerate(ranges) if least == most == 1]


@tight_kernel
def _weigh_orbits(
    cover: Cover,
    piece: int,
    images: Indices,
    position_of: Indices,
    marks: Indices,
    weights: Indices,
) -> None:
    """An orbit's size is the group's, over the number of symmetries that keep the placement."""
    for placement in range(len(weights)):
        if cover.piece[placement] != piece:
            continue
        cells = cover.cells[cover.starts[placement] : cover.starts[placement + 1]]
        keeping, is_first = 1, True
        for symmetry in range(len(images)):
            lead = _lead_over_image(cells, images[symmetry], position_of, marks)
            keeping += lead == 0
            is_first &= lead >= 0
        weights[placement] = (len(images) + 1) // keeping if is_first else 0


@inline
def _lead_over_image(cells: Indices, image: Indices, position_of: Indices, marks: Indices) -> int:
    """Of the cells that only a placement or only its image has, which has the earliest?

    Gives 1 for the placement, -1 for its image, and 0 if they are the same. `marks` is left clear.
    """
    for cell in cells:
        marks[cell] += 1
        marks[image[cell]] -= 1
    earliest, lead = 2**31, 0
    for cell in cells:
        for each in (cell, image[cell]):
            if marks[each] and position_of[each] < earliest:
                earliest, lead = position_of[each], marks[each]
            marks[each] = 0
    return lead


def fixed_by(cover: Cover, symmetry: Automorphism) -> Cover:
    """A smaller cover, with one solution for each that the symmetry maps to itself.

    Its cells and placements are the orbits of the original's. Of the pieces that the symmetry turns
    into each other, the first stands for all.
    """
    if _moves_a_single(cover, symmetry):
        none = cover.cells[:0]
        return cover._replace(starts=cover.starts[:1], cells=none, piece=none, copies=none)
    order, _ = narrowest_order(cover)
    leader = _leaders(symmetry.cells, positions_in(order, cover.grid.size))
    numbers = np.arange(len(cover.least), dtype=np.int32)
    first = _leaders(symmetry.pieces, numbers)
    starts, cells, piece, copies = _orbits(cover, placement_images(cover, symmetry), leader, first)
    is_leader, is_first = leader == np.arange(len(leader)), first == numbers
    on_board, required = cover.on_board & is_leader, cover.required & is_leader
    ranges = cover.least * is_first, cover.most * is_first
    return Cover.on(cover.grid, on_board, required, starts, cells, piece, copies, *ranges)


def _moves_a_single(cover: Cover, symmetry: Automorphism) -> bool:
    """Whether some piece has to be its own image, and cannot. Most sets have such a piece."""
    can_stay, marks = np.zeros(len(cover.least), np.bool_), np.zeros(cover.grid.size, np.int32)
    _flag_staying(cover.starts, cover.cells, cover.piece, symmetry.cells, marks, can_stay)
    images = symmetry.pieces.tolist()
    return any(images[piece] == piece and not can_stay[piece] for piece in _singles(cover))


@tight_kernel
def _flag_staying(
    starts: Ints, cells: Indices, pieces: Indices, image: Indices, marks: Indices, can_stay: Flags
) -> None:
    """Flag each piece that has a placement which is its own image."""
    for placement in range(len(pieces)):
        if can_stay[pieces[placement]]:
            continue
        index, end = starts[placement], starts[placement + 1]
        for cell in cells[index:end]:
            marks[cell] = placement + 1
        while index < end and marks[image[cells[index]]] == placement + 1:
            index += 1
        can_stay[pieces[placement]] = index == end


def _leaders(permutation: Indices, rank: Indices) -> Indices:
    """For each item, the one of least rank in its cycle."""
    identity = leader = item = np.arange(len(permutation), dtype=np.int32)
    while ((item := permutation[item]) != identity).any():
        leader = np.where(rank[item] < rank[leader], item, leader)
    return leader


def placement_images(cover: Cover, symmetry: Automorphism) -> Indices:
    images: Indices = images_under(cover, [symmetry])[0]
    return images


def images_under(cover: Cover, group: Sequence[Automorphism]) -> Indices:
    """Each placement's image, in a row for each symmetry. The hashes are checked to be distinct."""
    for salt in range(_SALTS):
        digests = _digests(cover, group, salt)
        order = np.argsort(digests[0]).astype(np.int32)
        if np.diff(digests[0, order]).all():
            return order[np.searchsorted(digests[0, order], digests[1:])]
    raise AssertionError("a placement is listed twice")


def _digests(cover: Cover, group: Sequence[Automorphism], salt: int) -> Words:
    """The hashes of the placements, and then a row for their images under each symmetry."""
    size = cover.grid.size
    keys = _zobrist_keys(size + len(cover.least), salt)
    cells = np.array([keys[:size], *(keys[symmetry.cells] for symmetry in group)])
    pieces = np.array([keys[size:], *(keys[size + symmetry.pieces] for symmetry in group)])
    sums = np.add.reduceat(cells.take(cover.cells, axis=1), cover.starts[:-1], axis=1)
    digests: Words = sums + pieces.take(cover.piece, axis=1)
    return digests


@lru_cache(maxsize=8)
def _zobrist_keys(length: int, salt: int) -> Words:
    return np.frombuffer(random.Random(salt).randbytes(8 * length), Word)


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
