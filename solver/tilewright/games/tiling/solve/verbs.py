"""The verbs for tilings."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from ....answers import Answer, Budget, Status, off_the_clock
from ....bitboard import OutOfTimeError, each_cover
from ....protocol import Question
from ..position import Position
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
        return Answer(Status.UNKNOWN, engine=question.engine.replace("auto", "bitboard"))


def best(position: Position, question: Question, budget: Budget) -> Answer:
    pieces = (replace(piece, least=0) if piece.is_supply else piece for piece in position.pieces)
    may_leave_gaps = question.goal in ("most-cells", "largest-rectangle")
    optional = position.board if may_leave_gaps else position.optional
    problem = Problem.of(replace(position, pieces=tuple(pieces), optional=optional))
    if question.goal == "largest-rectangle":
        return fill_rectangle(problem, question.engine, budget)
    return optimise(problem, str(question.goal), question.engine, budget)


def hint(position: Position, question: Question, budget: Budget) -> Answer:
    with off_the_clock():
        from .hints import hint_from
    return hint_from(position, solve(position, question, budget), budget)


def solutions(position: Position, question: Question, budget: Budget) -> Iterator[Answer]:
    problem, engine = Problem.of(position), question.engine.replace("auto", "bitboard")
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
