"""Packing by overlap minimisation, with guided local search.

Every copy that must be laid is on the board from the start, even if it overlaps another. Each cell
has a weight, which is paid for an overlap there, or for leaving it empty if it is required. A
*pass* moves each overlapping piece to its cheapest place, and then makes the cells that are still
wrong heavier, which drives the search out of local minima. See Umetani and Murakami, "Coordinate
Descent Heuristics for the Irregular Strip Packing Problem of Rasterized Shapes" (2022).

It suits boards with some room to spare. It never proves that there is no cover, and it takes only
covers in which each placement is one copy.
"""

from typing import NamedTuple

import numpy as np

from ...compiled.bits import Indices, Ints, Word, Words, random_below
from ...compiled.jit import inline, large_kernel
from ...compiled.registers import Registers
from ..cover import Cover
from .backtracking import items_of
from .resumable import FOUND, PAUSED

_MOST_PLACES_TRIED = 8192
_LIGHTEST = 16
"""A cell's first weight, and what it gains in each pass that leaves it wrong."""
_PASSES_TO_FADE = 16
"""After so many passes every weight loses a sixteenth, so that old trouble is forgotten."""
_NOWHERE = -1


class _Registers(Registers):
    laid: int
    cursor: int
    """The next of the laid pieces that this pass will look at."""
    passes: int
    has_gaps: bool
    """Whether the last pass left a required cell empty."""
    steps: int


class _State(NamedTuple):
    registers: _Registers
    item_starts: Ints
    item_placements: Indices
    layout: Indices
    used: Ints
    depth: Indices
    """How many pieces lie on each cell."""
    weight: Indices
    price: Indices
    """What one more piece on each cell would cost. It is negative where one is wanted."""
    generator: Words


class OverlapSearch:
    """A resumable search, from placements that do not overlap."""

    def __init__(self, cover: Cover, start: list[int], random: np.random.Generator) -> None:
        item_starts, item_placements = items_of(cover)
        used = np.bincount(cover.piece[start], minlength=len(cover.least))
        owed = np.repeat(np.arange(len(used)), np.maximum(cover.least - used, 0)) + cover.grid.size
        dropped = item_placements[random.integers(item_starts[owed], item_starts[owed + 1])]
        layout = np.concatenate([start, dropped]).astype(np.int32)
        cells = np.concatenate([cover.cells[:0], *map(cover.cells_of, layout)])
        self._cover = cover
        self._state = _State(
            _Registers(laid=len(layout), cursor=len(layout)),
            item_starts,
            item_placements,
            layout=np.append(layout, np.zeros(cover.grid.size, np.int32)),
            used=np.maximum(used, cover.least),
            depth=np.bincount(cells, minlength=cover.grid.size).astype(np.int32),
            weight=np.full(cover.grid.size, _LIGHTEST, np.int32),
            price=np.zeros(cover.grid.size, np.int32),
            generator=random.integers(2**62, size=1).astype(Word),
        )

    def run(self, steps: int) -> int:
        """Look at about so many cells, and say why it stopped."""
        return _search(self._cover, self._state, steps)

    @property
    def solution(self) -> list[int]:
        placements: list[int] = self._state.layout[: self._state.registers.laid].tolist()
        return placements


@large_kernel
def _search(cover: Cover, state: _State, steps: int) -> int:
    registers = state.registers
    registers.steps = 0
    while registers.steps < steps:
        if registers.cursor < registers.laid:
            registers.cursor += 1
            _move(cover, state, registers.cursor - 1)
        elif _weigh_faults(cover, state):
            _fill_a_gap(cover, state)
            registers.cursor = 0
        else:
            return FOUND
    return PAUSED


@inline
def _move(cover: Cover, state: _State, index: int) -> None:
    """Move a piece that overlaps to its cheapest place, or off the board if it can be spared.

    While there are gaps, a few of the other pieces move too.
    """
    registers, placement = state.registers, state.layout[index]
    overlaps = registers.has_gaps and random_below(state.generator, registers.laid) == 0
    for entry in range(cover.starts[placement], cover.starts[placement + 1]):
        overlaps |= state.depth[cover.cells[entry]] > 1
        registers.steps += 1
    if not overlaps:
        return
    piece = cover.piece[placement]
    _stack(cover, state, placement, -1)
    is_spare = state.used[piece] >= cover.least[piece]
    price = _price(cover, state, placement)
    if is_spare and price >= 0:
        placement, price = _NOWHERE, 0
    placement = _cheapest(cover, state, len(state.depth) + piece, placement, price)
    if placement == _NOWHERE:
        registers.laid -= 1
        state.layout[index] = state.layout[registers.laid]
    else:
        state.layout[index] = placement
        _stack(cover, state, placement, 1)


@inline
def _weigh_faults(cover: Cover, state: _State) -> bool:
    """Make each cell that is wrong heavier, and say whether any is."""
    registers = state.registers
    registers.passes += 1
    registers.steps += 2 * len(state.depth)
    registers.has_gaps = has_overlaps = False
    fades = registers.passes % _PASSES_TO_FADE == 0
    for cell in range(len(state.depth)):
        is_gap, is_overlap = cover.required[cell] and state.depth[cell] == 0, state.depth[cell] > 1
        registers.has_gaps |= is_gap
        has_overlaps |= is_overlap
        if is_gap or is_overlap:
            state.weight[cell] += _LIGHTEST
        if fades:
            state.weight[cell] -= (state.weight[cell] - 1) >> 4
        _set_price(cover, state, cell)
    return has_overlaps or registers.has_gaps


@inline
def _fill_a_gap(cover: Cover, state: _State) -> None:
    """Lay a spare copy on the heaviest gap, if that pays."""
    registers = state.registers
    if not registers.has_gaps or registers.laid == len(state.layout):
        return
    heaviest = 0
    for cell in range(len(state.price)):
        if state.price[cell] < state.price[heaviest]:
            heaviest = cell
    placement = _cheapest(cover, state, heaviest, _NOWHERE, 0)
    if placement != _NOWHERE:
        state.layout[registers.laid] = placement
        registers.laid += 1
        _stack(cover, state, placement, 1)


@inline
def _cheapest(cover: Cover, state: _State, item: int, best: int, lowest: int) -> int:
    """The cheapest of a run of an item's placements, or `best` if all cost more than `lowest`."""
    first = state.item_starts[item]
    places = state.item_starts[item + 1] - first
    index = random_below(state.generator, places)
    for _ in range(min(places, _MOST_PLACES_TRIED)):
        index = index + 1 if index + 1 < places else 0
        placement = state.item_placements[first + index]
        piece = cover.piece[placement]
        if state.used[piece] < cover.most[piece]:
            price = _price(cover, state, placement)
            if price <= lowest:
                best, lowest = placement, price
    return best


@inline
def _price(cover: Cover, state: _State, placement: int) -> int:
    price, first, end = 0, cover.starts[placement], cover.starts[placement + 1]
    for entry in range(first, end):
        price += state.price[np.uint32(cover.cells[Word(entry)])]
    state.registers.steps += 4 + end - first
    return price


@inline
def _stack(cover: Cover, state: _State, placement: int, change: int) -> None:
    state.used[cover.piece[placement]] += change
    for entry in range(cover.starts[placement], cover.starts[placement + 1]):
        state.depth[cover.cells[entry]] += change
        _set_price(cover, state, cover.cells[entry])


@inline
def _set_price(cover: Cover, state: _State, cell: int) -> None:
    if state.depth[cell]:
        state.price[cell] = state.weight[cell]
    else:
        state.price[cell] = -state.weight[cell] if cover.required[cell] else 0
