"""The verbs for tangrams."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ....answers import Answer, Budget, Reason, Status, counted, off_the_clock
from ....protocol import Question
from ..position import Placement, Position
from .problem import Layout, Problem
from .search import StoppedError, accepted, each_layout, is_near_miss
from .symmetries import PlacementIndex, distinct_among

_WALKS_FOR_BEST = 7
_WALKS_FOR_CLOSEST = 2
_STEPS_BEFORE_BEST = 2_500


class _Layouts:
    """Every layout that fits, for all the verbs alike. Iterating raises `StoppedError`.

    Noise can hide every corner from the search, so the nearest layout gets a last chance. If
    that fails only narrowly, `near_miss` says why no layout is ruled out.
    """

    def __init__(self, problem: Problem, budget: Budget) -> None:
        self._problem, self._budget = problem, budget
        self.nearest: Layout = ()
        self.near_miss: Reason | None = None

    def __iter__(self) -> Iterator[Layout]:
        problem, budget = self._problem, self._budget
        is_any = False
        for found in each_layout(problem, budget):
            is_any = True
            yield found
        if not is_any:
            self.nearest = _closest(problem, _WALKS_FOR_CLOSEST, budget)
            if (layout := accepted(problem, self.nearest, problem.tolerance)) is not None:
                yield layout
            elif budget.expired:
                raise StoppedError
            elif is_near_miss(problem, self.nearest, budget):
                text = (
                    f"no layout was found within the tolerance of {problem.tolerance:g}, but one "
                    "comes too near to rule it out; try a wider tolerance"
                )
                self.near_miss = Reason("near-miss", text, {"tolerance": problem.tolerance})


def solve(position: Position, question: Question, budget: Budget) -> Answer:
    problem = Problem(position)
    layouts = _Layouts(problem, budget)
    try:
        layout = next(iter(layouts), None)
    except StoppedError:
        return Answer(Status.UNKNOWN, engine="search")
    if layout is None:
        refusal = _refusal(problem, layouts.nearest, budget)
        if layouts.near_miss:
            return replace(refusal, status=Status.UNKNOWN, reason=layouts.near_miss)
        return refusal
    return Answer(Status.SOLVED, placements=problem.entries(layout), engine="search")


def count(position: Position, question: Question, budget: Budget) -> Answer:
    problem = Problem(position)
    search = _Layouts(problem, budget)
    layouts: list[Layout] = []
    try:
        for layout in islice(search, question.at_most):
            layouts.append(layout)
    except StoppedError:
        return Answer(Status.UNKNOWN, at_least=len(layouts), engine="search")
    if search.near_miss:
        return Answer(Status.UNKNOWN, reason=search.near_miss, engine="search")
    if len(layouts) == question.at_most:
        return Answer(Status.COUNTED, at_least=len(layouts), engine="search")
    distinct = distinct_among(problem, layouts) if question.distinct else None
    return Answer(Status.COUNTED, count=len(layouts), distinct=distinct, engine="search")


def best(position: Position, question: Question, budget: Budget) -> Answer:
    problem = Problem(position)
    try:
        layout = next(each_layout(problem, budget, _STEPS_BEFORE_BEST), None)
    except StoppedError:
        layout = None
    if layout is None:
        layout = _closest(problem, _WALKS_FOR_BEST, budget)
    value = round(problem.fit(layout).covered, 4)
    status = Status.OPTIMAL if value == 1 else Status.SOLVED
    return Answer(status, value=value, bound=1, placements=problem.entries(layout), engine="search")


def hint(position: Position, question: Question, budget: Budget) -> Answer:
    """The search's first move: it fills the corner that leaves the fewest choices."""
    answer = solve(position, question, budget)
    if not answer.status.has_layout:
        return answer
    assert answer.placements is not None
    shown = answer.placements[: len(position.laid) + 1]
    move = shown[-1] if len(shown) > len(position.laid) else None
    return replace(answer, placements=shown, _witness=answer.placements, details={"move": move})


def solutions(position: Position, question: Question, budget: Budget) -> Iterator[Answer]:
    problem = Problem(position)
    layouts = _Layouts(problem, budget)
    try:
        for layout in layouts:
            yield Answer(Status.SOLVED, placements=problem.entries(layout), engine="search")
    except StoppedError:
        yield Answer(Status.UNKNOWN, engine="search")
    if layouts.near_miss:
        yield Answer(Status.UNKNOWN, reason=layouts.near_miss, engine="search")


def _closest(problem: Problem, walks: int, budget: Budget) -> Layout:
    with off_the_clock():
        from .closest import closest
    return closest(problem, walks, budget)


def _refusal(problem: Problem, nearest: Layout, budget: Budget) -> Answer:
    tolerance = problem.position.tolerance
    text = f"the whole search found no layout within the tolerance of {tolerance:g}"
    details: dict[str, object] = {"closest": round(problem.fit(nearest).covered, 4)}
    if remove := _to_take_back(problem, budget):
        text += f"; there is one with {counted(len(remove), 'piece')} taken back"
        details["remove"] = [placement.to_json() for placement in remove]
    return Answer(
        Status.INFEASIBLE,
        placements=problem.entries(nearest),
        reason=Reason("search", text, {"tolerance": tolerance}),
        engine="search",
        details=details,
    )


def _to_take_back(problem: Problem, budget: Budget) -> list[Placement] | None:
    """The fewest laid pieces to take back so that the figure can be completed."""
    position, index = problem.position, PlacementIndex(problem)
    numbers: dict[Placement, int | None] = {}
    fitting = [
        piece for laid, piece in zip(position.laid, problem.laid, strict=True) if laid.is_given
    ]
    for laid, piece in zip(position.laid, problem.laid, strict=True):
        if laid.is_given:
            continue
        # A piece that is past the tolerance must go, however near it is to its right place.
        numbers[laid] = None
        if problem.is_within([*fitting, piece], problem.tolerance):
            fitting.append(piece)
            numbers[laid] = index.number(piece)
    if not numbers:
        return None
    given = tuple(placement for placement in position.laid if placement.is_given)
    try:
        keys = map(index.key, each_layout(Problem(replace(position, laid=given)), budget))
        choices = ([laid for laid in numbers if numbers[laid] not in key] for key in keys)
        return min(choices, key=len, default=None)
    except StoppedError:
        return None
