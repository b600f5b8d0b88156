"""A whole frontier count, which regrows or splits its frontier as memory allows.

It begins with a `SmallFrontier` if it can. Whenever a frontier needs more room, its states are
drained into a `Part` and put into a larger `Frontier`. A part that outgrows the memory is split,
and the pieces are counted in turn. Their states no longer merge, so that is slower, but exact. The
count gives up only when the waiting parts alone do not fit.
"""

from __future__ import annotations

from concurrent.futures import Executor

from . import merging
from .frontier import Frontier, Part, Pausing
from .plan import Sweep
from .small_frontier import BYTES, SmallFrontier

_FRONTIER_SHARE = 0.3
"""Of the free memory. Draining a frontier takes as much again, and so does splitting it."""
_LEAST_FRONTIER_BYTES = 1 << 18
_OVERDRAFT_BYTES = 1 << 24
_GROWTH = 16
"""Regrowing idles all threads but one and may split a large frontier, so it leaps far ahead."""


class FrontierCount:
    """The tilings `found` so far, the frontier in hand, and the parts that wait for their turn."""

    method = "frontier"

    def __init__(
        self, sweep: Sweep, parts: list[Part], memory: int, threads: int = 1, found: int = 0
    ) -> None:
        self.sweep = sweep
        self.found = found
        self._waiting = list(parts)
        self._memory = memory
        self._threads = threads
        self._frontier: Frontier | SmallFrontier | None = None
        self._transfer: Pausing[None] | None = None
        """Filling or draining the frontier, which can take long enough to need pauses."""
        self._layer_room = 0
        self._ran_out_of_blocks = False
        self._finished_steps = 0
        self._steps_in_part = 0
        self.fraction = 1 - sum(part.share for part in parts)
        """An estimate of how much is done, which never falls."""
        self._peak = 0, 0
        """The size and the position of the part's largest layer so far."""

    @property
    def is_complete(self) -> bool:
        return not (self._frontier or self._transfer or self._waiting)

    @property
    def is_out_of_memory(self) -> bool:
        return self._free_memory < -_OVERDRAFT_BYTES

    @property
    def steps(self) -> int:
        return self._finished_steps + (self._frontier.steps if self._frontier else 0)

    def advance(self, steps: int, pool: Executor | None = None) -> None:
        if not (self._frontier or self._transfer):
            self._transfer = self._fill_frontier()
        if self._continue_transfer() or (frontier := self._frontier) is None:
            return
        outcome = frontier.run(steps, pool)
        self._estimate(frontier)
        if outcome == merging.NEEDS_ROOM:
            self._layer_room = _GROWTH * max(frontier.layer_room, frontier.layer_size // 2)
        self._ran_out_of_blocks = outcome == merging.NEEDS_BLOCKS
        if outcome != merging.PAUSED:
            self._transfer = self._drain_frontier(frontier, is_at_end=outcome == merging.AT_END)
            self._continue_transfer()

    def set_aside(self) -> list[Part]:
        """Drain the frontier, and return the list of waiting parts, which the caller may change."""
        while self._continue_transfer() or self._frontier:
            if self._frontier and not self._transfer:
                self._transfer = self._drain_frontier(self._frontier, is_at_end=False)
        return self._waiting

    def close(self) -> None:
        """Free the memory now, by breaking the reference cycle through a paused transfer."""
        self._transfer = None

    def _estimate(self, frontier: Frontier | SmallFrontier) -> None:
        """Update `fraction`, supposing that layers to come are as large as this one. A part counts
        as not begun until its layers have stopped growing.
        """
        if frontier.layer_size > self._peak[0]:
            self._peak = frontier.layer_size, frontier.position
        left = frontier.share
        if frontier.position - self._peak[1] >= self.sweep.span / 4:
            to_come = 2 * frontier.layer_size * (self.sweep.length - frontier.position)
            left *= to_come / (1 + to_come + self._steps_in_part + frontier.steps)
        self.fraction = max(1 - left - sum(part.share for part in self._waiting), self.fraction)

    def _continue_transfer(self) -> bool:
        """Do the next stretch of any transfer, and say whether more is left."""
        if self._transfer and next(self._transfer, StopIteration) is StopIteration:
            self._transfer = None
        return self._transfer is not None

    def _fill_frontier(self) -> Pausing[None]:
        allowance = max(int(_FRONTIER_SHARE * self._free_memory), _LEAST_FRONTIER_BYTES)
        # A part that has just run out of blocks needs room to grow, or it would do so again.
        largest = allowance // 3 if self._ran_out_of_blocks else allowance
        self._ran_out_of_blocks = False
        while self._waiting[-1].bytes > largest and self._waiting[-1].states > 1:
            self._steps_in_part, self._peak = 0, (0, 0)
            for piece in self._waiting.pop().split(4, self.sweep.key_words):
                self._waiting.append(piece)
                yield
        part = self._waiting.pop()
        if not self._layer_room and allowance >= BYTES and SmallFrontier.suits(self.sweep, part):
            self._frontier = SmallFrontier(self.sweep, part)
        else:
            self._frontier = Frontier(self.sweep, part, allowance, self._threads, self._layer_room)
        yield from self._frontier.fill(part)

    def _drain_frontier(self, frontier: Frontier | SmallFrontier, is_at_end: bool) -> Pausing[None]:
        part = yield from frontier.drain()
        self._frontier = None
        self._finished_steps += frontier.steps
        self._steps_in_part += frontier.steps
        if is_at_end:
            self.found += _tilings(self.sweep, part)
            self._layer_room, self._steps_in_part, self._peak = 0, 0, (0, 0)
        elif part.states:
            self._waiting.append(part)

    @property
    def _free_memory(self) -> int:
        return self._memory - sum(part.bytes for part in self._waiting)


def _tilings(sweep: Sweep, finished: Part) -> int:
    """Add up the ways to reach those final states that have laid every piece they must."""
    ways = finished.records[sweep.meets_minimums(finished.records), sweep.key_words :].astype("<u8")
    return sum(int.from_bytes(limbs.tobytes(), "little") for limbs in ways)
