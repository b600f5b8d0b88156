"""The game's vocabulary: tiles, steps and positions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from ...answers import Json
from ...geometry import HALVES, MIRROR, Shape, orientations
from ...input.fields import write_placement

Side = Literal["red", "green"]
SIDES: tuple[Side, Side] = ("red", "green")

FOUNTAIN = "fountain"
FOUNTAIN_FORMS = tuple(Shape(((0, 0, half),)) for half in HALVES.values())
HIDDEN = "?"

PLANNING_BONUS = 15
BALANCE_BONUSES = {0: 20, 2: 10, 4: 5}
"""By the largest difference between red and green that earns each."""


@dataclass(frozen=True)
class Tile:
    name: str
    shape: Shape
    """Red side up."""

    @cached_property
    def forms(self) -> Mapping[Side, tuple[Shape, ...]]:
        """The ways that it may lie with each side up."""
        return {
            "red": orientations(self.shape, "rotate"),
            "green": orientations(MIRROR(self.shape), "rotate"),
        }

    def sides_showing(self, shape: Shape) -> list[Side]:
        """The sides that may be up when the tile covers `shape`."""
        return [side for side in SIDES if shape.at_origin() in self.forms[side]]


class Step(NamedTuple):
    piece: str
    shape: Shape = Shape()
    """Empty if the piece was given up."""
    side: Side | None = None

    def to_json(self) -> Json:
        if not self.shape:
            return {"piece": self.piece, "skip": True}
        return write_placement(self.piece, self.shape) | (
            {"colour": self.side} if self.side else {}
        )


Laid = list[tuple[int, Step]]
"""Pieces that a plan lays, each with its round."""


class Turn(NamedTuple):
    """What a step of the game is for."""

    round: int
    """From 0."""
    card: int | None
    """Its place in the order; None is the fountain."""


@dataclass(frozen=True)
class Position:
    board: Shape
    rounds: tuple[int, ...]
    tiles: tuple[Tile, ...]
    red_start: Shape = field(default_factory=Shape)
    green_start: Shape = field(default_factory=Shape)
    order: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()
    name: str = ""
    about: str = ""

    @cached_property
    def tile_named(self) -> Mapping[str, Tile]:
        return {tile.name: tile for tile in self.tiles}

    @property
    def start(self) -> Mapping[Side, Shape]:
        return {"red": self.red_start, "green": self.green_start}

    @property
    def painted(self) -> list[tuple[Side | None, Shape]]:
        """What is printed or laid, with its colour. A fountain has none."""
        return [*self.start.items(), *((step.side, step.shape) for step in self.steps)]

    @property
    def cards(self) -> int:
        """The number of cards that come up in a whole game."""
        return sum(self.rounds)

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        """A turn for each step of a whole game."""
        return tuple(
            Turn(number, card)
            for number in range(len(self.rounds))
            for card in (*self.places_in(number), None)
        )

    @property
    def turns_left(self) -> tuple[Turn, ...]:
        return self.turns[len(self.steps) :]

    @property
    def rounds_left(self) -> range:
        """The rounds that are still to be scored."""
        first = self.turns_left[0].round if self.turns_left else len(self.rounds)
        return range(first, len(self.rounds))

    @property
    def steps_in_view(self) -> int:
        """The steps that the cards so far make, with a fountain for each round that they finish."""
        cards = max(len(self.order), sum(step.piece != FOUNTAIN for step in self.steps))
        beyond = (number for number, turn in enumerate(self.turns) if turn.card == cards)
        return next(beyond, len(self.turns))

    def places_in(self, round_: int) -> range:
        """Where a round's cards stand in the order."""
        ends = [0, *accumulate(self.rounds)]
        return range(ends[round_], ends[round_ + 1])

    def after(self, *steps: Step) -> Position:
        return replace(self, steps=self.steps + steps)
