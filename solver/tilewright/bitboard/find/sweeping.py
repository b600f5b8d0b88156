"""The portfolio's searches that sweep the board: ever wider beams, and a whole frontier.

If a beam fails near the end, the last pieces are lifted and that region is searched again with a
wider beam, as in large-neighbourhood search (Shaw, 1998). The frontier visits every state, so it
ends only on a narrow board.
"""

from contextlib import closing

import numpy as np
from numpy.typing import NDArray

from ...compiled.bits import Ints
from ..cover import Cover
from ..sweep.frontier import Part
from ..sweep.frontier_count import FrontierCount
from ..sweep.plan import Sweep, narrowest_order, plan_sweep
from .beam import EDGE, Beam, PieceBonus
from .resumable import MILLISECOND, SLICE, Found, Search, mean_size
from .tracing import Trace

# These constants were chosen on `benchmarks/cliffs.py`, and on the first tilings of `tiling.py`.
_NARROWEST_BEAM = 4
_WIDENING = 1.5
_LONGEST_ENDING = 2.5
_ENDING_SHARE = 0.55
"""A repair lifts at most so many windows, and at most this share of the sweep."""
_ENDING_WIDENING = 3
_BONUS_PER_EDGE = 1.5 * EDGE
_WASTE = 2 * EDGE
_FEWEST_TO_TAKE_BACK = 8
_TIGHT_SUPPLY = 1.25
_BEAM_STEP, _BEAM_STEP_PER_WORD, _BEAM_STEP_PER_CELL = 20, 5, 8
_NARROW_FRONTIER_STEP, _WIDE_FRONTIER_STEP = 15, 60
"""The work of a step."""
_BEAM_TURN = 4 * MILLISECOND


class Sweeper:
    def __init__(self, sweep: Sweep, random: np.random.Generator, memory: int) -> None:
        self._sweep = sweep
        self._random = random
        self._memory = memory
        self._steps = 0
        self.is_narrow = sweep.key_words == 1
        wanted = _copies_wanted(sweep.cover)
        self._bonuses = PieceBonus(sweep.cover, wanted, _awkwardness(sweep.cover) * (wanted > 0))

    def widen_beams(self) -> Search[Found]:
        width = float(_NARROWEST_BEAM)
        while True:
            beam = yield from self._run_beam(self._sweep, int(width))
            if (placements := beam.solution()) is not None or beam.is_exhaustive:
                return Found(placements, "beam", self._steps)
            furthest = beam.furthest()
            self._bonuses.learn_from(furthest)
            if placements := (yield from self._repair_ending(self._sweep, furthest[0], int(width))):
                return Found(placements, "beam", self._steps)
            width = min(width * _WIDENING, self._memory)

    def exhaust(self) -> Search[Found | None]:
        """Visit every state. Where they are too many to trace, a count of 0 is still a proof."""
        sweep = self._sweep
        work = SLICE * (_NARROW_FRONTIER_STEP if self.is_narrow else _WIDE_FRONTIER_STEP)
        trace = Trace(sweep, self._memory // 2)
        for _ in trace.run():
            yield work
        if trace.is_complete:
            placements = (yield from self._fill_stretches(trace)) if trace.has_cover else None
            return Found(placements, "frontier")
        with closing(FrontierCount(sweep, [Part.whole(sweep)], self._memory // 2)) as frontier:
            while not (frontier.is_complete or frontier.is_out_of_memory or frontier.found):
                frontier.advance(SLICE)
                yield work
            return Found(None, "frontier") if frontier.is_complete and not frontier.found else None

    def _repair_ending(self, sweep: Sweep, path: list[int], width: int) -> Search[list[int] | None]:
        """Lift the end of a near miss and search it with a wider beam, and so on recursively."""
        cover = sweep.cover
        cut = sweep.length - min(_LONGEST_ENDING * sweep.span, _ENDING_SHARE * sweep.length)
        positions = sweep.position_of[cover.cells[cover.starts[path]]]
        if (positions >= cut).sum() < _FEWEST_TO_TAKE_BACK:
            return None
        kept: list[int] = np.array(path)[positions < cut].tolist()
        rest, numbers = cover.after(kept)
        strip, width = plan_sweep(rest, *narrowest_order(rest)), _ENDING_WIDENING * width
        beam = yield from self._run_beam(strip, width)
        ending = beam.solution()
        if ending is None and not beam.is_exhaustive:
            ending = yield from self._repair_ending(strip, beam.furthest()[0], width)
        return None if ending is None else kept + numbers[ending].tolist()

    def _run_beam(self, sweep: Sweep, width: int) -> Search[Beam]:
        seed = int(self._random.integers(2**62))
        waste = _WASTE if sweep.cover.least.any() else 0
        beam = Beam(sweep, width, self._bonuses.bonus, seed, self._memory, waste)
        size = mean_size(sweep.cover)
        step = _BEAM_STEP + _BEAM_STEP_PER_WORD * sweep.key_words + _BEAM_STEP_PER_CELL * size
        has_ended = False
        while not has_ended:
            before, has_ended = beam.steps, beam.run(int(_BEAM_TURN / step))
            if not has_ended or beam.solution() is None:
                yield step * (beam.steps - before)
        self._steps += beam.steps
        return beam

    def _fill_stretches(self, trace: Trace) -> Search[list[int]]:
        placements: list[int] = []
        for stretch, numbers in trace.stretches():
            sweep, width = plan_sweep(stretch, *narrowest_order(stretch)), _NARROWEST_BEAM
            while (chosen := (yield from self._run_beam(sweep, width)).solution()) is None:
                width *= 4
            placements += numbers[chosen].tolist()
        return placements


def _awkwardness(cover: Cover) -> NDArray[np.float64]:
    """A first bonus for each piece: one with a long outline for its size is best laid early."""
    outlines = np.zeros(len(cover.least))
    sample = np.full(len(cover.least), -1)
    sample[cover.piece] = np.arange(cover.placements)
    for piece in np.flatnonzero(sample >= 0).tolist():
        cells = cover.cells_of(sample[piece])
        joins = np.isin(cover.grid.neighbours[cells], cells).sum()
        outlines[piece] = 2 * (len(cells) - 1) - joins
    return _BONUS_PER_EDGE * outlines


def _copies_wanted(cover: Cover) -> Ints:
    """The copies of each piece to aim for: all of them, if they have little area to spare."""
    areas = np.zeros_like(cover.most)
    np.maximum.at(areas, cover.piece, cover.sizes)
    is_tight = cover.most @ areas <= _TIGHT_SUPPLY * cover.required.sum()
    return cover.most if is_tight else cover.least
