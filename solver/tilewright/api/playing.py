"""`play`: from one position to the next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Unpack

from ..answers import Answer, Foul, Json, Reason, Status
from ..files import Puzzle, PuzzleLike, as_puzzle
from ..files.loading import read_move
from ..files.puzzle import checked_options
from ..input import InputError, quoted
from ..input.values import plain_value
from ..protocol import AfterMove, Position
from .options import PlayOptions, Request, documents, sort_options
from .verbs import hint

Move = Answer | Mapping[str, Any] | Sequence[Mapping[str, Any]] | str
"""A placement or a turn's steps, as data or as text; or an answer, or its JSON."""


class MoveError(ValueError):
    """No move was made.

    `status` is `illegal` if the move breaks a rule or the game is over. If the answer to be
    followed holds no move, `status` is that answer's: `infeasible` or `unknown`.
    """

    def __init__(self, status: Status, reason: Reason) -> None:
        super().__init__(status, reason)
        self.status = status
        self.reason = reason

    def __str__(self) -> str:
        return self.reason.text


class Moved(NamedTuple):
    puzzle: Puzzle
    said: str


@documents(PlayOptions, lambda game: (*game.options, *game.play_options))
def play(
    puzzle: PuzzleLike,
    move: Move | None = None,
    *,
    undo: bool = False,
    **options: Unpack[PlayOptions],
) -> Puzzle:
    """Make a move in `puzzle`, and return the next position.

    `move` is a placement, a list of steps, or an answer whose advice is followed. By default it is
    the move that `hint` gives. `undo` takes the last placement back instead. Raises `MoveError` if
    the move breaks a rule, or if there is none.
    """
    return make_move(puzzle, move, undo=undo, **options).puzzle


def sort_play_options(options: Mapping[str, Any]) -> Request:
    return sort_options(options, PlayOptions, lambda game: game.play_options)


def make_move(
    source: PuzzleLike, move: Move | None = None, *, undo: bool = False, **options: Any
) -> Moved:
    """As `play`, with a sentence that says what was done."""
    request = sort_play_options(options)
    request.budget()  # a bad limit is refused even if no search is needed
    puzzle = as_puzzle(source, request.reading)
    revealed = checked_options(puzzle.definition, request.for_verb, lambda game: game.play_options)
    whole = puzzle.whole()
    if undo and (move is not None or revealed):
        raise InputError("undo makes no move", f"Leave out {next(iter(revealed), 'the move')}.")
    try:
        if undo:
            played = _taken_back(whole)
        elif move is not None:
            played = _made(whole, move, revealed)
        else:
            catch_up = puzzle.definition.rulebook.catch_up
            if catch_up and (informed := catch_up(whole.position, revealed)):
                puzzle = whole = whole.moved_to(informed)
                revealed.pop("draw")
            played = _made(whole, hint(puzzle, **request.settings), revealed)
    except Foul as foul:
        raise MoveError(Status.ILLEGAL, foul.reason) from None
    return Moved(whole.moved_to(played.position), played.said)


def _taken_back(puzzle: Puzzle) -> AfterMove[Position]:
    if (undo := puzzle.definition.rulebook.undo) is None:
        cause = f"a {puzzle.game} position keeps no list of moves, so none can be taken back"
        raise InputError(cause, "Keep a copy of the file from before each turn.")
    return undo(puzzle.position)


def _made(puzzle: Puzzle, move: Move, revealed: Json) -> AfterMove[Position]:
    room, written = puzzle.definition.rulebook.play, _as_json(move)
    is_answer = "status" in written
    try:
        if is_answer:
            _check_advises(written)
        return (room.follow if is_answer else room.make)(puzzle.position, written, revealed)
    except InputError as error:
        if not (error.key and error.key[0] in revealed):
            error.file = error.file or ("the answer" if is_answer else "the move")
        raise


def _as_json(move: Move) -> Json:
    if isinstance(move, Answer):
        return move.to_json()
    if isinstance(move, str):
        return read_move(move)
    if isinstance(move, Mapping):
        # In an answer, a `move` of None is the advice to pass.
        blanks = dict.fromkeys(move) if "status" in move else {}
        return blanks | dict(plain_value(move))
    if isinstance(move, list | tuple):
        return {"steps": plain_value(list(move))}
    raise InputError(f"{quoted(move)} is not a move", "Give a placement or an answer.")


def _check_advises(answer: Json) -> None:
    status = answer["status"]
    if status == Status.UNKNOWN:
        raise MoveError(Status.UNKNOWN, Reason("time", "no move was found in the time"))
    if status in (Status.INFEASIBLE, Status.ILLEGAL) and not answer.get("remove"):
        data = dict(answer["reason"]) if isinstance(answer.get("reason"), Mapping) else {}
        kind, text = data.pop("kind", status), data.pop("text", "it cannot be completed")
        raise MoveError(Status(status), Reason(str(kind), str(text), data))
