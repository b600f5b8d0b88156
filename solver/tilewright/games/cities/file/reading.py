"""Reading and writing a Cities file."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, TypedDict

from pydantic import Field
from pydantic_core import from_json

from ....answers import Answer, Json
from ....input import Document, InputError, at_key, nearest, quoted
from ....input.drawings import read_size
from ....input.errors import in_file
from ....input.fields import FileModel, PositionFile, spelt, validate
from ....input.toml import parse_toml
from ..position import (
    COLOURS,
    Achievement,
    Card,
    Count,
    Items,
    LaidTile,
    Layout,
    Offer,
    Position,
    Row,
)
from .keys import AchievementEntry, AnyPlacementEntry, HandEntry, ItemsEntry, Limited, OfferEntry

MOST_TILES = 16
"""The limit on tiles, which keeps a bitboard of every space within one word."""


class File(ItemsEntry, PositionFile):
    size: str | list[int] = "3x3"
    """The neighbourhood, in tiles. It may lie either way round."""
    achievements: Annotated[list[AchievementEntry], Limited] = Field(default_factory=list)
    placements: Annotated[list[AnyPlacementEntry], Limited] = Field(default_factory=list)
    """What is already placed. Its pieces and features come on top of those in hand."""
    offers: Annotated[list[OfferEntry], Limited] = Field(default_factory=list)
    """What the market has open, for `hint`."""
    players: Annotated[int, Field(ge=2, le=4)] = 4
    """Two players take two items of each kind in a round, and more take one."""
    taken: Annotated[list[Annotated[Row, spelt(Row, "kind of item")]], Limited] = Field(
        default_factory=list
    )
    """The kinds of item that the player has taken in this round."""
    pool: ItemsEntry = Field(default_factory=ItemsEntry)
    """What `hint` expects of later markets. A kind left out comes from the shipped pool."""
    discarded: HandEntry = Field(default_factory=HandEntry)
    """What was taken and not placed."""


class Details(TypedDict, total=False):
    complete: bool
    over: bool
    lines: list[Json]
    achievement_points: int
    move: Json | None
    offer: int | None
    offers: list[Json]
    placing: list[Json]
    expected: float
    margin: float
    assumes: Json
    ignored_offers: int


class _StoredAnswer(FileModel):
    placements: Annotated[list[AnyPlacementEntry], Limited]


class _OfferList(FileModel):
    offers: Annotated[list[OfferEntry], Limited]


def read(document: Document, options: Mapping[str, Any]) -> Position:
    file = validate(File, document.tables)
    own = file.items()
    offers = _read_offers(own, file.offers)
    if not own.tiles and not any(offer.tiles for offer in offers):
        cure = 'Add a table of them, each such as start = "pw/rb".'
        raise InputError("there are no tiles", cure, key=("tiles",))
    with at_key("size"):
        size = _read_size(file.size)
    with at_key("pool"):
        pool = file.pool.items()
    return Position(
        **vars(own),
        size=size,
        achievements=tuple(entry.achievement() for entry in file.achievements),
        placed=_read_placements(own, file.placements),
        offers=offers,
        name=file.name,
        about=file.about,
        players=file.players,
        taken=tuple(file.taken),
        pool=pool,
        discarded=file.discarded.items(),
    )


@cache
def shipped_pool() -> Items:
    text = files(__package__).joinpath("pool.toml").read_text(encoding="utf-8")
    return validate(ItemsEntry, parse_toml(text)).items()


def read_offers(position: Position, offers: object) -> tuple[Offer, ...]:
    """One, or a list of them, as a file gives it; perhaps as text."""
    with in_file("the offers"):
        offers = _parse_offers(offers) if isinstance(offers, str) else offers
        offers = [offers] if isinstance(offers, Mapping) else offers
        return _read_offers(position, validate(_OfferList, {"offers": offers}).offers)


def parse_value(text: str) -> object:
    """A value that is written in JSON or TOML."""
    with suppress(ValueError):
        return from_json(text)
    return parse_toml(f"value = {text}")["value"]


def _parse_offers(text: str) -> object:
    with suppress(InputError):
        return parse_value(text)
    cure = (
        'Write it as a file would: [{ tiles = { quay = "yb/wr" } }, { buildings = { red = 2 } }].'
    )
    raise InputError(f"{quoted(text)} is not a list of offers", cure)


def read_offer_index(position: Position, offer: object) -> int | None:
    if offer is None or (type(offer) is int and 0 <= offer < len(position.offers)):
        return offer
    last = len(position.offers) - 1
    cure = f"Its offers are numbered 0 to {last}." if position.offers else "It has none open."
    raise InputError(f"the position has no offer {offer!r:.60}", cure, key=("offer",))


def read_layout(position: Position, placements: object) -> Layout:
    """The `placements` of an answer."""
    entries = validate(_StoredAnswer, {"placements": placements}).placements
    return _read_placements(position, entries)


def read_answer(position: Position, answer: Answer | Json) -> tuple[Position, Layout]:
    """The position after any offer that the answer takes, and the answer's layout in it."""
    stored = answer.to_json() if isinstance(answer, Answer) else answer
    if "placements" not in stored:
        raise InputError("the answer has no placements", "Give one from solve, best or hint.")
    offer = read_offer_index(position, stored.get("offer"))
    layout = read_layout(position.taking(offer), stored["placements"])
    return position.taking(offer, layout), layout


def write(position: Position) -> Json:
    tables = {
        "game": "cities",
        "name": position.name,
        "about": position.about,
        "size": "x".join(map(str, position.size)),
        "players": None if position.players == Position.players else position.players,
        "taken": list(position.taken),
        **write_items(position),
        "achievements": [_write_achievement(each) for each in position.achievements],
        "placements": [placement.to_json() for placement in position.placed],
        "offers": [_write_offer(offer) for offer in position.offers],
        "discarded": write_items(position.discarded),
        "pool": write_items(position.pool),
    }
    return {key: value for key, value in tables.items() if value}


def _read_size(raw: object) -> tuple[int, int]:
    if (size := read_size(raw)) is None or min(size) < 1:
        raise InputError(f"{raw!r:.60} is not a size", 'Give rows and columns of tiles, as "3x3".')
    if size[0] * size[1] > MOST_TILES:
        cause = f"{size[0]}x{size[1]} is past the limit of {MOST_TILES} tiles"
        raise InputError(cause, 'The size counts tiles, not spaces: "3x3" or "3x5".')
    return size


def _read_offers(own: Items, entries: list[OfferEntry]) -> tuple[Offer, ...]:
    return tuple(_read_offer(own, entry, index) for index, entry in enumerate(entries))


def _read_offer(own: Items, entry: OfferEntry, index: int) -> Offer:
    with at_key("offers", index):
        offer = entry.offer()
        check_tiles_are_new(own, offer)
    return offer


def check_tiles_are_new(own: Items, offer: Items) -> None:
    for name in offer.tiles:
        if name in own.tiles:
            cause = f"the player already has a tile named {name!r}"
            raise InputError(cause, "Give it another name.", key=("tiles", name))


def _read_placements(own: Items, entries: list[AnyPlacementEntry]) -> Layout:
    layout = tuple(entry.placement() for entry in entries)
    for index, item in enumerate(layout):
        if isinstance(item, LaidTile) and item.piece not in own.tiles:
            cure = nearest(item.piece, own.tiles)
            raise InputError(f"unknown tile {item.piece!r}", cure, key=("placements", index))
    return layout


def write_items(items: Items) -> Json:
    faces = {name: [terrain[0] for terrain in face] for name, face in items.tiles.items()}
    tables = {
        "tiles": {name: "{}{}/{}{}".format(*letters) for name, letters in faces.items()},
        "buildings": dict(items.buildings),
        "features": list(items.features),
        "cards": [_write_card(card) for card in items.cards],
    }
    return {key: value for key, value in tables.items() if value}


def _write_offer(offer: Offer) -> Json:
    return {"hidden": offer.hidden} if offer.hidden else write_items(offer)


def _write_card(card: Card | Achievement) -> Json:
    count, plain = card.count, Count(card.count.what)
    table: Json = {"count": count.what}
    if count.is_of_areas:
        table["of"] = count.of
    elif count.colours != COLOURS and count.what == "colour-sets":
        table["colours"] = list(count.colours)
    elif count.colours != COLOURS:
        table["colour"] = count.colours[0]
    for key in ("height", "min_height", "beside", "min_size"):
        if getattr(count, key) != getattr(plain, key):
            table[key] = getattr(count, key)
    return table | {"points": card.points}


def _write_achievement(achievement: Achievement) -> Json:
    table = _write_card(achievement) | {"at_least": achievement.at_least}
    return table | {"claimed": True} if achievement.claimed else table
