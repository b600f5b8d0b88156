"""Blocks, cards, and a position: some cards on one reserve, or a deck of cards each alone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple

from ...answers import Answer, Json, Reason, Status, listed, place_in_words
from ...geometry import Shape, orientations
from ...input.fields import write_placement

Kind = Literal["residence", "school", "supermarket"]
Level = Literal["1", "1B", "2", "2B"]

BLOCKS_OF_KIND: Mapping[Kind, int] = {"residence": 2, "school": 3, "supermarket": 4}
"""What a card of each kind should need, built flat without corners."""
NOTCHES_OF_KIND: Mapping[Kind, int] = {"residence": 1, "school": 2, "supermarket": 3}
"""At level 2B."""
LOT = (8, 8)
CORNER = "corner"
PILE = 4
"""The blocks in a pile, except in a game of three."""
TOP_LEVEL = 10**6
"""No file may name a higher level, and no build comes near it."""

_WORST_FIRST = ("illegal", "infeasible", "unknown", "solved", "optimal", "counted", "legal")


@dataclass(frozen=True)
class Block:
    name: str
    shape: Shape
    in_box: int

    @property
    def forms(self) -> tuple[Shape, ...]:
        return orientations(self.shape, "rotate")

    @property
    def studs(self) -> int:
        return len(self.shape.parts)


BOX = (
    Block("1x1", Shape.rectangle(1, 1), 17),
    Block("1x2", Shape.rectangle(1, 2), 17),
    Block(CORNER, Shape.from_squares([(0, 0), (1, 0), (1, 1)]), 4),
    Block("2x2", Shape.rectangle(2, 2), 14),
    Block("2x3", Shape.rectangle(2, 3), 14),
    Block("2x4", Shape.rectangle(2, 4), 11),
)


@dataclass(frozen=True)
class Card:
    name: str
    kind: Kind | None
    cutout: Shape
    blocks: int | None = None
    """What it is meant to need, if that is not its kind's number."""

    @property
    def blocks_due(self) -> int | None:
        """What it should need, built flat without corners."""
        return self.blocks or (BLOCKS_OF_KIND[self.kind] if self.kind else None)


class Placement(NamedTuple):
    card: str
    level: int
    piece: str
    shape: Shape

    def is_beneath(self, other: Placement) -> bool:
        is_lower = self.card == other.card and self.level < other.level
        return is_lower and self.shape.overlaps(other.shape)

    def to_json(self) -> Json:
        return {"card": self.card} | write_placement(self.piece, self.shape, level=self.level)


Layout = tuple[Placement, ...]


@dataclass(frozen=True)
class Position:
    cards: tuple[Card, ...]
    blocks: tuple[Block, ...] = BOX
    reserve: tuple[int, ...] = tuple(block.in_box for block in BOX)
    """For each of `blocks`, the pile included. Below zero where more are built than the box has."""
    built: Layout = ()
    returned: frozenset[str] = frozenset()
    """Finished cards whose blocks are back in the reserve. `built` still says how they stood."""
    level: Level = "1"
    height: int | None = None
    """The most levels at 1 and 1B. None is the rulebook's game, which has no limit."""
    at_once: bool = False
    """The cards must stand together, even at a level where finished lots return their blocks."""
    extra_notches: bool = False
    lot: tuple[int, int] = LOT
    pile: tuple[str, ...] | None = None
    deck: bool = False
    each: bool = False
    """Every card is answered alone."""
    counted: frozenset[str] = field(default=frozenset(), compare=False)
    """The sizes whose reserve the file gives."""
    last_in_pile: tuple[str, ...] = field(default=(), compare=False)
    """Sizes whose reserve is written as 0, so that the one in the pile is the last."""
    name: str = ""
    about: str = ""

    @cached_property
    def card_named(self) -> Mapping[str, Card]:
        return {card.name: card for card in self.cards}

    @cached_property
    def block_named(self) -> Mapping[str, Block]:
        return {block.name: block for block in self.blocks}

    @cached_property
    def stock(self) -> Mapping[str, int]:
        """The reserve, by block."""
        return dict(zip(self.block_named, self.reserve, strict=True))

    @property
    def has_notch_rule(self) -> bool:
        return self.level in ("2", "2B")

    @property
    def has_free_notches(self) -> bool:
        return self.extra_notches if self.has_notch_rule else self.height != 1

    @property
    def stacks_freely(self) -> bool:
        """Builds may be of any height, so the question is a set cover."""
        return self.height is None and not self.has_notch_rule

    @property
    def allows_turns(self) -> bool:
        """The cards may be built one after another, each finished lot returning its blocks."""
        return self.level != "1" and not self.at_once

    @property
    def levels(self) -> int:
        """How high a build may be: `TOP_LEVEL` where it `stacks_freely`."""
        return 2 if self.has_notch_rule else self.height or TOP_LEVEL

    @property
    def is_built_flat(self) -> bool:
        return all(block.level == 1 for block in self.built)

    def notches_on(self, card: Card) -> int:
        """How many visible notches the level asks for."""
        if self.level == "2B" and card.kind:
            return NOTCHES_OF_KIND[card.kind]
        return int(self.has_notch_rule)

    def built_on(self, card: Card) -> Layout:
        return tuple(block for block in self.built if block.card == card.name)

    def on_card(self, name: str) -> str:
        """Words for which card is meant, where there is a choice."""
        return f" on {name}" if len(self.cards) > 1 else ""

    def place_of(self, block: Placement) -> str:
        level = f", level {block.level}" if block.level > 1 else ""
        return f"{place_in_words(block.shape.squares[0])}{level}{self.on_card(block.card)}"

    def in_words(self, block: Placement) -> str:
        if not block.shape.squares:
            return f"the {block.piece}{self.on_card(block.card)}"
        return f"the {block.piece} at {self.place_of(block)}"

    def only(self, *cards: Card) -> Position:
        """These cards together, with the whole reserve."""
        names = {card.name for card in cards}
        built = tuple(block for block in self.built if block.card in names)
        return replace(self, cards=cards, built=built, deck=False, each=False)

    def with_stock(self, stock: Mapping[str, int]) -> Position:
        return replace(self, reserve=tuple({**self.stock, **stock}.values()))

    def given(self, pieces: Iterable[str]) -> Position:
        """With these blocks added to the reserve."""
        more = Counter(pieces)
        return self.with_stock({name: self.stock[name] + more[name] for name in more})

    def after(self, move: Placement) -> Position:
        """With a block from the reserve built."""
        position = self.with_stock({move.piece: self.stock[move.piece] - 1})
        return replace(position, built=(*self.built, move))

    def without(self, removed: Iterable[Placement]) -> Position:
        """With these built blocks back in the reserve.

        A returned lot that loses one is unfinished again, and needs its other blocks back.
        """
        taken = Counter(removed)
        reopened = self.returned & {block.card for block in taken}
        change = Counter(block.piece for block in taken.elements())
        change.subtract(block.piece for block in self.built if block.card in reopened)
        position = self.with_stock({name: self.stock[name] + change[name] for name in change})
        built = tuple((Counter(self.built) - taken).elements())
        return replace(position, built=built, returned=self.returned - reopened)

    def returning(self, finished: Iterable[Card]) -> Position:
        """With the blocks on these cards back in the reserve, unless they are already."""
        names = {card.name for card in finished} - self.returned
        position = self.given(block.piece for block in self.built if block.card in names)
        return replace(position, returned=self.returned | names)


def for_each_card(position: Position, ask: Callable[[Position], Answer]) -> Answer:
    """The answers as `cards`, under the worst status. A lone card's keys also stand at the top."""
    cards = {card.name: ask(position.only(card)) for card in position.cards}
    worst = min(cards.values(), key=lambda answer: _WORST_FIRST.index(answer.status))
    if len(cards) == 1:
        return worst.with_details(cards=cards)
    engines = {name for each in cards.values() for name in (each.engine or "").split("+") if name}
    summary = Answer(worst.status, engine="+".join(sorted(engines)) or None)
    if worst.reason is not None:
        names = [name for name, answer in cards.items() if answer.status is worst.status]
        fault = "cannot be completed" if worst.status is Status.INFEASIBLE else "broke a rule"
        reason = Reason("cards", f"{listed(names)} {fault}", {"cards": names})
        summary = replace(summary, reason=reason)
    return summary.with_details(cards=cards)
