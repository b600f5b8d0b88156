"""What a game provides if its cards can be read from photographs or drawings into a deck."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from ..answers import Json

if TYPE_CHECKING:
    from ..input.pictures import Picture

Square = tuple[int, int]
Corners = Sequence[tuple[float, float]]
"""Clockwise from a card's top left: across and down, as shares of the picture's sides."""


@dataclass(frozen=True)
class Reading:
    """One card, as it was read from a photograph or a drawing."""

    size: tuple[int, int]
    """The rows and columns of its grid."""
    cutout: frozenset[Square]
    kind: str | None = None
    colour: str = "#b8bcc4"
    """The colour to draw the card in."""
    doubtful: frozenset[Square] = frozenset()
    doubts: tuple[str, ...] = ()
    """Sentences on the `doubtful` squares, and on anything else that could not be read."""
    corners: Corners = ()


class CardReader(Protocol):
    """Each function raises `InputError`. `options` holds those of the game's that were given."""

    def check_options(self, options: Mapping[str, Any], /) -> None:
        """Refuse once what would otherwise be refused for every card."""

    def read_photograph(
        self, picture: Picture, options: Mapping[str, Any], corners: Corners = (), /
    ) -> Reading:
        """Given the card's corners, it reports what it would otherwise refuse as a doubt."""

    def read_drawing(
        self, drawing: str, title: str, options: Mapping[str, Any], /
    ) -> tuple[str, Reading]:
        """The card's name, which is its title less what that says of the card, and the card."""

    def deck(self, cards: Mapping[str, Reading], options: Mapping[str, Any], /) -> Json:
        """The tables of a file with these cards."""
