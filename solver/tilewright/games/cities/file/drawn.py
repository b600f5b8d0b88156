"""What a face-down offer turned out to be, as `play --draw` is told it."""

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from itertools import count

from ....answers import Json
from ....input import InputError, at_key, quoted
from ....input.fields import validate
from ....input.words import fold
from ..position import COLOURS, ROWS, Items, Position
from .keys import ItemsEntry
from .reading import check_tiles_are_new, parse_value

EXAMPLES = {
    "tiles": '"yb/wr"',
    "buildings": '"2 red, 1 blue"',
    "features": '"park:bench"',
    "cards": """'count = "buildings", colour = "red", points = 2'""",
}
_PIECES = re.compile(r"(?P<before>\d{0,3})\s*+(?P<colour>[a-z]++)\s*+(?P<after>\d{0,3})")


def read_draw(position: Position, draw: object) -> Items:
    """Items of one kind: as an offer is written, as what stands inside one, or in short."""
    with at_key("draw"):
        if isinstance(draw, str):
            with suppress(InputError):
                draw = parse_value(draw if draw.lstrip()[:1] in ("{", "[") else f"{{{draw}}}")
        if isinstance(draw, list | tuple):
            draw = ",".join(map(str, draw))
        table = _as_offer(draw) if isinstance(draw, Mapping) else _in_short(position, str(draw))
        items = validate(ItemsEntry, table).items()
        if len(items.rows) != 1 or len(items.tiles) > 1 or len(items.cards) > 1:
            cure = "Give one tile, one card, some pieces or some features."
            raise InputError("this is not what one offer holds", cure)
        check_tiles_are_new(position, items)
        return items


def _as_offer(table: Mapping[str, object]) -> Json:
    keys = set(map(fold, table))
    if keys & {"count", "points"}:
        return {"cards": [table]}
    if keys.intersection(ROWS):
        return dict(table)
    return {"buildings" if keys.issubset(COLOURS) else "tiles": table}


def _in_short(position: Position, text: str) -> Json:
    if (name := text.strip()) in position.pool.tiles:
        face = "{}{}/{}{}".format(*(terrain[0] for terrain in position.pool.tiles[name]))
        return {"tiles": {_free_name(position, name): face}}
    if "/" in text and not {":", "="}.intersection(text):
        return {"tiles": {_free_name(position, "".join(filter(str.isalpha, text.lower()))): text}}
    words = [word.strip() for word in text.lower().split(",") if word.strip()]
    if all(":" in word or word in ("monument", "wild") for word in words):
        return {"features": words}
    pieces: Counter[str] = Counter()
    for word in words:
        match = _PIECES.fullmatch(word)
        if not match or match["colour"] not in COLOURS or (match["before"] and match["after"]):
            cure = "Write a tile as {tiles}, pieces as {buildings}, a feature as {features}"
            cure += ", or a card as {cards}."
            raise InputError(f"{quoted(text)} is no item", cure.format(**EXAMPLES))
        pieces[match["colour"]] += int(match["before"] or match["after"] or 1)
    return {"buildings": dict(pieces)}


def _free_name(position: Position, wish: str) -> str:
    in_use = {name for items in (position, *position.offers) for name in items.tiles}
    names = (wish if number == 1 else f"{wish}-{number}" for number in count(1))
    return next(name for name in names if name not in in_use)
