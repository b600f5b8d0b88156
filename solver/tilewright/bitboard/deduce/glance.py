"""The glance: three measures of what a person sees of a cover before laying anything.

They are our own, and `docs/difficulty.md` says what they were fitted to. The hidden edges are an
estimate where there is a choice of pieces or of faces.
"""

from typing import NamedTuple

import numpy as np

from ...compiled.bits import Flags, Indices, Ints
from .items import Items


class Glance(NamedTuple):
    hidden_edges: float = 0.0
    """The share of the pieces' edges that will not lie along the board's outline."""
    moves_on_a_cell: float = 0.0
    """How many plausible moves cover a cell that must be covered, on average."""
    awkward_places: float = 0.0
    """The plausible places, for each copy, of the piece that has the fewest."""


def glance_at(items: Items, plausible: Flags) -> Glance:
    cells = len(items.required)
    if not plausible.any():
        return Glance()
    piece_of = items.members[items.starts[1:] - 1] - cells
    pieces, places = np.unique(piece_of[plausible], return_counts=True)
    smallest = np.maximum(items.areas[items.area_starts[:-1]], 1)
    copies = np.minimum(items.most, np.maximum(cells // smallest, 1))
    awkward_places = float(np.maximum(places / copies[pieces], 1).min())
    if not items.required.any():
        return Glance(awkward_places=awkward_places)
    members = items.members[np.repeat(plausible, np.diff(items.starts))]
    moves_on = np.bincount(members, minlength=cells)[:cells]
    return Glance(
        _hidden_edges(items, np.flatnonzero(plausible), piece_of[plausible], copies),
        float(moves_on[items.required].mean()),
        awkward_places,
    )


def _hidden_edges(items: Items, moves: Ints, piece_of: Indices, copies: Ints) -> float:
    """From one move for each area of each piece. A piece's areas share its copies equally."""
    kinds = np.diff(items.starts)[moves] * len(copies) + piece_of
    _, examples = np.unique(kinds, return_index=True)
    pieces = piece_of[examples]
    shares = copies[pieces] / np.bincount(pieces)[pieces]
    edges = area = 0.0
    for placement, count in zip(moves[examples].tolist(), shares.tolist(), strict=True):
        cells = items.members[items.starts[placement] : items.starts[placement + 1] - 1]
        edges += count * int(np.isin(items.neighbours[cells], cells, invert=True).sum())
        area += count * len(cells)
    outline = int((items.neighbours[items.required] < 0).sum())
    all_edges = edges * int(items.required.sum()) / area
    return max(1 - outline / all_edges, 0.0) if all_edges else 0.0
