"""Counting tilings, and distinct tilings by Burnside's lemma.

The lemma says that the number of orbits is the mean number of tilings that a symmetry leaves
unchanged. Each such number is the count of a much smaller cover, and conjugate symmetries share it,
so no tiling is listed. A count that is cut short gives only a lower bound on the total.
"""

import hashlib
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from math import prod

from ....answers import Answer, Budget, Reason, Status
from ....bitboard import Cover, OutOfTimeError, Tally
from ....bitboard.count.checkpoint import Checkpoint
from ....bitboard.count.counting import Spread, count_covers
from ....bitboard.find.portfolio import each_cover
from ....bitboard.purse import Purse, affordable_covers
from ....bitboard.symmetry import Automorphism, fixed_by
from ....geometry import HALF_SQUARES, SQUARES
from ....input import InputError
from ....jobs import connected
from ....protocol import Question
from ..position import Position
from .choices import Engine, by_pieces
from .engines import cp_sat
from .problem import Problem
from .reasons import plain_reason, weighed_reason
from .symmetries import Group, conjugacy_classes, symmetries
from .tallies import count_affordable, purse_for_orbits

_Counter = Callable[..., Tally]

_MOST_CELLS_TO_COUNT_UNASKED = 100


def count(position: Position, question: Question, budget: Budget) -> Answer:
    engine = question.engine.replace("auto", "bitboard")
    try:
        problem = Problem.of(position, budget)
    except OutOfTimeError:
        return Answer(Status.UNKNOWN, at_least=0, engine=engine)
    budget = problem.rest_of(budget)
    has_many_shifts = (
        position.wrap and prod(problem.table.grid.extent) > _MOST_CELLS_TO_COUNT_UNASKED
    )
    group = {} if has_many_shifts and not question.distinct else symmetries(problem)
    with _counter(position, question, budget) as whole_counter:
        counter = _within_rules(whole_counter, problem, question, budget)
        reason = None
        if question.engine == "cp-sat":
            tally = counter(problem.cover, at_most=question.at_most)
        else:
            tally, reason = _count_all(problem, list(group.values()), question, counter, budget)
        answer = Answer(Status.UNKNOWN, reason=reason, engine=engine, method=tally.method)
        if question.at_most is not None and tally.found >= question.at_most:
            return replace(answer, status=Status.COUNTED, at_least=question.at_most)
        distinct = None
        if question.distinct and tally.is_complete:
            distinct = _distinct(problem, group, tally.found, counter)
    if not tally.is_complete or (question.distinct and distinct is None):
        return replace(answer, at_least=tally.found)
    if question.by_pieces:
        try:
            up_to = group if question.distinct else None
            rows = by_pieces(problem, tally.found, up_to, _engine(engine, problem.purse, budget))
        except OutOfTimeError:
            return replace(answer, at_least=tally.found)
        answer = answer.with_details(by_pieces=rows)
    return replace(answer, status=Status.COUNTED, count=tally.found, distinct=distinct)


def _within_rules(
    counter: _Counter, problem: Problem, question: Question, budget: Budget
) -> _Counter:
    """A counter that keeps to the position's budget, and takes a mosaic part by part."""
    if question.engine != "cp-sat" and (problem.purse or problem.position.is_mosaic):
        counter = partial(count_affordable, counter, budget)
    return partial(counter, purse=problem.purse) if problem.purse else counter


def _engine(name: str, purse: Purse | None, budget: Budget) -> Engine:
    counter, each = count_covers, each_cover
    if name == "cp-sat":
        counter, each = cp_sat().count, cp_sat().each

    def count_whole(cover: Cover) -> int:
        if budget.expired or not (tally := counter(cover, budget.quiet())).is_complete:
            raise OutOfTimeError
        return tally.found

    affordable = partial(affordable_covers, purse=purse, budget=budget)
    return Engine(count_whole, lambda cover: each(cover, budget), affordable)


def _count_all(
    problem: Problem,
    group: list[Automorphism],
    question: Question,
    counter: _Counter,
    budget: Budget,
) -> tuple[Tally, Reason | None]:
    """Count every tiling. If a large board takes long, also look for a proof that it has none."""
    if reason := plain_reason(problem):
        return Tally(0, True, reason.kind), reason

    @cache
    def is_refuted() -> bool:
        nonlocal reason
        reason = weighed_reason(problem, budget.share(budget.remaining / 2), finest=False)
        return reason is not None

    is_large = problem.position.free.area > _MOST_CELLS_TO_COUNT_UNASKED
    tally = counter(
        problem.cover,
        at_most=question.at_most,
        symmetries=group,
        is_refuted=is_refuted if is_large else None,
    )
    return (tally._replace(method=reason.kind) if reason else tally), reason


def _distinct(problem: Problem, group: Group, tilings: int, counter: _Counter) -> int | None:
    """The mean number of tilings that a symmetry leaves unchanged; None if time runs out."""
    unchanged = tilings
    for name, members in conjugacy_classes(group) if tilings else ():
        limit = {"purse": purse_for_orbits(problem.purse, group[name])} if problem.purse else {}
        tally = counter(fixed_by(problem.cover, group[name]), stage=name, **limit)
        if not tally.is_complete:
            return None
        unchanged += members * tally.found
    distinct, remainder = divmod(unchanged, len(group) + 1)
    if remainder:
        raise AssertionError("the symmetric counts do not add up")
    return distinct


@contextmanager
def _counter(position: Position, question: Question, budget: Budget) -> Iterator[_Counter]:
    if question.engine == "cp-sat":
        if question.checkpoint or question.cluster:
            raise InputError(
                "CP-SAT counts use no checkpoint or cluster", "Use the bitboard engine."
            )
        yield lambda cover, stage="", **limits: cp_sat().count(cover, budget, **limits)
        return
    checkpoint = Checkpoint(question.checkpoint, _digest(position)) if question.checkpoint else None
    counter = partial(count_covers, budget=budget, checkpoint=checkpoint)
    if question.cluster is None:
        yield counter
    else:
        with connected(question.cluster, budget.threads) as cluster:
            yield partial(counter, spread=Spread(cluster))


def _digest(position: Position) -> str:
    """A hash of all that a count depends on. Checkpoints hold it, so it must never change."""
    numbers = {piece.name: number for number, piece in enumerate(position.pieces)}
    terms: list[object] = [
        position.board.parts,
        position.optional.parts,
        [(sorted(form.parts for form in p.forms), p.least, p.most) for p in position.pieces],
        sorted((numbers[name], shape.parts) for name, shape in position.laid),
    ]
    if position.lattice not in (SQUARES, HALF_SQUARES) or position.wrap or position.apart:
        terms.append([position.lattice.name, position.periods, position.apart])
    coloured = [[colours for _, colours in piece.faces] for piece in position.pieces]
    if position.colours or any(map(any, coloured)):
        faces = [(piece.turn, piece.faces) for piece in position.pieces]
        terms.append(json.dumps([position.colours, faces], default=lambda shape: shape.parts))
    if position.is_mosaic or position.budget is not None:
        stock = [(p.least, p.most, str(p.cost)) for p in position.by_colour.pieces]
        terms.append([position.is_mosaic, str(position.budget), stock])
    return hashlib.sha256(json.dumps(terms).encode()).hexdigest()
