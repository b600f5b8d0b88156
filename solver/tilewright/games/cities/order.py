"""In which order a player puts a layout's items down."""

from collections.abc import Iterable

from ...geometry import Square
from .position import WILD, Feature, Items, LaidTile, Layout, Placement, Position, Stack, tile_under


def in_order(position: Position, layout: Layout, offered: Items) -> list[Placement]:
    """What the layout adds, each when it can be placed, and the offered items first."""
    waiting = [item for item in layout if item not in position.placed]
    waiting.sort(key=lambda item: not _is_among(item, offered))
    laid, order = {tile.at for tile in position.laid}, []

    def is_ready(item: Placement) -> bool:
        if isinstance(item, LaidTile):
            return not laid or touches(item, laid)
        is_on_a_tile = tile_under(item.space) in laid
        awaits_a_wild = isinstance(item, Stack) and Feature(WILD, item.space) in waiting
        return is_on_a_tile and not awaits_a_wild

    while waiting:
        order.append(item := next(filter(is_ready, waiting), waiting[0]))
        waiting.remove(item)
        if isinstance(item, LaidTile):
            laid.add(item.at)
    return order


def _is_among(item: Placement, items: Items) -> bool:
    match item:
        case LaidTile():
            return item.piece in items.tiles
        case Stack():
            return item.colour in items.buildings
        case Feature():
            return item.name in items.features


def touches(tile: LaidTile, places: Iterable[Square]) -> bool:
    return any(abs(tile.at[0] - row) + abs(tile.at[1] - column) == 1 for row, column in places)
