"""Counting by frontier: the ways to reach each state of a sweep, one position after another."""

from __future__ import annotations

from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from . import layers
from .bits import Indices, Words
from .expansion import Children, Menu
from .sweep import Sweep

_BLOCK_WORDS = 128
_MERGE_WORDS = 1 << 16
_GROWTH = 8


class Part(NamedTuple):
    """Open states, whose completions are still to be counted."""

    positions: Indices
    records: Words
    """Each is a key, and then the limbs of the ways to reach it, lowest first."""
    share: float = 1.0
    """Of the whole count's work, as a guess."""

    @classmethod
    def whole(cls, sweep: Sweep) -> Part:
        record = np.append(sweep.first_key(), np.uint64(1))
        return cls(np.zeros(1, np.int32), record[np.newaxis])

    @property
    def states(self) -> int:
        return len(self.positions)

    @property
    def bytes(self) -> int:
        return self.positions.nbytes + self.records.nbytes

    def split(self, pieces: int, key_words: int) -> list[Part]:
        """States that have used the same pieces stay together, since they may yet merge."""
        counters = self.records[:, key_words - 1]
        sample = np.sort(counters[:: max(1, self.states // 4096)])
        cuts = sample[len(sample) * np.arange(1, pieces) // pieces]
        group = np.searchsorted(cuts, counters, side="right").astype(np.int16)
        if np.bincount(group).max() > 1.5 * self.states / pieces:
            group = (np.arange(self.states) * pieces // self.states).astype(np.int16)
        groups = (group == number for number in range(pieces))
        return [
            Part(self.positions[rows], self.records[rows], self.share * float(rows.mean()))
            for rows in groups
            if rows.any()
        ]


class Frontier:
    """One part being counted, within `memory` bytes."""

    _store: layers.Store
    _workers: list[layers.Worker]

    def __init__(self, sweep: Sweep, part: Part, memory: int, threads: int = 1) -> None:
        self._sweep = sweep
        self._memory = memory
        self._threads = threads
        self._menu = Menu.for_sweep(sweep)
        self._top_limb_limit = _top_limb_limit(sweep)
        self._layer_room = 1
        self._earlier_steps = 0
        self._is_shared = False
        self._load(part)

    @property
    def position(self) -> int:
        return int(self._store.registers[layers.POSITION])

    @property
    def layer_size(self) -> int:
        return int(self._store.registers[layers.LAYER_SIZE])

    @property
    def steps(self) -> int:
        """Records made and merged: a measure of work that does not depend on the machine."""
        return self._earlier_steps + self._total(layers.STEPS)

    def run(self, steps: int, pool: Executor | None = None) -> int:
        """Take about so many steps a thread. Returns `PAUSED`, `AT_END` or `NEEDS_BLOCKS`."""
        shared = self._sweep, self._menu, self._store
        if self._is_shared and pool is not None:
            first, *others = self._workers
            helpers = [pool.submit(layers.work, *shared, other, steps, False) for other in others]
            outcomes = {layers.work(*shared, first, steps, False), *(h.result() for h in helpers)}
            if outcomes == {layers.LAYER_DONE}:
                self._is_shared = False
                first.registers[layers.TOP_LIMBS] = self._total(layers.TOP_LIMBS) > 0
            return layers.NEEDS_BLOCKS if layers.NEEDS_BLOCKS in outcomes else layers.PAUSED
        outcome = layers.work(*shared, self._workers[0], steps, True)
        if outcome in (layers.AT_END, layers.NEEDS_BLOCKS):
            return outcome
        self._is_shared = outcome == layers.NEEDS_THREADS
        if outcome == layers.NEEDS_ROOM:
            self._layer_room = _GROWTH * max(self._layer_room, self.layer_size // 2)
        if outcome in (layers.NEEDS_ROOM, layers.NEEDS_LIMBS):
            self._load(self.drain())
        return layers.PAUSED

    def total(self) -> int:
        """The count, once a run has ended `AT_END`."""
        sweep, records = self._sweep, self.drain().records
        is_paid_up = (sweep.used(records) >= sweep.counters.least).all(axis=1)
        ways = records[is_paid_up, sweep.key_words :].astype("<u8")
        return sum(int.from_bytes(limbs.tobytes(), "little") for limbs in ways)

    def drain(self) -> Part:
        """Take out every open state, merged. The frontier is then of no more use."""
        store, sweep = self._store, self._sweep
        in_hand = [
            worker.merged[worker.registers[layers.ROW] : worker.registers[layers.ROWS]]
            for worker in self._workers
        ]
        taken = sum(map(len, in_hand))
        records = np.empty((taken + self._total(layers.HELD), store.records.shape[1]), np.uint64)
        np.concatenate(in_hand, out=records[:taken])
        places, sizes = [self.position], [taken]

        lists = store.sizes.sum(axis=0)
        worker = self._workers[0]
        if (longest := int(lists.max())) > len(worker.merged):
            worker = self._worker(0, longest, records.shape[1])
        for slot in np.flatnonzero(lists.any(axis=1)).tolist():
            places.append(self.position + (slot - self.position) % len(lists))
            sizes.append(layers.take(sweep.key_words, store, worker, places[-1], records[taken:]))
            taken += sizes[-1]
        self._earlier_steps = self.steps
        self._workers = []
        self._store = store._replace(records=records[:0].copy())
        records.resize((taken, records.shape[1]), refcheck=False)
        return Part(np.repeat(np.array(places, np.int32), sizes), records, self._share)

    def _load(self, part: Part) -> None:
        sweep, records = self._sweep, part.records
        if records[:, -1].max(initial=0) >= self._top_limb_limit:
            records = np.pad(records, ((0, 0), (0, 1 + (records.shape[1] - sweep.key_words) // 4)))
        width = records.shape[1]
        self._share, self._is_shared = part.share, False
        self._layer_room = max(self._layer_room, part.states, _MERGE_WORDS // width)
        self._store = self._empty_store(part.states, width)
        self._store.registers[layers.POSITION] = part.positions.min(initial=sweep.length)
        self._store.registers[layers.LAYER_SIZE] = part.states
        rows = min(self._layer_room >> self._store.partition_bits, len(self._store.records))
        self._workers = [self._worker(n, rows * 5 // 4 + 64, width) for n in range(self._threads)]
        layers.put(sweep.key_words, self._store, self._workers[0], part.positions, records)

    def _empty_store(self, states: int, width: int) -> layers.Store:
        """Its memory is only reserved here. The system provides it as blocks are first written."""
        ring = 1 << self._sweep.span.bit_length()
        # Every list may hold a block that is nearly empty, which limits the partitions.
        affordable = self._memory // (64 * self._threads * (8 * _BLOCK_WORDS + ring))
        wanted = -(-self._layer_room // max(_MERGE_WORDS // width, 1))
        partition_bits = (max(1, min(wanted, affordable)) - 1).bit_length()
        block_bits = max((_BLOCK_WORDS // width).bit_length() - 1, 0)
        to_load = (states >> block_bits) + min(states, ring << partition_bits)
        block_limit = max(self._memory // (8 * width << block_bits), to_load * 5 // 4 + 64)
        blocks = block_limit + self._threads * Children.room(self._sweep)
        lists = self._threads, ring, 1 << partition_bits
        return layers.Store(
            registers=np.zeros(layers.NEXT_BLOCK + 1, np.int64),
            records=np.empty((blocks << block_bits, width), np.uint64),
            next_block=np.empty(blocks, np.int32),
            newest=np.zeros(lists, np.int32),
            sizes=np.zeros(lists, np.int32),
            block_bits=block_bits,
            partition_bits=partition_bits,
            block_limit=block_limit,
            top_limb_limit=self._top_limb_limit,
        )

    def _worker(self, number: int, rows: int, width: int) -> layers.Worker:
        registers = np.zeros(16, np.int64)  # long enough that no two workers share a cache line
        registers[layers.FREE_BLOCK] = layers.NO_BLOCK
        merged = np.empty((rows, width), np.uint64)
        slots = np.empty(2 << rows.bit_length(), np.int32)
        return layers.Worker(number, registers, merged, slots, Children.for_sweep(self._sweep))

    def _total(self, register: int) -> int:
        return sum(int(worker.registers[register]) for worker in self._workers)


def _top_limb_limit(sweep: Sweep) -> np.uint64:
    """Numbers below this can be merged, weighted and merged again without overflowing.

    A state has at most one parent for each move that could have been its last.
    """
    moves = sweep.most_moves + 1
    parents = min(moves * sweep.span, len(sweep.moves) + 1)
    return np.uint64(2**62 // (parents * moves * int(sweep.weights.max(initial=1))))
