"""The verbs for City Blox."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial, wraps
from types import ModuleType

from ....answers import Answer, Budget, Json, Status
from ....bitboard import OutOfTimeError
from ....input import InputError
from ....protocol import Engine, Question
from ..position import Layout, Placement, Position
from . import builds
from .each import for_each_card
from .engines import choose_engine, cp_sat, find_plan
from .hints import best_move
from .plan import Plan
from .stuck import foul_in, proved_stuck, stuck

Verb = Callable[[Position, Question, Budget], Answer]


def _verb(answer: Verb) -> Verb:
    """What every verb does first: take cards one by one if asked, and look for fouls."""

    @wraps(answer)
    def verb(position: Position, question: Question, budget: Budget) -> Answer:
        if position.each:
            return for_each_card(position, partial(_next_card, verb, position, question, budget))
        if foul := foul_in(position):
            return stuck(position, foul, budget)
        try:
            return answer(position, question, budget)
        except OutOfTimeError:
            return Answer(Status.UNKNOWN)

    return verb


def _next_card(
    verb: Verb, deck: Position, question: Question, budget: Budget, alone: Position
) -> Answer:
    done, cards = deck.cards.index(alone.cards[0]), len(deck.cards)
    budget.report(f"Card {done + 1} of {cards}", done / cards)
    return verb(alone, question, budget.quiet())


@_verb
def solve(position: Position, question: Question, budget: Budget) -> Answer:
    plan = find_plan(position, question.engine, budget, is_any_enough=True)
    if plan.added is None:
        return proved_stuck(position, plan, budget)
    return _solved(position, plan.added, plan)


@_verb
def best(position: Position, question: Question, budget: Budget) -> Answer:
    plan = find_plan(position, question.engine, budget, is_any_enough=False)
    if plan.added is None:
        return proved_stuck(position, plan, budget)
    status = Status.OPTIMAL if plan.bound == len(plan.added) else Status.SOLVED
    return replace(_solved(position, plan.added, plan), status=status, bound=plan.bound)


@_verb
def hint(position: Position, question: Question, budget: Budget) -> Answer:
    plan = find_plan(position, question.engine, budget, is_any_enough=False)
    if plan.added is None:
        return proved_stuck(position, plan, budget)
    # The bitboard engine has no bounds for stacked moves, and would have to solve after each.
    is_for_cp_sat = question.engine == "auto" and position.has_free_notches
    engine = "cp-sat" if is_for_cp_sat else choose_engine(position, question.engine)
    move, rest, is_proved = best_move(position, plan.added, engine, budget.quiet())
    after = position if move is None else position.after(move)
    is_proved &= plan.bound == len(plan.added)
    return replace(
        _solved(after, rest, plan),
        placements=_entries(after.built),
        bound=len(rest) if is_proved else max(plan.bound - 1, 0),
        details={"move": move and move.to_json()},
        _witness=_entries((*after.built, *rest)),
    )


@_verb
def count(position: Position, question: Question, budget: Budget) -> Answer:
    engine, at_most = _counting_engine(position, question.engine), question.at_most
    tally = _counter(engine).count_builds(position, budget, at_most)
    answer = Answer(Status.COUNTED, engine=engine, method=tally.method)
    if at_most and tally.found >= at_most:
        return replace(answer, at_least=at_most)
    if tally.is_complete:
        return replace(answer, count=tally.found)
    return replace(answer, status=Status.UNKNOWN, at_least=tally.found)


def solutions(position: Position, question: Question, budget: Budget) -> Iterator[Answer]:
    if position.each and len(position.cards) > 1:
        cause = "builds are listed for one card, or for cards on one reserve"
        raise InputError(cause, "Pick a card with --card, or add --no-each.")
    if foul_in(position):
        return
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


def _solved(position: Position, added: Layout, plan: Plan) -> Answer:
    order = {card.name: number for number, card in enumerate(position.cards)}
    in_order = sorted(added, key=lambda block: (order[block.card], block.level, block.shape))
    return Answer(
        Status.SOLVED,
        value=len(added),
        placements=_entries((*position.built, *in_order)),
        engine=plan.engine,
        method=plan.method,
    )


def _entries(layout: Iterable[Placement]) -> list[Json]:
    return [block.to_json() for block in layout]
