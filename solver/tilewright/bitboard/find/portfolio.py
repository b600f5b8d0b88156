"""Finding one cover, or proving that there is none, with an algorithm portfolio.

No one method suits every puzzle, so several take turns (Gomes and Selman, "Algorithm Portfolios",
2001). After a short spell of backtracking, each round runs these, with more steps than the last:

1. A beam search. If it fails near the end, the last pieces are lifted and that region is searched
   again with a wider beam, as in large-neighbourhood search.
2. On a small board, backtracking: a randomised restart with dom/wdeg, and a run that carries on.
3. In later rounds, a frontier that visits every state.

Turns are measured in steps, not seconds, so a seed always gives the same cover. A proof that there
is none needs one method to finish, which on a wide board may never happen.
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
from .backtracking import EXHAUSTED, FOUND, PAUSED, Backtracker
from .beam import EDGE, Beam, PieceBonus
from .tracing import Trace

_SLICE = 1 << 18
_PROBE_STEPS = 1 << 22
_MOST_CELLS_TO_BACKTRACK = 1_000
_MOST_PLACEMENTS_TO_BACKTRACK = 100_000
_NARROWEST_BEAM = 4
_WIDENING = 1.5
_ROUNDS_BEFORE_FRONTIER = 12
_FRONTIER_STEPS_PER_BEAM_STEP = 4
_BACKTRACKING_STEPS_PER_BEAM_STEP = 2
_MOST_SPANS_IF_COMPACT, _FAVOUR_IF_COMPACT = 2, 8
"""Where a placement can span half of the sweep, as in a solid, backtracking gets more steps.

On 5x5x5 this finds the rare covers by N pentacubes sooner, at some cost to those by Y pentacubes.
"""
_LONGEST_ENDING = 2.5
_ENDING_SHARE = 0.55
"""A repair lifts at most so many windows, and at most this share of the sweep."""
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
    search = Backtracker(cover)
    while (outcome := search.run(_SLICE)) != EXHAUSTED:
        if outcome == FOUND:
            yield search.solution
        if budget.expired:
            raise OutOfTimeError


class Finder:
    """`find_cover` in resumable form, for a caller with other things to try in between."""

    def __init__(self, cover: Cover, budget: Budget) -> None:
        self._portfolio = _Portfolio(cover, budget)
        self._work = self._portfolio.take_turns()

    def probe(self, budget: Budget) -> Found | None:
        """Run only the opening spell of backtracking. None if that settles nothing."""
        while not (self._portfolio.has_probed or budget.expired):
            if found := next(self._work, None):
                return found
        return None

    def run(self, budget: Budget) -> Found:
        """Search on. After an `OutOfTimeError`, it may be run again to carry on."""
        for found in self._work:
            if found:
                return found
            if budget.expired:
                break
            budget.report("Searching")
        raise OutOfTimeError


class _Portfolio:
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
        """Yields None wherever it may pause, and a `Found` once it has the answer."""
        cover = self._cover
        if not (cover.required.any() or cover.least.any()):
            yield Found([], "most-constrained")
        found, unbroken, failures = None, None, Backtracker.no_failures(cover)
        is_small = cover.on_board.sum() <= _MOST_CELLS_TO_BACKTRACK
        if is_small and cover.placements <= _MOST_PLACEMENTS_TO_BACKTRACK:
            order = self._random.permutation(cover.placements) if self._seed else None
            unbroken = Backtracker(cover, order)
            found = yield from self._backtrack(unbroken, _PROBE_STEPS)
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
                if unbroken:
                    yield (yield from self._backtracking_round(unbroken, failures, favour * steps))
                if number >= _ROUNDS_BEFORE_FRONTIER:
                    # A frontier's steps are quick, but only a narrow one is likely to end.
                    steps *= _FRONTIER_STEPS_PER_BEAM_STEP if sweep.key_words == 1 else 1
                    yield from islice(exhausting, steps // _SLICE + 1)

    def _backtracking_round(
        self, unbroken: Backtracker, failures: Indices, steps: int
    ) -> Pausing[Found | None]:
        """Give the same steps to a new restart and to the search that is never restarted."""
        steps *= _BACKTRACKING_STEPS_PER_BEAM_STEP
        order = self._random.permutation(self._cover.placements)
        found = yield from self._backtrack(Backtracker(self._cover, order, failures), steps)
        return found or (yield from self._backtrack(unbroken, steps))

    def _backtrack(self, search: Backtracker, steps: int) -> Pausing[Found | None]:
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
        placements = yield from self._repair_ending(sweep, furthest[0], width)
        return Found(placements, "beam", self._steps) if placements else None

    def _repair_ending(
        self, sweep: Sweep, path: list[int], width: int
    ) -> Pausing[list[int] | None]:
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
            placements = (yield from self._fill_stretches(trace)) if trace.has_cover else None
            yield Found(placements, "frontier", self._steps)
        with closing(FrontierCount(sweep, [Part.whole(sweep)], self._memory // 2)) as frontier:
            while not (frontier.is_complete or frontier.is_out_of_memory or frontier.found):
                frontier.advance(_SLICE)
                yield None
            if frontier.is_complete and not frontier.found:
                yield Found(None, "frontier", self._steps)

    def _fill_stretches(self, trace: Trace) -> Pausing[list[int]]:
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
