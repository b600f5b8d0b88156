"""A cover renumbered so that neither piece names nor the way that the board is turned can matter.

A *spot* is somewhere to look: a cell, or a piece. Its *options* are the placements that use it.
"""

from typing import NamedTuple

import numpy as np

from ...geometry import Symmetry
from ..compiled.bits import ONE, Flags, Indices, Ints, Word, Words, scramble
from ..compiled.jit import kernel
from ..cover import Cover, transposed

_RANKS_ON_AN_AXIS = 2**17


class Spots(NamedTuple):
    """The spots are the board's cells, and then the pieces."""

    required: Flags
    neighbours: Indices
    """Of each cell; -1 where there is none."""
    least: Ints
    most: Ints
    size: Ints
    """Of each piece, in cells."""
    has_regions: bool
    """Every placement is one patch of its piece's size, so a walled-off region can be judged."""
    starts: Ints
    members: Indices
    """Each placement's spots: its cells, and last its piece."""
    entry_starts: Ints
    entry_word: Indices
    entry_mask: Words
    """Each spot's options, as the words of a bitset that are not zero."""


class Numbering(NamedTuple):
    """The cover's own number for each cell, piece and placement."""

    fingerprint: int
    """Equal for covers that differ only by a symmetry and the order of their pieces."""
    cells: Ints
    pieces: Ints
    placements: Ints


def spots_of(cover: Cover) -> tuple[Spots, Numbering]:
    most = np.minimum(cover.most, cover.on_board.sum())
    numbering = min(
        (_numbering(cover, most, symmetry) for symmetry in cover.grid.lattice.symmetries),
        key=lambda candidate: candidate.fingerprint,
    )
    _, cells, pieces, placements = numbering
    spot_of_cell = np.full(cover.grid.size + 1, -1, np.int32)
    spot_of_cell[cells] = np.arange(len(cells))
    spot_of_piece = (len(cells) + np.argsort(pieces)).astype(np.int32)
    starts, members = _members(cover, placements, spot_of_cell, spot_of_piece)
    neighbours = np.ascontiguousarray(spot_of_cell[cover.grid.neighbours[cells]])
    size = np.zeros(len(pieces), np.int64)
    size[cover.piece] = cover.sizes
    spots = Spots(
        cover.required[cells],
        neighbours,
        cover.least[pieces],
        most[pieces],
        size[pieces],
        bool(((cover.smallest_parts() == cover.sizes) & (size[cover.piece] == cover.sizes)).all()),
        starts,
        members,
        *_bitsets(*transposed(starts, members, len(cells) + len(pieces))),
    )
    return spots, numbering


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
    cover: Cover, placements: Ints, spot_of_cell: Indices, spot_of_piece: Indices
) -> tuple[Ints, Indices]:
    members = np.insert(spot_of_cell[cover.cells], cover.starts[1:], spot_of_piece[cover.piece])
    sizes = cover.sizes[placements] + 1
    old_starts, starts = cover.starts[placements] + placements, np.append(0, sizes.cumsum())
    return starts, members[np.arange(len(members)) + np.repeat(old_starts - starts[:-1], sizes)]


def _bitsets(starts: Ints, options: Indices) -> tuple[Ints, Indices, Words]:
    """An entry begins with each spot, and wherever its options pass into another word."""
    words, bits = options >> 6, ONE << (options & 63).astype(np.uint64)
    begins = np.diff(words, prepend=-1, append=-1) != 0
    begins[starts] = True
    firsts = np.flatnonzero(begins[:-1])
    return np.searchsorted(firsts, starts), words[firsts], np.bitwise_or.reduceat(bits, firsts)
