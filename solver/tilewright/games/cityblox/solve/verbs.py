"""The verbs, for cards on one reserve where what is built breaks no rule."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from types import ModuleType

from ....answers import Answer, Budget, Json, Status
from ....bitboard import OutOfTimeError
from ....input import InputError
from ....protocol import Engine, Question
from ..position import Layout, Placement, Position
from . import builds
from .completion import Completion
from .engines import choose_engine, cp_sat, find_completion
from .hints import best_move
from .in_turn import hint_in_turn
from .stuck import proved_stuck


def answer(position: Position, question: Question, budget: Budget) -> Answer:
    try:
        if question.verb == "count":
            return _count(position, question, budget)
        completion = find_completion(
            position, question.engine, budget, is_any_enough=question.verb == "solve"
        )
        if completion.added is None:
            return _hint_in_turn(position, completion, question, budget) or proved_stuck(
                position, completion, budget
            )
        if question.verb == "hint":
            return _hint(position, completion, question, budget)
    except OutOfTimeError:
        return Answer(Status.UNKNOWN)
    solved = _solved(position, completion.added, completion)
    if question.verb == "solve":
        return solved
    status = Status.OPTIMAL if completion.bound == len(completion.added) else Status.SOLVED
    return replace(solved, status=status, bound=completion.bound)


def _hint(position: Position, completion: Completion, question: Question, budget: Budget) -> Answer:
    assert completion.added is not None
    # The bitboard engine has no bounds for stacked moves, and would have to solve after each.
    is_for_cp_sat = question.engine == "auto" and position.has_free_notches
    engine = "cp-sat" if is_for_cp_sat else choose_engine(position, question.engine)
    move, rest, is_proved = best_move(position, completion.added, engine, budget.quiet())
    after = position if move is None else position.after(move)
    is_proved &= completion.bound == len(completion.added)
    return replace(
        _solved(after, rest, completion),
        placements=_entries(after.built),
        bound=len(rest) if is_proved else max(completion.bound - 1, 0),
        details={"move": move and move.to_json()},
        _witness=_entries((*after.built, *rest)),
    )


def _hint_in_turn(
    position: Position, completion: Completion, question: Question, budget: Budget
) -> Answer | None:
    """Cards that cannot stand together may still be played to the end."""
    with suppress(OutOfTimeError):
        if question.verb == "hint" and (
            hint := hint_in_turn(position, question.engine, budget.quiet())
        ):
            after = position if hint.move is None else position.after(hint.move)
            return Answer(
                Status.SOLVED,
                value=len(hint.rest),
                placements=_entries(after.built),
                engine=completion.engine,
                details={"move": hint.move and hint.move.to_json(), "in_turn": True},
                _witness=_entries((*after.built, *hint.rest)),
            )
    return None


def _count(position: Position, question: Question, budget: Budget) -> Answer:
    engine, at_most = _counting_engine(position, question.engine), question.at_most
    tally = _counter(engine).count_builds(position, budget, at_most)
    counted = Answer(Status.COUNTED, engine=engine, method=tally.method)
    if at_most and tally.found >= at_most:
        return replace(counted, at_least=at_most)
    if tally.is_complete:
        return replace(counted, count=tally.found)
    return replace(counted, status=Status.UNKNOWN, at_least=tally.found)


def solutions(position: Position, question: Question, budget: Budget) -> Iterator[Answer]:
    engine = _counting_engine(position, question.engine)
    try:
        for added in _counter(engine).each_build(position, budget):
            layout = _entries((*position.built, *added))
            yield Answer(Status.SOLVED, value=len(added), placements=layout, engine=engine)
    except OutOfTimeError:
        yield Answer(Status.UNKNOWN, engine=engine)


def _counting_engine(position: Position, asked: Engine) -> Engine:
    if asked == "bitboard" and position.levels > builds.MOST_LEVELS:
        cause = f"the bitboard engine counts builds of at most {builds.MOST_LEVELS} levels"
        raise InputError(cause, "Use auto or cp-sat.")
    return "cp-sat" if asked == "cp-sat" or position.levels > builds.MOST_LEVELS else "bitboard"


def _counter(engine: Engine) -> ModuleType:
    return builds if engine == "bitboard" else cp_sat()


def _solved(position: Position, added: Layout, completion: Completion) -> Answer:
    order = {card.name: number for number, card in enumerate(position.cards)}
    in_order = sorted(added, key=lambda block: (order[block.card], block.level, block.shape))
    return Answer(
        Status.SOLVED,
        value=len(added),
        placements=_entries((*position.built, *in_order)),
        engine=completion.engine,
        method=completion.method,
    )


def _entries(layout: Iterable[Placement]) -> list[Json]:
    return [block.to_json() for block in layout]
