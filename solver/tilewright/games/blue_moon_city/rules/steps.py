"""The steps of a turn, as they stand in an answer."""

from typing import Annotated

from pydantic import Field, PlainSerializer, PlainValidator

from ....gamekit.turns import Step
from ....input.fields import FileModel, Natural, spelt
from ....input.words import fold
from ..file import read_card
from ..position import DRAGON_OF_CARDS, Card, Colour, Dragon

_Card = Annotated[
    Card, PlainValidator(lambda text: read_card(str(text))), PlainSerializer(Card.__str__)
]


class Move(Step):
    route: list[str]
    """Each tile entered, in order."""
    cards: list[_Card] = Field(default=[])


class MoveDragon(Move):
    dragon: Annotated[Dragon, spelt(Dragon, "dragon")]


class Recolouring(FileModel):
    power: _Card
    cards: list[_Card]


class Contribute(Step):
    space: Natural
    """Counted from 0, at the left."""
    colour: Annotated[Colour, spelt(Colour, "colour")]
    cards: list[_Card] = Field(default=[])
    """Of that colour, or green."""
    pairs: list[tuple[_Card, _Card]] = Field(default=[])
    recoloured: list[Recolouring] = Field(default=[])


class Offer(Step):
    card: _Card | None = None


class Reset(Step):
    discard: list[_Card] = Field(default=[])


STEPS: dict[str, type[Step]] = {
    "move": Move,
    "dragon": MoveDragon,
    "contribute": Contribute,
    "offer": Offer,
    "reset": Reset,
}


def in_box_naming(steps: object) -> object:
    """The steps, with any dragon that is named after the cards that move it renamed."""
    return list(map(_renamed, steps)) if isinstance(steps, list) else steps


def _renamed(step: object) -> object:
    if not isinstance(step, dict) or not isinstance(cards := step.get("cards"), list) or not cards:
        return step
    name = fold(step.get("dragon"))
    if name in DRAGON_OF_CARDS and all(fold(card).startswith(name) for card in cards):
        return step | {"dragon": DRAGON_OF_CARDS[name]}
    return step
