"""Which piece spoilt a tangram. The given pieces are part of the puzzle, and are no moves."""

from dataclasses import replace

from ...answers import Answer, Budget, Json, Status
from ...gamekit.review import blame_first_foul, draw_completion, review_completion
from ...protocol import Question
from ...protocol.review import Ask
from ...scene import Scene
from . import scene
from .file import read_layout
from .position import Placement, Position, centre_of
from .rules import check_pieces


def check_moves(position: Position) -> None:
    moves = len(_moves(position))
    blame_first_foul(moves, lambda made: check_pieces(position, _after(position, made).laid))


def review(position: Position, ask: Ask[Position], budget: Budget) -> Answer:
    moves = _moves(position)

    def solve(made: int, share: Budget) -> Answer:
        # With every piece given, no time goes on finding which to take back.
        laid = tuple(each._replace(is_given=True) for each in _after(position, made).laid)
        return ask(replace(position, laid=laid), Question("solve"), share)

    def instead(made: int, completion: Answer) -> Json:
        """The nearest place that the completion has for the same piece."""
        played, laid = moves[made], len(_after(position, made).laid)
        rest = read_layout(position, completion.placements)[laid:]
        same = (each for each in rest if each.piece == played.piece)
        centre = centre_of(played.corners)
        return min(same, key=lambda each: abs(centre_of(each.corners) - centre)).to_json()

    return review_completion([move.to_json() for move in moves], solve, instead, budget)


def draw(position: Position, answer: Answer) -> Scene:
    def draw_move(step: int, move: Json) -> Scene:
        before = _after(position, step - 1)
        layout = [*(each.to_json() for each in before.laid), move]
        return scene.draw(before, Answer(Status.SOLVED, placements=layout, details={"move": move}))

    return draw_completion(answer, draw_move, scene.draw(position, None))


def _moves(position: Position) -> list[Placement]:
    return [placement for placement in position.laid if not placement.is_given]


def _after(position: Position, made: int) -> Position:
    given = (placement for placement in position.laid if placement.is_given)
    return replace(position, laid=(*given, *_moves(position)[:made]))
