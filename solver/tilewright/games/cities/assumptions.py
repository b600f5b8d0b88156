"""What advice takes for granted about the rest of the game, as data and in words."""

from ...answers import Json, in_words, listed, plural
from .position import ROWS, Position, Row
from .rounds import CHOICES, FEATURES_AT_ONCE, PIECES_AT_ONCE, later_takes, takes_to_come


def assumptions(position: Position, playouts: int) -> Json:
    """For the position once the offer is taken."""
    takes = takes_to_come(position)
    rows = [row for row in ROWS if takes[row]]
    pool = {row: "file" if row in position.pool.rows else "shipped" for row in rows}
    if not rows:
        text = "There is no room for another tile, so this assumes that nothing more is to come."
        return {"to_come": takes, "pool": pool, "playouts": 0, "text": text}
    choice = (
        f" After this round, each is the better of {in_words(CHOICES)}. "
        "Good play in a wider market ends higher."
    )
    text = (
        f"Each expectation is the mean of {playouts} playouts. They bring "
        f"{listed([_takes_in_words(row, takes[row]) for row in rows])}, drawn at random from "
        f"{_pool_in_words(pool)}, and no other player claims an achievement first."
        f"{choice if later_takes(position) else ''}"
    )
    return {"to_come": takes, "pool": pool, "playouts": playouts, "text": text}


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
