"""Move generation: the ways to place what is in hand, by a beam search over the items.

Items are placed one at a time, and equal results are merged. A pile is held here as one Python
integer, with plane `n` at bit `64 * n`, so that it can be hashed.

Limits: one loose tile and eight other items. Past the beam's width, unpromising turns are lost.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ....compiled.bits import Words
from ....geometry import Square
from ..position import (
    COLOURS,
    MONUMENT,
    TALLEST,
    TERRAINS,
    WILD,
    Feature,
    Items,
    LaidTile,
    Layout,
    Placement,
    Position,
    Stack,
    adding,
    kind_of,
)
from .encoding import Encoding
from .kernels import planes
from .kernels.heuristic import evaluate_all
from .problem import Frame, Problem, are_joined, around, different_turns, spaces_at, turned

_WORD = (1 << 64) - 1
_MOST_ITEMS = 8
_BEAM_WIDTH = 600


@dataclass(frozen=True)
class Alignment:
    """Maps the laid tiles to the top left of a fixed frame, turned if they only fit that way."""

    top: int
    left: int
    rows: int
    columns: int
    frame: Frame

    @cached_property
    def is_turned(self) -> bool:
        return self.rows > self.frame.rows

    @property
    def slack(self) -> tuple[int, int]:
        rows, columns = (self.columns, self.rows) if self.is_turned else (self.rows, self.columns)
        return self.frame.rows - rows, self.frame.columns - columns

    def index(self, space: Square) -> int:
        row, column = space[0] - 2 * self.top, space[1] - 2 * self.left
        if self.is_turned:
            row, column = column, 2 * self.rows - 1 - row
        return row * 2 * self.frame.columns + column

    def space(self, index: int) -> Square:
        row, column = divmod(index, 2 * self.frame.columns)
        if self.is_turned:
            row, column = 2 * self.rows - 1 - column, row
        return row + 2 * self.top, column + 2 * self.left


class Turn(NamedTuple):
    alignment: Alignment
    pile: int
    moves: Layout
    """A stack may be here several times, each higher than the last."""
    rank: int = 0
    heuristic: float = 0.0

    @property
    def items_placed(self) -> int:
        """The pieces and features on the board, those of earlier turns included."""
        return (self.pile >> 64 * planes.STOREY).bit_count()

    def layout(self, position: Position) -> Layout:
        layout = position.placed
        for move in self.moves:
            layout = adding(layout, move)
        return layout


class TurnGenerator:
    """The turns of a position in which an offer is taken. Its tiles must fit within its size."""

    def __init__(self, position: Position, pool: Items) -> None:
        self.position = position
        self._frame = Frame(0, 0, min(position.size), max(position.size))
        features = (*position.features, *pool.features)
        features += tuple(item.name for item in position.placed if isinstance(item, Feature))
        self.problem = Problem(replace(position, placed=(), features=features))
        self.encoding = Encoding(self.problem, self._frame)
        self._planes = len(self.encoding.board.supply)
        self._starts: dict[Alignment, int] = {}

    def listed(self) -> tuple[list[Turn], bool]:
        """TurnGenerator that lay every tile, and whether they are all that there are."""
        position, hand = self.position, self.position.hand
        if len(position.loose) > 1 or hand.total() > _MOST_ITEMS:
            return [], False
        turns, are_all = [self._making(moves) for moves in self._ways_to_lay()], True
        for name in sorted(hand.elements(), key=lambda name: (name != WILD, name)):
            if len(turns) > _BEAM_WIDTH:
                turns = sorted(self._evaluated(turns), key=lambda turn: -turn.heuristic)
                turns, are_all = turns[:_BEAM_WIDTH], False
            grown = (new for turn in turns for new in self._placing(turn, name))
            turns = list({(turn.alignment, turn.pile): turn for turn in (*turns, *grown)}.values())
        return self._evaluated(turns), are_all

    def to(self, layout: Layout) -> Turn:
        moves = tuple(item for item in layout if item not in self.position.placed)
        return self._evaluated([self._making(moves)])[0]

    def words(self, turns: list[Turn]) -> Words:
        content = b"".join(turn.pile.to_bytes(8 * self._planes, "little") for turn in turns)
        return np.frombuffer(content, "<u8").astype(np.uint64).reshape(-1, self._planes)

    def _evaluated(self, turns: list[Turn]) -> list[Turn]:
        ranks, heuristics = np.zeros(len(turns), np.int64), np.zeros(len(turns))
        evaluate_all(
            self.encoding.board, self.encoding.scoring, self.words(turns), ranks, heuristics
        )
        figures = zip(turns, ranks.tolist(), heuristics.tolist(), strict=True)
        return [Turn(*turn[:3], rank, heuristic) for turn, rank, heuristic in figures]

    def _ways_to_lay(self) -> Iterator[Layout]:
        laid = {tile.at for tile in self.position.laid}
        if not self.position.loose:
            yield from [()] * are_joined(laid)
            return
        (name,) = self.position.loose
        near = {neighbour for place in laid for neighbour in around(place)}
        for place in sorted(near - laid) or [(0, 0)]:
            if min(self._align([*laid, place]).slack) >= 0 and are_joined(laid | {place}):
                for turns in different_turns(self.position.tiles[name]):
                    yield (LaidTile(name, place, turns),)

    def _align(self, places: list[Square]) -> Alignment:
        rows, columns = zip(*places or [(0, 0)], strict=True)
        top, left = min(rows), min(columns)
        return Alignment(top, left, max(rows) - top + 1, max(columns) - left + 1, self._frame)

    def _making(self, moves: Layout) -> Turn:
        placed = self.position.placed
        alignment = self._align(
            [item.at for item in (*placed, *moves) if isinstance(item, LaidTile)]
        )
        if alignment not in self._starts:
            self._starts[alignment] = sum(self._bits(alignment, item) for item in placed)
        pile = self._starts[alignment]
        for move in moves:
            pile |= self._bits(alignment, move)
        return Turn(alignment, pile, moves)

    def _bits(self, alignment: Alignment, item: Placement) -> int:
        match item:
            case LaidTile(name, place, turns):
                face = map(TERRAINS.index, turned(self.position.tiles[name], turns))
                shown = zip(face, spaces_at(place), strict=True)
                return sum(1 << 64 * plane + alignment.index(space) for plane, space in shown)
            case Stack(colour, space, height):
                on = [self.encoding.plane_of(colour), *range(planes.STOREY, planes.STOREY + height)]
                return sum(1 << 64 * plane for plane in on) << alignment.index(space)
            case Feature(name, space):
                return 1 << 64 * self.encoding.plane_of(name) + alignment.index(space)

    def _placing(self, turn: Turn, name: str) -> Iterator[Turn]:
        alignment, pile, moves = turn[:3]
        words = [pile >> 64 * plane & _WORD for plane in range(self._planes)]
        plane = self.encoding.plane_of(name)
        if name in COLOURS:
            colour = plane - planes.STACK
            ground = words[planes.PRINTED + colour] | words[planes.WILD]
            ground &= ~words[planes.MONUMENT] & ~words[planes.STOREY]
            storeys = words[planes.STOREY : planes.STOREY + TALLEST]
            for index in _indices(ground | words[plane] & ~storeys[-1]):
                height = sum(storey >> index & 1 for storey in storeys)
                bits = (1 << 64 * plane | 1 << 64 * (planes.STOREY + height)) << index
                stack = Stack(COLOURS[colour], alignment.space(index), height + 1)
                yield Turn(alignment, pile | bits, (*moves, stack))
            return
        for index in self._spaces_for(name, words):
            feature = Feature(name, alignment.space(index))
            yield Turn(alignment, pile | 1 << 64 * plane + index, (*moves, feature))

    def _spaces_for(self, name: str, words: list[int]) -> Iterator[int]:
        """The empty spaces of a park or water area are alike, so the first stands for them all."""
        free = ~sum(words[planes.WILD :]) & ~words[planes.STOREY]
        if name in (WILD, MONUMENT):
            first = planes.PARK if name == WILD else planes.PRINTED
            yield from _indices(sum(words[first : planes.TILE_NUMBER]) & free)
            return
        kind = words[planes.PARK if kind_of(name) == "park" else planes.WATER] & ~words[planes.WILD]
        while spaces := kind & free:
            first_space = spaces & -spaces
            yield first_space.bit_length() - 1
            kind &= ~self._area(first_space, kind)

    def _area(self, seed: int, within: int) -> int:
        board = self.encoding.board
        width, area = int(board.width), 0
        while seed:
            area |= seed
            left, right = seed & int(board.all_but_left), seed & int(board.all_but_right)
            seed = (left >> 1 | right << 1 | seed >> width | seed << width) & within & ~area
        return area


def _indices(spaces: int) -> Iterator[int]:
    while spaces:
        yield (spaces & -spaces).bit_length() - 1
        spaces &= spaces - 1
