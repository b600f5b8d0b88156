"""The questions that are put to CP-SAT."""

from ortools.sat.python.cp_model import CpModel

from ....answers import Budget, Status
from ....cpsat import run
from ..items import Count, Layout
from ..problem import Frame, Problem
from .census import Census
from .layout import LayoutModel
from .score import Score

_CENSUS_WORK = 1.0
"""In CP-SAT's deterministic seconds. The census of a real game takes a few hundredths."""


def bound_by_census(problem: Problem, budget: Budget) -> int | None:
    """A rank that no completion exceeds. None if the time ran out."""
    model, score = _counted(problem)
    model.maximize(score.rank)
    return _bound(model, budget)


def most_by_census(problem: Problem, count: Count, budget: Budget) -> int | None:
    """A number that this count of the problem exceeds in no completion."""
    model, score = _counted(problem)
    model.maximize(score.counts[count])
    return _bound(model, budget)


def improve_in_frame(
    problem: Problem, frame: Frame, ranks: range, budget: Budget, work: float
) -> tuple[Layout | None, bool]:
    """The best layout found whose rank is in `ranks`, and whether the frame has none better."""
    model, score = _counted(problem)
    layouts = LayoutModel(model, problem, frame)
    score.limit_by(layouts)
    model.add_linear_constraint(score.rank, ranks[0], ranks[-1])
    if len(ranks) > 1:
        model.maximize(score.rank)
    outcome = run(model, budget, max_deterministic_time=work)
    layout = layouts.layout(outcome) if outcome.status.has_layout else None
    is_settled = outcome.status in (Status.OPTIMAL, Status.INFEASIBLE)
    return layout, is_settled or (layout is not None and len(ranks) == 1)


def _counted(problem: Problem) -> tuple[CpModel, Score]:
    model = CpModel()
    score = Score(model, problem)
    score.limit_by(Census(model, problem))
    return model, score


def _bound(model: CpModel, budget: Budget) -> int | None:
    alone = budget.share(threads=1).quiet()
    return run(model, alone, max_deterministic_time=_CENSUS_WORK, linearization_level=2).bound
