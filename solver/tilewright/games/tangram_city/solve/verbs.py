"""The verbs for Tangram City."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from ....answers import Answer, Budget, Reason, Status, off_the_clock, place_in_words, plural
from ....geometry import largest_rectangle
from ....input import InputError
from ....protocol import Question
from ..dealing import (
    require_whole_deck,
    require_whole_order,
    steps_laying,
    unseen_cards,
    without_foresight,
)
from ..position import HIDDEN, Laid, Position
from ..rules import City, steps_in_view
from .builder import Builder
from .chains import Ending
from .kernels.frames import DEAD, FOUND
from .optimum import Optimiser
from .planner import advise
from .site import Site

if TYPE_CHECKING:
    from ....cpsat import Outcome
    from .model import GameModel


Ask = Callable[["GameModel"], None]


def solve(position: Position, question: Question, budget: Budget) -> Answer:
    require_whole_deck(position)
    site, engine = Site.of(position), _engine(question)
    if reason := _plain_obstacle(site):
        return Answer(Status.INFEASIBLE, reason=reason, engine=engine)
    status, laid = (_fill_by_model if engine == "cp-sat" else _fill_by_search)(site, budget)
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
    site, engine = Site.of(position), _engine(question)
    rounds = position.rounds_left
    optimiser = Optimiser(site, budget, rounds)
    laid, bound = _plan(site, engine, optimiser, lambda model: model.maximise_score(rounds), budget)
    return planned(position, laid, bound, engine)


def hint(position: Position, question: Question, budget: Budget) -> Answer:
    require_whole_deck(position)
    if not position.turns_left:
        return _scored(position, "bitboard").with_details(move=None, alternatives=[])
    position = without_foresight(position)
    if (due := City.of(position).next) and due["hidden"]:
        raise InputError(
            f"the order does not say what may be played at step {due['step']}",
            "Add the cards that are in view to the order.",
            key=("order",),
        )
    past = sum(City.of(position).parts["rounds"])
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
    steps = steps_in_view(position)
    if not steps:
        cure = "List them in the file or with --order, or shuffle with --deal SEED."
        raise InputError("there are no cards to build a rectangle from", cure, key=("order",))
    if HIDDEN in position.order:
        require_whole_deck(position)
    site = Site.of(position, steps)
    optimiser = Optimiser(site, budget, [site.rounds - 1], [Ending()])
    laid, bound = _plan(site, engine, optimiser, lambda model: model.maximise_rectangle(), budget)
    end = position.after(*steps_laying(position, laid)[: steps - len(position.steps)])
    rectangle = largest_rectangle(set(City.of(end).built.squares))
    answer = Answer(
        Status.SOLVED,
        value=len(rectangle.parts),
        placements=[step.to_json() for step in end.steps],
        engine=engine,
        details={"rectangle": [*rectangle.bounds[:2], *rectangle.size]},
    )
    return _bounded(answer, bound)


def _engine(question: Question) -> str:
    return "cp-sat" if question.engine == "cp-sat" else "bitboard"


def _scored(end: Position, engine: str) -> Answer:
    city = City.of(end)
    placements = [step.to_json() for step in end.steps]
    return Answer(
        Status.SOLVED, value=city.total, placements=placements, engine=engine, details=city.parts
    )


def _bounded(answer: Answer, bound: int) -> Answer:
    status = Status.OPTIMAL if answer.value == bound else Status.SOLVED
    return replace(answer, status=status, bound=bound)


def _plan(
    site: Site, engine: str, optimiser: Optimiser, ask: Ask, budget: Budget
) -> tuple[Laid, int]:
    """The best plan that the engine finds, and a bound."""
    if engine == "bitboard":
        optimiser.run()
        return site.laid(optimiser.moves), optimiser.bound
    outcome, laid = _modelled(site, ask, budget)
    return laid, min(bound for bound in (outcome.bound, optimiser.ceiling) if bound is not None)


def _fill_by_search(site: Site, budget: Budget) -> tuple[Status, Laid]:
    ending = Ending(is_full=True)
    budget.report("Searching")
    verdict, moves = Builder(site, budget).attempt(
        ending.deadline(site), ending.tolerance, math.inf
    )
    status = {FOUND: Status.SOLVED, DEAD: Status.INFEASIBLE}.get(verdict, Status.UNKNOWN)
    return status, site.laid(moves)


def _fill_by_model(site: Site, budget: Budget) -> tuple[Status, Laid]:
    def ask(model: "GameModel") -> None:
        model.fill_the_board()
        model.lay_at_most(site.ration, unseen_cards(site.position))

    outcome, laid = _modelled(site, ask, budget)
    return outcome.status, laid


def _modelled(site: Site, ask: Ask, budget: Budget) -> tuple["Outcome", Laid]:
    with off_the_clock():
        from .model import solved

    return solved(site.position, site.pieces, ask, budget)


def _plain_obstacle(site: Site) -> Reason | None:
    """A reason that a player can see at a glance why the board cannot be filled."""
    gaps, left = site.empty_halves().sum() / 2, site.most_area / 2
    if left < gaps:
        text = f"the gaps come to {plural(gaps, 'square')}, and the pieces left cover only {left:g}"
        return Reason("area", text, {"empty": float(gaps), "left": left})
    if unreachable := site.unreachable():
        square = unreachable.parts[0][:2]
        text = f"no piece that is left fits the gap at {place_in_words(square)}"
        return Reason("cell", text, {"cell": square})
    return None
