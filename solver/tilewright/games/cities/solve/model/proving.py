"""The CP-SAT solves: upper bounds from the relaxation, and proofs from the exact model."""

from typing import Any

from ortools.sat.python.cp_model import CpModel

from .....answers import Budget
from .....cpsat import run
from ...position import Count, Layout
from ..problem import Frame, Problem
from .layout import LayoutModel
from .relaxation import Relaxation
from .score import Score

_RELAXATION_WORK = 1.0
"""The limit, in CP-SAT's deterministic seconds. A real game takes a few hundredths."""
_WHOLE_LP: dict[str, Any] = {
    "linearization_level": 2,
    "subsolvers": ["max_lp"],
    "add_lp_constraints_lazily": False,
    "cp_model_probing_level": 0,
}
_FEW_TILES = 6


def bound_by_relaxation(problem: Problem, budget: Budget) -> int | None:
    """A rank that no completion exceeds. None if the time ran out."""
    model, score = _relaxed(problem)
    model.maximize(score.rank)
    return _bound(model, budget)


def most_by_relaxation(problem: Problem, count: Count, budget: Budget) -> int | None:
    """A number that this count of the problem exceeds in no completion."""
    model, score = _relaxed(problem)
    model.maximize(score.counts[count])
    return _bound(model, budget)


def improve_in_frame(
    problem: Problem, frame: Frame, to_beat: int, bound: int, budget: Budget, work: float
) -> tuple[Layout | None, int | None]:
    """The best layout found that beats a rank, and a bound no higher than the one given."""
    model, score = _relaxed(problem)
    layouts = LayoutModel(model, problem, frame)
    score.limit_by(layouts)
    # CP-SAT gives a bound only with a solution, so any layout may pass for one of rank `to_beat`.
    claim, is_better = model.new_int_var(to_beat, bound, ""), model.new_bool_var("")
    model.add(claim <= score.rank).only_enforce_if(is_better)
    model.add(claim == to_beat).only_enforce_if(~is_better)
    model.add_hint(is_better, False)
    layouts.suggest(problem.plain_layout(frame))
    model.maximize(claim)
    outcome = run(model, budget, max_deterministic_time=work, **_parameters_for(problem))
    has_improved = outcome.objective is not None and outcome.objective > to_beat
    return layouts.layout(outcome) if has_improved else None, outcome.bound


def _parameters_for(problem: Problem) -> dict[str, Any]:
    """The LP only slows a search over many tiles, but a large, nearly laid position needs it."""
    if problem.is_wide_open:
        return {"linearization_level": 0}
    return _WHOLE_LP if len(problem.position.tiles) > _FEW_TILES else {}


def _relaxed(problem: Problem) -> tuple[CpModel, Score]:
    model = CpModel()
    score = Score(model, problem)
    score.limit_by(Relaxation(model, problem))
    return model, score


def _bound(model: CpModel, budget: Budget) -> int | None:
    alone = budget.share(threads=1).quiet()
    return run(model, alone, max_deterministic_time=_RELAXATION_WORK, **_WHOLE_LP).bound
