"""The placements that lie in some solution, by a forward and a backward pass over a sweep.

The forward pass keeps every transition, which gives a layered graph of states. The backward pass
marks the transitions that lead to an accepting state. This is how Pesant filters the `regular`
constraint (CP 2004). It gives up past `_MOST_MOVES` transitions, or when memory is short.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...answers import Budget
from ...compiled.bits import Flags, Indices, Ints, Words
from ..cover import OutOfTimeError
from .expansion import Children, MoveTable, expand, load_moves
from .plan import LEAVE_EMPTY, Sweep

_MOST_MOVES = 1 << 20
_BYTES_PER_MOVE, _BYTES_PER_WORD = 48, 24


class _Layer(NamedTuple):
    """The moves made at one position. A move's number counts all that were made before it."""

    arrivals: Ints
    """The numbers of the moves that led here."""
    reached: Ints
    """The state that each of those led to."""
    departures: slice
    parents: Indices
    placements: Indices


def placements_in_use(sweep: Sweep, budget: Budget) -> Flags | None:
    """A flag for each placement, or None if it gave up. Raises `OutOfTimeError`."""
    most = min(_MOST_MOVES, budget.memory // (_BYTES_PER_MOVE + _BYTES_PER_WORD * sweep.key_words))
    table, children = MoveTable.for_sweep(sweep), Children.for_sweep(sweep)
    waiting = defaultdict(list, {0: [(sweep.first_key()[np.newaxis], np.zeros(1, np.int64))]})
    layers, made = [], 1
    for position in range(sweep.length):
        if budget.expired:
            raise OutOfTimeError
        if position not in waiting:
            continue
        keys, arrivals = map(np.concatenate, zip(*waiting.pop(position), strict=True))
        states, reached = _merged(keys)
        load_moves(sweep, position, table)
        first, batches = made, []
        for batch in _expansions(sweep, table, states, children):
            batches.append(batch)
            if (made := made + len(batch[0])) > most:
                return None
        keys, parents, moves, advances = map(np.concatenate, zip(*batches, strict=True))
        for advance in np.bincount(advances).nonzero()[0].tolist():
            rows = (advances == advance).nonzero()[0]
            waiting[position + advance].append((keys[rows], first + rows))
        placements = sweep.moves[sweep.move_starts[position] + moves]
        layers.append(_Layer(arrivals, reached, slice(first, made), parents, placements))
    leads_on = np.zeros(made, np.bool_)
    for keys, arrivals in waiting[sweep.length]:
        leads_on[arrivals] = sweep.meets_minimums(keys)
    return _walk_back(layers, leads_on, sweep.cover.placements)


def _merged(keys: Words) -> tuple[Words, Ints]:
    """The distinct keys, and the index among them of each of `keys`."""
    order = keys[:, 0].argsort() if keys.shape[1] == 1 else np.lexsort(keys.T)
    keys, is_first = keys[order], np.ones(len(keys), np.bool_)
    is_first[1:] = (keys[1:] != keys[:-1]).any(axis=1)
    numbers = np.empty_like(order)
    numbers[order] = is_first.cumsum() - 1
    return keys[is_first], numbers


def _expansions(
    sweep: Sweep, table: MoveTable, states: Words, children: Children
) -> Iterator[tuple[Words, Indices, Indices, Indices]]:
    row = 0
    while row < len(states):
        row, made = expand(sweep, table, states, row, len(states), children)
        columns = (children.parent, children.move, children.advance)
        parents, moves, advances = (column[:made].copy() for column in columns)
        yield children.keys[:made].copy(), parents, moves, advances


def _walk_back(layers: list[_Layer], leads_on: Flags, placements: int) -> Flags:
    """`leads_on` says of each move whether a solution follows it; at first, only of the last."""
    in_use = np.zeros(placements, np.bool_)
    for layer in reversed(layers):
        good = leads_on[layer.departures]
        in_use[layer.placements[good & (layer.placements != LEAVE_EMPTY)]] = True
        has_future = np.zeros(len(layer.reached), np.bool_)
        has_future[layer.parents[good]] = True
        leads_on[layer.arrivals] = has_future[layer.reached]
    return in_use
