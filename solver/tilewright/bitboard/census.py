"""A count in progress: what has been found, and the parts that are still open."""

from __future__ import annotations

from concurrent.futures import Executor

from . import layers
from .frontier import Frontier, Part
from .sweep import Sweep

_FRONTIER_SHARE = 0.3
"""Of the free memory. Draining a frontier takes as much again, and so may reloading it."""
_LEAST_FRONTIER_BYTES = 1 << 18
_OVERDRAFT_BYTES = 1 << 24


class Census:
    """A frontier that outgrows its memory is split, and its parts are counted one after another.

    States in different parts no longer merge, so that is slower, but the count is the same.
    """

    def __init__(
        self, sweep: Sweep, parts: list[Part], memory: int, threads: int = 1, found: int = 0
    ) -> None:
        self.sweep = sweep
        self.found = found
        self.waiting = list(parts)
        self._memory = memory
        self._threads = threads
        self._frontier: Frontier | None = None
        self._share = 0.0
        self._finished_steps = 0
        self._steps_in_part = 0

    @property
    def is_complete(self) -> bool:
        return self._frontier is None and not self.waiting

    @property
    def is_out_of_memory(self) -> bool:
        return self._free_memory < -_OVERDRAFT_BYTES

    @property
    def steps(self) -> int:
        return self._finished_steps + (self._frontier.steps if self._frontier else 0)

    @property
    def fraction(self) -> float:
        """How much is done, supposing that the layers to come are as large as this one."""
        fraction = 1 - sum(part.share for part in self.waiting)
        if frontier := self._frontier:
            to_come = 2 * frontier.layer_size * (self.sweep.length - frontier.position) + 1
            fraction -= self._share * to_come / (to_come + self._steps_in_part + frontier.steps)
        return max(fraction, 0.0)

    def advance(self, steps: int, pool: Executor | None = None) -> None:
        allowance = max(int(_FRONTIER_SHARE * self._free_memory), _LEAST_FRONTIER_BYTES)
        if self._frontier is None:
            self._frontier = self._take_up(self.waiting.pop(), allowance)
        outcome = self._frontier.run(steps, pool)
        if outcome == layers.AT_END:
            self.found += self._frontier.total()
            self._finished_steps += self._frontier.steps
            self._frontier, self._steps_in_part = None, 0
        elif outcome == layers.NEEDS_BLOCKS:
            self.set_aside()

    def set_aside(self) -> list[Part]:
        """Put the part in hand with those that are waiting, and return them all."""
        if self._frontier is not None:
            part = self._frontier.drain()
            self._finished_steps += self._frontier.steps
            self._steps_in_part += self._frontier.steps
            self._frontier = None
            if part.states:
                self.waiting.append(part)
        return self.waiting

    def _take_up(self, part: Part, allowance: int) -> Frontier:
        while 3 * part.bytes > allowance and part.states > 1:
            *others, part = part.split(4, self.sweep.key_words)
            self.waiting += others
            self._steps_in_part = 0
        self._share = part.share
        return Frontier(self.sweep, part, allowance, self._threads)

    @property
    def _free_memory(self) -> int:
        return self._memory - sum(part.bytes for part in self.waiting)
