"""Deciding whether a tiling exists, by interleaving the engine's search with refutations.

The cheap arguments in `reasons` come first. Then ever longer searches alternate with ever finer
colouring arguments, and the search has whatever time is left. Most puzzles fall to the first
search. With the engine `auto`, CP-SAT also has one spell (see `learning`).

The arguments and that spell go by the clock. So on a slow puzzle, the clock can decide which method
answers, and with it the tiling or the reason that is shown.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from types import ModuleType
from typing import NamedTuple

from ....answers import Answer, Budget, Reason, Status, off_the_clock
from ....bitboard import Cover, Found, OutOfTimeError
from ....bitboard.find.portfolio import LARGE_PIECE, Finder
from ....bitboard.find.resumable import MILLISECOND, mean_size
from .learning import by_clause_learning, is_ragged
from .problem import Problem
from .reasons import BY_SEARCH, plain_reason, weighed_reason


class _Stage(NamedTuple):
    work: float
    """The search goes on until it has had about so many milliseconds in all."""
    seconds: float
    """Then so long is spent looking for weights, unless that has been done to its end."""
    is_finest: bool
    """Whether every cell may have its own weight."""


_EARLY = _Stage(10, 0.1, is_finest=False)
_COARSE = _Stage(100, 0.1, is_finest=False), _Stage(400, 0.3, is_finest=False)
_FINE, _LAST = _Stage(2_000, 2.0, is_finest=True), _Stage(10_000, 10.0, is_finest=True)
"""From `benchmarks/cliffs.py`: a puzzle that has a tiling loses at most about half of its time."""
_LEAST_PACE, _GRACE_SECONDS = 700, 0.2
"""On a machine that does less work in a second, the clock ends a stage's search."""
_EXPLAINING_SECONDS = 1.0
_FEW_KINDS, _FEW_CELLS = 2, 100


class Decision(NamedTuple):
    """A tiling, or why there is none."""

    chosen: list[int] | None
    reason: Reason | None
    engine: str
    method: str

    def answer(self, problem: Problem) -> Answer:
        answer = Answer(Status.INFEASIBLE, engine=self.engine, method=self.method)
        if self.chosen is None:
            return replace(answer, reason=self.reason)
        return replace(answer, status=Status.SOLVED, placements=problem.layout(self.chosen))


def cp_sat() -> ModuleType:
    """The `model` module, imported late since OR-Tools is slow to load."""
    with off_the_clock():
        from . import model
    return model


def decide(problem: Problem, engine: str, budget: Budget) -> Decision:
    """Find a tiling, or the reason that there is none. Raises `OutOfTimeError`."""
    if engine == "cp-sat":
        return _explained(problem, cp_sat().find(problem.cover, budget), engine, budget)
    if reason := plain_reason(problem):
        return Decision(None, reason, "bitboard", reason.kind)
    cover, is_weighed = problem.cover, {False: False, True: False}
    finder, since = Finder(cover, budget), budget.elapsed
    for stage in _stages(cover):
        patience = budget.share(since + _GRACE_SECONDS + stage.work / _LEAST_PACE - budget.elapsed)
        with suppress(OutOfTimeError):
            if found := finder.run_until(stage.work * MILLISECOND, patience):
                return _explained(problem, found, "bitboard", budget)
        if not is_weighed[stage.is_finest]:
            share = budget.share(min(stage.seconds, budget.remaining / 3))
            if reason := weighed_reason(problem, share, finest=stage.is_finest):
                return Decision(None, reason, "bitboard", reason.kind)
            is_weighed[stage.is_finest] = not share.expired
        is_time_to_learn = engine == "auto" and stage == (
            _COARSE[-1] if is_ragged(cover) else _LAST
        )
        if is_time_to_learn and (found := by_clause_learning(cover, budget)):
            return _explained(problem, found, "cp-sat", budget)
    placements, method, _ = finder.run(budget)
    return Decision(placements, BY_SEARCH if placements is None else None, "bitboard", method)


def _stages(cover: Cover) -> Iterator[_Stage]:
    if len(cover.least) <= _FEW_KINDS and cover.on_board.sum() <= _FEW_CELLS:
        yield _EARLY  # before the beam, which spares a first run from compiling it
    yield from _COARSE
    if mean_size(cover) < LARGE_PIECE:  # or the linear programme would not end in that time
        yield _FINE
    yield _LAST


def explain(problem: Problem, budget: Budget) -> Reason:
    """The most telling reason to be had quickly, for a problem that is known to have no tiling."""
    budget = budget.share(_EXPLAINING_SECONDS)
    return plain_reason(problem) or weighed_reason(problem, budget, finest=True) or BY_SEARCH


def _explained(problem: Problem, found: Found, engine: str, budget: Budget) -> Decision:
    reason = explain(problem, budget) if found.placements is None else None
    return Decision(found.placements, reason, engine, found.method)
