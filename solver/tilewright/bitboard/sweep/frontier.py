"""Counting by broken-profile dynamic programming, also known as the transfer-matrix method.

The *frontier* maps each open state of a sweep to the number of ways to reach it. The states at one
position are a *layer*. Layer by layer, equal states are merged and then expanded, so the work is
linear in the board's length and exponential in its width. See Stanley, Enumerative Combinatorics 1,
section 4.7. Counts have as many 64-bit *limbs* as they need.

No tiling is complete before the last layer, and the whole frontier must fit in memory. This module
owns the arrays and threads, `merging` is the kernel, and `frontier_count` copes with overflow.
"""

from __future__ import annotations

from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from typing import NamedTuple, TypeVar

import numpy as np

from ...compiled.bits import FULL, Indices, Words
from . import merging
from .expansion import Children, MoveTable
from .plan import Sweep

Result = TypeVar("Result")
Pausing = Generator[None, None, Result]
"""Work that yields wherever it may be paused."""

_BLOCK_WORDS = 128
_FIRST_LAYER_WORDS = 1 << 17
"""Enough that a count of some milliseconds never has to regrow."""
_MERGE_WORDS = 1 << 15
"""A partition of this size is merged within the processor's cache."""
_MOST_PARTITIONS = 512
"""With more, filing the children misses the cache instead."""
_WORDS_BETWEEN_PAUSES = 1 << 21
_WORDS_IN_A_STEP = 16
"""With longer records a run takes fewer steps, so that it still returns soon."""


class Part(NamedTuple):
    """Open states, whose completions are still to be counted."""

    positions: Indices
    records: Words
    """Each is a key, and then the limbs of the ways to reach it, lowest first."""
    share: float = 1.0
    """Its estimated fraction of the whole count's work."""

    @classmethod
    def whole(cls, sweep: Sweep) -> Part:
        record = np.array([*sweep.first_key(), 1], np.uint64)
        return cls(np.zeros(1, np.int32), record[np.newaxis])

    @property
    def states(self) -> int:
        return len(self.positions)

    @property
    def bytes(self) -> int:
        return self.positions.nbytes + self.records.nbytes

    def split(self, pieces: int, key_words: int) -> Iterator[Part]:
        """Split it, keeping together the states that have used the same pieces and may merge."""
        counters = self.records[:, key_words - 1]
        sample = np.sort(counters[:: max(1, self.states // 4096)])
        cuts = sample[len(sample) * np.arange(pieces) // pieces]
        is_even = len(set(cuts.tolist())) == pieces
        for number in range(pieces):
            if is_even:
                is_inside = counters >= (cuts[number] if number else 0)
                if number + 1 < pieces:
                    is_inside &= counters < cuts[number + 1]
                rows = np.flatnonzero(is_inside)
            else:
                rows = np.arange(*(self.states * np.array([number, number + 1]) // pieces))
            if len(rows):
                share = self.share * len(rows) / self.states
                yield Part(self.positions.take(rows), self.records.take(rows, axis=0), share)


class Frontier:
    """One part being counted, within `memory` bytes and in layers of up to `layer_room` records.

    Its layout is fixed. When it needs more of anything, it is drained and a new one is filled.
    """

    def __init__(
        self,
        sweep: Sweep,
        part: Part,
        memory: int,
        threads: int,
        layer_room: int,
        *,
        is_tracing: bool = False,
    ) -> None:
        self._sweep = sweep
        self._table = MoveTable.for_sweep(sweep)
        self._is_shared = False
        self._is_tracing = is_tracing
        self.share = part.share
        width, limit = part.records.shape[1], FULL if is_tracing else _top_limb_limit(sweep)
        if part.records[:, -1].max() >= limit:
            width += 1 + (width - sweep.key_words) // 4
        self.layer_room = max(layer_room, part.states, _FIRST_LAYER_WORDS // width)
        self._store = self._empty_store(part.states, width, memory, threads, limit)
        self._store.registers.position = part.positions.min()
        self._store.registers.layer_size = part.states
        rows = min(self.layer_room >> self._store.partition_bits, len(self._store.records))
        self._workers = [self._worker(number, rows * 5 // 4 + 64) for number in range(threads)]

    @property
    def position(self) -> int:
        return int(self._store.registers.position)

    @property
    def layer_size(self) -> int:
        return int(self._store.registers.layer_size)

    @property
    def steps(self) -> int:
        """Records made and merged: a measure of work that does not depend on the machine."""
        return sum(int(worker.registers.steps) for worker in self._workers)

    def fill(self, part: Part) -> Pausing[None]:
        key_words, worker = self._sweep.key_words, self._workers[0]
        batch = max(_WORDS_BETWEEN_PAUSES // part.records.shape[1], 1)
        for first in range(0, part.states, batch):
            if first:
                yield
            rows = slice(first, first + batch)
            merging.put(key_words, self._store, worker, part.positions[rows], part.records[rows])

    def run(self, steps: int, pool: Executor | None = None) -> int:
        """Take about so many steps a thread. Returns `PAUSED`, `AT_END`, or what it needs."""
        shared = self._sweep, self._table, self._store
        first, *others = self._workers
        steps = -(-steps * _WORDS_IN_A_STEP // max(self._store.records.shape[1], _WORDS_IN_A_STEP))
        self._store.registers.is_pausing = False
        if self._is_shared and pool is not None:
            helpers = [pool.submit(merging.work, *shared, other, steps, False) for other in others]
            outcomes = {merging.work(*shared, first, steps, False), *(h.result() for h in helpers)}
            if outcomes == {merging.LAYER_DONE}:
                self._is_shared = False
                first.registers.needs_limb = any(w.registers.needs_limb for w in self._workers)
            return merging.NEEDS_BLOCKS if merging.NEEDS_BLOCKS in outcomes else merging.PAUSED
        outcome = merging.work(*shared, first, steps, True)
        self._is_shared = outcome == merging.NEEDS_THREADS
        return merging.PAUSED if self._is_shared else outcome

    def drain(self) -> Pausing[Part]:
        """Take out every open state, merged."""
        store, key_words = self._store, self._sweep.key_words
        in_hand = [
            worker.merged[worker.registers.row : worker.registers.rows] for worker in self._workers
        ]
        taken = paused_at = sum(map(len, in_hand))
        width = store.records.shape[1]
        held = sum(worker.registers.held for worker in self._workers)
        records = np.empty((taken + held, width), np.uint64)
        np.concatenate(in_hand, out=records[:taken])
        positions = np.empty(len(records), np.int32)
        positions[:taken] = self.position

        lists = store.sizes.sum(axis=0)
        worker = self._worker(0, int(lists.max()))
        for slot, partition in np.argwhere(lists).tolist():
            position = self.position + (slot - self.position) % len(lists)
            rows = merging.merge(key_words, store, worker, position, partition)
            records[taken : taken + rows] = worker.merged[:rows]
            positions[taken : taken + rows] = position
            taken += rows
            if (taken - paused_at) * width > _WORDS_BETWEEN_PAUSES:
                paused_at = taken
                yield
        return Part(positions[:taken], records[:taken], self.share)

    def _empty_store(
        self, states: int, width: int, memory: int, threads: int, top_limb_limit: np.uint64
    ) -> merging.Store:
        """Reserve the store. The system provides its memory only as blocks are first written."""
        ring = self._sweep.ring
        # Every list may hold a block that is nearly empty, which limits the partitions.
        affordable = memory // (64 * threads * (8 * _BLOCK_WORDS + ring))
        wanted = -(-self.layer_room // max(_MERGE_WORDS // width, 1))
        partition_bits = (max(1, min(wanted, affordable, _MOST_PARTITIONS)) - 1).bit_length()
        block_bits = max((_BLOCK_WORDS // width).bit_length() - 1, 0)
        to_fill = (states >> block_bits) + min(states, ring << partition_bits)
        block_limit = max(memory // (8 * width << block_bits), to_fill * 5 // 4 + 64)
        blocks = block_limit + threads * Children.room(self._sweep)
        lists = threads, ring, 1 << partition_bits
        return merging.Store(
            registers=merging.SharedRegisters(),
            partitions_taken=np.zeros(1, np.int64),
            blocks_taken=np.zeros(1, np.int64),
            records=np.empty((blocks << block_bits, width), np.uint64),
            next_block=np.empty(blocks, np.int32),
            newest=np.zeros(lists, np.int32),
            sizes=np.zeros(lists, np.int32),
            block_bits=block_bits,
            partition_bits=partition_bits,
            block_limit=block_limit,
            top_limb_limit=top_limb_limit,
            is_tracing=self._is_tracing,
        )

    def _worker(self, number: int, rows: int) -> merging.Worker:
        registers = merging.WorkerRegisters(free_block=merging.NO_BLOCK)
        merged = np.empty((rows, self._store.records.shape[1]), np.uint64)
        slots = np.empty(2 << rows.bit_length(), np.int32)
        return merging.Worker(number, registers, merged, slots, Children.for_sweep(self._sweep))


def _top_limb_limit(sweep: Sweep) -> np.uint64:
    """Numbers below this can be merged, weighted and merged again without overflowing.

    A state has at most one parent for each move that could have been its last.
    """
    moves = sweep.most_moves + 1
    parents = min(moves * sweep.span, len(sweep.moves) + 1)
    return np.uint64(2**62 // (parents * moves * int(sweep.weights.max(initial=1))))
