"""A lot as the engines see it: the studs that are still bare, and where blocks can go."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ....bitboard import PlacementTable, enumerate_placements
from ....geometry import SQUARES, Shape, Square
from ..position import TOP_LEVEL, Block, Card, Layout, Placement, Position


@lru_cache(maxsize=512)
def table_of(studs: Shape, blocks: tuple[Block, ...]) -> PlacementTable:
    """Every place for a block on these studs. Its pieces are numbered as `blocks`."""
    return enumerate_placements(studs, [block.forms for block in blocks], SQUARES)


def available(position: Position) -> tuple[Block, ...]:
    return tuple(block for block in position.blocks if position.stock[block.name] > 0)


@dataclass(frozen=True)
class Lot:
    card: Card
    built: Layout
    blocks: tuple[Block, ...]
    """The kinds of block that the reserve still has."""
    levels: int
    notches: int

    @classmethod
    def of(cls, position: Position, card: Card) -> Lot:
        built, notches = position.built_on(card), position.notches_on(card)
        return cls(card, built, available(position), position.levels, notches)

    @property
    def stacks_freely(self) -> bool:
        return self.levels == TOP_LEVEL

    def room(self, level: int) -> Shape:
        """The studs with nothing built on this level or above it."""
        taken = Shape.union(block.shape for block in self.built if block.level >= level)
        return self.card.cutout - taken

    @cached_property
    def bare(self) -> Shape:
        return self.room(1)

    @cached_property
    def roofed(self) -> tuple[Square, ...]:
        """The notches that are covered already."""
        ground = Shape.union(block.shape for block in self.built if block.level == 1)
        return (self.card.cutout - self.bare - ground).squares

    def table(self, level: int) -> PlacementTable:
        return table_of(self.room(level), self.blocks)

    def placement(self, level: int, table: PlacementTable, number: int) -> Placement:
        piece = self.blocks[table.piece[number]].name
        return Placement(self.card.name, level, piece, table.shape(number))

    def placements(self, level: int) -> Iterator[Placement]:
        """Every place on this level, whether or not anything holds a block up there."""
        table = self.table(level)
        return (self.placement(level, table, number) for number in range(len(table)))

    def moves(self, useful_only: bool = True) -> Iterator[Placement]:
        """What can be built now. A block on the top level is of use only over a bare stud."""
        if self.stacks_freely:
            tops = self._tops()
            for block in self.placements(self.levels):
                if not useful_only or block.shape.overlaps(self.bare):
                    yield block._replace(level=_landing(block, tops))
            return
        for level in range(1, self.levels + 1):
            below = Shape.union(block.shape for block in self.built if block.level == level - 1)
            if level > 1 and not below:
                return
            for move in self.placements(level):
                is_held = level == 1 or move.shape.overlaps(below)
                is_useful = level < self.levels or move.shape.overlaps(self.bare)
                if is_held and (is_useful or not useful_only):
                    yield move

    def stacked_up(self, cover: Sequence[Placement]) -> Layout:
        """A build from blocks that cover the bare studs, whatever levels they name.

        Blocks that the others make needless are left out. The rest are dropped one by one, each
        onto the highest block beneath it, filling one level before the next, large blocks first.
        """
        times = Counter(stud for block in (*self.built, *cover) for stud in block.shape.squares)
        waiting = []
        for block in sorted(cover, key=lambda block: (len(block.shape.parts), block.shape)):
            if all(times[stud] > 1 for stud in block.shape.squares):
                times.subtract(block.shape.squares)
            else:
                waiting.append(block)
        waiting.reverse()

        tops, build = self._tops(), []
        while waiting:
            level, later = min(_landing(block, tops) for block in waiting), []
            for block in waiting:
                if _landing(block, tops) == level:
                    build.append(block._replace(level=level))
                    tops.update(dict.fromkeys(block.shape.squares, level))
                else:
                    later.append(block)
            waiting = later
        return tuple(build)

    def _tops(self) -> dict[Square, int]:
        """The level of the highest block on each stud that has any."""
        upwards = sorted(self.built, key=lambda block: block.level)
        return {stud: block.level for block in upwards for stud in block.shape.squares}

    def sight_lines(self, stud: Square) -> list[frozenset[Square]]:
        """For each side of the lot, the cut-out studs that must be notches for it to see this."""
        row, column = stud
        across = [other for other in self.card.cutout.squares if other[0] == row]
        down = [other for other in self.card.cutout.squares if other[1] == column]
        return [
            frozenset(part)
            for line in (across, down)
            for part in (line[: line.index(stud)], line[line.index(stud) + 1 :])
        ]


def _landing(block: Placement, tops: Mapping[Square, int]) -> int:
    return 1 + max(tops.get(stud, 0) for stud in block.shape.squares)


def lots_of(position: Position) -> list[Lot]:
    return [Lot.of(position, card) for card in position.cards]
