"""A position as the engines see it: what is left to cover, and with what."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ....answers import Json
from ....bitboard import Cover, PlacementTable, enumerate_placements
from ....geometry import Shape
from ..position import Placement, Position


@dataclass(frozen=True)
class Problem:
    position: Position
    free: Shape
    ranges: list[tuple[int, int | None]]
    """The least and most copies of each piece that are still to be laid."""
    table: PlacementTable
    cover: Cover
    """Its pieces are numbered as the position's."""

    @classmethod
    def of(cls, position: Position) -> Problem:
        free = position.board - Shape.union(shape for _, shape in position.laid)
        laid = Counter(name for name, _ in position.laid)
        ranges, forms = [], []
        for piece in position.pieces:
            most = None if piece.most is None else piece.most - laid[piece.name]
            ranges.append((max(piece.least - laid[piece.name], 0), most))
            forms.append(() if most == 0 else piece.forms)
        table = enumerate_placements(free, forms, position.lattice)
        return cls(position, free, ranges, table, Cover.of(table, ranges, position.optional & free))

    def placement(self, number: int) -> Placement:
        name = self.position.pieces[self.table.piece[number]].name
        return Placement(name, self.table.shape(number))

    def layout(self, chosen: Iterable[int]) -> list[Json]:
        """An answer's `placements`: what was laid, and then what was chosen."""
        placements = [*self.position.laid, *map(self.placement, chosen)]
        return [placement.to_json() for placement in placements]
