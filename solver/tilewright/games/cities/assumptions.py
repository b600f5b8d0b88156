"""What advice takes for granted about the rest of the game, as data and in words."""

from collections.abc import Sequence

from ...answers import Json, in_words, listed, plural
from .position import ROWS, Offer, Position, Row
from .rounds import CHOICES, FEATURES_AT_ONCE, PIECES_AT_ONCE, later_takes, takes_to_come


def assumptions(position: Position, playouts: int, offers: Sequence[Offer]) -> Json:
    """What a hint assumes of the position once the offer is taken."""
    takes = takes_to_come(position)
    rows = [row for row in ROWS if takes[row]]
    pool = _sources(position, rows)
    face_down = _face_down_in_words(position, offers)
    if not rows:
        text = "There is no room for another tile, so this assumes that nothing more is to come."
        text += face_down
        return {"to_come": takes, "pool": pool, "playouts": 0, "text": text}
    choice = (
        f" After this round, each is the better of {in_words(CHOICES)}. "
        "Good play in a wider market ends higher."
    )
    text = (
        f"Each expectation is the mean of {playouts} playouts. They bring "
        f"{listed([_takes_in_words(row, takes[row]) for row in rows])}, drawn at random from "
        f"{_pool_in_words(pool)}, and no other player claims an achievement first."
        f"{choice if later_takes(position) else ''}{face_down}"
    )
    return {"to_come": takes, "pool": pool, "playouts": playouts, "text": text}


def _sources(position: Position, rows: Sequence[Row]) -> dict[Row, str]:
    return {row: "file" if row in position.pool.rows else "shipped" for row in rows}


def _face_down_in_words(position: Position, offers: Sequence[Offer]) -> str:
    if not (rows := [offer.rows[0] for offer in offers if offer.hidden]):
        return ""
    return f" A face-down offer is valued over {_pool_in_words(_sources(position, rows))}."


def _takes_in_words(row: Row, number: int) -> str:
    return {
        "tiles": plural(number, "more tile"),
        "buildings": "{} of {} to {} pieces".format(plural(number, "more lot"), *PIECES_AT_ONCE),
        "features": "{} of {} or {} features".format(plural(number, "more lot"), *FEATURES_AT_ONCE),
        "cards": plural(number, "more card"),
    }[row]


def _pool_in_words(pool: dict[Row, str]) -> str:
    shipped = "Tilewright's own pool (not the published game's)"
    from_file = [row for row in pool if pool[row] == "file"]
    if len(from_file) == len(pool):
        return "the file's pool"
    return f"the file's {listed(from_file)} and otherwise {shipped}" if from_file else shipped
