"""Coloured pieces: the ways that they lie, and the placements on which their colours agree."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ....bitboard import PlacementTable
from ....bitboard.placements import Forms, Watch, placements_on
from ....compiled.bits import Flags
from ....geometry import Lattice, Symmetry, Turn, turned_together
from ....geometry.grid import Grid
from ..position import Colours, Face, Position

_ANY = 0


def turned(face: Face, symmetry: Symmetry) -> Face:
    colours = dict(face.colours)
    shape, *patches = turned_together(symmetry, [face.shape, *colours.values()])
    return Face(shape, tuple(zip(colours, patches, strict=True)))


@lru_cache(maxsize=8192)
def coloured_forms(faces: tuple[Face, ...], turn: Turn, lattice: Lattice) -> frozenset[Face]:
    return frozenset(turned(face, symmetry) for face in faces for symmetry in lattice.turns(turn))


@lru_cache(maxsize=8192)
def turned_forms(
    faces: tuple[Face, ...], turn: Turn, lattice: Lattice, symmetry_number: int
) -> frozenset[Face]:
    """The forms of a piece's image under a symmetry, which is given by number for the cache."""
    symmetry = lattice.symmetries[symmetry_number]
    return coloured_forms(tuple(turned(face, symmetry) for face in faces), turn, lattice)


def mosaic_table(
    position: Position, grid: Grid, forms: Sequence[Forms], watch: Watch
) -> PlacementTable:
    """For `Position.by_colour`. Listing each colour's placements apart spares listing the rest."""
    tables: list[PlacementTable] = []
    for letter, patch in position.colours:
        own = [f if p.colour == letter else () for p, f in zip(position.pieces, forms, strict=True)]
        table = placements_on(grid, patch & position.free, own, watch)
        tables.append(replace(table, form=table.form + sum(len(each.forms) for each in tables)))
        watch(2 * sum(each.nbytes for each in tables))
    sizes = np.concatenate([np.diff(table.starts) for table in tables])
    return replace(
        tables[0],
        on_board=grid.flags(position.free),
        forms=tuple(form for table in tables for form in table.forms),
        starts=np.append(0, np.cumsum(sizes)),
        piece=np.concatenate([table.piece for table in tables]),
        form=np.concatenate([table.form for table in tables]),
        corner=np.concatenate([table.corner for table in tables]),
        cells=np.concatenate([table.cells for table in tables]),
    )


def agreeing(position: Position, table: PlacementTable) -> Flags:
    """For each placement, whether some way of lying on its cells matches the board's colours."""
    grid = table.grid
    board = np.full(grid.size, _ANY)
    for letter, patch in position.colours:
        board[grid.cells(patch)] = ord(letter)

    def agree(colours: Colours, placements: slice) -> Flags:
        corners = grid.coordinates[table.corner[placements]]
        agrees = np.ones(len(corners), np.bool_)
        for letter, patch in colours:
            for *place, mask in patch.parts:
                cell = next(n for n, own in enumerate(grid.lattice.cells) if own & mask)
                beneath = board[grid.cells_at(np.add(corners, (*place, cell)))]
                agrees &= (beneath == _ANY) | (beneath == ord(letter))
        return agrees

    kept = np.zeros(len(table), np.bool_)
    forms, firsts, lengths = np.unique(table.form, return_index=True, return_counts=True)
    for form, first, length in zip(forms, firsts, lengths, strict=True):
        piece, placements = position.pieces[table.piece[first]], slice(first, first + length)
        shape = table.forms[form]
        for way in coloured_forms(piece.faces, piece.turn, piece.lattice):
            if way.shape == shape:
                kept[placements] |= agree(way.colours, placements)
    return kept
