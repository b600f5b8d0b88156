"""A position as both engines see it: what is fixed, where tiles may go, and what is sought.

A *place* holds one tile, and a tile has four *spaces*. The neighbourhood may grow in any direction,
so each engine works within one *frame* at a time: a rectangle of places in which it could end.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, islice, product
from typing import NamedTuple

from ....geometry import Shape, Square, neighbours, regions
from ..position import (
    AREA_POINTS,
    COLOURS,
    NATURES,
    WILD,
    AreaKind,
    Colour,
    Face,
    Feature,
    LaidTile,
    Layout,
    Position,
    Stack,
    Terrain,
)

_FEW_LOOSE_TILES = 5
_WORTH_OF_A_GOAL = 8
"""When only the achievements matter, each is worth this, which suits the annealing schedule."""


def turned(face: Face, turns: int) -> Face:
    for _ in range(turns):
        face = face[2], face[0], face[3], face[1]
    return face


def different_turns(face: Face) -> list[int]:
    faces = [turned(face, turns) for turns in range(4)]
    return [turns for turns in range(4) if faces[turns] not in faces[:turns]]


def spaces_at(place: Square) -> list[Square]:
    """The four spaces of the tile at this place, in reading order."""
    return [(2 * place[0] + down, 2 * place[1] + right) for down in (0, 1) for right in (0, 1)]


def around(square: Square) -> list[Square]:
    """The four neighbours of a square, in reading order."""
    return sorted((row, column) for _, (row, column), _ in neighbours(square))


def are_joined(places: Iterable[Square]) -> bool:
    return len(regions(Shape.from_squares(places))) <= 1


def terrains_in(kind: AreaKind) -> set[str]:
    return {kind} if kind in NATURES else {WILD, *(COLOURS if kind == "city" else [kind])}


class Found(NamedTuple):
    rank: int
    layout: Layout


@dataclass(frozen=True)
class Frame:
    """A rectangle of tile places, within which the neighbourhood may end."""

    top: int
    left: int
    rows: int
    columns: int
    footprint: tuple[Square, ...] = ()
    """Places for the loose tiles that join everything up."""

    @property
    def places(self) -> list[Square]:
        rows, columns = range(self.rows), range(self.columns)
        return [(self.top + row, self.left + column) for row, column in product(rows, columns)]


@dataclass(frozen=True)
class Problem:
    """Engines maximise the *rank*, `total * scale + achievement points`: those break ties."""

    position: Position
    scores_features: bool = True

    @classmethod
    def of_achievements(cls, position: Position) -> Problem:
        goals = tuple(replace(each, points=_WORTH_OF_A_GOAL) for each in position.achievements)
        return cls(replace(position, cards=(), achievements=goals), scores_features=False)

    @property
    def scale(self) -> int:
        return 1 + sum(achievement.points for achievement in self.position.achievements)

    @property
    def rank_of_all_achievements(self) -> int:
        return (self.scale - 1) * (self.scale + 1)

    @property
    def is_wide_open(self) -> bool:
        """Whether so many tiles are loose that an exact search seldom ends."""
        return len(self.position.loose) > _FEW_LOOSE_TILES

    @property
    def most_feature_points(self) -> int:
        """A bound on the features' points: none earns more than its share of a full set."""
        features = min(self.feature_supply.total(), 4 * len(self.position.tiles))
        return features * AREA_POINTS[-1] // (len(AREA_POINTS) - 1) * self.scores_features

    @cached_property
    def ground(self) -> dict[Square, Terrain]:
        """What is printed on each space of the laid tiles."""
        return dict(shown for tile in self.position.laid for shown in self.shown_by(tile))

    @cached_property
    def stacks(self) -> dict[Square, Stack]:
        return {item.space: item for item in self.position.placed if isinstance(item, Stack)}

    @cached_property
    def features(self) -> dict[Square, str]:
        return {item.space: item.name for item in self.position.placed if isinstance(item, Feature)}

    @cached_property
    def piece_supply(self) -> dict[Colour, int]:
        """The pieces of each colour, in hand or already placed."""
        supply = {colour: self.position.buildings.get(colour, 0) for colour in COLOURS}
        for stack in self.stacks.values():
            supply[stack.colour] += stack.height
        return supply

    @cached_property
    def feature_supply(self) -> Counter[str]:
        """The copies of each feature, in hand or already placed."""
        return Counter([*self.position.features, *self.features.values()])

    @cached_property
    def frames(self) -> list[Frame]:
        """The largest frames, which between them hold every completion. Empty if there is none."""
        return [
            replace(frame, footprint=footprint)
            for frame in _largest(list(self._rectangles()))
            for footprint in islice(self.footprints(frame), 1)
        ]

    @cached_property
    def free_places(self) -> list[Square]:
        """Where a loose tile may lie: in some frame, and near enough to be joined up."""
        laid, reach = [tile.at for tile in self.position.laid], len(self.position.loose)
        places = {place for frame in self.frames for place in frame.places}.difference(laid)
        return sorted(
            (row, column)
            for row, column in places
            if min((abs(row - r) + abs(column - c) for r, c in laid), default=0) <= reach
        )

    def shown_by(self, tile: LaidTile) -> Iterator[tuple[Square, Terrain]]:
        face = turned(self.position.tiles[tile.piece], tile.turns)
        return zip(spaces_at(tile.at), face, strict=True)

    def footprints(self, frame: Frame) -> Iterator[tuple[Square, ...]]:
        """Each set of places for the loose tiles that joins everything up."""
        laid = [tile.at for tile in self.position.laid]
        free = [place for place in frame.places if place not in laid]
        for footprint in combinations(free, len(self.position.loose)):
            if are_joined([*laid, *footprint]):
                yield footprint

    def plain_layout(self, frame: Frame) -> Layout:
        """Every tile laid, and nothing else added."""
        tiles = map(LaidTile, self.position.loose, frame.footprint)
        return (*self.position.placed, *tiles)

    def _rectangles(self) -> Iterator[Frame]:
        laid, loose = [tile.at for tile in self.position.laid], len(self.position.loose)
        height, width = self.position.size
        if not laid:
            # Turning or shifting a whole neighbourhood changes nothing.
            yield Frame(0, 0, max(1, min(height, loose)), max(1, min(width, loose)))
            return
        rows, columns = zip(*laid, strict=True)
        for down, across in dict.fromkeys([(height, width), (width, height)]):
            for (top, tall), (left, wide) in product(
                _spans(min(rows), max(rows), down, loose),
                _spans(min(columns), max(columns), across, loose),
            ):
                yield Frame(top, left, tall, wide)


def _spans(first: int, last: int, most: int, growth: int) -> list[tuple[int, int]]:
    """The start and length of each longest span that `first` to `last` can grow into."""
    length = min(most, last - first + 1 + growth)
    return [(start, length) for start in range(last - length + 1, first + 1)]


def _largest(frames: list[Frame]) -> list[Frame]:
    places = {frame: set(frame.places) for frame in frames}
    return [frame for frame in places if not any(places[frame] < each for each in places.values())]
