"""Which piece spoilt a tiling."""

from dataclasses import replace

from ...answers import Answer
from ...gamekit.review import LayingReviewer
from .file import read_layout
from .position import Placement, Position
from .rules.checker import check_pieces
from .scene import draw


def _instead(before: Position, played: Placement, completion: Answer) -> Placement | None:
    """The same piece if the completion has it, and else one that takes its place."""
    laid = set(before.laid)
    rest = [each for each in read_layout(before, completion.placements) if each not in laid]
    rest.sort(key=lambda it: (it.piece != played.piece, -(it.shape & played.shape).area))
    return rest[0] if rest else None


REVIEWER = LayingReviewer[Position, Placement](
    is_given=lambda position, placement: placement in position.given,
    all_given=lambda position: replace(position, given=frozenset(position.laid)),
    check_pieces=check_pieces,
    instead=_instead,
    draw_position=draw,
)
