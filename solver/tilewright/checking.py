"""The gate that every solver's answer passes before anyone sees it."""

from .answers import Answer, Foul, Status
from .input import InputError
from .protocol import AnyGame, Position, Question


class SolverError(RuntimeError):
    """A solver's answer failed the rule checker: a fault in Tilewright, not in the input."""


def verified(game: AnyGame, position: Position, question: Question, answer: Answer) -> Answer:
    """The answer, once the game's rule checker has passed it."""
    if answer.status is Status.OPTIMAL and answer.value != answer.bound:
        raise SolverError(f"{answer.value} is called optimal, but the bound is {answer.bound}")
    try:
        return game.rules.verify(position, question, answer) or answer
    except (Foul, InputError) as fault:
        raise SolverError(f"the rule checker rejected the solver's answer: {fault}") from fault
