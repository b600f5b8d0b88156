"""A position as the kernels see it: its placements, its state, and the pieces still to come."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ....bitboard import PlacementTable, enumerate_placements
from ....compiled.bits import Flags, Ints
from ....geometry import HALF_SQUARES, WHOLE, Shape, orientations
from ....geometry.grid import NO_CELL
from ..dealing import known_order, unseen_cards
from ..position import FOUNTAIN, FOUNTAIN_FORMS, HIDDEN, Laid, Position, Side, Step, Tile
from .kernels import board
from .kernels.board import FILLED, FOUNTAIN_KIND, FOUNTAINS, GREEN, RED, VOID, WATER, Placements
from .kernels.frames import NEVER

PAINTS: Mapping[Side | None, int] = {"red": RED, "green": GREEN, None: WATER}
_SIDES = {paint: side for side, paint in PAINTS.items()}


@dataclass(frozen=True, eq=False)
class Kit:
    """A board and its pieces: every placement of the fountain and of each tile, with none laid."""

    table: PlacementTable
    placements: Placements
    names: tuple[str, ...]
    """Of each kind."""

    @property
    def squares(self) -> int:
        return len(self.placements.is_whole)

    @cached_property
    def box(self) -> Shape:
        grid = self.table.grid
        return Shape.rectangle(*grid.extent).moved(*grid.corner)

    def state_of(self, position: Position, paints: Mapping[Side | None, int] = PAINTS) -> Ints:
        """The state with what a position has built, and no pieces to come."""
        (top, left), (_, columns) = self.table.grid.corner, self.table.grid.extent
        built = [(VOID, self.box - position.board)]
        built += [(paints[side], shape) for side, shape in position.painted]
        parts = [
            (16 * ((row - top) * columns + column - left) + quarters, paint)
            for paint, shape in built
            for row, column, quarters in shape.parts
        ]
        state = np.zeros(FILLED + 1 + 2 * self.placements.masks.shape[1], np.int64)
        board.build_all(state, np.array(parts, np.int64).reshape(-1, 2))
        return state

    def lay(self, state: Ints, moves: Ints) -> None:
        """Build moves of (placement, paint, round) into a state."""
        parts = self.placements.parts[moves[:, 0]]
        rows, columns = np.nonzero(parts & WHOLE)
        board.build_all(state, np.column_stack((parts[rows, columns], moves[rows, 1])))

    def empty_halves(self, state: Ints) -> Ints:
        """The number of empty halves of each square: 0, 1 or 2."""
        halves: Ints = 2 - unpacked(state[FILLED:], self.squares).sum(axis=1, dtype=np.int64) // 2
        return halves

    def step(self, placement: int, paint: int) -> Step:
        name = self.names[self.placements.kind[placement]]
        return Step(name, self.table.shape(placement), _SIDES[paint])


@lru_cache(maxsize=8)
def kit_of(area: Shape, tiles: tuple[Tile, ...]) -> Kit:
    forms = [FOUNTAIN_FORMS, *(orientations(tile.shape) for tile in tiles)]
    table = enumerate_placements(area, forms, HALF_SQUARES)
    grid, shapes = table.grid, [FOUNTAIN_FORMS[0], *(tile.shape for tile in tiles)]
    squares, columns = grid.size // 4, grid.extent[1]
    sides = [0] * len(FOUNTAIN_FORMS) + [
        sum(PAINTS[side] for side in tile.sides_showing(form))
        for tile in tiles
        for form in orientations(tile.shape)
    ]
    parts = np.zeros((len(table.forms), max(len(shape.parts) for shape in shapes)), np.int32)
    for index, form in enumerate(table.forms):
        parts[index, : len(form.parts)] = [16 * (r * columns + c) + q for r, c, q in form.parts]
    quarters = np.zeros((len(table), 4 * squares), np.bool_)
    quarters[np.repeat(np.arange(len(table)), np.diff(table.starts)), table.cells] = True
    # A last column, which no placement covers, stands for what lies beyond the grid.
    halos = np.pad(quarters, ((0, 0), (0, 1))).take(grid.neighbours, axis=1).any(axis=2) & ~quarters
    beyond = quarters @ (grid.neighbours == NO_CELL).sum(axis=1)
    placements = Placements(
        columns=columns,
        is_whole=table.on_board.reshape(squares, 4).sum(axis=1) == 4,
        starts=np.searchsorted(table.piece, np.arange(len(shapes) + 1)).astype(np.int64),
        area=np.array([2 * shape.area for shape in shapes], np.int64),
        part_count=np.array([len(shape.parts) for shape in shapes], np.int64),
        kind=table.piece,
        sides=np.array(sides, np.int32)[table.form],
        parts=(parts[table.form] + 4 * table.corner[:, None]).astype(np.uint32),
        masks=packed(quarters),
        halos=packed(halos),
        perimeters=halos.sum(axis=1, dtype=np.int64) + beyond,
    )
    return Kit(table, placements, (FOUNTAIN, *(tile.name for tile in tiles)))


def packed(quarters: Flags) -> Ints:
    """Each row of flags as words of bits."""
    padded = np.pad(quarters, ((0, 0), (0, -quarters.shape[1] % 64)))
    return np.packbits(padded, axis=1, bitorder="little").view("<i8")


def unpacked(words: Ints, squares: int) -> Flags:
    """Each row of words as four flags for each square."""
    bits = np.unpackbits(words.view(np.uint8), axis=-1, count=4 * squares, bitorder="little")
    return bits.view(np.bool_).reshape(*words.shape[:-1], squares, 4)


@dataclass(frozen=True, eq=False)
class Problem:
    """A position, with the cards that are to be played in the turns ahead."""

    position: Position
    kit: Kit
    state: Ints
    dealt: Ints
    """For each kind of tile, its round."""
    rationed: int
    """A bit for each unseen tile, if there are more of them than the `ration` of hidden cards."""
    ration: int

    @classmethod
    def of(cls, position: Position, steps: int | None = None) -> Problem:
        """The problem up to a number of `steps`, with the known cards alone.

        Without `steps` it runs to the end of the game, as if the unseen tiles came last.
        """
        order, turns = known_order(position), position.turns[len(position.steps) : steps]
        rounds = {order[place]: round_ for round_, place in turns if place is not None}
        unseen = unseen_cards(position) if steps is None and HIDDEN in order else []
        rounds |= dict.fromkeys(unseen, len(position.rounds) - 1)
        kit = kit_of(position.board, position.tiles)
        state = kit.state_of(position)
        state[FOUNTAINS] = sum(1 << round_ for round_, place in turns if place is None)
        dealt = np.array([rounds.get(name, NEVER) for name in kit.names], np.int64)
        ration = order.count(HIDDEN)
        rationed = sum(1 << kit.names.index(name) for name in unseen if len(unseen) > ration)
        return cls(position, kit, state, dealt, rationed, ration)

    @property
    def rounds(self) -> int:
        return len(self.position.rounds)

    def area_dealt_by(self, round_: int) -> int:
        """The half-squares that are dealt by the end of a round, fountains included."""
        fountains = int(self.state[FOUNTAINS]) & ((2 << round_) - 1)
        return fountains.bit_count() + int(self.kit.placements.area[self.dealt <= round_].sum())

    @property
    def pieces(self) -> list[tuple[int, str]]:
        """The fountains and tiles that may yet be laid, each with its round."""
        fountains = [(at, FOUNTAIN) for at in range(self.rounds) if self.state[FOUNTAINS] >> at & 1]
        tiles = zip(self.dealt.tolist(), self.kit.names, strict=True)
        return fountains + [(round_, name) for round_, name in tiles if round_ != NEVER]

    @property
    def most_area(self) -> int:
        """The half-squares that could be laid, were the hidden cards the largest unseen tiles."""
        areas = enumerate(self.kit.placements.area.tolist())
        rationed = sorted((area for kind, area in areas if self.rationed >> kind & 1), reverse=True)
        return self.area_dealt_by(self.rounds - 1) - sum(rationed[self.ration :])

    def unreachable(self) -> Shape:
        """The empty parts of the board on which no piece that is left can lie."""
        masks, to_come = self.kit.placements.masks, self.dealt != NEVER
        to_come[FOUNTAIN_KIND] = self.state[FOUNTAINS] != 0
        filled = self.state[FILLED : FILLED + masks.shape[1]]
        fitting = masks[to_come[self.kit.placements.kind] & ~(masks & filled).any(axis=1)]
        reached = unpacked(filled | np.bitwise_or.reduce(fitting), self.kit.squares)
        return self.kit.table.grid.shape(np.flatnonzero(~reached))

    def laid(self, moves: Ints) -> Laid:
        """Moves of (placement, paint, round) as steps, each with its round."""
        return [(at, self.kit.step(placement, paint)) for placement, paint, at in moves.tolist()]


def lead_of(state: Ints) -> int:
    """Red squares less green ones."""
    return int(state[(len(state) + FILLED - 1) // 2])
