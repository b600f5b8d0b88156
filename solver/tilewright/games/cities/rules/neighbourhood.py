"""A neighbourhood as the rule checker sees it: built up item by item, each by the rules."""

from collections.abc import Collection, Iterator

from ....answers import Foul, place_in_words
from ....geometry import Shape, Square, regions
from ..position import (
    COLOURS,
    HEIGHTS,
    MONUMENT,
    NATURES,
    TALLEST,
    WILD,
    AreaKind,
    Face,
    Feature,
    LaidTile,
    Layout,
    Position,
    Stack,
    Terrain,
    kind_of,
)
from ..words import feature_in_words

_CLOCKWISE = ((0, 0), (0, 1), (1, 1), (1, 0))


def spaces_of(face: Face, at: Square = (0, 0), turns: int = 0) -> dict[Square, Terrain]:
    spaces = {}
    for corner, (row, column) in enumerate(_CLOCKWISE):
        down, right = _CLOCKWISE[(corner + turns) % 4]
        spaces[2 * at[0] + down, 2 * at[1] + right] = face[2 * row + column]
    return spaces


def groups(squares: Collection[Square]) -> list[tuple[Square, ...]]:
    """The parts that are joined edge to edge, in reading order."""
    return sorted(region.squares for region in regions(Shape.from_squares(squares)))


class Neighbourhood:
    def __init__(self, position: Position, layout: Layout) -> None:
        """A layout is in no order, so tiles go down first, and stacks last. Raises `Foul`."""
        self.position = position
        self.tiles: dict[Square, LaidTile] = {}
        self.terrain: dict[Square, str] = {}
        """A space under a wild has the terrain `wild`."""
        self.features: dict[Square, str] = {}
        self.stacks: dict[Square, Stack] = {}
        order = (LaidTile, Feature, Stack)
        for index, item in sorted(enumerate(layout), key=lambda pair: order.index(type(pair[1]))):
            try:
                match item:
                    case LaidTile():
                        self._lay(item)
                    case Feature():
                        self._set(item)
                    case Stack():
                        self._build(item)
            except Foul as foul:
                key, reason = f"placements[{index}]", foul.reason
                raise Foul(reason.kind, f"{key}: {reason.text}", key=key, **reason.data) from None

    @property
    def is_complete(self) -> bool:
        return len(self.tiles) == len(self.position.tiles)

    def areas(self, kind: AreaKind) -> list[tuple[Square, ...]]:
        if kind in NATURES:
            terrains = {str(kind)}
        else:
            terrains = {WILD, *(COLOURS if kind == "city" else [kind])}
        return groups([space for space, terrain in self.terrain.items() if terrain in terrains])

    def beside(self, space: Square) -> Iterator[str | None]:
        row, column = space
        for near in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            yield self.terrain.get(near)

    def _lay(self, tile: LaidTile) -> None:
        if any(other.piece == tile.piece for other in self.tiles.values()):
            raise Foul("too-many", f"tile {tile.piece} is laid twice", piece=tile.piece)
        if other := self.tiles.get(tile.at):
            text = f"tile {tile.piece} lies on tile {other.piece}; a position holds one tile"
            raise Foul("overlap", text, piece=tile.piece)
        spans = [max(line) - min(line) + 1 for line in zip(tile.at, *self.tiles, strict=True)]
        size = self.position.size
        if min(spans) > min(size) or max(spans) > max(size):
            text = (
                f"tile {tile.piece} makes the neighbourhood {spans[0]}x{spans[1]}; "
                f"it must stay within {size[0]}x{size[1]}"
            )
            raise Foul("size", text, piece=tile.piece)
        self.tiles[tile.at] = tile
        self.terrain.update(spaces_of(self.position.tiles[tile.piece], tile.at, tile.turns))

    def _set(self, feature: Feature) -> None:
        name, space = feature
        kind, terrain = kind_of(name), self._terrain_at(space)
        if space in self.features:
            there = feature_in_words(self.features[space])
            raise _foul("overlap", space, f"has {there}", "one feature a space")
        if kind in NATURES and terrain != kind:
            raise _foul("terrain", space, f"is {terrain}", f"a {kind} feature goes on {kind}")
        if kind == MONUMENT and terrain in NATURES:
            raise _foul("terrain", space, f"is {terrain}", "a monument goes on a city space")
        self.features[space] = name
        if kind == WILD:
            self.terrain[space] = WILD

    def _build(self, stack: Stack) -> None:
        colour, space, height = stack
        terrain = self._terrain_at(space)
        if height not in HEIGHTS:
            rule = f"a stack has 1 to {TALLEST} pieces"
            raise _foul("height", space, f"has a stack of height {height}", rule)
        if terrain not in (colour, WILD):
            rule = f"a {colour} stack goes on a {colour} city space or a wild space"
            raise _foul("terrain", space, f"is {terrain}", rule)
        if space in self.stacks:
            raise _foul("overlap", space, "has a stack", "one stack a space")
        if self.features.get(space) == MONUMENT:
            raise _foul("overlap", space, "has a monument", "a monument's space has no building")
        self.stacks[space] = stack

    def _terrain_at(self, space: Square) -> str:
        if space not in self.terrain:
            raise _foul("off-board", space, "is on no tile", "stacks and features go on laid tiles")
        return self.terrain[space]


def _foul(kind: str, space: Square, fact: str, rule: str) -> Foul:
    return Foul(kind, f"the space at {place_in_words(space)} {fact} ({rule})", space=space)
