"""Which piece spoilt a tiling. The given pieces are part of the puzzle, and are no moves."""

from dataclasses import replace

from ...answers import Answer, Budget, Json, Status
from ...gamekit.review import blame_first_foul, draw_completion, review_completion
from ...protocol import Question
from ...protocol.review import Ask
from ...scene import Scene
from . import scene
from .file import read_layout
from .position import Placement, Position
from .rules.checker import check_pieces


def check_moves(position: Position) -> None:
    moves = len(_moves(position))
    blame_first_foul(moves, lambda made: check_pieces(position, _after(position, made).laid))


def review(position: Position, ask: Ask[Position], budget: Budget) -> Answer:
    moves = _moves(position)

    def solve(made: int, share: Budget) -> Answer:
        # With every piece given, no time goes on finding which to take back.
        earlier = _after(position, made)
        return ask(replace(earlier, given=frozenset(earlier.laid)), Question("solve"), share)

    def instead(made: int, completion: Answer) -> Json | None:
        """The same piece if the completion has it, and else one that takes its place."""
        played, laid = moves[made], set(_after(position, made).laid)
        rest = [each for each in read_layout(position, completion.placements) if each not in laid]
        rest.sort(key=lambda it: (it.piece != played.piece, -(it.shape & played.shape).area))
        return rest[0].to_json() if rest else None

    return review_completion([move.to_json() for move in moves], solve, instead, budget)


def draw(position: Position, answer: Answer) -> Scene:
    def draw_move(step: int, move: Json) -> Scene:
        before = _after(position, step - 1)
        layout = [*(each.to_json() for each in before.laid), move]
        shown = Answer(Status.SOLVED, placements=layout, details={"move": move, "why": ""})
        return scene.draw(before, shown)

    return draw_completion(answer, draw_move, scene.draw(position, None))


def _moves(position: Position) -> list[Placement]:
    return [placement for placement in position.laid if placement not in position.given]


def _after(position: Position, made: int) -> Position:
    given = (placement for placement in position.laid if placement in position.given)
    return replace(position, laid=(*given, *_moves(position)[:made]))
