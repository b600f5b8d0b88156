"""Both engines on one problem: annealing finds layouts, and CP-SAT bounds them and proves them.

The work goes in phases, each four times the last. It is measured in steps and in CP-SAT's
deterministic time, so that a search of so many phases does not depend on the machine's speed.
"""

from collections import deque
from itertools import count
from types import ModuleType

from ...answers import Budget, off_the_clock
from ...game import Engine
from .ceiling import ceiling
from .items import Layout
from .neighbourhood import Neighbourhood
from .problem import Found, Problem
from .scoring import Sheet

_GROWTH = 4
_STEPS = 30_000
"""In the first phase, for a neighbourhood whose tiles are all laid."""
_MOST_STEPS = 3_000_000
_PROOF_WORK = 1.0
_FEW_TILES = 5
"""With more tiles loose than this, the exact model seldom ends, and gets less of the work."""


class Search:
    """The problem must have a frame. Only ranks of `floor` or more are of interest."""

    def __init__(self, problem: Problem, engine: Engine, floor: int = 0) -> None:
        self._problem, self._engine, self._floor = problem, engine, floor
        self._open_frames = deque(problem.frames)
        self._engines: dict[str, None] = {}
        self.best = self._ranked(problem.plain_layout(problem.frames[0]))
        self.bound = ceiling(problem)
        """No completion has a rank that is of interest and exceeds this."""

    @property
    def is_settled(self) -> bool:
        return self.bound <= self.best.rank or self.bound < self._floor

    @property
    def engine(self) -> str | None:
        """Those that ran."""
        return "+".join(sorted(self._engines)) or None

    def run(self, budget: Budget, phases: int | None = None) -> None:
        """Until it is settled, the budget expires, or the phases are over."""
        if self._engine != "bitboard":
            self._take_census(budget)
        if self._engine != "cp-sat":
            with off_the_clock():
                from .annealing import Annealer
            annealer = Annealer(self._problem)
        loose = len(self._problem.position.loose)
        steps = min(_STEPS * (loose + 1) ** 2, _MOST_STEPS)
        work = _PROOF_WORK if loose <= _FEW_TILES or self._engine == "cp-sat" else _PROOF_WORK / 8
        for phase in count() if phases is None else range(phases):
            if self._engine != "cp-sat" and not self.is_settled:
                self._engines["bitboard"] = None
                self._keep(annealer.search(budget, self.bound, steps * _GROWTH**phase))
            if self._engine != "bitboard":
                self._prove(budget, work * _GROWTH**phase)
            if self.is_settled or budget.expired:
                return

    def _take_census(self, budget: Budget) -> None:
        self._engines["cp-sat"] = None
        if (bound := _model().bound_by_census(self._problem, budget)) is not None:
            self.bound = min(self.bound, bound)

    def _prove(self, budget: Budget, work: float) -> None:
        """Rule out better layouts frame by frame, as far as the first frame that resists."""
        while not self.is_settled and not budget.expired:
            frame = self._open_frames.popleft()
            ranks = range(max(self.best.rank + 1, self._floor), self.bound + 1)
            layout, is_closed = _model().improve_in_frame(self._problem, frame, ranks, budget, work)
            if layout is not None:
                self._keep(self._ranked(layout))
            if not is_closed:
                self._open_frames.append(frame)
                return
            if not self._open_frames:
                self.bound = self.best.rank

    def _keep(self, found: Found) -> None:
        if found.rank > self.best.rank:
            self.best = found

    def _ranked(self, layout: Layout) -> Found:
        """The model only limits each count from above, so its layouts may beat its own figure."""
        sheet = Sheet.of(Neighbourhood.of(self._problem.position, layout))
        total = sheet.total if self._problem.scores_features else sheet.achievement_points
        return Found(total * self._problem.scale + sheet.achievement_points, layout)


def _model() -> ModuleType:
    with off_the_clock():
        from . import model
    return model
