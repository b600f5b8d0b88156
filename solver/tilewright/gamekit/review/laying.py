"""The reviewer of a puzzle whose pieces are laid one by one. Given pieces are no moves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol, TypeVar

from ...answers import Answer, Budget, Json, Status
from ...protocol import Position, Question
from ...protocol.review import Ask
from ...scene import Scene
from .completing import blame_first_foul, review_completion
from .drawing import draw_completion


class _Placement(Protocol):
    def to_json(self) -> Json: ...


class _Board(Position, Protocol):
    @property
    def laid(self) -> Sequence[Any]: ...


Board = TypeVar("Board", bound=_Board)
Placement = TypeVar("Placement", bound=_Placement)


@dataclass(frozen=True)
class LayingReviewer(Generic[Board, Placement]):
    is_given: Callable[[Board, Placement], bool]
    all_given: Callable[[Board], Board]
    """With every laid piece given, so that no time goes on finding which to take back."""
    check_pieces: Callable[[Board, Sequence[Placement]], object]
    instead: Callable[[Board, Placement, Answer], Placement | None]
    """From a completion of the position before a move, the placement to show in its place."""
    draw_position: Callable[[Board, Answer | None], Scene]

    def check_moves(self, position: Board) -> None:
        def check(made: int) -> None:
            self.check_pieces(position, self._after(position, made).laid)

        blame_first_foul(len(self._moves(position)), check)

    def review(self, position: Board, ask: Ask[Board], budget: Budget) -> Answer:
        moves = self._moves(position)

        def solve(made: int, share: Budget) -> Answer:
            return ask(self.all_given(self._after(position, made)), Question("solve"), share)

        def instead(made: int, completion: Answer) -> Json | None:
            better = self.instead(self._after(position, made), moves[made], completion)
            return None if better is None else better.to_json()

        return review_completion([move.to_json() for move in moves], solve, instead, budget)

    def draw(self, position: Board, answer: Answer) -> Scene:
        def draw_move(step: int, move: Json) -> Scene:
            before = self._after(position, step - 1)
            layout = [*(each.to_json() for each in before.laid), move]
            shown = Answer(Status.SOLVED, placements=layout, details={"move": move, "why": ""})
            return self.draw_position(before, shown)

        return draw_completion(answer, draw_move, self.draw_position(position, None))

    def _moves(self, position: Board) -> list[Placement]:
        return [each for each in position.laid if not self.is_given(position, each)]

    def _after(self, position: Board, made: int) -> Board:
        given = (each for each in position.laid if self.is_given(position, each))
        return replace(position, laid=(*given, *self._moves(position)[:made]))
