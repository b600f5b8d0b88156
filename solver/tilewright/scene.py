"""What to draw, in no medium yet.

Games describe a position as a `Scene`; `render` turns it into terminal text or a picture. Points
are `(down, across)`, in units of about one cell. All text is plain, never markup.
"""

from __future__ import annotations

from collections.abc import Iterable
from colorsys import hls_to_rgb
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, Literal, NamedTuple

from .geometry import SQUARES, Lattice, Part, Point, Shape

Polygon = tuple[Point, ...]
"""A polygon's corners, clockwise or anticlockwise."""

Box = tuple[float, float, float, float]
"""A top, a left, a bottom and a right edge."""

LETTER_WIDTH = 0.68
"""The width of a bold letter, as a share of its height."""

_GOLDEN_RATIO = 0.618034
_NUMERALS = set("0123456789.,%+-–\N{MINUS SIGN}")

Hue = Literal[
    "red",
    "orange",
    "yellow",
    "green",
    "blue",
    "sky",
    "purple",
    "brown",
    "grey",
    "black",
    "white",
]
Colour = Hue | str | int
"""A hue, a `#rrggbb`, or the number of any colour that tells pieces apart."""

NUMBERED = (
    "#6ea6dd",
    "#ee8866",
    "#f1dd84",
    "#44b598",
    "#a8559b",
    "#a5e0fa",
    "#c4506a",
    "#b9c94a",
    "#3f5fa8",
    "#fbb4c3",
    "#2c7a4f",
    "#e8a533",
)
"""The first colours that tell pieces apart, for colour-blind readers too."""

Style = Literal["ground", "optional", "piece", "faint", "tint", "outline"]
"""
ground    a place to be filled: pale, with grid lines
optional  a place that may stay empty
piece     a solid, outlined piece
faint     a piece in the background, such as the level below
tint      plain colour that shows a quantity, such as heat
outline   only a bold line round the shape, to point at it
"""


def own_colour(number: int) -> str:
    """A colour for this number alone. A plain number may change its colour to suit a scene."""
    if number < len(NUMBERED):
        return NUMBERED[number]
    hue, lightness = number * _GOLDEN_RATIO % 1, (0.76, 0.42, 0.6)[number % 3]
    return "#" + bytes(round(255 * each) for each in hls_to_rgb(hue, lightness, 0.55)).hex()


def box_round(points: Iterable[Point]) -> Box:
    flat = list(chain.from_iterable(points))
    downs, acrosses = flat[::2], flat[1::2]
    return min(downs), min(acrosses), max(downs), max(acrosses)


def middle_of(polygon: Polygon) -> Point:
    """The centre of its box."""
    top, left, bottom, right = box_round(polygon)
    return (top + bottom) / 2, (left + right) / 2


@dataclass(frozen=True)
class Patch:
    """A region. Later patches lie on top of earlier ones."""

    polygons: tuple[Polygon, ...]
    """The polygons do not overlap. An edge that two share is no part of the outline."""
    style: Style = "piece"
    colour: Colour | None = None
    label: str = ""
    """Written once on the patch, where it fits."""
    letter: str = ""
    """One character for each of its cells in a plain terminal; chosen if left out."""
    studs: bool = False
    holes: tuple[Polygon, ...] = ()
    parts: tuple[Part, ...] = ()
    """What the polygons were made from, for an editor to pick up. Nothing is drawn from it."""
    labels_each: bool = False
    """Is the label written on each of its polygons?"""
    shadow: float = 0
    """How much darker it is for facing away from the light, from 0 to 1."""

    @classmethod
    def of(
        cls,
        shape: Shape,
        style: Style = "piece",
        colour: Colour | None = None,
        *,
        lattice: Lattice = SQUARES,
        **rest: Any,
    ) -> Patch:
        polygons = tuple(map(lattice.polygon, shape.parts))
        return cls(polygons, style, colour, parts=shape.parts, **rest)

    @cached_property
    def box(self) -> Box:
        return box_round(chain.from_iterable(self.polygons))


@dataclass(frozen=True)
class Mark:
    """A short text or symbol at a point, on a disc if it has a colour."""

    at: Point
    text: str
    colour: Colour | None = None
    size: float = 0.45
    """The text's height."""
    is_spot: bool = False
    """Whether it stands at the side of a cell, leaving the middle free for a label."""

    @property
    def radius(self) -> float:
        return 0.72 * self.size

    @property
    def text_size(self) -> float:
        """The height at which the text is drawn: less than `size` if it must fit a disc."""
        if self.colour is None:
            return self.size
        return min(0.9 * self.size, 1.6 * self.radius / (LETTER_WIDTH * max(1, len(self.text))))


@dataclass(frozen=True)
class Arrow:
    """A line through the points, with a head at the last."""

    points: tuple[Point, ...]
    colour: Colour = "black"


class Rulers(NamedTuple):
    """The numbers of rows and columns, each with how far down or across it stands."""

    rows: tuple[tuple[int, float], ...]
    columns: tuple[tuple[int, float], ...]

    @classmethod
    def of(cls, shape: Shape, lattice: Lattice = SQUARES) -> Rulers:
        def ruler(axis: int) -> tuple[tuple[int, float], ...]:
            samples = sorted({part[axis - 3]: part for part in shape.parts}.items())
            return tuple((at, middle_of(lattice.polygon(part))[axis]) for at, part in samples)

        return cls(ruler(0), ruler(1))


@dataclass(frozen=True)
class Panel:
    """One drawing, as large as what is on it."""

    patches: tuple[Patch, ...]
    marks: tuple[Mark, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    title: str = ""
    caption: str = ""
    rulers: Rulers | None = None
    frame: Box | None = None
    """The least room that the panel takes, so that the layers of a solid line up."""
    is_perspective: bool = False
    """Whether it repeats other panels in perspective. It is shown only where there is colour."""
    continues: bool = False
    """Whether it shows the next level of the panel before it, and so stays beside that one."""
    copies: int | None = None
    """If it shows a kind of piece, how many there are to lay."""


@dataclass(frozen=True)
class Table:
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def is_numeric(self, column: int) -> bool:
        """Whether a column holds only numbers, and so is set flush right."""
        texts = [text for row in self.rows for text in row[column : column + 1] if text]
        return bool(texts) and all(set(text) <= _NUMERALS for text in texts)


class Solid(NamedTuple):
    """What the panels show in layers and in perspective, for a medium that can turn it round."""

    lattice: Lattice
    patches: tuple[Patch, ...]


@dataclass(frozen=True)
class Scene:
    title: str = ""
    panels: tuple[Panel, ...] = ()
    columns: int | None = None
    """Panels in each row, where the rows mean something; otherwise the medium decides."""
    legend: tuple[tuple[str, Colour], ...] = ()
    table: Table | None = None
    notes: tuple[str, ...] = ()
    """Sentences under the drawing, the verdict first."""
    solid: Solid | None = None
    sources: tuple[bytes, ...] = ()
    """The pictures that it was read from, as JPEGs. Only a picture of the scene shows them."""
