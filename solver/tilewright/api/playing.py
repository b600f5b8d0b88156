"""`play`: from one position to the next."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ..answers import Answer, Foul, Json, Reason, Status
from ..catalog import GAMES
from ..files import Puzzle, PuzzleLike, as_puzzle, load
from ..files.loading import Given, read_move
from ..files.puzzle import checked_options
from ..input import InputError, quoted
from ..input.settings import read_budget
from ..input.values import plain_value
from ..protocol import AfterMove, Position
from .verbs import hint

Move = Answer | Mapping[str, Any] | Sequence[Mapping[str, Any]] | str
"""A placement, a turn's steps, either one as text, or an answer, perhaps as its JSON."""

_LOADING = ("game", "problem")


class MoveError(ValueError):
    """No move was made.

    `status` is `illegal` if the move breaks a rule or the game is over. It is `infeasible` or
    `unknown` if the answer that was to be followed is so, and advises nothing.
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


def play(
    puzzle: PuzzleLike, move: Move | None = None, *, undo: bool = False, **options: Any
) -> Puzzle:
    """The position after a placement, an answer's next move, or else the move that `hint` gives.

    `undo` takes the last placement back instead. The options are `hint`'s, and what only the table
    knows, such as `draw`. Raises `MoveError` if the move breaks a rule, or if there is none.
    """
    return make_move(puzzle, move, undo=undo, **options).puzzle


def make_move(
    source: PuzzleLike, move: Move | None = None, *, undo: bool = False, **options: Any
) -> Moved:
    """As `play`, with a sentence that says what was done."""
    puzzle, settings, table = _sorted_out(source, options)
    whole = puzzle.whole()
    if undo and (move is not None or table):
        raise InputError("undo makes no move", f"Leave out {next(iter(table), 'the move')}.")
    try:
        if undo:
            played = _taken_back(whole)
        elif move is not None:
            played = _made(whole, move, table)
        else:
            catch_up = puzzle.definition.rulebook.catch_up
            if catch_up and (informed := catch_up(whole.position, table)):
                puzzle = whole = whole.moved_to(informed)
                table.pop("draw")
            played = _made(whole, hint(puzzle, **settings), table)
    except Foul as foul:
        raise MoveError(Status.ILLEGAL, foul.reason) from None
    return Moved(whole.moved_to(played.position), played.said)


def load_to_play(source: Given, options: Json) -> tuple[Puzzle, Json]:
    """The position, read with the options that are its own, and the options left for the move."""
    _, rest = read_budget(options)
    for_play = {"engine", *(it.name for game in GAMES.values() for it in game.play_options)}
    own = {name: value for name, value in rest.items() if name not in for_play}
    left = {name: value for name, value in options.items() if name not in _LOADING}
    return load(source, **own), left


def _sorted_out(source: PuzzleLike, options: Json) -> tuple[Puzzle, Json, Json]:
    """The puzzle, the settings of a search, and what the table knows."""
    given = {name: value for name, value in options.items() if value is not None}
    _, rest = read_budget(given)
    rest = {name: value for name, value in rest.items() if name != "engine"}
    settings = {name: value for name, value in given.items() if name not in rest}
    if not isinstance(source, Puzzle):
        source, rest = load_to_play(source, rest)
    game = source.definition
    rest = checked_options(game, rest, lambda it: (*it.options, *it.play_options))
    table = {
        option.name: rest.pop(option.name) for option in game.play_options if option.name in rest
    }
    return as_puzzle(source, rest), settings, table


def _taken_back(puzzle: Puzzle) -> AfterMove[Position]:
    if (undo := puzzle.definition.rulebook.undo) is None:
        cause = f"a {puzzle.game} position keeps no list of moves, so none can be taken back"
        raise InputError(cause, "Keep a copy of the file from before each turn.")
    return undo(puzzle.position)


def _made(puzzle: Puzzle, move: Move, table: Json) -> AfterMove[Position]:
    room, written = puzzle.definition.rulebook.play, _as_json(move)
    is_answer = "status" in written
    try:
        if is_answer:
            _check_advises(written)
        return (room.follow if is_answer else room.make)(puzzle.position, written, table)
    except InputError as error:
        if not (error.key and error.key[0] in table):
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
