"""Fonts for pictures and booklets: matplotlib measures the text, and `textwrap` breaks it.

matplotlib's own `wrap=True` breaks lines only as it draws them, too late to lay a page out by.
"""

import textwrap
from functools import lru_cache
from typing import Literal, NamedTuple

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from ...answers import printable
from ..palette import INK

SANS = ("DejaVu Sans", "sans-serif")
SERIF = ("STIXGeneral", "DejaVu Sans")
"""Both typefaces come with matplotlib, so a page is the same on every machine."""

LONGEST_TEXT = 5000
"""In characters. The rest of a longer text is left out."""


class Font(NamedTuple):
    size: float
    """In points."""
    family: tuple[str, ...] = SANS
    weight: str = "normal"
    style: Literal["normal", "italic"] = "normal"
    colour: str = INK
    point: float = 1
    """The length of a point in the page's unit. All lengths but `size` are in that unit."""
    line_spacing: float = 1.45

    @property
    def height(self) -> float:
        return self.size * self.point

    @property
    def leading(self) -> float:
        """The distance from one baseline to the next."""
        return self.line_spacing * self.height

    @property
    def properties(self) -> FontProperties:
        return FontProperties(
            family=list(self.family), style=self.style, weight=self.weight, size=self.size
        )

    def width(self, text: str) -> float:
        return _width_in_points(self, text) * self.point

    def wrapped(self, text: str, width: float, most: int | None = None) -> list[str]:
        """One paragraph as lines that fit the width. An ellipsis stands for any past `most`."""
        line = printable(text[:LONGEST_TEXT]).strip()
        lines, letters = [line] if line else [], len(line)
        while letters > 2 and (widest := max(map(self.width, lines))) > width:
            letters = max(2, min(letters - 1, int(max(map(len, lines)) * width / widest)))
            lines = textwrap.wrap(line, letters)
            if most and len(lines) > most:
                lines[most - 1 :] = [" ".join(lines[most - 1 :])[: letters - 1].rstrip() + "…"]
        return lines

    def shortened(self, text: str, width: float) -> str:
        return "".join(self.wrapped(text, width, most=1))


@lru_cache(maxsize=8192)
def _width_in_points(font: Font, text: str) -> float:
    return float(text_to_path.get_text_width_height_descent(text, font.properties, ismath=False)[0])
