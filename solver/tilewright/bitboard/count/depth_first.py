"""The depth-first count, for boards too compact for a frontier's states to merge, such as solids.

`descent` is the kernel, Algorithm X on bitsets. Here each thread gets a stack and a memo, and takes
open states from a shared list. When that list runs low, the stacks' untried branches refill it. The
sweep's window must span the whole board.
"""

from __future__ import annotations

from concurrent.futures import Executor
from contextlib import suppress

import numpy as np

from ...compiled.bits import Word, Words
from ...compiled.memo import new_memo
from ..sweep.frontier import Part
from ..sweep.plan import Sweep
from . import descent
from .descent import Moves, Stack

_SPARE_PARTS_PER_THREAD = 4
_FIRST_MEMO_SLOTS = 1 << 13
_MOST_MEMO_SLOTS = 1 << 22
_STEPS_PER_SLOT = 64
_STEPS_PER_HIT = 600
"""A memo that is hit less often than this costs more than it saves."""
_STEP_COST = 4
"""One step here takes as long as so many of a frontier's."""


class DepthFirstCount:
    """A count in progress. Its open states are `Part`s, as those of a `FrontierCount` are."""

    method = "depth-first"
    is_out_of_memory = False

    def __init__(
        self, sweep: Sweep, parts: list[Part], memory: int, threads: int = 1, found: int = 0
    ) -> None:
        self.sweep = sweep
        self.found = found
        self._waiting = [state for part in parts for state in _each_state(part)]
        moves = Moves.of(sweep)
        self._workers = [_Worker(sweep, moves, memory // threads) for _ in range(threads)]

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


class _Worker:
    """One thread's stack and memo."""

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
        stack, parts = self._stack, []
        for move, depth in zip(*stack.untried(), strict=True):
            ways = self._ways * int(stack.ways[depth] * self._moves.weights[move])
            key = stack.keys[depth] + self._moves.additions[move]
            parts.append(_part(self._sweep, key, ways, float(stack.shares[depth])))
        stack.registers.top = 0
        return parts

    def _start_next(self, waiting: list[Part]) -> bool:
        with suppress(IndexError):
            part = waiting.pop()
            key, self._ways = _key_and_ways(self._sweep, part)
            self._stack.start(self._moves, key, part.share)
        return self.is_busy

    def _resize_memo(self) -> None:
        slots, hits = len(self._memo), self._stack.registers.memo_hits
        if 0 < slots < self._most_slots and self.steps > _STEPS_PER_SLOT * slots:
            slots = min(8 * slots, self._most_slots) if _STEPS_PER_HIT * hits > self.steps else 0
            self._memo = new_memo(slots, self._sweep.key_words)


def _each_state(part: Part) -> list[Part]:
    rows = (slice(row, row + 1) for row in range(part.states))
    return [Part(part.positions[row], part.records[row], part.share / part.states) for row in rows]


def _key_and_ways(sweep: Sweep, part: Part) -> tuple[Words, int]:
    """Unpack a one-state part, moving its window to begin at position 0 as a stack's does."""
    ways, key = divmod(_number(part.records[0]), 1 << 64 * sweep.key_words)
    window = key % (1 << sweep.span)
    covered = (window + 1 << int(part.positions[0])) - 1
    return _words(key - window + covered, sweep.key_words), ways


def _part(sweep: Sweep, key: Words, ways: int, share: float) -> Part:
    covered = _number(key) % (1 << sweep.span)
    position = (covered ^ covered + 1).bit_length() - 1
    record = (ways << 64 * sweep.key_words) + _number(key) - covered + (covered >> position)
    records = _words(record, -(-record.bit_length() // 64))[np.newaxis]
    return Part(np.array([position], np.int32), records, share)


def _number(words: Words) -> int:
    return int.from_bytes(words.astype("<u8").tobytes(), "little")


def _words(number: int, count: int) -> Words:
    return np.frombuffer(number.to_bytes(8 * count, "little"), "<u8").astype(Word)
