"""The gate that every solver's answer passes before anyone sees it."""

from collections.abc import Iterator
from contextlib import contextmanager

from .answers import Answer, Foul, Status
from .input import InputError
from .protocol import AnyGame, Position, Question


class SolverError(RuntimeError):
    """A solver's answer failed the rule checker: a fault in Tilewright, not in the input."""


def verified(game: AnyGame, position: Position, question: Question, answer: Answer) -> Answer:
    """The answer, once the game's rule checker has passed it."""
    if answer.status is Status.OPTIMAL and answer.value != answer.bound:
        raise SolverError(f"{answer.value} is called optimal, but the bound is {answer.bound}")
    with blaming_the_solver(Foul, InputError):
        return game.rules.verify(position, question, answer) or answer


@contextmanager
def blaming_the_solver(*faults: type[Exception]) -> Iterator[None]:
    """Turn these, which the rule checker raises at a solver's answer, into a `SolverError`."""
    try:
        yield
    except faults as fault:
        raise SolverError(f"the rule checker rejected the solver's answer: {fault}") from fault


def is_played_out(game: AnyGame, position: Position, answer: Answer) -> bool:
    """Whether the position is a finished game that can be reviewed, and the answer adds nothing."""
    if game.load_reviewer is None or not answer.placements:
        return False
    try:
        as_it_stands = game.rules.score(position, None)
    except Foul:
        return False
    laid = as_it_stands.placements or []
    has_moves = not all(placement.get("given") for placement in laid)
    return has_moves and len(laid) == len(answer.placements) and as_it_stands.complete
