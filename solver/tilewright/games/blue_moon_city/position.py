"""The vocabulary of Blue Moon City: cards, buildings, and a position at the start of your turn."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from ...geometry import Square

Colour = Literal["black", "red", "blue", "white", "grey", "yellow", "brown", "green"]
Dragon = Literal["red", "green", "blue"]
Edition = Literal["described", "published"]

GOALS = ("crystals", "contributions", "offerings", "fewest-cards")
"""What `best` may seek, the default first. The `Game` repeats them, to import cheaply."""
CARDS_OF_A_COLOUR = 10
CARDS_OF_DRAGON: Mapping[Dragon, Colour] = {"red": "black", "green": "red", "blue": "blue"}
"""The colour of the cards that move each dragon."""
DRAGON_OF_CARDS: Mapping[str, Dragon] = {cards: it for it, cards in CARDS_OF_DRAGON.items()}
OFFERINGS_TO_WIN = {"described": {2: 5, 3: 6, 4: 7}, "published": {2: 6, 3: 5, 4: 4}}
SCALES_IN_THE_GAME = {"described": {2: 7, 3: 10, 4: 12}, "published": {2: 9, 3: 12, 4: 15}}


class Card(NamedTuple):
    colour: Colour
    value: int

    def __str__(self) -> str:
        return f"{self.colour} {self.value}"


class Bonus(NamedTuple):
    crystals: int
    cards: int
    scales: int


class ScalePayout(NamedTuple):
    most: int
    tied: int
    three: int


@dataclass(frozen=True)
class Building:
    name: str
    at: Square
    colour: Colour | Literal["any"]
    spaces: tuple[int, ...]
    filled: tuple[str, ...]
    """Who holds each space; "" is nobody."""
    construction: Bonus
    majority: Bonus
    neighbourhood: Bonus
    has_obelisk: bool

    @property
    def free_spaces(self) -> list[int]:
        return [index for index, holder in enumerate(self.filled) if not holder]


@dataclass(frozen=True)
class Position:
    players: int
    you: str
    at: str
    hand: tuple[Card, ...]
    buildings: tuple[Building, ...]
    crystals: int
    offerings: int
    prices: tuple[int, ...]
    """The prices of the obelisk's free spaces, in order."""
    scales: tuple[tuple[str, int], ...]
    dragons: tuple[tuple[Dragon, str], ...]
    """The dragons on the board, each with the building where it stands."""
    target: str | None
    rules: Edition
    scale_payout: ScalePayout
    name: str = ""
    about: str = ""
    others_offerings: tuple[tuple[str, int], ...] = ()

    @cached_property
    def building_named(self) -> Mapping[str, Building]:
        return {building.name: building for building in self.buildings}

    @property
    def offerings_to_win(self) -> int:
        return OFFERINGS_TO_WIN[self.rules][self.players]

    @property
    def is_won(self) -> bool:
        return self.offerings >= self.offerings_to_win

    @property
    def winner(self) -> str | None:
        made = ((self.you, self.offerings), *self.others_offerings)
        return next((player for player, number in made if number >= self.offerings_to_win), None)

    @property
    def scales_in_the_game(self) -> int:
        return SCALES_IN_THE_GAME[self.rules][self.players]
