"""The verbs for tilings."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from ....answers import Answer, Budget, Status, off_the_clock
from ....bitboard import OutOfTimeError
from ....bitboard.find.portfolio import each_cover
from ....bitboard.symmetry import placement_images
from ....protocol import Question
from ..position import PARTIAL_GOALS, Position
from .counting import count
from .engines import cp_sat
from .filling import decide, with_shortage
from .optimising import optimise
from .problem import Problem
from .rectangles import fill_rectangle
from .removal import with_removal
from .symmetries import symmetries
from .tallies import each_affordable

__all__ = ["best", "complete", "count", "hint", "solutions", "solve"]


def solve(position: Position, question: Question, budget: Budget) -> Answer:
    answer = complete(position, question.engine, budget)
    return with_removal(position, answer, question.engine, budget)


def complete(position: Position, engine: str, budget: Budget) -> Answer:
    """A tiling, or why there is none."""
    try:
        problem = Problem.of(position, budget)
        answer = decide(problem, engine, problem.rest_of(budget)).answer(problem)
    except OutOfTimeError:
        return _unknown(engine)
    return with_shortage(position, answer, budget)


def best(position: Position, question: Question, budget: Budget) -> Answer:
    position = position.by_colour
    pieces = (replace(piece, least=0) if piece.is_supply else piece for piece in position.pieces)
    optional = position.board if question.goal in PARTIAL_GOALS else position.optional
    try:
        problem = Problem.of(replace(position, pieces=tuple(pieces), optional=optional), budget)
    except OutOfTimeError:
        return _unknown(question.engine)
    if question.goal == "largest-rectangle":
        return fill_rectangle(problem, question.engine, problem.rest_of(budget))
    answer = optimise(problem, str(question.goal), question.engine, problem.rest_of(budget))
    return with_shortage(problem.position, answer, budget)


def hint(position: Position, question: Question, budget: Budget) -> Answer:
    with off_the_clock():
        from .hints import hint_from
    return hint_from(position, solve(position, question, budget), budget)


def solutions(position: Position, question: Question, budget: Budget) -> Iterator[Answer]:
    engine = question.engine.replace("auto", "bitboard")
    try:
        problem = Problem.of(position, budget)
        if engine == "cp-sat":
            covers = cp_sat().each(problem.cover, budget, problem.purse)
        elif (first := decide(problem, engine, problem.rest_of(budget)).chosen) is None:
            return
        else:
            # Backtracking may take long to find its first, or to see that there is none.
            every = each_affordable(each_cover, problem.cover, problem.purse, budget)
            covers = chain([first], (chosen for chosen in every if set(chosen) != set(first)))
        for chosen in _one_of_each_class(problem, covers) if question.distinct else covers:
            yield Answer(Status.SOLVED, placements=problem.layout(chosen), engine=engine)
    except OutOfTimeError:
        yield _unknown(engine)


def _one_of_each_class(problem: Problem, covers: Iterable[list[int]]) -> Iterator[list[int]]:
    """The lex-leaders: those covers whose sorted placements come first among their images."""
    images = [placement_images(problem.cover, each) for each in symmetries(problem).values()]
    for chosen in covers:
        own = sorted(chosen)
        if all(own <= sorted(image[own].tolist()) for image in images):
            yield chosen


def _unknown(engine: str) -> Answer:
    return Answer(Status.UNKNOWN, engine=engine.replace("auto", "bitboard"))
