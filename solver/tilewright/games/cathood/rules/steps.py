"""The steps of a turn, one for each action, as they stand in an answer."""

from typing import Annotated, Literal

from pydantic import Field

from ....gamekit.turns import Step
from ....input.fields import Coordinate, FileModel, Natural, spelt
from ..position import Kind, Resource

_Place = tuple[Coordinate, Coordinate]
_Resource = Annotated[Resource, spelt(Resource, "resource")]
_Way = Literal["clockwise", "anticlockwise"]


class Reservation(FileModel):
    kind: Annotated[Kind, spelt(Kind, "kind of card")]
    card: Natural
    """Its place in the file's row, from 0."""


class Stop(Step):
    """An action that may set off sides, with the choices that they call for."""

    dog: _Place | None = None
    """The space to which a dog drives the cat."""
    trades: list[tuple[_Resource, _Resource]] = Field(default=[])
    """What is given and what is taken, over coffee."""
    reserve: Reservation | None = None
    returns: list[_Resource] = Field(default=[])


class Walk(Stop):
    route: list[_Place]
    """Each space passed, and the one reached."""


class Rotate(Stop):
    tile: _Place
    turn: Annotated[_Way, spelt(_Way, "way of turning")]


class Swap(Stop):
    tiles: tuple[_Place, _Place]


class Park(Step):
    tile: _Place


class Buy(Step):
    tile: _Place
    card: Natural | Literal["reserved"]


STEPS: dict[str, type[Step]] = {
    "line": Walk,
    "diagonal": Walk,
    "rotate": Rotate,
    "swap": Swap,
    "pet-shop": Buy,
    "building": Buy,
    "park": Park,
}
