"""Paper sizes, fonts, and one page to draw on."""

from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, Rectangle
from matplotlib.transforms import Affine2D

from ...answers import printable
from ..composite import Composite
from ..palette import MUTED, Palette
from ..picture.fonts import SANS, SERIF, Font
from ..picture.panels import paint_panel

HAIRLINE = "#c9ccd2"
SIDE, HEAD, FOOT = 17, 25, 22
"""The margins round the body. The running head and the page number stand in them."""

_INCH = 25.4
_POINT = _INCH / 72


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

BODY = Font(11.5, SERIF, point=_POINT, line_spacing=1.3)
TITLE = BODY._replace(size=40, weight="bold")
SUBTITLE = BODY._replace(size=16, style="italic")
HEADING = BODY._replace(size=20, weight="bold")
BOLD = BODY._replace(weight="bold")
SMALL = BODY._replace(size=9.5)
ASIDE = SMALL._replace(style="italic", colour=MUTED)
NUMERAL = BOLD._replace(size=9, family=SANS)


class Page:
    """One page. It has no background, so that a card's cut-out stays transparent."""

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
            fontproperties=font.properties,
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
