"""Diving: round a fractional cover, one placement at a time.

A fractional cover gives each placement a share, so that the shares on each cell and of each piece
add up as the rules ask. Iterative proportional fitting (Sinkhorn's algorithm) tends to the one of
most entropy, whose shares estimate how often each placement occurs in real covers. A dive lays the
placement with the largest share, fits the rest again, and so on, as integer programming does with
a linear programme (Berthold, "Primal Heuristics for Mixed Integer Programs", 2006).

It sees from the start which pieces are scarce and which regions need them, which backtracking does
not. It takes nothing back, so it often ends a few pieces short, and its failure proves nothing. It
takes only covers in which each placement is one copy.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...compiled.bits import Flags, Indices, Ints, Word
from ...compiled.jit import inline, large_kernel
from ...compiled.registers import Registers
from ..cover import Cover
from .backtracking import items_of

_FIRST_PASSES, _PASSES = 30, 5
"""Passes of fitting before the first placement is laid, and before each later one."""
_NOISE = 0.3
_ALL_BUT_CERTAIN = 0.9
"""Laying a placement with this share changes the others little, so one pass is then enough."""
_TINY, _HUGE = 1e-30, 1e100
"""Where no fractional cover exists, the fitting would otherwise run to zero and to infinity."""

_Reals = NDArray[np.float64]


class _Registers(Registers):
    laid: int
    passes_left: int
    """Before the next placement is laid."""
    steps: int


class _State(NamedTuple):
    registers: _Registers
    item_starts: Ints
    item_ends: Ints
    item_placements: Indices
    """Items are the cells and then the pieces. A placement that has died is dropped from them."""
    least: Ints
    most: Ints
    """How many more placements each item needs, and can take."""
    scale: _Reals
    """The factor by which each item has multiplied its placements' shares."""
    share: _Reals
    """Zero for a placement that has died."""
    is_forced: Flags
    path: Indices


class Dive:
    """A resumable dive. Its first shares are a little random, so no two are alike."""

    def __init__(self, cover: Cover, random: np.random.Generator) -> None:
        item_starts, item_placements = items_of(cover)
        items = cover.grid.size + len(cover.least)
        self._cover = cover
        self._state = _State(
            _Registers(passes_left=_FIRST_PASSES),
            item_starts,
            item_starts[1 : items + 1].copy(),
            item_placements,
            least=np.append(cover.required, cover.least),
            most=np.append(cover.on_board, cover.most),
            scale=np.ones(items),
            share=random.lognormal(0, _NOISE, cover.placements),
            is_forced=np.zeros(cover.placements, np.bool_),
            path=np.empty(cover.grid.size, np.int32),
        )

    def run(self, steps: int) -> bool:
        """Look at about so many shares, and say whether the dive has ended."""
        return _dive(self._cover, self._state, steps)

    @property
    def steps(self) -> int:
        return int(self._state.registers.steps)

    @property
    def path(self) -> list[int]:
        """The placements that it laid, in order. They keep every rule, but may be too few."""
        path: list[int] = self._state.path[: self._state.registers.laid].tolist()
        return path


@large_kernel
def _dive(cover: Cover, state: _State, steps: int) -> bool:
    registers = state.registers
    stop_at = registers.steps + steps
    while registers.steps < stop_at:
        is_unfinished = False
        for item in range(len(state.scale)):
            if not _fit(state, item):
                return True
            is_unfinished |= state.least[item] > 0
        if not is_unfinished:
            return True
        registers.passes_left -= 1
        if registers.passes_left == 0:
            registers.passes_left = _PASSES if _round_up(cover, state) < _ALL_BUT_CERTAIN else 1
    return False


@inline
def _fit(state: _State, item: int) -> bool:
    """Scale the shares of an item's placements to its needs. False if too few are left."""
    first = end = state.item_starts[item]
    total = 0.0
    for index in range(first, state.item_ends[item]):
        placement = np.uint32(state.item_placements[Word(index)])
        state.item_placements[Word(end)] = placement
        total += state.share[placement]
        end += state.share[placement] > 0
    state.item_ends[item] = end
    state.registers.steps += 2 + end - first
    if end == first or end - first < state.least[item]:
        return bool(state.least[item] <= 0)
    if end - first == state.least[item]:
        state.is_forced[state.item_placements[first]] = True
    factor = min(max(total / state.scale[item], state.least[item], _TINY), state.most[item]) / total
    state.scale[item] = min(max(state.scale[item] * factor, 1 / _HUGE), _HUGE)
    for index in range(first, end):
        placement = np.uint32(state.item_placements[Word(index)])
        state.share[placement] = max(state.share[placement] * factor, _TINY) if factor else 0.0
    return True


@inline
def _round_up(cover: Cover, state: _State) -> float:
    """Lay all forced placements, or else the one with the largest share. Returns that share."""
    best, before = 0, state.registers.laid
    for placement in range(len(state.share)):
        if state.is_forced[placement] and state.share[placement] > 0:
            _lay(cover, state, placement)
        if state.share[placement] > state.share[best]:
            best = placement
    state.registers.steps += len(state.share)
    share = 1.0 if state.registers.laid > before else state.share[best]
    if state.registers.laid == before and share > 0:
        _lay(cover, state, best)
    return share


@inline
def _lay(cover: Cover, state: _State, placement: int) -> None:
    state.path[state.registers.laid] = placement
    state.registers.laid += 1
    for entry in range(cover.starts[placement], cover.starts[placement + 1]):
        _take(state, cover.cells[entry])
    _take(state, len(cover.required) + cover.piece[placement])


@inline
def _take(state: _State, item: int) -> None:
    state.least[item] -= 1
    state.most[item] -= 1
    if state.most[item] == 0:
        for index in range(state.item_starts[item], state.item_ends[item]):
            state.share[state.item_placements[index]] = 0.0
