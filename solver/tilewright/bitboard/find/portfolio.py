"""Finding one cover, or proving that there is none, and listing them all.

No one method suits every puzzle, so several take turns, with more steps in each round. The turns
are measured in steps rather than seconds, so a seed always gives the same cover.
"""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import cached_property
from itertools import count, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...answers import Budget
from ...compiled.bits import Indices, Ints
from ..cover import Cover, OutOfTimeError
from ..sweep.frontier import Part, Pausing
from ..sweep.frontier_count import FrontierCount
from ..sweep.plan import Sweep, can_plan, narrowest_order, plan_sweep
from .beam import EDGE, Beam, PieceBonus
from .constrained import EXHAUSTED, FOUND, PAUSED, ConstrainedSearch
from .tracing import Trace

_SLICE = 1 << 18
_FIRST_LOOK = 1 << 22
_MOST_CELLS_TO_BACKTRACK = 1_000
_MOST_PLACEMENTS_TO_BACKTRACK = 100_000
_NARROWEST_BEAM = 4
_WIDENING = 1.5
_ROUNDS_BEFORE_FRONTIER = 12
_NARROW_STEPS_PER_BEAM_STEP = 4
_BACKTRACKING_STEPS_PER_BEAM_STEP = 2
_MOST_SPANS_IF_COMPACT, _FAVOUR_IF_COMPACT = 2, 8
"""Where a placement can span half of the sweep, as in a solid, backtracking is the best bet."""
_LONGEST_ENDING = 2.5
"""How much of a near miss to take back at most, in windows."""
_ENDING_SHARE = 0.55
_ENDING_WIDENING = 3
_BONUS_PER_EDGE = 1.5 * EDGE
_FEWEST_TO_TAKE_BACK = 8
_TIGHT_SUPPLY = 1.25


class Found(NamedTuple):
    placements: list[int] | None
    """None is a proof that there is no cover."""
    method: str
    steps: int = 0


def find_cover(cover: Cover, budget: Budget) -> Found:
    """One cover, or the proof that there is none. Raises `OutOfTimeError`."""
    return Finder(cover, budget).run(budget)


def each_cover(cover: Cover, budget: Budget) -> Iterator[list[int]]:
    """Every cover once, in constant memory. Raises `OutOfTimeError`."""
    search = ConstrainedSearch(cover)
    while (outcome := search.run(_SLICE)) != EXHAUSTED:
        if outcome == FOUND:
            yield search.solution
        if budget.expired:
            raise OutOfTimeError


class Finder:
    """`find_cover`, for a caller who has other things to try between stretches of it."""

    def __init__(self, cover: Cover, budget: Budget) -> None:
        self._methods = _Methods(cover, budget)
        self._work = self._methods.take_turns()

    def probe(self, budget: Budget) -> Found | None:
        """Only the short spell of backtracking with which a run begins."""
        while not (self._methods.has_probed or budget.expired):
            if found := next(self._work, None):
                return found
        return None

    def run(self, budget: Budget) -> Found:
        """Raises `OutOfTimeError`, after which it may be run again to carry on."""
        for found in self._work:
            if found:
                return found
            if budget.expired:
                break
            budget.report("Searching")
        raise OutOfTimeError


class _Methods:
    def __init__(self, cover: Cover, budget: Budget) -> None:
        self._cover = cover
        self._budget = budget
        self._seed = budget.seed
        self._memory = budget.memory
        self._steps = 0
        self.has_probed = False

    @cached_property
    def _random(self) -> np.random.Generator:
        return np.random.default_rng(self._seed)

    @cached_property
    def _bonuses(self) -> PieceBonus:
        wanted = _copies_wanted(self._cover)
        return PieceBonus(self._cover, wanted, _awkwardness(self._cover) * (wanted > 0))

    def take_turns(self) -> Iterator[Found | None]:
        cover = self._cover
        if not (cover.required.any() or cover.least.any()):
            yield Found([], "most-constrained")
        found, patient, failures = None, None, ConstrainedSearch.no_failures(cover)
        is_small = cover.on_board.sum() <= _MOST_CELLS_TO_BACKTRACK
        if is_small and cover.placements <= _MOST_PLACEMENTS_TO_BACKTRACK:
            order = self._random.permutation(cover.placements) if self._seed else None
            patient = ConstrainedSearch(cover, order)
            found = yield from self._backtrack(patient, _FIRST_LOOK)
        self.has_probed = True
        yield found
        if not can_plan(cover, self._budget):
            return
        sweep = plan_sweep(cover, *narrowest_order(cover))
        is_compact = not sweep.stride and sweep.length <= _MOST_SPANS_IF_COMPACT * sweep.span
        width, favour = float(_NARROWEST_BEAM), _FAVOUR_IF_COMPACT if is_compact else 1
        with closing(self._exhaust(sweep)) as exhausting:
            for number in count():
                before = self._steps
                yield (yield from self._beam_round(sweep, int(width)))
                steps, width = self._steps - before, min(width * _WIDENING, self._memory)
                if patient:
                    yield (yield from self._backtracking_round(patient, failures, favour * steps))
                if number >= _ROUNDS_BEFORE_FRONTIER:
                    # A frontier's steps are quick, but only a narrow one is likely to end.
                    steps *= _NARROW_STEPS_PER_BEAM_STEP if sweep.key_words == 1 else 1
                    yield from islice(exhausting, steps // _SLICE + 1)

    def _backtracking_round(
        self, patient: ConstrainedSearch, failures: Indices, steps: int
    ) -> Pausing[Found | None]:
        """One search starts afresh, minding where it failed before; the other carries on."""
        steps *= _BACKTRACKING_STEPS_PER_BEAM_STEP
        order = self._random.permutation(self._cover.placements)
        found = yield from self._backtrack(ConstrainedSearch(self._cover, order, failures), steps)
        return found or (yield from self._backtrack(patient, steps))

    def _backtrack(self, search: ConstrainedSearch, steps: int) -> Pausing[Found | None]:
        for _ in range(0, steps, _SLICE):
            outcome = search.run(min(steps, _SLICE))
            if outcome != PAUSED:
                placements = search.solution if outcome == FOUND else None
                return Found(placements, "most-constrained", self._steps)
            yield
        return None

    def _beam_round(self, sweep: Sweep, width: int) -> Pausing[Found | None]:
        beam = yield from self._run_beam(sweep, width)
        if (placements := beam.solution()) is not None or beam.is_exhaustive:
            return Found(placements, "beam", self._steps)
        furthest = beam.furthest()
        self._bonuses.learn_from(furthest)
        placements = yield from self._replay_ending(sweep, furthest[0], width)
        return Found(placements, "beam", self._steps) if placements else None

    def _replay_ending(
        self, sweep: Sweep, path: list[int], width: int
    ) -> Pausing[list[int] | None]:
        """Take back the end of a near miss and try it with a wider beam; then the end of that."""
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
            ending = yield from self._replay_ending(strip, beam.furthest()[0], width)
        return None if ending is None else kept + numbers[ending].tolist()

    def _run_beam(self, sweep: Sweep, width: int) -> Pausing[Beam]:
        seed = int(self._random.integers(2**62))
        beam = Beam(sweep, width, self._bonuses.bonus, seed, self._memory)
        while not beam.run(_SLICE):
            yield
        self._steps += beam.steps
        return beam

    def _exhaust(self, sweep: Sweep) -> Generator[Found | None, None, None]:
        """Visit every state. Where they are too many to trace, a count of 0 is still a proof."""
        trace = Trace(sweep, self._memory // 2)
        yield from trace.run()
        if trace.is_complete:
            placements = (yield from self._fill(trace)) if trace.has_cover else None
            yield Found(placements, "frontier", self._steps)
        with closing(FrontierCount(sweep, [Part.whole(sweep)], self._memory // 2)) as frontier:
            while not (frontier.is_complete or frontier.is_out_of_memory or frontier.found):
                frontier.advance(_SLICE)
                yield None
            if frontier.is_complete and not frontier.found:
                yield Found(None, "frontier", self._steps)

    def _fill(self, trace: Trace) -> Pausing[list[int]]:
        placements: list[int] = []
        for stretch, numbers in trace.stretches():
            sweep, width = plan_sweep(stretch, *narrowest_order(stretch)), _NARROWEST_BEAM
            while (chosen := (yield from self._run_beam(sweep, width)).solution()) is None:
                width *= 4
            placements += numbers[chosen].tolist()
        return placements


def _awkwardness(cover: Cover) -> NDArray[np.float64]:
    """A piece whose outline is long for its size is best laid early, while there is a choice."""
    outlines = np.zeros(len(cover.least))
    sample = np.full(len(cover.least), -1)
    sample[cover.piece] = np.arange(cover.placements)
    for piece in np.flatnonzero(sample >= 0).tolist():
        cells = cover.cells_of(sample[piece])
        joins = np.isin(cover.grid.neighbours[cells], cells).sum()
        outlines[piece] = 2 * (len(cells) - 1) - joins
    return _BONUS_PER_EDGE * outlines


def _copies_wanted(cover: Cover) -> Ints:
    """Where the pieces in hand have little area to spare, even the optional ones are wanted."""
    areas = np.zeros_like(cover.most)
    np.maximum.at(areas, cover.piece, cover.sizes)
    is_tight = cover.most @ areas <= _TIGHT_SUPPLY * cover.required.sum()
    return cover.most if is_tight else cover.least
