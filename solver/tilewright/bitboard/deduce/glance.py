"""What a person sees of a cover before laying anything."""

from typing import NamedTuple

import numpy as np

from ..compiled.bits import Flags, Ints
from .spots import Spots


class Glance(NamedTuple):
    hidden_edges: float = 0.0
    """The share of the pieces' edges that will not lie along the board's outline."""
    moves_on_a_cell: float = 0.0
    """How many plausible moves cover a cell that must be covered, on average."""
    awkward_places: float = 0.0
    """The plausible places, for each copy, of the piece that has the fewest."""


def glance_at(spots: Spots, plausible: Flags) -> Glance:
    cells = len(spots.required)
    if not plausible.any():
        return Glance()
    piece_of = spots.members[spots.starts[1:] - 1] - cells
    pieces, firsts, places = np.unique(piece_of[plausible], return_index=True, return_counts=True)
    examples = np.flatnonzero(plausible)[firsts]
    copies = np.minimum(spots.most[pieces], np.maximum(cells // spots.size[pieces], 1))
    awkward_places = float(np.maximum(places / copies, 1).min())
    if not spots.required.any():
        return Glance(awkward_places=awkward_places)
    members = spots.members[np.repeat(plausible, np.diff(spots.starts))]
    moves_on = np.bincount(members, minlength=cells)[:cells]
    return Glance(
        _hidden_edges(spots, examples, copies),
        float(moves_on[spots.required].mean()),
        awkward_places,
    )


def _hidden_edges(spots: Spots, examples: Ints, copies: Ints) -> float:
    """From a placement of each piece. Where there is a choice of pieces, all count alike."""
    edges = area = 0
    for placement, count in zip(examples.tolist(), copies.tolist(), strict=True):
        cells = spots.members[spots.starts[placement] : spots.starts[placement + 1] - 1]
        edges += count * int(np.isin(spots.neighbours[cells], cells, invert=True).sum())
        area += count * len(cells)
    outline = int((spots.neighbours[spots.required] < 0).sum())
    all_edges = edges * int(spots.required.sum()) / area
    return max(1 - outline / all_edges, 0.0) if all_edges else 0.0
