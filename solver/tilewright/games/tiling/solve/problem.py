"""A position as the engines see it: what is left to cover, and with what."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ....answers import Json
from ....bitboard import Cover, PlacementTable, enumerate_placements
from ..position import Placement, Position


@dataclass(frozen=True)
class Problem:
    position: Position
    table: PlacementTable
    cover: Cover
    """Its pieces are numbered as the position's."""

    @classmethod
    def of(cls, position: Position) -> Problem:
        free, left = position.free, position.left_to_lay
        pieces = zip(position.pieces, left, strict=True)
        forms = [() if most == 0 else piece.forms for piece, (_, most) in pieces]
        table = enumerate_placements(free, forms, position.lattice)
        return cls(position, table, Cover.of(table, left, position.optional & free))

    def placement(self, number: int) -> Placement:
        name = self.position.pieces[self.table.piece[number]].name
        return Placement(name, self.table.shape(number))

    def layout(self, chosen: Iterable[int]) -> list[Json]:
        """An answer's `placements`: what was laid, and then what was chosen."""
        placements = [*self.position.laid, *map(self.placement, chosen)]
        return [placement.to_json() for placement in placements]
