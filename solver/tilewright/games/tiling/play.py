"""From one position of a tiling to the next."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...answers import Foul, Json, listed, place_in_words
from ...input import InputError
from ...protocol import AfterMove
from .file import read_layout, read_move
from .position import Placement, Position
from .rules.checker import check_keeps_laid, check_pieces, check_removal


def make(position: Position, move: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    """A placement, or `remove` with a list of those to take back."""
    if "remove" in move:
        return _take_back(position, read_layout(position, move["remove"]))
    placement, is_given = read_move(position, move)
    played = _lay(position, placement)
    given = position.given | {placement} if is_given else position.given
    return AfterMove(replace(played.position, given=given), played.said)


def follow(position: Position, answer: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    if answer.get("remove"):
        return _take_back(position, read_layout(position, answer["remove"]))
    if answer.get("move"):
        return _lay(position, read_move(position, answer["move"])[0])
    if "placements" not in answer:
        raise InputError("the answer has no placements", "Give one from hint, solve or best.")
    layout, laid = read_layout(position, answer["placements"]), set(position.laid)
    check_keeps_laid(position, layout)
    if (move := next((each for each in layout if each not in laid), None)) is None:
        raise Foul("finished", "no piece is left to lay")
    return _lay(position, move)


def undo(position: Position) -> AfterMove[Position]:
    moves = [placement for placement in position.laid if placement not in position.given]
    if not moves:
        text = "only the given pieces are laid" if position.laid else "no piece is laid"
        raise Foul("nothing-laid", text)
    return _take_back(position, moves[-1:])


def _lay(position: Position, move: Placement) -> AfterMove[Position]:
    laid = (*position.laid, move)
    check_pieces(position, laid)
    return AfterMove(replace(position, laid=laid), f"Laid {_named(move)}.")


def _take_back(position: Position, removed: Sequence[Placement]) -> AfterMove[Position]:
    return AfterMove(check_removal(position, removed), f"Took back {listed(map(_named, removed))}.")


def _named(placement: Placement) -> str:
    name, shape = placement
    return f"{name} at {place_in_words(shape.parts[0][:-1])}" if shape else name
