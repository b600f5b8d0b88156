"""What to draw, in no medium yet.

Games describe a position as a `Scene`; `render` turns it into terminal text or a picture. Places
are in squares: `(row, column)` is the centre of that square, and fractions lie between squares.
All text is plain, never markup.
"""

from dataclasses import dataclass
from typing import Literal

from .geometry import Shape

Point = tuple[float, float]

LETTER_WIDTH = 0.68
"""Of bold text, as a share of its height."""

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
Colour = Hue | int
"""A colour that the game names, or the number of any colour that tells pieces apart."""

Style = Literal["ground", "optional", "piece", "faint", "outline"]
"""
ground    a place to be filled: pale, with grid lines
optional  a place that may stay empty
piece     a solid, outlined piece
faint     a piece in the background, such as the level below
outline   only a bold line round the shape, to point at it
"""


@dataclass(frozen=True)
class Patch:
    """A region. Later patches lie on top of earlier ones."""

    shape: Shape
    style: Style = "piece"
    colour: Colour | None = None
    label: str = ""
    """Written once on the patch, where it fits."""
    letter: str = ""
    """One character for each of its squares in a plain terminal; chosen if left out."""
    studs: bool = False


@dataclass(frozen=True)
class Mark:
    """A short text or symbol at a point, on a disc if it has a colour."""

    at: Point
    text: str
    colour: Colour | None = None
    size: float = 0.45
    """The text's height, in squares."""

    @property
    def radius(self) -> float:
        return 0.72 * self.size

    @property
    def text_size(self) -> float:
        """Smaller than `size` where the text must stay on a disc."""
        if self.colour is None:
            return self.size
        return min(0.9 * self.size, 1.6 * self.radius / (LETTER_WIDTH * max(1, len(self.text))))


@dataclass(frozen=True)
class Arrow:
    """A line through the points, with a head at the last."""

    points: tuple[Point, ...]
    colour: Colour = "black"


@dataclass(frozen=True)
class Panel:
    """One drawing, as large as what is on it."""

    patches: tuple[Patch, ...]
    marks: tuple[Mark, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    title: str = ""
    caption: str = ""


@dataclass(frozen=True)
class Table:
    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]

    def is_numeric(self, column: int) -> bool:
        """Such a column is set flush right."""
        texts = [text for row in self.rows for text in row[column : column + 1] if text]
        return bool(texts) and all(set(text) <= _NUMERALS for text in texts)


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
