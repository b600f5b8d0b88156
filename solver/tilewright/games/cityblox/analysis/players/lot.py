"""A lot under construction."""

from collections.abc import Iterable, Iterator, Sequence

from ...position import Placement
from ...solve.search.pricing import IMPOSSIBLE
from .blueprint import Blueprint, Move, Sizes


class PlayerLot:
    def __init__(self, name: str, blueprint: Blueprint) -> None:
        self.name, self.blueprint = name, blueprint
        self.notches = 0
        """The studs that its player means to leave as notches."""
        self.built: list[Move] = []
        self._ground = self._covered = 0
        self._places: dict[str, list[Move]] = {}

    @property
    def bare_studs(self) -> int:
        return (self.blueprint.bare & ~self._ground & ~self._covered).bit_count()

    def placement(self, move: Move) -> Placement:
        return Placement(self.name, move.level, move.piece, move.shape)

    def leave(self, notches: int) -> None:
        self.notches = notches
        self._places.clear()

    def gain(self, move: Move) -> int:
        """The studs that a block would fill. A roof counts whole."""
        if not self.blueprint.lot.stacks_freely:
            return move.mask.bit_count()
        return (move.mask & self.blueprint.bare & ~self._ground).bit_count()

    def build(self, move: Move) -> Move:
        """Build a move, and return it with the level on which it came to rest."""
        if self.blueprint.lot.stacks_freely:
            beneath = (other.level for other in self.built if other.mask & move.mask)
            move = move._replace(level=1 + max(beneath, default=0))
        self.built.append(move)
        self._refresh()
        return move

    def take_off(self, moves: Sequence[Move]) -> None:
        for move in moves:
            self.built.remove(move)
        self._refresh()

    def with_those_above(self, move: Move) -> list[Move]:
        lifted = [move]
        for other in self.built:  # in the order of building, so each comes after those beneath it
            if any(other.level > each.level and other.mask & each.mask for each in lifted):
                lifted.append(other)
        return lifted

    def places(self, piece: str) -> list[Move]:
        """Where a block fits now, with the notches left free."""
        if piece not in self._places:
            ground = self.blueprint.fitting(self._ground | self.notches, piece)
            roofs = [move for move in self._roofs_ready() if move.piece == piece]
            self._places[piece] = ground + roofs
        return self._places[piece]

    def best_places(self, sizes: Sizes) -> Iterator[tuple[int, Sequence[Move]]]:
        """Places for each block, with the change that they make to the blocks still needed."""
        yield from self.blueprint.best_on_ground(self._ground | self.notches, sizes).values()
        needs = self.blueprint.roof_needs
        for move in self._roofs_ready():
            after = needs(self.notches, self._covered | move.mask, sizes)
            if after < IMPOSSIBLE and move.piece in sizes:
                yield after - needs(self.notches, self._covered, sizes), [move]

    def is_stuck(self, sizes: Sizes, without: Sequence[Move] = ()) -> bool:
        """Whether the lot cannot be completed, even if the blocks of `without` are taken off."""
        sizes = sizes.union(move.piece for move in without)
        ground, covered = self._masks(move for move in self.built if move not in without)
        has_roof = self.blueprint.roof_needs(self.notches, covered, sizes) < IMPOSSIBLE
        return not (has_roof and self.blueprint.can_fill(ground | self.notches, sizes))

    def _roofs_ready(self) -> list[Move]:
        """The upper blocks that can be built now, since all that goes beneath them is in place."""
        to_fill = self.blueprint.bare & ~self._ground & ~self.notches
        roofs = self.blueprint.roofs_over(self.notches, self._covered)
        return [move for move in roofs if not move.mask & to_fill]

    def _refresh(self) -> None:
        self._places.clear()
        self._ground, self._covered = self._masks(self.built)

    def _masks(self, moves: Iterable[Move]) -> tuple[int, int]:
        """The studs that these fill, and those that they roof. Only 2 and 2B have roofs."""
        ground = covered = 0
        has_roofs = self.blueprint.lot.notches > 0
        for move in moves:
            if has_roofs and move.level > 1:
                covered |= move.mask
            else:
                ground |= move.mask
        return ground & self.blueprint.bare, covered
