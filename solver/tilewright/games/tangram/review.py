"""Which piece spoilt a tangram."""

from dataclasses import replace

from ...answers import Answer
from ...gamekit.review import LayingReviewer
from .file import read_layout
from .position import Placement, Position, centre_of
from .rules import check_pieces
from .scene import draw


def _all_given(position: Position) -> Position:
    return replace(position, laid=tuple(each._replace(is_given=True) for each in position.laid))


def _instead(before: Position, played: Placement, completion: Answer) -> Placement:
    """The nearest place that the completion has for the same piece."""
    rest = read_layout(before, completion.placements)[len(before.laid) :]
    same = (each for each in rest if each.piece == played.piece)
    centre = centre_of(played.corners)
    return min(same, key=lambda each: abs(centre_of(each.corners) - centre))


REVIEWER = LayingReviewer[Position, Placement](
    is_given=lambda _, placement: placement.is_given,
    all_given=_all_given,
    check_pieces=check_pieces,
    instead=_instead,
    draw_position=draw,
)
