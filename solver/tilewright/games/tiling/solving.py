"""The verbs for tilings."""

from collections.abc import Iterator

from ...answers import Answer, Budget, Reason, Status
from ...bitboard import OutOfTimeError, count_covers, each_cover, find_cover
from ...game import Question
from .position import Position
from .problem import Problem


def solve(position: Position, question: Question, budget: Budget) -> Answer:
    problem = Problem.of(position)
    try:
        chosen, method = find_cover(problem.cover, budget)
    except OutOfTimeError:
        return Answer(Status.UNKNOWN, engine="bitboard")
    if chosen is None:
        reason = Reason("search", "every way to lay the pieces was tried, and none fits")
        return Answer(Status.INFEASIBLE, reason=reason, engine="bitboard", method=method)
    return Answer(
        Status.SOLVED, placements=problem.layout(chosen), engine="bitboard", method=method
    )


def count(position: Position, question: Question, budget: Budget) -> Answer:
    tally = count_covers(Problem.of(position).cover, budget, question.at_most)
    if tally.is_complete:
        return Answer(Status.COUNTED, count=tally.found, engine="bitboard", method=tally.method)
    return Answer(Status.UNKNOWN, at_least=tally.found, engine="bitboard", method=tally.method)


def solutions(position: Position, question: Question, budget: Budget) -> Iterator[Answer]:
    problem = Problem.of(position)
    try:
        for chosen in each_cover(problem.cover, budget):
            yield Answer(Status.SOLVED, placements=problem.layout(chosen), engine="bitboard")
    except OutOfTimeError:
        yield Answer(Status.UNKNOWN, engine="bitboard")
