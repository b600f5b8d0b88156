"""Backtracking with Knuth's Algorithm M: exact cover with multiplicities, on any cover.

Each node branches on the *item* (an empty cell, or a piece that must still be laid) with the fewest
live placements: the minimum remaining values heuristic. A placement that has been tried is banned
for its later siblings, so copies of a piece are never told apart. Once no item is left, the item is
"anything", and each further placement gives one more solution. See The Art of Computer Programming
4B, section 7.2.2.1. Counts and a trail take the place of dancing links.

Given `failures`, it divides each item's count by the dead ends that the item has caused. That is
dom/wdeg (Boussemart and others, "Boosting Systematic Search by Weighting Constraints", 2004).

It visits solutions one by one and prunes only by area, so it is slow to count or to fill a large
board.
"""

from typing import NamedTuple

import numpy as np

from ...compiled.bits import Flags, Indices, Ints
from ...compiled.jit import inline, large_kernel
from ...compiled.registers import Registers
from ..cover import Cover
from .resumable import EXHAUSTED, FOUND, PAUSED, mean_size

_DEAD_END = -1


class _Registers(Registers):
    depth: int
    trail_top: int
    is_fresh: bool
    """Whether the node at this depth has still to choose its item."""
    required_left: int
    spare_area: int
    """The empty cells, less the least area of the copies that must still be laid."""
    area_in_hand: int
    """The most that the copies not yet laid could cover."""
    solutions: int
    steps: int
    deaths: int
    """How often a placement has died."""


class _State(NamedTuple):
    registers: _Registers
    item_starts: Ints
    item_placements: Indices
    """Items are the cells, then the pieces, then "anything"."""
    live: Indices
    """For each item, how many of its placements are alive."""
    failures: Indices
    """For each item, one more than the dead ends that it has caused."""
    alive: Flags
    trail: Indices
    """The placements that are not alive, in the order that they died."""
    open_cells: Indices
    """The required cells, the empty ones first."""
    open_index: Indices
    used: Ints
    unit_area: Ints
    """The least and the greatest area of one copy of each piece."""
    item: Indices
    cursor: Ints
    chosen: Indices
    choice_mark: Indices


class Backtracker:
    """A resumable search. `order` ranks the placements for trying, and `failures` holds the
    dom/wdeg weights, which are updated in place so that they outlast a restart.
    """

    def __init__(
        self, cover: Cover, order: Ints | None = None, failures: Indices | None = None
    ) -> None:
        self._cover = cover
        self._learns = failures is not None
        item_starts, item_placements = items_of(cover, order)
        open_cells = np.flatnonzero(cover.required).astype(np.int32)
        open_index = np.zeros(cover.grid.size, np.int32)
        open_index[open_cells] = np.arange(len(open_cells))
        unit_area = _unit_areas(cover)
        registers = _Registers(
            is_fresh=True,
            required_left=len(open_cells),
            spare_area=cover.on_board.sum() - cover.least @ unit_area[0],
            area_in_hand=cover.most @ unit_area[1],
        )
        depth = cover.grid.size + 2
        self._state = _State(
            registers,
            item_starts,
            item_placements,
            live=np.diff(item_starts).astype(np.int32),
            failures=self.no_failures(cover) if failures is None else failures,
            alive=np.ones(cover.placements, np.bool_),
            trail=np.empty(cover.placements, np.int32),
            open_cells=open_cells,
            open_index=open_index,
            used=np.zeros_like(cover.least),
            unit_area=unit_area,
            item=np.empty(depth, np.int32),
            cursor=np.empty(depth, np.int64),
            chosen=np.empty(depth, np.int32),
            choice_mark=np.empty(depth, np.int32),
        )

    @staticmethod
    def no_failures(cover: Cover) -> Indices:
        return np.ones(cover.grid.size + len(cover.least) + 1, np.int32)

    def run(self, steps: int, pause_at_solutions: bool = True) -> int:
        """Work for about so many array updates, and say why it stopped."""
        return _search(self._cover, self._state, steps, pause_at_solutions, self._learns)

    @property
    def work(self) -> float:
        """So far, as the portfolio measures it."""
        registers, size = (
            self._state.registers,
            mean_size(self._cover),
        )
        return float(2 * registers.steps + (10 + 2 * size) * registers.deaths)

    @property
    def solution(self) -> list[int]:
        """The placements chosen, after a run that ended in `FOUND`."""
        chosen: list[int] = self._state.chosen[: self._state.registers.depth].tolist()
        return chosen

    @property
    def solutions(self) -> int:
        return int(self._state.registers.solutions)


def items_of(cover: Cover, order: Ints | None = None) -> tuple[Ints, Indices]:
    """The placements of each cell, of each piece and of "anything", as compressed sparse rows."""
    cell_starts, by_cell = cover.by_cell()
    by_piece = np.argsort(cover.piece, kind="stable")
    sizes = np.diff(cell_starts), np.bincount(cover.piece, minlength=len(cover.least))
    starts = np.cumsum(np.concatenate([[0], *sizes, [cover.placements]]), dtype=np.int64)
    placements = np.concatenate([by_cell, by_piece, np.arange(cover.placements)], dtype=np.int32)
    if order is not None:
        item = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
        placements = placements[np.argsort(item * cover.placements + order[placements])]
    return starts, placements


def _unit_areas(cover: Cover) -> Ints:
    areas = np.zeros((2, len(cover.least)), np.int64)
    areas[0] = cover.grid.size + 1
    np.minimum.at(areas[0], cover.piece, cover.sizes // cover.copies)
    np.maximum.at(areas[1], cover.piece, -(-cover.sizes // cover.copies))
    return areas


@large_kernel
def _search(cover: Cover, state: _State, steps: int, pause_at_solutions: bool, learns: bool) -> int:
    registers = state.registers
    anything = len(state.live) - 1
    stop_at = registers.steps + steps
    while registers.steps < stop_at:
        depth = registers.depth
        if registers.is_fresh:
            registers.is_fresh = False
            registers.steps += 1 + registers.required_left // 4
            item = _choose_item(cover, state, learns)
            state.item[depth] = item
            state.cursor[depth] = state.item_starts[max(item, 0)]
            if item == anything:
                registers.solutions += 1
                if pause_at_solutions:
                    return FOUND

        cursor = state.cursor[depth]
        placement = _next_placement(cover, state, depth)
        registers.steps += (state.cursor[depth] - cursor) // 2
        if placement >= 0:
            state.chosen[depth] = placement
            state.choice_mark[depth] = registers.trail_top
            work = _lay(cover, state, placement)
            registers.steps += work
            registers.deaths += registers.trail_top - state.choice_mark[depth]
            registers.depth += 1
            registers.is_fresh = True
        elif depth == 0:
            return EXHAUSTED
        else:
            registers.depth -= 1
            _lift(cover, state, state.chosen[depth - 1], state.choice_mark[depth - 1])
            _kill(cover, state, state.chosen[depth - 1])
    return PAUSED


@inline
def _choose_item(cover: Cover, state: _State, learns: bool) -> int:
    registers = state.registers
    if registers.spare_area < 0 or registers.area_in_hand < registers.required_left:
        return _DEAD_END
    best, fewest, weight = len(state.live) - 1, 1, 0
    for piece in range(len(state.used)):
        item = len(cover.required) + piece
        owed = cover.least[piece] - state.used[piece]
        if owed > 0 and state.live[item] * weight < fewest * state.failures[item]:
            best, fewest, weight = item, state.live[item], state.failures[item]
    for index in range(registers.required_left):
        cell = state.open_cells[index]
        choices = state.live[cell]
        if choices <= 1 < fewest or choices * weight < fewest * state.failures[cell]:
            best, fewest, weight = cell, choices, state.failures[cell]
            if choices == 0:
                break
    if fewest == 0:
        state.failures[best] += learns
        return _DEAD_END
    return best


@inline
def _next_placement(cover: Cover, state: _State, depth: int) -> int:
    item = state.item[depth]
    if item == _DEAD_END or state.live[item] == 0:
        return -1
    for cursor in range(state.cursor[depth], state.item_starts[item + 1]):
        placement: int = state.item_placements[cursor]
        piece = cover.piece[placement]
        if (
            state.alive[placement]
            and state.used[piece] + cover.copies[placement] <= cover.most[piece]
        ):
            state.cursor[depth] = cursor + 1
            return placement
    return -1


@inline
def _lay(cover: Cover, state: _State, placement: int) -> int:
    """Cover the items of a placement, and return the work done."""
    work = 0
    for index in range(cover.starts[placement], cover.starts[placement + 1]):
        cell = cover.cells[index]
        work += _kill_all(cover, state, cell)
        if cover.required[cell]:
            _close(state, cell)
    piece = cover.piece[placement]
    _spend(cover, state, placement, 1)
    if state.used[piece] == cover.most[piece]:
        work += _kill_all(cover, state, len(cover.required) + piece)
    return work


@inline
def _lift(cover: Cover, state: _State, placement: int, mark: int) -> None:
    _spend(cover, state, placement, -1)
    for index in range(cover.starts[placement], cover.starts[placement + 1]):
        state.registers.required_left += cover.required[cover.cells[index]]
    for index in range(mark, state.registers.trail_top):
        state.alive[state.trail[index]] = True
        _count_live(cover, state, state.trail[index], 1)
    state.registers.trail_top = mark


@inline
def _spend(cover: Cover, state: _State, placement: int, sign: int) -> None:
    piece, copies = cover.piece[placement], sign * cover.copies[placement]
    owed_before = max(cover.least[piece] - state.used[piece], 0)
    state.used[piece] += copies
    paid = owed_before - max(cover.least[piece] - state.used[piece], 0)
    size = cover.starts[placement + 1] - cover.starts[placement]
    state.registers.spare_area += paid * state.unit_area[0, piece] - sign * size
    state.registers.area_in_hand -= copies * state.unit_area[1, piece]


@inline
def _close(state: _State, cell: int) -> None:
    """Remove a cell from the sparse set of empty cells. Restoring its size undoes this."""
    state.registers.required_left -= 1
    last, index = state.registers.required_left, state.open_index[cell]
    other = state.open_cells[last]
    state.open_cells[index], state.open_cells[last] = other, cell
    state.open_index[other], state.open_index[cell] = index, last


@inline
def _kill_all(cover: Cover, state: _State, item: int) -> int:
    first, end = state.item_starts[item], state.item_starts[item + 1]
    for index in range(first, end):
        if state.alive[state.item_placements[index]]:
            _kill(cover, state, state.item_placements[index])
    return int(end - first)


@inline
def _kill(cover: Cover, state: _State, placement: int) -> None:
    state.alive[placement] = False
    state.trail[state.registers.trail_top] = placement
    state.registers.trail_top += 1
    _count_live(cover, state, placement, -1)


@inline
def _count_live(cover: Cover, state: _State, placement: int, change: int) -> None:
    for index in range(cover.starts[placement], cover.starts[placement + 1]):
        state.live[np.uint32(cover.cells[np.uint64(index)])] += change
    state.live[len(cover.required) + cover.piece[placement]] += change
    state.live[len(state.live) - 1] += change
