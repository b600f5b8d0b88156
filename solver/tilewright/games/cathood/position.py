"""The vocabulary of Cathood: tiles, cards, and a position at the start of your turn."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from ...geometry import Square

Resource = Literal["purple", "orange", "green"]
Kind = Literal["toy", "building"]

GOALS = ("points", "resources")
"""What `best` may seek, the default first. The `Game` repeats them, to import cheaply."""
RESOURCES: tuple[Resource, ...] = get_args(Resource)
MOST_HELD = 12
MOST_DISCS = 3
HOUSES_TO_UNLOCK = 4
"""Placing this many houses unlocks Repeat and one more disc."""
SIDES = (
    "-",
    *RESOURCES,
    "coffee",
    "dog",
    "bee",
    "building",
    "petshop",
    "petshop:closed",
    *(f"park:{resource}" for resource in RESOURCES),
    "park:closed",
)

Tile = tuple[str, ...]
"""Its north, east, south and west side."""

Purse = tuple[str, ...]
"""Resources, one word each, in alphabetical order."""


class Card(NamedTuple):
    kind: Kind
    cost: Purse
    points: int


@dataclass(frozen=True)
class Position:
    tiles: tuple[tuple[Tile, ...], ...]
    cat: Square
    discs: int
    others: tuple[Square, ...] = ()
    repeat: bool = False
    resources: Purse = ()
    park_points: int = 0
    resource_points: int = 0
    toys: tuple[Card, ...] = ()
    buildings: tuple[Card, ...] = ()
    reserved: Card | None = None
    houses: int | None = None
    """Left to place; None is enough."""
    statues: int | None = None
    houses_placed: int = 0
    name: str = ""
    about: str = ""

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns of tiles."""
        return len(self.tiles), len(self.tiles[0])
