"""Finding a cover by frontier dynamic programming, with a traceback through sampled layers.

It is for a narrow board whose few covers every beam misses, such as Y pentominoes on 12x50. Keeping
each state's parent would take too much memory. So the open states are kept only now and then, as a
*stage*, and each later state carries the number of an ancestor there in place of a count. That
gives a chain of states, and between each two lies a small cover that a beam can solve. It gives up
if the stages outgrow the memory.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ...compiled.bits import Flags, Ints
from ..cover import Cover
from ..sweep import merging
from ..sweep.frontier import Frontier, Part, Pausing
from ..sweep.plan import GAP, UNCOUNTED, Sweep

_SLICE = 1 << 18
_SHARE_FOR_FRONTIER = 0.3
_GROWTH = 4
_WINDOWS_PER_STAGE = 2


class Trace:
    def __init__(self, sweep: Sweep, memory: int) -> None:
        self._sweep = sweep
        self._memory = memory
        self._stages = [Part.whole(sweep)]
        self.is_complete = False

    def run(self) -> Pausing[None]:
        """Sweep to the end, or until the memory runs out."""
        sweep, layer_room = self._sweep, 0
        while not self.is_complete:
            start = self._stages[-1]._replace(records=self._stages[-1].records.copy())
            start.records[:, -1] = np.arange(start.states)
            free = self._memory - sum(stage.bytes for stage in self._stages)
            if (allowance := int(_SHARE_FOR_FRONTIER * free)) < start.bytes:
                break
            frontier = Frontier(sweep, start, allowance, 1, layer_room, is_tracing=True)
            yield from frontier.fill(start)
            outcome, end = merging.PAUSED, frontier.position + _WINDOWS_PER_STAGE * sweep.span
            while outcome == merging.PAUSED and frontier.position < end:
                outcome = frontier.run(_SLICE)
                yield
            if outcome == merging.NEEDS_BLOCKS:
                break
            needed = frontier.layer_room if outcome == merging.NEEDS_ROOM else frontier.layer_size
            layer_room = _GROWTH * max(needed, frontier.layer_size)
            self._stages.append((yield from frontier.drain()))
            self.is_complete = outcome == merging.AT_END or not self._stages[-1].states
        if not self.is_complete:
            self._stages.clear()

    @property
    def has_cover(self) -> bool:
        return bool(self._sweep.meets_minimums(self._stages[-1].records).any())

    def stretches(self) -> Iterator[tuple[Cover, Ints]]:
        """Small covers whose solutions together are one of the whole, with their old numbers."""
        sweep, cover, chain = self._sweep, self._sweep.cover, []
        row = int(sweep.meets_minimums(self._stages[-1].records).argmax())
        for stage in reversed(self._stages):
            chain.append((self._settled(stage, row), sweep.copies_used(stage.records[[row]])[0]))
            row = int(stage.records[row, -1])
        is_counted = sweep.counters.bits[:-1] != UNCOUNTED
        for (settled, used), (settled_before, used_before) in pairwise(chain):
            least = (used - used_before)[:-1]
            exact = cover._replace(least=least, most=np.where(is_counted, least, cover.most))
            yield exact.within(settled & ~settled_before)

    def _settled(self, stage: Part, row: int) -> Flags:
        """The cells that a state has covered or passed over."""
        sweep, position = self._sweep, int(stage.positions[row])
        window = np.unpackbits(stage.records[row].astype("<u8").view(np.uint8), bitorder="little")
        covered = position + np.flatnonzero(window[: sweep.span])
        cells = np.append(sweep.order[:position], sweep.order[covered])
        settled = np.zeros_like(sweep.cover.on_board)
        settled[cells[cells != GAP]] = True
        return settled
