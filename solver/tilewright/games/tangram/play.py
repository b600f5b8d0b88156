"""From one position to the next: a piece is laid, or taken back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...answers import Foul, Json, listed
from ...protocol import AfterMove
from .file import read_layout, read_move
from .position import Placement, Position
from .rules import check_pieces


def make(position: Position, move: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    return _lay(position, read_move(position, move))


def follow(position: Position, answer: Json, options: Mapping[str, Any]) -> AfterMove[Position]:
    if answer.get("remove"):
        return _take_back(position, read_layout(position, answer["remove"]))
    advised = [answer["move"]] if answer.get("move") else answer.get("placements", [])
    for placement in read_layout(position, advised):
        if placement not in position.laid:
            return _lay(position, placement)
    raise Foul("finished", "there is no piece left to lay")


def undo(position: Position) -> AfterMove[Position]:
    own = [placement for placement in position.laid if not placement.is_given]
    if not own:
        raise Foul("nothing-laid", "there is no piece to take back")
    return _take_back(position, own[-1:])


def _lay(position: Position, placement: Placement) -> AfterMove[Position]:
    laid = (*position.laid, placement)
    check_pieces(position, laid)
    corners = listed(f"[{corner.real:g}, {corner.imag:g}]" for corner in placement.corners)
    return AfterMove(replace(position, laid=laid), f"Laid {placement.piece} at {corners}.")


def _take_back(position: Position, placements: Sequence[Placement]) -> AfterMove[Position]:
    laid = list(position.laid)
    for placement in placements:
        if placement.is_given or placement not in laid:
            text = f"no {placement.piece} that may be taken back lies there"
            raise Foul("not-laid", text, piece=placement.piece)
        laid.remove(placement)
    names = listed(placement.piece for placement in placements)
    return AfterMove(replace(position, laid=tuple(laid)), f"Took back {names}.")
