"""The depth-first count, for boards too compact for a frontier's states to merge, such as solids.

It has two kernels. `slicing` expands hundreds of states at once on vector instructions. `descent`
expands one at a time, but has a memo, which is worth more where cells may stay empty or several
pieces are plentiful. Here each thread gets a stack, and takes open states from a shared list. When
that runs low, the stacks' untried branches refill it. The sweep's window must span the whole board.
"""

from __future__ import annotations

from concurrent.futures import Executor
from contextlib import suppress

import numpy as np

from ...compiled.bits import Ints, Word, Words, packed, unpacked
from ...compiled.memo import new_memo
from ..cover import Cover
from ..sweep.frontier import Part
from ..sweep.plan import Sweep
from . import descent, slicing
from .descent import Stack
from .moves import Moves
from .slicing import LANES, Batch, Matrix

_SPARE_PARTS_PER_THREAD = 4
_FIRST_MEMO_SLOTS = 1 << 13
_MOST_MEMO_SLOTS = 1 << 22
_STEPS_PER_SLOT = 64
_STEPS_PER_HIT = 600
"""A memo that is hit less often than this costs more than it saves."""
_STACKED_BATCHES = 256
_BYTES_PER_STACKED = 32
"""Besides its key."""
_STEP_COST = 4
"""One step here takes as long as so many of a frontier's."""


class DepthFirstCount:
    """A count in progress. Its open states are `Part`s, as those of a `FrontierCount` are.

    They never merge, so the ways to reach one are at most the number of symmetries, and fit a word.
    """

    method = "depth-first"
    is_out_of_memory = False

    def __init__(
        self, sweep: Sweep, parts: list[Part], memory: int, threads: int = 1, found: int = 0
    ) -> None:
        self.sweep = sweep
        self.found = found
        moves, memory = Moves.of(sweep), memory // threads
        self._workers: list[_MemoWorker] | list[_SlicingWorker]
        matrix = None if states_often_recur(sweep.cover) else Matrix.of(moves)
        # Batches that a small stack keeps narrow would be slower than single states.
        if matrix is None or memory < _room(matrix) * (_BYTES_PER_STACKED + 8 * sweep.key_words):
            self._waiting = [state for part in parts for state in _cut(part, 1)]
            self._workers = [_MemoWorker(sweep, moves, memory) for _ in range(threads)]
        else:
            self._waiting = [batch for part in parts for batch in _cut(part, LANES)]
            self._workers = [_SlicingWorker(sweep, moves, matrix) for _ in range(threads)]

    @property
    def is_complete(self) -> bool:
        return not (self._waiting or any(worker.is_busy for worker in self._workers))

    @property
    def steps(self) -> int:
        return _STEP_COST * sum(worker.steps for worker in self._workers)

    @property
    def fraction(self) -> float:
        """How much is done, supposing that the branches of a state are equally large."""
        in_hand = sum(worker.share for worker in self._workers)
        return max(1 - in_hand - sum(part.share for part in self._waiting), 0)

    def advance(self, steps: int, pool: Executor | None = None) -> None:
        first, *others = self._workers
        if others and len(self._waiting) < _SPARE_PARTS_PER_THREAD * len(self._workers):
            self.set_aside()
        work = self._waiting, steps // _STEP_COST + 1
        helpers = [pool.submit(other.run, *work) for other in others] if pool else []
        self.found += first.run(*work) + sum(helper.result() for helper in helpers)

    def set_aside(self) -> list[Part]:
        """Empty the stacks, and return the list of waiting parts, which the caller may change."""
        for worker in self._workers:
            self._waiting += worker.drain()
        # The smallest go last and so are taken first, which keeps the list short.
        self._waiting.sort(key=lambda part: -part.share)
        return self._waiting

    def close(self) -> None:
        self._workers.clear()


def states_often_recur(cover: Cover) -> bool:
    """Whether many layouts are likely to lead to one state, so that a memo would pay."""
    is_varied = np.count_nonzero(cover.most) > 1
    return bool((cover.on_board & ~cover.required).any() or (is_varied and cover.is_plentiful))


def _room(matrix: Matrix) -> int:
    """A stack for the most children that a batch can have, above the states that usually wait."""
    return LANES * (matrix.most_options + _STACKED_BATCHES)


class _SlicingWorker:
    """One thread's stack for `slicing`."""

    def __init__(self, sweep: Sweep, moves: Moves, matrix: Matrix) -> None:
        self._sweep = sweep
        self._moves = moves
        self._matrix = matrix
        self._batch = Batch.for_matrix(matrix, _room(matrix))

    @property
    def is_busy(self) -> bool:
        return bool(self._batch.registers.top)

    @property
    def steps(self) -> int:
        return int(self._batch.registers.steps)

    @property
    def share(self) -> float:
        return float(self._batch.stack.shares[: self._batch.registers.top].sum())

    def run(self, waiting: list[Part], steps: int) -> int:
        """Returns the tilings found. Other threads take from `waiting` too."""
        registers, stop_at = self._batch.registers, self.steps + steps
        registers.found = 0
        while self.steps < stop_at and (self.is_busy or self._start_next(waiting)):
            slicing.expand(self._moves, self._matrix, self._batch, stop_at - self.steps)
        return int(registers.found)

    def drain(self) -> list[Part]:
        top, self._batch.registers.top = self._batch.registers.top, 0
        keys, ways, shares = self._batch.stack
        runs = (slice(first, min(first + LANES, top)) for first in range(0, top, LANES))
        return [part_of(self._sweep, keys[n], ways[n], float(shares[n].sum())) for n in runs]

    def _start_next(self, waiting: list[Part]) -> bool:
        """Take parts until they fill half the lanes."""
        registers, (keys, ways, shares) = self._batch.registers, self._batch.stack
        with suppress(IndexError):
            while registers.top < LANES // 2:
                part = waiting.pop()
                rows = slice(registers.top, registers.top + part.states)
                keys[rows], shares[rows] = _keys(self._sweep, part), part.share / part.states
                ways[rows], registers.top = part.records[:, self._sweep.key_words], rows.stop
        return self.is_busy


class _MemoWorker:
    """One thread's stack and memo for `descent`."""

    def __init__(self, sweep: Sweep, moves: Moves, memory: int) -> None:
        self._sweep = sweep
        self._moves = moves
        self._stack = Stack.for_moves(moves, sweep.length + 2)
        self._ways = 0
        """The number of ways to reach the state at the bottom of the stack."""
        affordable = max(memory // (16 * (1 + sweep.key_words)), 1)
        self._most_slots = min(1 << affordable.bit_length() - 1, _MOST_MEMO_SLOTS)
        self._memo = new_memo(min(_FIRST_MEMO_SLOTS, self._most_slots), sweep.key_words)

    @property
    def is_busy(self) -> bool:
        return bool(self._stack.registers.top)

    @property
    def steps(self) -> int:
        return int(self._stack.registers.steps)

    @property
    def share(self) -> float:
        return float(self._stack.shares[self._stack.untried()[1]].sum())

    def run(self, waiting: list[Part], steps: int) -> int:
        """Returns the tilings found. Other threads take from `waiting` too."""
        registers, found, stop_at = self._stack.registers, 0, self.steps + steps
        while self.steps < stop_at and (self.is_busy or self._start_next(waiting)):
            before = int(registers.found)
            descent.descend(self._moves, self._stack, self._memo, stop_at - self.steps)
            found += (int(registers.found) - before) * self._ways
            if registers.found > 2**62:
                waiting += self.drain()
        self._resize_memo()
        return found

    def drain(self) -> list[Part]:
        stack, moves, (made, depths) = self._stack, self._moves, self._stack.untried()
        stack.registers.top = 0
        ways = self._ways * stack.ways[depths] * moves.weights[made]
        whole = part_of(self._sweep, stack.keys[depths] + moves.additions[made], ways, 1)
        shares = zip(_cut(whole, 1), stack.shares[depths].tolist(), strict=True)
        return [part._replace(share=share) for part, share in shares]

    def _start_next(self, waiting: list[Part]) -> bool:
        with suppress(IndexError):
            part = waiting.pop()
            self._ways = int(part.records[0, self._sweep.key_words])
            self._stack.start(self._moves, _keys(self._sweep, part)[0], part.share)
        return self.is_busy

    def _resize_memo(self) -> None:
        slots, hits = len(self._memo), self._stack.registers.memo_hits
        if 0 < slots < self._most_slots and self.steps > _STEPS_PER_SLOT * slots:
            slots = min(8 * slots, self._most_slots) if _STEPS_PER_HIT * hits > self.steps else 0
            self._memo = new_memo(slots, self._sweep.key_words)


def _cut(part: Part, states: int) -> list[Part]:
    """Parts of at most so many states."""
    runs = (slice(first, first + states) for first in range(0, part.states, states))
    pieces = ((part.positions[run], part.records[run]) for run in runs)
    return [Part(at, records, part.share * len(at) / part.states) for at, records in pieces]


def _keys(sweep: Sweep, part: Part) -> Words:
    """A part's keys, with their windows moved to begin at position 0, as a stack's do."""
    bits = unpacked(part.records[:, : sweep.key_words])
    source = np.arange(sweep.span) - part.positions[:, np.newaxis]
    bits[:, : sweep.span] = np.take_along_axis(bits, source, axis=1) | (source < 0)
    return packed(bits)


def part_of(sweep: Sweep, keys: Words, ways: Ints, share: float) -> Part:
    """The states with these keys, whose windows begin at position 0."""
    bits = unpacked(keys)
    window = np.zeros((len(keys), 2 * sweep.span), np.uint8)
    window[:, : sweep.span] = bits[:, : sweep.span]
    positions = window.argmin(axis=1)
    source = np.arange(sweep.span) + positions[:, np.newaxis]
    bits[:, : sweep.span] = np.take_along_axis(window, source, axis=1)
    records = np.column_stack([packed(bits), ways.astype(Word)])
    return Part(positions.astype(np.int32), records, share)
