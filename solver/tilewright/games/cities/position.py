"""The vocabulary of Cities: tiles, stacks, features, cards and a position."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self, get_args

from ...answers import Json
from ...geometry import Square

Colour = Literal["red", "blue", "green", "yellow"]
Nature = Literal["park", "water"]
Terrain = Literal[Nature, Colour]
AreaKind = Literal[Terrain, "city"]
Counted = Literal["buildings", "colour-sets", "heights", "areas", "largest-area"]
Row = Literal["tiles", "buildings", "features", "cards"]
"""A row of the market. Each holds one kind of item."""

COLOURS: tuple[Colour, ...] = get_args(Colour)
NATURES: tuple[Nature, ...] = get_args(Nature)
TERRAINS: tuple[Terrain, ...] = get_args(Terrain)
ROWS: tuple[Row, ...] = get_args(Row)

FaceDown = Literal["tile", "buildings", "feature", "card"]
ROW_OF: Mapping[FaceDown, Row] = dict(zip(get_args(FaceDown), ROWS, strict=True))

MONUMENT = "monument"
WILD = "wild"

TALLEST = 4
HEIGHTS = range(1, TALLEST + 1)
MONUMENT_POINTS = 2
AREA_POINTS = (0, 1, 3, 6, 10)
"""An area's points by its number of different features. More than four score as four."""

Face = tuple[Terrain, ...]
"""A tile's four spaces, in reading order."""


class LaidTile(NamedTuple):
    piece: str
    at: Square
    turns: int = 0

    def to_json(self) -> Json:
        return {"piece": self.piece, "at": list(self.at), "turns": self.turns}


class Stack(NamedTuple):
    colour: Colour
    space: Square
    height: int = 1

    def to_json(self) -> Json:
        return {"building": self.colour, "space": list(self.space), "height": self.height}


class Feature(NamedTuple):
    name: str
    """`monument`, `wild`, or such as `park:bench`."""
    space: Square

    def to_json(self) -> Json:
        return {"feature": self.name, "space": list(self.space)}


Placement = LaidTile | Stack | Feature
Layout = tuple[Placement, ...]


def kind_of(feature: str) -> str:
    """`park`, `water`, `monument` or `wild`."""
    return feature.partition(":")[0]


@dataclass(frozen=True)
class Count:
    """What a card or an achievement counts, with its filters."""

    what: Counted
    colours: tuple[Colour, ...] = COLOURS
    height: int | None = None
    min_height: int = 1
    beside: Nature | None = None
    of: AreaKind = "city"
    min_size: int = 1

    @property
    def is_of_areas(self) -> bool:
        return self.what in ("areas", "largest-area")

    @property
    def heights(self) -> tuple[int, ...]:
        return tuple(h for h in HEIGHTS if h >= self.min_height and self.height in (None, h))


@dataclass(frozen=True)
class Card:
    count: Count
    points: int


@dataclass(frozen=True)
class Achievement:
    count: Count
    at_least: int
    points: int
    claimed: bool = False


@dataclass(frozen=True)
class Items:
    """What a player has taken, or what one offer of the market holds."""

    tiles: Mapping[str, Face] = field(default_factory=dict)
    buildings: Mapping[Colour, int] = field(default_factory=dict)
    features: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()

    @property
    def rows(self) -> tuple[Row, ...]:
        """The kinds of item that it has."""
        return tuple(row for row in ROWS if getattr(self, row))

    @property
    def hand(self) -> Counter[str]:
        """Pieces by their colour, and features by their name."""
        return Counter(self.features) + Counter({str(c): n for c, n in self.buildings.items()})

    def holding(self, hand: Counter[str]) -> Self:
        """A copy with these pieces and features in place of its own."""
        features = (name for name in hand if name not in COLOURS for _ in range(hand[name]))
        pieces = {colour: hand[colour] for colour in COLOURS if hand[colour] > 0}
        return replace(self, buildings=pieces, features=tuple(features))


@dataclass(frozen=True)
class Offer(Items):
    hidden: FaceDown | None = None
    """What it is, if it lies face down or is drawn from the bag. It then lists no items."""
    is_drawn: bool = False
    """The player has just turned it over, and so must take it. No file holds this."""

    @property
    def rows(self) -> tuple[Row, ...]:
        return (ROW_OF[self.hidden],) if self.hidden else super().rows


@dataclass(frozen=True)
class Position(Items):
    """`tiles` includes those that are laid; `buildings` and `features` are only those in hand."""

    size: tuple[int, int] = (3, 3)
    achievements: tuple[Achievement, ...] = ()
    placed: Layout = ()
    offers: tuple[Offer, ...] = ()
    name: str = ""
    about: str = ""
    players: int = 4
    taken: tuple[Row, ...] = ()
    """What the player has taken in this round."""
    pool: Items = field(default_factory=Items)
    """What later markets are drawn from."""
    discarded: Items = field(default_factory=Items)

    @property
    def laid(self) -> list[LaidTile]:
        return [item for item in self.placed if isinstance(item, LaidTile)]

    @property
    def loose(self) -> list[str]:
        """The tiles still to be laid."""
        laid = {tile.piece for tile in self.laid}
        return [name for name in self.tiles if name not in laid]

    @property
    def is_mid_turn(self) -> bool:
        """Something that was taken is yet to be placed. A starting tile is not taken."""
        return bool((self.hand and self.tiles) or (self.loose and self.laid))

    def discarding(self, items: Counter[str]) -> Position:
        """The position without these pieces and features from the hand."""
        discarded = Items().holding(self.discarded.hand + items)
        return replace(self.holding(self.hand - items), discarded=discarded)

    def revealing(self, offer: int, items: Items) -> Position:
        """The position once this face-down offer has turned out to hold the items."""
        drawn = Offer(**vars(items), is_drawn=True)
        return replace(self, offers=(*self.offers[:offer], drawn, *self.offers[offer + 1 :]))

    def taking(self, offer: int | None, layout: Layout = ()) -> Position:
        """The position once the player has taken the offer with this index, if any.

        The pieces and features in hand are lost, but for those that `layout` can place beforehand.
        """
        if offer is None:
            return self
        items = self.offers[offer]
        starts = not self.tiles  # a starting tile is no round's
        cleared = self.discarding(self.hand - self._placed_from_hand(layout))
        return replace(
            cleared.holding(cleared.hand + items.hand),
            tiles={**self.tiles, **items.tiles},
            cards=self.cards + items.cards,
            offers=(),
            taken=self.taken + tuple(row for row in items.rows if row != "tiles" or not starts),
        )

    def _placed_from_hand(self, layout: Layout) -> Counter[str]:
        """What the layout adds that needs no tile and no wild beyond the player's own."""
        places = {it.at for it in layout if isinstance(it, LaidTile) and it.piece in self.tiles}
        items = [
            it for it in layout if not isinstance(it, LaidTile) and tile_under(it.space) in places
        ]
        wilds = [
            it.space
            for it in items
            if isinstance(it, Feature) and it.name == WILD and it not in self.placed
        ]
        offered_wilds = wilds[self.hand[WILD] :]
        on_own_ground = tuple(it for it in items if it.space not in offered_wilds)
        return used_in(on_own_ground) - used_in(self.placed)


def tile_under(space: Square) -> Square:
    return space[0] // 2, space[1] // 2


def used_in(layout: Layout) -> Counter[str]:
    """Its pieces and features, counted as a hand is."""
    used: Counter[str] = Counter()
    for item in layout:
        if isinstance(item, Stack):
            used[item.colour] += item.height
        elif isinstance(item, Feature):
            used[item.name] += 1
    return used


def unplaced(position: Position, layout: Layout) -> Items:
    """The pieces and features in hand that a layout does not use."""
    return Items().holding(position.hand - (used_in(layout) - used_in(position.placed)))


def grows(old: Placement, new: Placement) -> bool:
    if not isinstance(old, Stack) or not isinstance(new, Stack):
        return False
    return (old.colour, old.space) == (new.colour, new.space) and old.height < new.height


def adding(layout: Layout, *moves: Placement) -> Layout:
    """The moves come last, each in place of any stack that it raises."""
    return (*(old for old in layout if not any(grows(old, new) for new in moves)), *moves)
