"""A Cathood file, and the refusal of positions that no game can reach."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from ...answers import Json, plural
from ...gamekit.turns import TurnDetails
from ...geometry import Square
from ...input import Document, InputError, at_key
from ...input.fields import Coordinate, FileModel, Natural, PositionFile, spelt, validate
from ...input.toml import parse_toml
from ...input.words import choose
from .position import (
    HOUSES_TO_UNLOCK,
    MOST_DISCS,
    MOST_HELD,
    RESOURCES,
    SIDES,
    Card,
    Kind,
    Position,
    Purse,
    Tile,
)

MOST_TILES = 100
MOST_OPEN_CARDS = 12
MOST_OTHER_CATS = 20
MOST_COST = 100

_BLANKS = ("-", ".", "_", "–", "—")
_AMOUNT = r"(\d{1,9}+)\s*+([^\W\d_]++)"
_CARD_IN_SHORT = re.compile(rf"\s*+(?P<cost>(?:{_AMOUNT}[\s+]*+)*+)=\s*+(?P<points>\d{{1,9}})\s*+")


class Details(TurnDetails, total=False):
    cat: list[int]
    bought: int
    purchases: list[Json]
    resources: dict[str, int]
    flags: list[Json]


class Amounts(FileModel):
    purple: Natural = 0
    orange: Natural = 0
    green: Natural = 0

    @property
    def total(self) -> int:
        return self.purple + self.orange + self.green

    def purse(self) -> Purse:
        return tuple(sorted(Counter(dict(self)).elements()))


class CardEntry(FileModel):
    cost: Amounts
    points: Natural
    """What it would add to its owner's score."""


class ReservedEntry(CardEntry):
    kind: Annotated[Kind, spelt(Kind, "kind of card")]


class PiecesEntry(FileModel):
    houses: Natural | None = None
    statues: Natural | None = None


class File(PositionFile):
    tiles: list[list[str]]
    """Rows of tiles, each as its north, east, south and west side; "-" is a blank side."""
    cat: tuple[Coordinate, Coordinate]
    """A street space. Tile (i, j) has its centre at [2i+1, 2j+1]."""
    others: list[tuple[Coordinate, Coordinate]] = Field(default_factory=list)
    """The other cats' spaces."""
    discs: int = 2
    """Actions in a turn, 1 to 3."""
    repeat: bool = False
    """One action may be taken twice."""
    resources: Amounts = Amounts()
    park_points: Natural = 3
    resource_points: Natural = 0
    toys: list[CardEntry] = Field(default_factory=list)
    buildings: list[CardEntry] = Field(default_factory=list)
    reserved: ReservedEntry | None = None
    pieces: PiecesEntry = PiecesEntry()
    """Left to place; by default, enough."""
    houses_placed: Natural = 0
    """From the fourth on, `repeat` is true and `discs` is 3 unless the file says otherwise."""


class _Rows(FileModel):
    toys: list[CardEntry] = Field(default_factory=list)
    buildings: list[CardEntry] = Field(default_factory=list)


def read(document: Document, options: Mapping[str, Any]) -> Position:
    file = validate(File, document.tables)
    with at_key("tiles"):
        tiles = _read_tiles(file.tiles)
    _check_counts(file)
    with at_key("cat"):
        _check_street(file.cat, tiles)
    for index, other in enumerate(file.others):
        with at_key("others", index):
            _check_street(other, tiles)
    if file.houses_placed >= HOUSES_TO_UNLOCK:
        unlocked = {"discs": MOST_DISCS, "repeat": True}
        unsaid = {key: unlocked[key] for key in unlocked.keys() - file.model_fields_set}
        file = file.model_copy(update=unsaid)
    reserved = file.reserved
    return Position(
        tiles=tiles,
        cat=file.cat,
        discs=file.discs,
        others=tuple(file.others),
        repeat=file.repeat,
        resources=file.resources.purse(),
        park_points=file.park_points,
        resource_points=file.resource_points,
        toys=_read_row(file.toys, "toy"),
        buildings=_read_row(file.buildings, "building"),
        reserved=_read_card(reserved, reserved.kind, "reserved") if reserved else None,
        houses=file.pieces.houses,
        statues=file.pieces.statues,
        houses_placed=file.houses_placed,
        name=file.name,
        about=file.about,
    )


def read_refilled_row(cards: object, kind: Kind) -> tuple[Card, ...]:
    """A row as a file would give it, or in short: `2 purple 1 green = 3, 1 orange = 1`."""
    if isinstance(cards, str):
        with at_key(f"{kind}s"):
            if cards.lstrip().startswith("["):
                cards = parse_toml(f"row = {cards}")["row"]
            else:
                cards = [_card_in_short(card) for card in cards.split(",") if card.strip()]
    rows = validate(_Rows, {f"{kind}s": cards})
    return _read_row(rows.toys + rows.buildings, kind)


def _card_in_short(text: str) -> Json:
    if not (match := _CARD_IN_SHORT.fullmatch(text)):
        cure = 'Give its cost and its points, as "2 purple 1 green = 3".'
        raise InputError(f"{text.strip()!r:.60} is not a card", cure)
    cost: Counter[str] = Counter()
    for number, resource in re.findall(_AMOUNT, match["cost"]):
        cost[choose(resource, RESOURCES, "resource")] += int(number)
    return {"cost": dict(cost), "points": int(match["points"])}


def write(position: Position) -> Json:
    tables: Json = {"game": "cathood"}
    tables |= {key: text for key in ("name", "about") if (text := getattr(position, key))}
    tables |= {
        "tiles": [[" ".join(tile) for tile in row] for row in position.tiles],
        "cat": list(position.cat),
        "others": [list(other) for other in position.others],
        "discs": position.discs,
        "repeat": position.repeat,
        "park_points": position.park_points,
        "resource_points": position.resource_points,
        "toys": [_write_card(card) for card in position.toys],
        "buildings": [_write_card(card) for card in position.buildings],
        "resources": dict(Counter(position.resources)),
    }
    if position.reserved:
        tables["reserved"] = {"kind": position.reserved.kind, **_write_card(position.reserved)}
    pieces = {"houses": position.houses, "statues": position.statues}
    if left := {piece: number for piece, number in pieces.items() if number is not None}:
        tables["pieces"] = left
    if position.houses_placed:
        tables["houses_placed"] = position.houses_placed
    return tables


def _read_tiles(rows: list[list[str]]) -> tuple[tuple[Tile, ...], ...]:
    if not rows or not rows[0]:
        raise InputError("the board is empty", 'Give at least one tile, as [["- - - -"]].')
    if (count := len(rows) * len(rows[0])) > MOST_TILES:
        raise InputError(f"{count:,} tiles are past the limit of {MOST_TILES}", "Use fewer.")
    for index, row in enumerate(rows):
        if len(row) != len(rows[0]):
            cause = f"this row has {plural(len(row), 'tile')}, and the first has {len(rows[0])}"
            raise InputError(cause, "The board is a rectangle.", key=(index,))
    return tuple(
        tuple(_read_tile(text, i, j) for j, text in enumerate(row)) for i, row in enumerate(rows)
    )


def _read_tile(text: str, *key: int) -> Tile:
    with at_key(*key):
        words = ":".join(part.strip() for part in text.replace(",", " ").split(":")).split()
        if len(words) != 4:
            cause = f"a tile has four sides, and {text!r:.60} has {len(words)}"
            raise InputError(cause, 'Give north, east, south and west, with "-" for a blank.')
        tile = tuple("-" if word in _BLANKS else choose(word, SIDES, "side") for word in words)
        if "park:closed" in tile and any(f"park:{resource}" in tile for resource in RESOURCES):
            cause = "a statue closes a tile's whole park, but an entrance is still open"
            raise InputError(cause, 'Write every entrance as "park:closed".')
    return tile


def _check_counts(file: File) -> None:
    if not 1 <= file.discs <= MOST_DISCS:
        cause = f"a player has 1 to {MOST_DISCS} discs, not {file.discs}"
        raise InputError(cause, "Give the number of actions in a turn.", key=("discs",))
    if file.resources.total > MOST_HELD:
        cause = f"a cat holds at most {MOST_HELD} resources, not {file.resources.total:,}"
        raise InputError(cause, "Return some.", key=("resources",))
    if len(file.others) > MOST_OTHER_CATS:
        cause = f"{len(file.others):,} other cats are past the limit of {MOST_OTHER_CATS}"
        raise InputError(cause, "List fewer.", key=("others",))


def _check_street(space: Square, tiles: tuple[tuple[Tile, ...], ...]) -> None:
    row, column = space
    bottom, right = 2 * len(tiles), 2 * len(tiles[0])
    cure = "A cat stands on a street space, where exactly one coordinate is odd."
    if not (0 <= row <= bottom and 0 <= column <= right):
        cause = f"{list(space)} is off the board"
        cure = f"The streets run from [0, 0] to [{bottom}, {right}]."
        raise InputError(cause, cure, kind="off-board")
    if row % 2 and column % 2:
        raise InputError(f"{list(space)} is inside a tile", cure)
    if not (row % 2 or column % 2):
        raise InputError(f"{list(space)} is a crossing, at the corner of a tile", cure)


def _read_row(entries: list[CardEntry], kind: Kind) -> tuple[Card, ...]:
    if len(entries) > MOST_OPEN_CARDS:
        cause = f"{len(entries):,} open cards are past the limit of {MOST_OPEN_CARDS} in a row"
        raise InputError(cause, "List only those on offer.", key=(f"{kind}s",))
    return tuple(_read_card(entry, kind, f"{kind}s", index) for index, entry in enumerate(entries))


def _read_card(entry: CardEntry, kind: Kind, *key: str | int) -> Card:
    if entry.cost.total > MOST_COST:
        cause = f"a cost of {entry.cost.total:,} resources is past the limit of {MOST_COST}"
        raise InputError(cause, "Lower it.", key=(*key, "cost"))
    return Card(kind, entry.cost.purse(), entry.points)


def _write_card(card: Card) -> Json:
    return {"cost": dict(Counter(card.cost)), "points": card.points}
