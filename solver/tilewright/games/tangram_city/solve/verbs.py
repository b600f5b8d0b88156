"""The verbs for Tangram City."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from ....answers import Answer, Budget, Reason, Status, off_the_clock, place_in_words, plural
from ....geometry import Shape, largest_rectangle
from ....input import InputError
from ....protocol import Question
from ..dealing import (
    known_order,
    require_whole_deck,
    require_whole_order,
    steps_laying,
    unseen_cards,
    without_foresight,
)
from ..position import HIDDEN, Laid, Position
from .chains import Ending
from .kernels.frames import DEAD, FOUND
from .optimum import ChainOptimiser
from .planner import advise
from .problem import Problem
from .scoring import rectangle_on, rounds_scored, score_parts
from .searcher import Searcher

if TYPE_CHECKING:
    from ....cpsat import Outcome
    from .model import GameModel


Ask = Callable[["GameModel"], None]


def solve(position: Position, question: Question, budget: Budget) -> Answer:
    require_whole_deck(position)
    problem, engine = Problem.of(position), _engine(question)
    if reason := _plain_obstacle(problem):
        return Answer(Status.INFEASIBLE, reason=reason, engine=engine)
    status, laid = (_fill_by_model if engine == "cp-sat" else _fill_by_search)(problem, budget)
    if status is Status.INFEASIBLE:
        text = "every way to lay the pieces that are left was tried, and none builds the board"
        return Answer(status, reason=Reason("search", text), engine=engine)
    if status is Status.UNKNOWN:
        return Answer(status, engine=engine)
    return _scored(position.after(*steps_laying(position, laid)), engine)


def best(position: Position, question: Question, budget: Budget) -> Answer:
    if question.goal == "largest-rectangle":
        return _best_rectangle(position, _engine(question), budget)
    require_whole_order(position)
    problem, engine = Problem.of(position), _engine(question)
    rounds = position.rounds_left
    optimiser = ChainOptimiser(problem, budget, rounds)
    laid, bound = _plan(
        problem, engine, optimiser, lambda model: model.maximise_score(rounds), budget
    )
    return planned(position, laid, bound, engine)


def hint(position: Position, question: Question, budget: Budget) -> Answer:
    require_whole_deck(position)
    if not position.turns_left:
        return _scored(position, "bitboard").with_details(move=None, alternatives=[])
    position = without_foresight(position)
    round_, place = position.turns_left[0]
    cards = [] if place is None else known_order(position)[place:]
    if HIDDEN in (cards if round_ == len(position.rounds) - 1 else cards[:1]):
        raise InputError(
            f"the order does not say what may be played at step {len(position.steps) + 1}",
            "Add the cards that are in view to the order, or give them to play with --draw.",
            key=("order",),
        )
    past = sum(rounds_scored(position))
    advice = advise(position, budget)
    first, *others = (
        {"move": step.to_json(), "estimate": round(past + estimate, 1)} for step, estimate in advice
    )
    return Answer(
        Status.SOLVED,
        placements=[step.to_json() for step in (*position.steps, advice[0].step)],
        engine="bitboard",
        details=first | {"alternatives": others},
    )


def planned(position: Position, laid: Laid, bound: int, engine: str = "bitboard") -> Answer:
    """The answer to `best` that a plan gives, with a bound on the rounds ahead."""
    answer = _scored(position.after(*steps_laying(position, laid)), engine)
    past = sum(answer.rounds[: len(position.rounds) - len(position.rounds_left)])
    return _bounded(answer, past + bound)


def _best_rectangle(position: Position, engine: str, budget: Budget) -> Answer:
    steps = position.steps_in_view
    if not steps:
        cure = "List them in the file or with --order, or shuffle with --deal SEED."
        raise InputError("there are no cards to build a rectangle from", cure, key=("order",))
    if HIDDEN in position.order:
        require_whole_deck(position)
    problem = Problem.of(position, steps)
    optimiser = ChainOptimiser(problem, budget, [problem.rounds - 1], [Ending()])
    laid, bound = _plan(
        problem, engine, optimiser, lambda model: model.maximise_rectangle(), budget
    )
    end = position.after(*steps_laying(position, laid)[: steps - len(position.steps)])
    rectangle = largest_rectangle(set(Shape.union(shape for _, shape in end.painted).squares))
    answer = Answer(
        Status.SOLVED,
        value=rectangle_on(end),
        placements=[step.to_json() for step in end.steps],
        engine=engine,
        details={"rectangle": [*rectangle.corner, *rectangle.size]},
    )
    return _bounded(answer, bound)


def _engine(question: Question) -> str:
    return "cp-sat" if question.engine == "cp-sat" else "bitboard"


def _scored(end: Position, engine: str) -> Answer:
    parts = score_parts(end)
    total = sum(parts["rounds"]) + parts["planning"] + parts["balance"]
    placements = [step.to_json() for step in end.steps]
    return Answer(Status.SOLVED, value=total, placements=placements, engine=engine, details=parts)


def _bounded(answer: Answer, bound: int) -> Answer:
    status = Status.OPTIMAL if answer.value == bound else Status.SOLVED
    return replace(answer, status=status, bound=bound)


def _plan(
    problem: Problem, engine: str, optimiser: ChainOptimiser, ask: Ask, budget: Budget
) -> tuple[Laid, int]:
    """The best plan that the engine finds, and a bound."""
    if engine == "bitboard":
        optimiser.run()
        return problem.laid(optimiser.moves), optimiser.bound
    outcome, laid = _modelled(problem, ask, budget)
    return laid, min(bound for bound in (outcome.bound, optimiser.ceiling) if bound is not None)


def _fill_by_search(problem: Problem, budget: Budget) -> tuple[Status, Laid]:
    ending = Ending(is_full=True)
    budget.report("Searching")
    verdict, moves, _ = Searcher(problem, budget).attempt(
        ending.deadline(problem), ending.tolerance, math.inf
    )
    status = {FOUND: Status.SOLVED, DEAD: Status.INFEASIBLE}.get(verdict, Status.UNKNOWN)
    return status, problem.laid(moves)


def _fill_by_model(problem: Problem, budget: Budget) -> tuple[Status, Laid]:
    def ask(model: "GameModel") -> None:
        model.fill_the_board()
        model.lay_at_most(problem.ration, unseen_cards(problem.position))

    outcome, laid = _modelled(problem, ask, budget)
    return outcome.status, laid


def _modelled(problem: Problem, ask: Ask, budget: Budget) -> tuple["Outcome", Laid]:
    with off_the_clock():
        from .model import solved

    return solved(problem, ask, budget)


def _plain_obstacle(problem: Problem) -> Reason | None:
    """Why the board plainly cannot be filled: too little area, or a gap that nothing fits."""
    gaps, left = problem.kit.empty_halves(problem.state).sum() / 2, problem.most_area / 2
    if left < gaps:
        text = f"the gaps come to {plural(gaps, 'square')}, and the pieces left cover only {left:g}"
        return Reason("area", text, {"empty": float(gaps), "left": left})
    if unreachable := problem.unreachable():
        square = unreachable.parts[0][:2]
        text = f"no piece that is left fits the gap at {place_in_words(square)}"
        return Reason("cell", text, {"cell": square})
    return None
