"""How far a game has gone. Every round brings a tile, so the room for tiles tells the time."""

import math

from .position import ROWS, Items, Position, Row

ROW_IN_WORDS: dict[Row, str] = {
    "tiles": "a tile",
    "buildings": "building pieces",
    "features": "features",
    "cards": "a card",
}
PIECES_AT_ONCE = (2, 4)
FEATURES_AT_ONCE = (1, 2)
"""The fewest and the most in an offer."""
CHOICES = 2
"""The offers of a kind that a player is assumed to choose from in a later round."""


def takes_to_come(position: Position) -> dict[Row, int]:
    """How many more times the player takes from each row before the game ends."""
    takes = {
        row: max(0, _takes_from_round_start(position) - position.taken.count(row)) for row in ROWS
    }
    return takes | {"tiles": _room(position)}


def rounds_left(position: Position) -> int:
    """The rounds still to play, counting the one under way."""
    return math.ceil(_takes_from_round_start(position) / _takes_a_round(position))


def is_over(position: Position) -> bool:
    """Nothing is left to take or to place."""
    is_under_way = position.taken or position.offers or position.hand or position.loose
    return not (is_under_way or rounds_left(position))


def later_takes(position: Position) -> int:
    """How many times the player takes from each row after this round."""
    return max(0, _takes_from_round_start(position) - _takes_a_round(position))


def open_rows(position: Position) -> list[Row]:
    """The rows that the player has yet to take from in this round."""
    rows = [row for row in ROWS if position.taken.count(row) < _takes_a_round(position)]
    return [row for row in rows if row != "tiles" or _room(position)]


def why_closed(position: Position, offer: Items) -> str | None:
    """Why the player may not take the offer in this round. None if it is open."""
    for row in offer.rows:
        if position.taken.count(row) >= _takes_a_round(position):
            times = "twice " if _takes_a_round(position) == 2 else ""
            return f"the player has already taken {ROW_IN_WORDS[row]} {times}in this round"
    return None


def _takes_a_round(position: Position) -> int:
    return 2 if position.players == 2 else 1


def _takes_from_round_start(position: Position) -> int:
    lacks_a_start = not position.tiles
    return _room(position) - lacks_a_start + position.taken.count("tiles")


def _room(position: Position) -> int:
    return max(0, math.prod(position.size) - len(position.tiles))
