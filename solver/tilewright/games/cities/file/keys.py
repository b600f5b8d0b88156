"""The tables of a Cities file, each with the way into the game's own terms."""

import re
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from ....answers import listed
from ....input import InputError, at_key
from ....input.fields import Coordinate, FileModel, Natural, Text, spelt
from ....input.words import choose, fold
from ..position import (
    COLOURS,
    MONUMENT,
    NATURES,
    ROW_OF,
    TALLEST,
    TERRAINS,
    WILD,
    Achievement,
    AreaKind,
    Card,
    Colour,
    Count,
    Counted,
    Face,
    FaceDown,
    Feature,
    Items,
    LaidTile,
    Nature,
    Offer,
    Stack,
)

MOST_POINTS = 1_000
MOST_ITEMS = 200
"""The limit on the entries of each list and table in a file."""

_FILTERS: dict[Counted, tuple[str, ...]] = {
    "buildings": ("colour", "height", "min_height", "beside"),
    "colour-sets": ("colours", "height", "min_height", "beside"),
    "heights": ("colour", "height", "min_height", "beside"),
    "areas": ("of", "min_size"),
    "largest-area": ("of",),
}
_TERRAIN_OF = {terrain[0]: terrain for terrain in TERRAINS}


def _within_limit(items: Any) -> Any:
    if isinstance(items, list | dict) and len(items) > MOST_ITEMS:
        raise InputError(f"{len(items):,} entries are past the limit of {MOST_ITEMS}", "Use fewer.")
    return items


def _read_feature(text: Any) -> Any:
    if not isinstance(text, str):
        return text
    word, colon, name = (part.strip() for part in text.partition(":"))
    kind = choose(word, (*NATURES, MONUMENT, WILD), "kind of feature")
    if kind in NATURES and not name:
        raise InputError(f"a {kind} feature needs a name", f'Write it as "{kind}:name".')
    if kind not in NATURES and colon:
        raise InputError(f"a {kind} has no name", f'Write it as "{kind}".')
    return f"{kind}:{name.casefold()}" if name else kind


def _read_face_down(word: Any) -> FaceDown:
    """Singular and plural are alike."""
    for kind, row in ROW_OF.items():
        if fold(word) in (row, row.removesuffix("s")):
            return kind
    return choose(word, ROW_OF, "kind of face-down offer")


def _read_face(drawing: str | list[str]) -> Face:
    text = (drawing if isinstance(drawing, str) else "/".join(drawing)).strip().lower()
    rows = ["".join(row.split()) for row in re.split(r"\s*[/\n]\s*", text[:200])]
    if [len(row) for row in rows] != [2, 2]:
        cure = 'Write the top row and the bottom row, as "pw/rb".'
        raise InputError(f"{text!r:.60} is not a tile of 2x2 spaces", cure)
    for index, letter in enumerate("".join(rows)):
        if letter not in _TERRAIN_OF:
            cause = f"unknown mark {letter!r} at row {index // 2}, column {index % 2}"
            raise InputError(cause, "Use p for park, w for water, and r, b, g or y for a colour.")
    return tuple(_TERRAIN_OF[letter] for row in rows for letter in row)


Limited = BeforeValidator(_within_limit)
_Colour = Annotated[Colour, spelt(Colour, "colour")]
_FeatureName = Annotated[str, BeforeValidator(_read_feature)]
_Height = Annotated[int, Field(ge=1, le=TALLEST)]
_Point = tuple[Coordinate, Coordinate]


class BuildingsEntry(FileModel):
    red: Natural = 0
    blue: Natural = 0
    green: Natural = 0
    yellow: Natural = 0


class CardEntry(FileModel):
    count: Annotated[Counted, spelt(Counted, "count")]
    points: Natural
    colour: _Colour | None = None
    colours: list[_Colour] | None = None
    """A set has one stack in each of these; by default, all four."""
    height: _Height | None = None
    min_height: _Height | None = None
    beside: Annotated[Nature, spelt(Nature, "neighbour")] | None = None
    of: Annotated[AreaKind, spelt(AreaKind, "kind of area")] | None = None
    min_size: Natural | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        filters = _FILTERS[self.count]
        for key in CardEntry.model_fields:
            if key not in ("count", "points", *filters) and getattr(self, key) is not None:
                cure = f"It takes {listed(filters)}."
                raise InputError(f"{self.count} has no filter {key!r}", cure, key=(key,))
        if "of" in filters and self.of is None:
            raise InputError("'of' is missing", "Add park, water, city or a colour.")
        if self.colours is not None and not 0 < len(self.colours) == len(set(self.colours)):
            cause = "a set needs one or more different colours"
            raise InputError(cause, "List each of them once.", key=("colours",))
        if self.points > MOST_POINTS:
            cause = f"{self.points:,} points are past the limit of {MOST_POINTS:,}"
            raise InputError(cause, "Use fewer.", key=("points",))
        return self

    def card(self) -> Card:
        colours = (self.colour,) if self.colour else tuple(self.colours or COLOURS)
        filters = self.model_dump(exclude_none=True, include={*_FILTERS[self.count]} - {"colour"})
        filters["colours"] = colours
        return Card(Count(self.count, **filters), self.points)


class AchievementEntry(CardEntry):
    at_least: Natural
    claimed: bool = False
    """Once claimed, it scores whatever the layout."""

    def achievement(self) -> Achievement:
        return Achievement(self.card().count, self.at_least, self.points, self.claimed)


class HandEntry(FileModel):
    buildings: BuildingsEntry = Field(default_factory=BuildingsEntry)
    """Pieces of each colour."""
    features: Annotated[list[_FeatureName], Limited] = Field(default_factory=list)
    """Each is "park:NAME", "water:NAME", "monument" or "wild". Letter case does not matter."""

    def items(self) -> Items:
        pieces = {colour: n for colour in COLOURS if (n := getattr(self.buildings, colour))}
        return Items(buildings=pieces, features=tuple(self.features))


class ItemsEntry(HandEntry):
    tiles: Annotated[dict[str, str | list[str]], Limited] = Field(default_factory=dict)
    """Top row / bottom row: p park, w water, and r, b, g or y a city space of that colour."""
    cards: Annotated[list[CardEntry], Limited] = Field(default_factory=list)

    def items(self) -> Items:
        tiles = {}
        for name, drawing in self.tiles.items():
            with at_key("tiles", name):
                tiles[name] = _read_face(drawing)
        return replace(super().items(), tiles=tiles, cards=tuple(c.card() for c in self.cards))


class OfferEntry(ItemsEntry):
    hidden: Annotated[FaceDown, BeforeValidator(_read_face_down)] | None = None
    """What it is, if it lies face down or is drawn from the bag."""

    def offer(self) -> Offer:
        items = self.items()
        if self.hidden and items.rows:
            cause = f"a hidden offer cannot list its {items.rows[0]}"
            raise InputError(cause, "Make them two offers, or drop 'hidden'.", key=("hidden",))
        return Offer(**vars(items), hidden=self.hidden)


class TileEntry(FileModel):
    piece: Text
    at: _Point
    """A tile position: tile [r, c] holds spaces [2r, 2c] to [2r+1, 2c+1]."""
    turns: Coordinate = 0
    """Clockwise quarter turns."""

    def placement(self) -> LaidTile:
        return LaidTile(self.piece, self.at, self.turns % 4)


class StackEntry(FileModel):
    building: _Colour
    space: _Point
    height: Natural = 1

    def placement(self) -> Stack:
        return Stack(self.building, self.space, self.height)


class FeatureEntry(FileModel):
    feature: _FeatureName
    space: _Point

    def placement(self) -> Feature:
        return Feature(self.feature, self.space)


def _form_of(table: Any) -> str | None:
    keys = {fold(key) for key in table} if isinstance(table, dict) else set()
    return next((f"a {form}" for form in ("piece", "building", "feature") if form in keys), None)


AnyPlacementEntry = Annotated[
    Annotated[TileEntry, Tag("a piece")]
    | Annotated[StackEntry, Tag("a building")]
    | Annotated[FeatureEntry, Tag("a feature")],
    Discriminator(
        _form_of,
        custom_error_type="placement",
        custom_error_message="A placement is a table with the key piece, building or feature",
    ),
]
