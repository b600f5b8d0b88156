"""The verbs for Cities."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ....answers import Answer, Budget, Json, Reason, Status, off_the_clock, plural
from ....protocol import Engine, Question
from ..position import Position, achievement_in_words, items_in_words
from .advice import next_move
from .encoding import rank_of
from .problem import Found, Problem
from .search import Search

_PHASES_FOR_BEST = 2
_PHASES_FOR_AN_OFFER = 1
"""Without a time limit. With one, the search goes on until it is settled."""


def best(position: Position, question: Question, budget: Budget) -> Answer:
    phases = _PHASES_FOR_BEST if budget.time_limit == math.inf else None
    return best_within(position, question.engine, budget, phases)


def best_within(position: Position, engine: Engine, budget: Budget, phases: int | None) -> Answer:
    problem = Problem(position)
    if not problem.frames:
        return Answer(Status.INFEASIBLE, reason=_why_tiles_do_not_fit(position))
    search = Search(problem, engine)
    search.run(budget, phases)
    answer = _claimed(problem, search.best, search.engine)
    bound = search.bound // problem.scale
    status = Status.OPTIMAL if answer.value == bound else Status.SOLVED
    return replace(answer, status=status, bound=bound)


def solve(position: Position, question: Question, budget: Budget) -> Answer:
    problem = Problem.of_achievements(position)
    if not problem.frames:
        return Answer(Status.INFEASIBLE, reason=_why_tiles_do_not_fit(position))
    search = Search(problem, question.engine, floor=problem.rank_of_all_achievements)
    search.run(budget)
    if search.best.rank == problem.rank_of_all_achievements:
        scored, layout = Problem(position), search.best.layout
        return _claimed(scored, Found(rank_of(scored, layout), layout), search.engine)
    if not search.is_settled:
        return Answer(Status.UNKNOWN, engine=search.engine)
    return Answer(Status.INFEASIBLE, reason=_why_unmet(problem, budget), engine=search.engine)


def hint(position: Position, question: Question, budget: Budget) -> Answer:
    outcomes = sorted(
        _each_offer(position, question.engine, budget),
        key=lambda pair: _worth(pair[1]),
        reverse=True,
    )
    offer, answer = outcomes[0]
    if answer.status is Status.INFEASIBLE:
        return answer
    move = next_move(position, offer, answer)
    return replace(answer, status=Status.SOLVED).with_details(
        move=None if move is None else move.to_json(),
        offer=offer,
        offers=[_summary(position, index, each) for index, each in outcomes if index is not None],
    )


def _each_offer(
    position: Position, engine: Engine, budget: Budget
) -> Iterator[tuple[int | None, Answer]]:
    """Offers share the time that is left. With none open, the hand is played as it is."""
    offers: list[int | None] = [*range(len(position.offers))] or [None]
    phases = _PHASES_FOR_AN_OFFER if budget.time_limit == math.inf else None
    for done, offer in enumerate(offers):
        budget.report("Weighing the offers", done / len(offers))
        share = budget.share(budget.remaining / (len(offers) - done)).quiet()
        yield offer, best_within(position.taking(offer), engine, share, phases)


def _worth(answer: Answer) -> tuple[float, int]:
    return (-1, 0) if answer.value is None else (answer.value, answer.achievement_points)


def _summary(position: Position, offer: int, answer: Answer) -> Json:
    keys = ("status", "value", "bound", "achievement_points", "reason")
    figures = {key: value for key, value in answer.to_json().items() if key in keys}
    return {"offer": offer, "text": items_in_words(position.offers[offer]), **figures}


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
