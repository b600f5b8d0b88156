"""A position as the engines see it: what is left to cover, and with what."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from ...answers import Json
from ...bitboard import Cover, Table, enumerate_placements
from ...geometry import Shape
from .position import Placement, Position


@dataclass(frozen=True)
class Problem:
    position: Position
    table: Table
    cover: Cover
    """Its pieces are numbered as the position's."""

    @classmethod
    def of(cls, position: Position) -> Problem:
        free = position.board - Shape.union(shape for _, shape in position.laid)
        used = Counter(name for name, _ in position.laid)
        ranges = [
            (
                piece.least - used[piece.name],
                None if piece.most is None else piece.most - used[piece.name],
            )
            for piece in position.pieces
        ]
        forms = [
            () if most == 0 else piece.forms
            for piece, (_, most) in zip(position.pieces, ranges, strict=True)
        ]
        table = enumerate_placements(free, forms)
        return cls(position, table, Cover.of(table, ranges, position.optional & free))

    def placement(self, number: int) -> Placement:
        name = self.position.pieces[self.table.piece[number]].name
        return Placement(name, self.table.shape(number))

    def layout(self, chosen: Iterable[int]) -> list[Json]:
        """An answer's `placements`: what was laid, and then what was chosen."""
        placements = [*self.position.laid, *map(self.placement, chosen)]
        return [placement.to_json() for placement in placements]
