"""The verbs for tilings."""

from collections.abc import Iterator
from itertools import chain

from ....answers import Answer, Budget, Status, off_the_clock
from ....bitboard import OutOfTimeError, each_cover
from ....protocol import Question
from ..position import Position
from ..rules.checker import under_goal
from .counting import count
from .engines import cp_sat, decide
from .optimising import optimise
from .problem import Problem
from .rectangles import fill_rectangle

__all__ = ["best", "count", "hint", "solutions", "solve"]


def solve(position: Position, question: Question, budget: Budget) -> Answer:
    problem = Problem.of(position)
    try:
        return decide(problem, question.engine, budget).answer(problem)
    except OutOfTimeError:
        return Answer(Status.UNKNOWN, engine=_engine(question))


def best(position: Position, question: Question, budget: Budget) -> Answer:
    problem = Problem.of(under_goal(position, question.goal))
    if question.goal == "largest-rectangle":
        return fill_rectangle(problem, question.engine, budget)
    return optimise(problem, str(question.goal), question.engine, budget)


def hint(position: Position, question: Question, budget: Budget) -> Answer:
    with off_the_clock():
        from .hints import hint_from
    return hint_from(position, solve(position, question, budget), budget)


def solutions(position: Position, question: Question, budget: Budget) -> Iterator[Answer]:
    problem, engine = Problem.of(position), _engine(question)
    try:
        if engine == "cp-sat":
            covers = cp_sat().each(problem.cover, budget)
        elif (first := decide(problem, engine, budget).chosen) is None:
            return
        else:
            # Backtracking may take long to find its first, or to see that there is none.
            others = (c for c in each_cover(problem.cover, budget) if set(c) != set(first))
            covers = chain([first], others)
        for chosen in covers:
            yield Answer(Status.SOLVED, placements=problem.layout(chosen), engine=engine)
    except OutOfTimeError:
        yield Answer(Status.UNKNOWN, engine=engine)


def _engine(question: Question) -> str:
    return "cp-sat" if question.engine == "cp-sat" else "bitboard"
