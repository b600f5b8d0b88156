"""Paper, type, and one page to draw on."""

import textwrap
from functools import lru_cache
from typing import Literal, NamedTuple

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Rectangle
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from ...answers import printable
from ..composite import Composite
from ..palette import INK, MUTED, Palette
from ..picture.panels import paint_panel

HAIRLINE = "#c9ccd2"
SIDE, HEAD, FOOT = 17, 25, 22
"""The margins round the body. The running head and the folio stand in them."""

_INCH = 25.4
_POINT = _INCH / 72
_SERIF, _SANS = ("STIXGeneral", "DejaVu Sans"), ("DejaVu Sans",)
_LONGEST_TEXT = 2000


class Paper(NamedTuple):
    width: float
    height: float

    @property
    def body_width(self) -> float:
        return self.width - 2 * SIDE

    @property
    def body_height(self) -> float:
        return self.height - HEAD - FOOT


PAPERS = {"a4": Paper(210, 297), "letter": Paper(8.5 * _INCH, 11 * _INCH)}


class Font(NamedTuple):
    """Both families come with matplotlib, so a booklet is the same on every machine."""

    size: float
    """In points."""
    family: tuple[str, ...] = _SERIF
    weight: str = "normal"
    style: Literal["normal", "italic"] = "normal"
    colour: str = INK

    @property
    def height(self) -> float:
        return self.size * _POINT

    @property
    def leading(self) -> float:
        return 1.3 * self.height

    def width(self, text: str) -> float:
        return _width(self, text)

    def wrapped(self, text: str, width: float, most: int | None = None) -> list[str]:
        """Lines that fit the width. An ellipsis stands for any past `most`."""
        line = printable(text[:_LONGEST_TEXT]).strip()
        lines, letters = [line] if line else [], len(line)
        while letters > 2 and (widest := max(map(self.width, lines))) > width:
            letters = max(2, min(letters - 1, int(max(map(len, lines)) * width / widest)))
            lines = textwrap.wrap(line, letters)
            if most and len(lines) > most:
                lines[most - 1 :] = [" ".join(lines[most - 1 :])[: letters - 1].rstrip() + "…"]
        return lines

    def shortened(self, text: str, width: float) -> str:
        return "".join(self.wrapped(text, width, most=1))


TITLE = Font(40, weight="bold")
SUBTITLE = Font(16, style="italic")
HEADING = Font(20, weight="bold")
BODY = Font(11.5)
BOLD = BODY._replace(weight="bold")
SMALL = Font(9.5)
ASIDE = Font(9.5, style="italic", colour=MUTED)
NUMERAL = Font(9, _SANS, "bold")


@lru_cache(maxsize=256)
def _properties(font: Font) -> FontProperties:
    return FontProperties(
        family=list(font.family), style=font.style, weight=font.weight, size=font.size
    )


@lru_cache(maxsize=8192)
def _width(font: Font, text: str) -> float:
    points, _, _ = text_to_path.get_text_width_height_descent(text, _properties(font), ismath=False)
    return float(points) * _POINT


class Page:
    """It has no background, so that what is cut out of a card is open."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.figure = Figure((paper.width / _INCH, paper.height / _INCH), frameon=False)
        to_inches = Affine2D().scale(1, -1).translate(0, paper.height).scale(1 / _INCH)
        self.transform = to_inches + self.figure.dpi_scale_trans

    def write(
        self, left: float, baseline: float, text: str, font: Font, align: str = "left"
    ) -> None:
        self.figure.text(
            left,
            baseline,
            printable(text),
            color=font.colour,
            fontproperties=_properties(font),
            horizontalalignment=align,
            transform=self.transform,
        )

    def line(
        self, start: tuple[float, float], end: tuple[float, float], colour: str = HAIRLINE
    ) -> None:
        """Between two points `(across, down)`."""
        acrosses, downs = zip(start, end, strict=True)
        line = Line2D(acrosses, downs, color=colour, linewidth=0.6, transform=self.transform)
        self.figure.add_artist(line)

    def box(self, left: float, top: float, width: float, height: float, colour: str) -> None:
        box = Rectangle((left, top), width, height, color=colour, lw=0, transform=self.transform)
        self.figure.add_artist(box)

    def disc(self, across: float, down: float, radius: float, colour: str, rim: str = "") -> None:
        disc = Circle((across, down), radius, fc=colour, ec=rim or colour, lw=0.5)
        disc.set_transform(self.transform)
        self.figure.add_artist(disc)

    def panel(
        self, left: float, top: float, scale: float, composite: Composite, palette: Palette
    ) -> None:
        down, across, _, _ = composite.bounds
        to_page = Affine2D().translate(-across, -down).scale(scale).translate(left, top)
        paint_panel(self.figure, to_page + self.transform, scale / _POINT, composite, palette)
