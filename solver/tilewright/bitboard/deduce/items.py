"""A cover as an exact cover matrix with multiplicities, in a canonical order.

The terms are Knuth's (The Art of Computer Programming 4B, section 7.2.2.1). An *item* is a cell or
a piece, and its *options* are the placements that use it. Required cells are primary items,
optional cells are secondary, and a piece has a range of multiplicities.

The order comes from hashes of the placements under each symmetry of the lattice. So ties break
alike however the board is turned and whatever the pieces are called. Shifts round a board that
wraps are not taken into account.
"""

from typing import NamedTuple

import numpy as np

from ...compiled.bits import ONE, Flags, Indices, Ints, Word, Words, scramble
from ...compiled.jit import kernel
from ...geometry import Symmetry
from ..cover import Cover, transposed

_RANKS_ON_AN_AXIS = 2**17


class Items(NamedTuple):
    """The items are the board's cells, and then the pieces."""

    required: Flags
    neighbours: Indices
    """Of each cell; -1 where there is none."""
    least: Ints
    most: Ints
    area_starts: Ints
    areas: Ints
    """Piece `p` covers one of `areas[area_starts[p] : area_starts[p + 1]]` cells, smallest first.

    A piece that has no placement has the one area 0.
    """
    has_regions: bool
    """Every placement is connected, so a walled-off region can be judged."""
    starts: Ints
    members: Indices
    """Each placement's items: its cells, and last its piece."""
    entry_starts: Ints
    entry_word: Indices
    entry_mask: Words
    """Each item's options, as the words of a bitset that are not zero."""


class Numbering(NamedTuple):
    """The cover's own number for each cell, piece and placement."""

    fingerprint: int
    """Equal for covers that differ only by a symmetry and the order of their pieces."""
    cells: Ints
    pieces: Ints
    placements: Ints


def items_of(cover: Cover) -> tuple[Items, Numbering]:
    most = np.minimum(cover.most, cover.on_board.sum())
    numbering = min(
        (_numbering(cover, most, symmetry) for symmetry in cover.grid.lattice.symmetries),
        key=lambda candidate: candidate.fingerprint,
    )
    _, cells, pieces, placements = numbering
    item_of_cell = np.full(cover.grid.size + 1, -1, np.int32)
    item_of_cell[cells] = np.arange(len(cells))
    item_of_piece = (len(cells) + np.argsort(pieces)).astype(np.int32)
    starts, members = _members(cover, placements, item_of_cell, item_of_piece)
    neighbours = np.ascontiguousarray(item_of_cell[cover.grid.neighbours[cells]])
    area_starts, areas = _areas(item_of_piece[cover.piece] - len(cells), cover.sizes, len(pieces))
    items = Items(
        cover.required[cells],
        neighbours,
        cover.least[pieces],
        most[pieces],
        area_starts,
        areas,
        bool((cover.smallest_parts() == cover.sizes).all()),
        starts,
        members,
        *_bitsets(*transposed(starts, members, len(cells) + len(pieces))),
    )
    return items, numbering


def _areas(piece_of: Indices, sizes: Ints, pieces: int) -> tuple[Ints, Ints]:
    """From the piece and the size of each placement, the `area_starts` and `areas` of `Items`."""
    has_area = np.zeros((pieces, sizes.max(initial=0) + 1), np.bool_)
    has_area[piece_of, sizes] = True
    has_area[:, 0] = ~has_area.any(axis=1)
    return np.append(0, has_area.sum(axis=1).cumsum()), np.flatnonzero(has_area) % has_area.shape[1]


def _numbering(cover: Cover, most: Ints, symmetry: Symmetry) -> Numbering:
    """In the reading order of the board's image, so that a cell's options share few words."""
    board, images = np.flatnonzero(cover.on_board), cover.grid.images(symmetry, cover.on_board)
    ranks = np.zeros(cover.grid.size, np.int64)
    for along in images[:-1]:
        ranks[board] = ranks[board] * _RANKS_ON_AN_AXIS + along
    ranks[board] = ranks[board] * cover.grid.cells_per_place + images[-1]
    fingerprint, piece_keys, keys, first_ranks = _keys(cover, most, ranks)
    cells = board[np.argsort(ranks[board])]
    placements = np.lexsort((keys, first_ranks))
    return Numbering(int(fingerprint), cells, np.argsort(piece_keys), placements)


@kernel
def _keys(cover: Cover, most: Ints, ranks: Ints) -> tuple[Word, Words, Words, Ints]:
    """Hashes of the whole, of the pieces and of the placements. Sums, as order must not matter."""
    keys = np.zeros(len(cover.piece), np.uint64)
    first_ranks = np.empty(len(keys), np.int64)
    piece_keys = np.zeros(len(most), np.uint64)
    for placement in range(len(keys)):
        first = 2**62
        for index in range(cover.starts[placement], cover.starts[placement + 1]):
            keys[placement] += scramble(Word(ranks[cover.cells[index]] + 1))
            first = min(first, ranks[cover.cells[index]])
        first_ranks[placement] = first
        piece_keys[cover.piece[placement]] += scramble(keys[placement])
    whole = Word(0)
    for piece in range(len(most)):
        if most[piece] > 0:
            copies = Word(cover.least[piece] * 2**32 + most[piece])
            piece_keys[piece] = scramble(piece_keys[piece] + copies)
        whole += piece_keys[piece]
    for placement in range(len(keys)):
        keys[placement] += piece_keys[cover.piece[placement]]
    for cell in range(len(ranks)):
        if cover.on_board[cell]:
            whole += scramble(Word(2 * ranks[cell] + 1 + cover.required[cell]))
    return whole, piece_keys, keys, first_ranks


def _members(
    cover: Cover, placements: Ints, item_of_cell: Indices, item_of_piece: Indices
) -> tuple[Ints, Indices]:
    members = np.insert(item_of_cell[cover.cells], cover.starts[1:], item_of_piece[cover.piece])
    sizes = cover.sizes[placements] + 1
    old_starts, starts = cover.starts[placements] + placements, np.append(0, sizes.cumsum())
    return starts, members[np.arange(len(members)) + np.repeat(old_starts - starts[:-1], sizes)]


def _bitsets(starts: Ints, options: Indices) -> tuple[Ints, Indices, Words]:
    """An entry begins with each item, and wherever its options pass into another word."""
    words, bits = options >> 6, ONE << (options & 63).astype(np.uint64)
    begins = np.diff(words, prepend=-1, append=-1) != 0
    begins[starts] = True
    firsts = np.flatnonzero(begins[:-1])
    return np.searchsorted(firsts, starts), words[firsts], np.bitwise_or.reduceat(bits, firsts)
