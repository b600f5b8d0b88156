"""The placement table and the CP-SAT model, for those who want a rule of their own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar, Unpack

from ..answers import Answer, Foul, Status
from ..files import Puzzle, PuzzleLike, as_puzzle
from ..input import InputError
from ..protocol import Position, Question
from ..protocol.arrays import Arrays, Formulation, Placements
from .options import LoadOptions, documents

if TYPE_CHECKING:
    from ortools.sat.python import cp_model

__all__ = ["Model", "Placements", "model", "placements"]

Made = TypeVar("Made")


class Model:
    """Add constraints or an objective to `model`, solve it, and hand the solver to `answer`."""

    def __init__(self, puzzle: Puzzle, formulation: Formulation) -> None:
        self.model: cp_model.CpModel = formulation.model
        self.placements = formulation.placements
        numbers = range(len(self.placements))
        self.variables = [self.model.get_bool_var_from_proto_index(n) for n in numbers]
        """Whether each of the `placements` is chosen."""
        self._puzzle = puzzle
        self._layout = formulation.layout

    def answer(self, solver: cp_model.CpSolver | cp_model.CpSolverSolutionCallback) -> Answer:
        """The solver's solution, once the puzzle's own rule checker has passed it."""
        try:
            values = list(solver.response_proto.solution)
        except RuntimeError:
            values = []
        if not self.variables or len(values) >= len(self.variables):
            chosen = (number for number in range(len(self.variables)) if values[number])
            return self._checked(Answer(Status.SOLVED, placements=self._layout(chosen)))
        cure = "Solve this model first, and see that the status is OPTIMAL or FEASIBLE."
        raise InputError("the solver holds no solution of this model", cure)

    def _checked(self, answer: Answer) -> Answer:
        puzzle = self._puzzle
        try:
            checked = puzzle.definition.rules.verify(puzzle.position, Question("solve"), answer)
            answer = checked or answer
        except Foul as foul:
            answer = Answer(Status.ILLEGAL, reason=foul.reason)
        return replace(answer, engine="cp-sat", _view=puzzle.view)


@documents(LoadOptions)
def placements(puzzle: PuzzleLike, **options: Unpack[LoadOptions]) -> Placements:
    """List every way to lay one more piece in the tiling `puzzle`, as arrays."""
    return _made(as_puzzle(puzzle, options), "placement table", lambda arrays: arrays.placements)


@documents(LoadOptions)
def model(puzzle: PuzzleLike, **options: Unpack[LoadOptions]) -> Model:
    """Build the CP-SAT model of the tiling `puzzle`. Its solutions are the puzzle's tilings."""
    loaded = as_puzzle(puzzle, options)
    return Model(loaded, _made(loaded, "open model", lambda arrays: arrays.formulate))


def _made(
    puzzle: Puzzle, what: str, pick: Callable[[Arrays[Position]], Callable[[Position], Made] | None]
) -> Made:
    game = puzzle.definition
    with puzzle.document.blamed():
        if (make := pick(game.load_arrays()) if game.load_arrays else None) is None:
            raise InputError(f"{game.name} has no {what}", "Give a tiling.")
        try:
            game.rules.check_start(puzzle.position, Question("solve"))
        except Foul as foul:
            raise InputError(str(foul), "Mend the placements.") from None
        return make(puzzle.position)
