"""The verbs for Cities."""

import math
from dataclasses import replace

from ....answers import Answer, Budget, Reason, Status, off_the_clock, plural
from ....protocol import Engine, Question
from ..position import Position
from ..words import achievement_in_words
from .advice import advise
from .encoding import rank_of
from .problem import Found, Problem
from .search import HybridSearch

_PHASES_FOR_BEST = 2
_PHASES_FOR_AN_OFFER = 1
"""The phases of search without a time limit. With one, it goes on until it has a proof."""


def best(position: Position, question: Question, budget: Budget) -> Answer:
    phases = _PHASES_FOR_BEST if budget.time_limit == math.inf else None
    return _without_offers(position, best_within(position, question.engine, budget, phases))


def best_within(position: Position, engine: Engine, budget: Budget, phases: int | None) -> Answer:
    problem = Problem(position)
    if not problem.frames:
        return Answer(Status.INFEASIBLE, reason=_why_tiles_do_not_fit(position))
    search = HybridSearch(problem, engine)
    search.run(budget, phases)
    answer = _claimed(problem, search.best, search.engine)
    bound = search.bound // problem.scale
    status = Status.OPTIMAL if answer.value == bound else Status.SOLVED
    return replace(answer, status=status, bound=bound)


def solve(position: Position, question: Question, budget: Budget) -> Answer:
    return _without_offers(position, _meet_achievements(position, question, budget))


def _meet_achievements(position: Position, question: Question, budget: Budget) -> Answer:
    problem = Problem.of_achievements(position)
    if not problem.frames:
        return Answer(Status.INFEASIBLE, reason=_why_tiles_do_not_fit(position))
    search = HybridSearch(problem, question.engine, floor=problem.rank_of_all_achievements)
    search.run(budget)
    if search.best.rank == problem.rank_of_all_achievements:
        scored, layout = Problem(position), search.best.layout
        return _claimed(scored, Found(rank_of(scored, layout), layout), search.engine)
    if not search.is_settled:
        return Answer(Status.UNKNOWN, engine=search.engine)
    return Answer(Status.INFEASIBLE, reason=_why_unmet(problem, budget), engine=search.engine)


def hint(position: Position, question: Question, budget: Budget) -> Answer:
    def search(position: Position, budget: Budget) -> Answer:
        phases = _PHASES_FOR_AN_OFFER if budget.time_limit == math.inf else None
        return best_within(position, question.engine, budget, phases)

    return advise(position, search, budget, must_search=question.engine == "cp-sat")


def _without_offers(position: Position, answer: Answer) -> Answer:
    return answer.with_details(ignored_offers=len(position.offers)) if position.offers else answer


def _claimed(problem: Problem, found: Found, engine: str | None) -> Answer:
    value, achieved = divmod(found.rank, problem.scale)
    placements = [item.to_json() for item in found.layout]
    answer = Answer(Status.SOLVED, value=value, placements=placements, engine=engine)
    return answer.with_details(achievement_points=achieved)


def _why_tiles_do_not_fit(position: Position) -> Reason:
    (rows, columns), tiles = position.size, len(position.tiles)
    if tiles > rows * columns:
        text = f"all {tiles} tiles must be laid, but {rows}x{columns} has room for {rows * columns}"
        return Reason("size", text, {"tiles": tiles, "room": rows * columns})
    loose = plural(len(position.loose), "more tile")
    return Reason("apart", f"the laid tiles cannot be joined edge to edge with {loose}")


def _why_unmet(problem: Problem, budget: Budget) -> Reason:
    with off_the_clock():
        from .model.proving import most_by_relaxation
    wanted = {i: each for i, each in enumerate(problem.position.achievements) if not each.claimed}
    for index, achievement in wanted.items():
        most = None if budget.expired else most_by_relaxation(problem, achievement.count, budget)
        if most is not None and most < achievement.at_least:
            key, needs = f"achievements[{index}]", achievement_in_words(achievement)
            text = f"{key} needs {needs}; the tiles and the hand allow at most {most}"
            data = {"key": key, "at_least": achievement.at_least, "at_most": most}
            return Reason("achievement", text, data)
    needs = "; ".join(map(achievement_in_words, wanted.values()))
    together = " all of these at once:" if len(wanted) > 1 else ""
    return Reason("search", f"no way to finish the neighbourhood has{together} {needs}")
