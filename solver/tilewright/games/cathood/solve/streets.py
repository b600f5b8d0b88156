"""The street grid as the solver sees it, and every way to walk, rotate or swap on it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ....answers import Json
from ....geometry import Square
from ..position import RESOURCES, Position, Tile

Board = tuple[Tile, ...]
"""The tiles, row by row."""

Face = tuple[int, int]
"""A tile's index in a board, and one of its sides."""

Route = tuple[Square, ...]

_NORTH, _EAST, _SOUTH, _WEST = range(4)
_MOVES_REMEMBERED = 4096


class Move(NamedTuple):
    """A walk, rotation or swap, with those of its effects that do not depend on the purse."""

    step: Json
    board: Board
    cat: Square
    passed: tuple[str, ...]
    """Resources that are taken on the way, before any coffee."""
    reached: tuple[str, ...]
    trades: int
    has_bee: bool


class Streets:
    def __init__(self, position: Position) -> None:
        self.rows, self.columns = position.size
        self.others = set(position.others)
        # Bound to this grid, so that the caches end with the search.
        self.faces = cache(self._faces)
        self.routes = cache(self._routes)
        self.dog_escapes = cache(self._dog_escapes)
        self.relevant_tiles = cache(self._relevant_tiles)
        self.moves = lru_cache(_MOVES_REMEMBERED)(self._moves)

    def place_of(self, tile: int) -> list[int]:
        return list(divmod(tile, self.columns))

    def _moves(self, board: Board, cat: Square, action: str, actions_after: int) -> list[Move]:
        if action == "rotate":
            return list(self._rotations(board, cat, self.relevant_tiles(cat, actions_after)))
        if action == "swap":
            return list(self._swaps(board, cat, self.relevant_tiles(cat, actions_after)))
        return list(self._walks(board, cat, action))

    def _walks(self, board: Board, cat: Square, action: str) -> Iterator[Move]:
        for route in self.routes(cat, action):
            passed = [side for space in route[:-1] for side in self._sides(board, space)]
            step = {"action": action, "route": route}
            yield from self._stops(step, board, route[-1], self._sides(board, route[-1]), passed)

    def _rotations(self, board: Board, cat: Square, tiles: frozenset[int]) -> Iterator[Move]:
        for tile in sorted(tiles):
            for turn, shift in (("clockwise", 3), ("anticlockwise", 1)):
                turned = replaced(board, tile, board[tile][shift:] + board[tile][:shift])
                step = {"action": "rotate", "tile": self.place_of(tile), "turn": turn}
                sides = [turned[tile][side] for it, side in self.faces(cat) if it == tile]
                yield from self._stops(step, turned, cat, sides, [])

    def _swaps(self, board: Board, cat: Square, tiles: frozenset[int]) -> Iterator[Move]:
        for between in sorted({space for tile in tiles for space in self._around(tile)}):
            if len(self.faces(between)) == 2 and between != cat and between not in self.others:
                (one, _), (other, _) = self.faces(between)
                swapped = replaced(replaced(board, one, board[other]), other, board[one])
                step = {"action": "swap", "tiles": [self.place_of(one), self.place_of(other)]}
                sides = [swapped[it][side] for it, side in self.faces(cat) if it in (one, other)]
                yield from self._stops(step, swapped, cat, sides, [])

    def _stops(
        self, step: Json, board: Board, cat: Square, sides: list[str], passed: list[str]
    ) -> Iterator[Move]:
        ends = [(step, cat, sides, sides)]
        if "dog" in sides:
            ends = []
            for escape in self.dog_escapes(cat):
                there = self._sides(board, escape)
                ends.append((step | {"dog": escape}, escape, there, sides + there))
        for full_step, end, shops, met in ends:
            trades = 2 * met.count("coffee")
            yield Move(full_step, board, end, _shops(passed), _shops(shops), trades, "bee" in met)

    def _sides(self, board: Board, space: Square) -> list[str]:
        return [board[tile][side] for tile, side in self.faces(space)]

    def _faces(self, space: Square) -> tuple[Face, ...]:
        row, column = space[0] // 2, space[1] // 2
        if space[0] % 2:
            beside = ((row, column - 1, _EAST), (row, column, _WEST))
        else:
            beside = ((row - 1, column, _SOUTH), (row, column, _NORTH))
        return tuple(
            (i * self.columns + j, side)
            for i, j, side in beside
            if 0 <= i < self.rows and 0 <= j < self.columns
        )

    def _around(self, tile: int) -> list[Square]:
        row, column = (2 * index + 1 for index in self.place_of(tile))
        return [(row - 1, column), (row, column + 1), (row + 1, column), (row, column - 1)]

    def _routes(self, cat: Square, action: str) -> tuple[Route, ...]:
        if action == "line":
            longest = [self._line(cat, way) for way in (2, -2)]
        else:
            longest = [self._diagonal(cat, down, right) for down in (1, -1) for right in (1, -1)]
        routes = (route[:length] for route in longest for length in range(1, len(route) + 1))
        return tuple(sorted(dict.fromkeys(routes), key=len))

    def _line(self, cat: Square, way: int) -> Route:
        (row, column), route = cat, []
        for _ in range(2):
            if row % 2:
                row = (row + way) % (2 * self.rows)
            else:
                column = (column + way) % (2 * self.columns)
            route.append((row, column))
        return tuple(route)

    def _diagonal(self, cat: Square, down: int, right: int) -> Route:
        (row, column), route = cat, []
        for _ in range(3):
            if not 0 <= row + down <= 2 * self.rows:
                down = -down
            if not 0 <= column + right <= 2 * self.columns:
                right = -right
            row, column = row + down, column + right
            route.append((row, column))
        return tuple(route)

    def _dog_escapes(self, cat: Square) -> list[Square]:
        routes = self.routes(cat, "line") + self.routes(cat, "diagonal")
        return sorted({route[0] for route in routes} - {cat})

    def _relevant_tiles(self, cat: Square, actions_after: int) -> frozenset[int]:
        """The tiles that can matter in this turn. To move any other only wastes a disc."""
        if actions_after > 1:
            return frozenset(range(self.rows * self.columns))
        spaces = {cat}
        if actions_after:
            spaces |= {route[-1] for it in ("line", "diagonal") for route in self.routes(cat, it)}
            spaces |= {escape for space in spaces for escape in self.dog_escapes(space)}
            spaces |= {space for tile, _ in self.faces(cat) for space in self._around(tile)}
        return frozenset(tile for space in spaces for tile, _ in self.faces(space))


def replaced(board: Board, index: int, tile: Tile) -> Board:
    return (*board[:index], tile, *board[index + 1 :])


def _shops(sides: list[str]) -> tuple[str, ...]:
    return tuple([side for side in sides if side in RESOURCES])
