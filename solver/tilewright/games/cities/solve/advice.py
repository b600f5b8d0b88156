"""Which item of a finished layout to place next."""

from ....answers import Answer
from ..file.reading import read_layout
from ..position import WILD, Feature, Items, LaidTile, Placement, Position, Stack
from .problem import around


def next_move(position: Position, offer: int | None, answer: Answer) -> Placement | None:
    """One that can be made at once: for an item of the offer, if the layout uses any."""
    layout = read_layout(position.taking(offer), answer.placements)
    new = [item for item in layout if item not in position.placed]
    laid = {tile.at for tile in position.laid}
    awaiting_a_wild = {
        item.space for item in new if isinstance(item, Feature) and item.name == WILD
    }

    def is_ready(item: Placement) -> bool:
        if isinstance(item, LaidTile):
            return not laid or not laid.isdisjoint(around(item.at))
        is_on_a_tile = (item.space[0] // 2, item.space[1] // 2) in laid
        return is_on_a_tile and not (isinstance(item, Stack) and item.space in awaiting_a_wild)

    taken = Items() if offer is None else position.offers[offer]
    return max(filter(is_ready, new), key=lambda item: _is_among(item, taken), default=None)


def _is_among(item: Placement, items: Items) -> bool:
    match item:
        case LaidTile():
            return item.piece in items.tiles
        case Stack():
            return item.colour in items.buildings
        case Feature():
            return item.name in items.features
