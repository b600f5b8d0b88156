"""Colouring arguments: a cover aggregated by the colours of its cells, and proofs by parity.

A parity argument weights the colours so that pieces and board differ modulo some number. It shows
that the cover's equations have no solution even in integers that may be negative (a "signed
tiling"; see Pak, "Tile Invariants: New Horizons", 2003). The weights come from Gaussian elimination
modulo a prime power. `cpsat/weighting` finds the arguments that rest on an inequality.

Only the moduli in `_PRIME_POWERS` are tried, and large covers are skipped, so failure proves
nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...compiled.bits import Flags, Indices, Ints
from ..cover import Cover

_LONGEST_PERIOD = 12
_MOST_ENTRIES = 10_000_000
_MOST_ELIMINATION_WORK = 100_000_000
_PRIME_POWERS = ((2, 4, 8, 16, 32), (3, 9), (5,), (7,))


class Colouring(NamedTuple):
    """A cover by colours. Placements of one piece that cover the same colours are one *kind*."""

    colour: Ints
    """Of each cell on the board, in the grid's order."""
    cells: Ints
    """How many there are of each colour."""
    is_optional: Flags
    piece: Indices
    """Of each kind."""
    colours: Indices
    """Those that each kind covers, sorted, and padded with -1."""

    def weigh(self, weights: Ints) -> Ints:
        """The weight of each kind, given that of each colour."""
        totals: Ints = np.append(weights, 0)[self.colours].sum(axis=1)
        return totals


def colourings(cover: Cover, finest: bool) -> Iterator[Colouring]:
    """Patterns that repeat every 2, 3, ... places along each axis, and with `finest` a colour for
    every cell. A cover that is too large has none.
    """
    widest = int(cover.sizes.max(initial=0))
    if cover.placements * widest > _MOST_ENTRIES:
        return
    places = cover.grid.coordinates[cover.on_board, :-1] - cover.grid.corner
    for period in range(2, min(max(widest, 4), _LONGEST_PERIOD) + 1):
        pattern = np.ravel_multi_index(tuple(places.T), [period] * places.shape[1], mode="wrap")
        yield _coloured(cover, np.asarray(pattern, np.int64), widest)
    if finest:
        yield _coloured(cover, np.arange(len(places)), widest)


def parity_weights(colouring: Colouring, forced: dict[int, int]) -> tuple[Ints, int] | None:
    """Weights for the colours, and a modulus under which pieces and board cannot weigh alike.

    `forced` gives the copies of each piece that has no choice in them. Every placement of such a
    piece leaves one remainder; those of other pieces, and optional cells, leave none.
    """
    colours, kinds = len(colouring.cells), len(colouring.piece)
    if kinds * (colours + len(forced)) ** 2 > _MOST_ELIMINATION_WORK:
        return None
    covered = np.zeros((kinds, colours + 1), np.int64)
    np.add.at(covered, (np.arange(kinds)[:, np.newaxis], colouring.colours), 1)
    is_forced_piece = colouring.piece[:, np.newaxis] == np.array(list(forced), np.int64)
    left_empty = np.eye(colours, colours + len(forced), dtype=np.int64)[colouring.is_optional]
    moves = np.vstack([np.hstack([covered[:, :-1], is_forced_piece]), left_empty])
    board = np.append(colouring.cells, list(forced.values())).astype(np.int64)
    for powers in _PRIME_POWERS:
        if _separating(moves, board, powers[-1]) is None:
            continue
        for modulus in powers:
            if (weights := _separating(moves, board, modulus)) is not None:
                return weights[:colours], modulus
    return None


def _separating(moves: Ints, target: Ints, modulus: int) -> Ints | None:
    """Weights under which every move is a multiple of a prime power, and the target is not.

    Column operations bring `moves` to echelon form, each pivot having the fewest factors in common
    with the modulus. The same operations on the identity then generate all such weightings.
    """
    rest = (moves % modulus).astype(np.int16)
    basis = np.eye(len(target), dtype=np.int64)
    common = np.gcd(np.arange(modulus), modulus).astype(np.int16)
    while rest.any():
        row, column = np.unravel_index(common[rest].argmin(), rest.shape)
        factor = int(common[rest[row, column]])
        weights: Ints = basis[:, column] * (modulus // factor) % modulus
        if target @ weights % modulus:
            return weights
        multiples = (
            rest[row] // factor * pow(int(rest[row, column]) // factor, -1, modulus) % modulus
        )
        rest = np.delete((rest - np.outer(rest[:, column], multiples)) % modulus, column, axis=1)
        basis = np.delete((basis - np.outer(basis[:, column], multiples)) % modulus, column, axis=1)
    return next((weights for weights in basis.T if target @ weights % modulus), None)


def _coloured(cover: Cover, pattern: Ints, widest: int) -> Colouring:
    labels = 2 * pattern + ~cover.required[cover.on_board]
    names, colour, cells = np.unique(labels, return_inverse=True, return_counts=True)
    colour_of_cell = np.zeros(cover.grid.size, np.int32)
    colour_of_cell[cover.on_board] = colour
    covered = np.full((cover.placements, widest), -1, np.int32)
    covered[np.arange(widest) < cover.sizes[:, np.newaxis]] = colour_of_cell[cover.cells]
    rows = np.column_stack([cover.piece, covered])
    if len(rows) and len(names) < len(pattern):
        rows = _without_repeats(rows, len(names))
    rows[:, 1:] = np.sort(rows[:, 1:])[:, ::-1]
    _, kinds = np.unique(rows.view(f"V{rows.itemsize * rows.shape[1]}"), return_index=True)
    return Colouring(colour, cells, names % 2 == 1, rows[kinds, 0], rows[kinds, 1:])


def _without_repeats(rows: Indices, colours: int) -> Indices:
    """The distinct rows, by numbering ever longer prefixes, which is quicker than sorting."""
    numbers = rows[:, 0].astype(np.int64)
    for column in rows.T[1:]:
        numbers = numbers * (colours + 1) + column + 1
        if numbers.max() > _MOST_ENTRIES:
            return rows
        numbers = (np.cumsum(np.bincount(numbers) > 0) - 1)[numbers]
    examples = np.empty(numbers.max() + 1, np.int64)
    examples[numbers] = np.arange(len(rows))
    return rows[examples]
