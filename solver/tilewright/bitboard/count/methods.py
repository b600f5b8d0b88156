"""Choosing between the frontier count and the depth-first count, by a rule of thumb.

The frontier wins where many states merge: where pieces repeat, or the board is long. Length is
measured in mean spans of a placement. Solids get no pruning of pockets, so they must be longer or
narrow. For the pentominoes, the frontier is twice as fast on 2x3x10 (3.9 spans of 15 cells), and
under half as fast on 2x5x6 (3.4 spans of 18).
"""

from collections.abc import Sequence

from ...compiled.bits import Indices
from ..cover import Cover
from ..sweep.frontier import Part
from ..sweep.frontier_count import FrontierCount
from ..sweep.plan import GAP, Sweep, extents, narrowest_order, plan_sweep, positions_in
from ..symmetry import Automorphism, confining_weights
from .depth_first import DepthFirstCount, states_often_recur
from .opening import opening

CountMethod = FrontierCount | DepthFirstCount
METHODS: dict[str, type[CountMethod]] = {
    kind.method: kind for kind in (FrontierCount, DepthFirstCount)
}

_MOST_CELLS_FOR_DEPTH = 256
_MOST_PLACEMENTS_FOR_DEPTH = 50_000
_WIDEST_THAT_MERGES = 40
_NARROW_SPAN = 16
_LENGTHS_FOR_FRONTIER = {True: 3.2, False: 5.0}
"""The least length, in spans, with and without either a narrow span or the pruning of pockets."""


def plan_count(cover: Cover, group: Sequence[Automorphism] = ()) -> tuple[str, Sweep, list[Part]]:
    """A method, its sweep and its first parts, less what the symmetries in `group` would repeat."""
    order, stride = narrowest_order(cover)
    cells = order[order != GAP]
    is_frontier = _suits_frontier(cover, cells, prunes_pockets=stride > 0)
    span = max(len(cells), 1)
    if not is_frontier and group and not states_often_recur(cover):
        # Only where states seldom recur, as the opening's pieces would keep them apart.
        sweep = plan_sweep(cover, cells, 0, least_span=span)
        return DepthFirstCount.method, sweep, opening(sweep, group)
    weights = confining_weights(cover, group, positions_in(order, cover.grid.size))
    if is_frontier:
        method, sweep = FrontierCount.method, plan_sweep(cover, order, stride, weights)
    else:
        method, sweep = DepthFirstCount.method, plan_sweep(cover, cells, 0, weights, span)
    return method, sweep, [Part.whole(sweep)]


def _suits_frontier(cover: Cover, order: Indices, prunes_pockets: bool) -> bool:
    if len(order) > _MOST_CELLS_FOR_DEPTH or cover.placements > _MOST_PLACEMENTS_FOR_DEPTH:
        return True
    spans = extents(cover, positions_in(order, cover.grid.size))[1]
    if cover.is_plentiful and spans.max(initial=0) <= _WIDEST_THAT_MERGES:
        return True
    is_thrifty = prunes_pockets or bool(spans.sum() <= _NARROW_SPAN * len(spans))
    return bool(len(order) * len(spans) >= _LENGTHS_FOR_FRONTIER[is_thrifty] * spans.sum())
