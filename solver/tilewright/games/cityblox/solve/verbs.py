"""The verbs, for cards on one reserve where what is built breaks no rule."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from types import ModuleType

from ....answers import Answer, Budget, Json, Status, off_the_clock
from ....bitboard import OutOfTimeError
from ....input import InputError
from ....protocol import Engine, Question
from ..position import Layout, Placement, Position
from .completion import Completion
from .engines import choose_engine, cp_sat
from .hints import best_move
from .in_turn import hint_in_turn, may_take_turns, plan_in_turn
from .lowest import find_lowest
from .stuck import proved_stuck

_SHARE_AT_ONCE = 0.8
"""The share of the time for standing the cards together, if building in turn is the fallback."""


def answer(position: Position, question: Question, budget: Budget) -> Answer:
    try:
        if question.verb == "count":
            return _count(position, question, budget)
        return _complete(position, question, budget)
    except OutOfTimeError:
        return Answer(Status.UNKNOWN)


def _complete(position: Position, question: Question, budget: Budget) -> Answer:
    is_solve, is_best = question.verb == "solve", question.verb == "best"
    has_turns = may_take_turns(position)
    share = budget.share(budget.remaining * _SHARE_AT_ONCE) if has_turns else budget
    try:
        completion, ground = find_lowest(position, question.engine, share, is_solve, is_best)
    except OutOfTimeError:
        if has_turns and (in_turn := _in_turn(position, question, budget.quiet())):
            return in_turn.with_details(together=None)  # not proved impossible
        raise
    if completion.added is None:
        in_turn = _in_turn(position, question, budget.quiet()) if has_turns else None
        return in_turn or proved_stuck(position, completion, budget)
    if question.verb == "hint":
        return _hint(position, completion, question, budget)
    solved = _solved(position, completion.added, completion)
    if is_solve:
        return solved
    status = Status.OPTIMAL if completion.bound == len(completion.added) else Status.SOLVED
    return replace(solved, status=status, bound=completion.bound, details=_flat(position, ground))


def _flat(position: Position, ground: Completion | None) -> Json:
    """The fewest blocks of a flat build, or None if there is none; nothing if it is not proved."""
    if position.has_notch_rule:
        return {}
    if not position.is_built_flat or (ground and ground.added is None):
        return {"flat": None}
    is_proved = ground is not None and ground.bound == len(ground.added or ())
    return {"flat": ground.bound} if ground and is_proved else {}


def _hint(position: Position, completion: Completion, question: Question, budget: Budget) -> Answer:
    assert completion.added is not None
    # The bitboard engine has no bounds for moves under a height, and would solve after each.
    is_limited = position.has_free_notches and not position.stacks_freely
    is_for_cp_sat = question.engine == "auto" and is_limited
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


def _in_turn(position: Position, question: Question, budget: Budget) -> Answer | None:
    """The answer for cards built one after another, if they can be. It claims no optimum."""
    is_solve = question.verb == "solve"
    engines = {
        choose_engine(position.only(card), question.engine, is_solve) for card in position.cards
    }
    solved = Answer(
        Status.SOLVED, engine="+".join(sorted(engines)), method="in-turn", details={"in_turn": True}
    )
    if question.verb == "hint":
        if (hint := hint_in_turn(position, question.engine, budget)) is None:
            return None
        after = position if hint.move is None else position.after(hint.move)
        return replace(
            solved.with_details(move=hint.move and hint.move.to_json()),
            value=len(hint.rest),
            placements=_entries(after.built),
            _witness=_entries((*after.built, *hint.rest)),
        )
    if (plan := plan_in_turn(position, question.engine, budget, is_solve)) is None:
        return None
    if question.verb == "best" and not position.has_notch_rule:
        with suppress(OutOfTimeError):
            flat = plan_in_turn(replace(position, height=1), question.engine, budget, False)
            has_flat = flat is not None and position.is_built_flat
            solved = solved.with_details(flat=len(flat or ()) if has_flat else None)
            plan = plan if flat is None else min(flat, plan, key=len)
    return replace(solved, value=len(plan), placements=_entries((*position.built, *plan)))


def _count(position: Position, question: Question, budget: Budget) -> Answer:
    position, details = _countable(position)
    engine, at_most = _counting_engine(position, question.engine), question.at_most
    if details and not position.is_built_flat:
        return Answer(Status.COUNTED, count=0, details=details)
    tally = _counter(engine).count_builds(position, budget, at_most)
    counted = Answer(Status.COUNTED, engine=engine, method=tally.method, details=details)
    if at_most and tally.found >= at_most:
        return replace(counted, at_least=at_most)
    if tally.is_complete:
        return replace(counted, count=tally.found)
    return replace(counted, status=Status.UNKNOWN, at_least=tally.found)


def solutions(position: Position, question: Question, budget: Budget) -> Iterator[Answer]:
    position, details = _countable(position)
    if details and not position.is_built_flat:
        return
    engine = _counting_engine(position, question.engine)
    solved = Answer(Status.SOLVED, engine=engine, details=details)
    try:
        for added in _counter(engine).each_build(position, budget):
            yield replace(solved, value=len(added), placements=_entries((*position.built, *added)))
    except OutOfTimeError:
        yield Answer(Status.UNKNOWN, engine=engine)


def _countable(position: Position) -> tuple[Position, Json]:
    """The position to count: a flat one if there is no height, as stacks could then be endless."""
    if position.stacks_freely:
        return replace(position, height=1), {"flat_only": True}
    return position, {}


def _counting_engine(position: Position, asked: Engine) -> Engine:
    most_levels = _counter("bitboard").MOST_LEVELS
    if asked == "bitboard" and position.levels > most_levels:
        cause = f"the bitboard engine counts builds of at most {most_levels} levels"
        raise InputError(cause, "Use auto or cp-sat.")
    return "cp-sat" if asked == "cp-sat" or position.levels > most_levels else "bitboard"


def _counter(engine: Engine) -> ModuleType:
    with off_the_clock():
        from . import builds  # it loads the counting engine, which no other verb needs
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
