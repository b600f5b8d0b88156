"""A grid of characters, onto which a panel's patches, arrows and words are laid."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len

from ...geometry import Point
from ..composite import Composite


class Glyph(NamedTuple):
    char: str = " "
    """Empty in the second column of a wide character."""
    ink: str | None = None
    paper: str | None = None


class Zoom(NamedTuple):
    """The lines and characters that one unit takes."""

    lines: float
    characters: float
    is_ruled: bool = False
    """Are the patches' edges drawn? They then run through characters, and not between them."""


Cursor = tuple[int, int]
"""A line and a character."""

_HAIR = 1e-6


class Canvas:
    def __init__(self, composite: Composite, zoom: Zoom, anchor: Point) -> None:
        """Count characters from `anchor`, so that cells of one shape are all drawn alike."""
        top, left, bottom, right = composite.extent
        self.zoom, self.raster = zoom, composite.raster
        self._top = anchor[0] - math.ceil((anchor[0] - top) * zoom.lines - 0.01) / zoom.lines
        self._left = (
            anchor[1] - math.ceil((anchor[1] - left) * zoom.characters - 0.01) / zoom.characters
        )
        self._shift = 0.5 * zoom.is_ruled
        self._nudge = -_HAIR if zoom.lines > 1 else _HAIR
        self.height, self.width = (math.ceil(at - 0.01) for at in self.scaled((bottom, right)))
        self.width += not zoom.is_ruled
        self.glyphs = [[Glyph()] * self.width for _ in range(self.height)]

    def scaled(self, point: Point) -> Point:
        """A point's distance from the canvas's corner, in lines and characters."""
        line = (point[0] - self._top) * self.zoom.lines + self._shift
        return line, (point[1] - self._left) * self.zoom.characters + self._shift

    def point(self, line: float, character: float) -> Point:
        down = self._top + (line - self._shift) / self.zoom.lines
        return down, self._left + (character - self._shift) / self.zoom.characters

    def cursor(self, point: Point) -> Cursor:
        line, start = self.scaled(point)
        return min(int(line + self._nudge), self.height - 1), min(
            int(start + _HAIR), self.width - 1
        )

    def quadrants(self) -> Iterator[list[tuple[int, ...]]]:
        """Line by line, the patches that show in each character's quarters, in reading order."""
        downs = [self.point((half + 0.5) / 2, 0)[0] for half in range(2 * self.height)]
        acrosses = [self.point(0, (half + 0.5) / 2)[1] for half in range(2 * self.width)]
        rows = self.raster.resampled(downs, acrosses)
        for upper, lower in zip(rows[::2], rows[1::2], strict=True):
            yield list(zip(upper[::2], upper[1::2], lower[::2], lower[1::2], strict=True))

    def span(self, point: Point, text: str) -> list[Cursor]:
        """The characters that `text` takes when it is centred on `point`."""
        line, middle = self.cursor(point)
        start = max(0, middle - cell_len(text) // 2)
        return [(line, start + step) for step in range(cell_len(text))]

    def put(self, cursor: Cursor, char: str, ink: str | None = None) -> None:
        line, at = cursor
        self.glyphs[line][at] = Glyph(char, ink, self.glyphs[line][at].paper)

    def paper_at(self, cursor: Cursor) -> str | None:
        return self.glyphs[cursor[0]][cursor[1]].paper

    def write(self, point: Point, text: str, ink: str | None, paper: str | None) -> None:
        if not (span := self.span(point, text)):
            return
        line, start = span[0]
        written: list[Glyph] = []
        for char in text:
            if width := cell_len(char):
                written += [Glyph(char, ink, paper), Glyph("", ink, paper)][:width]
        self.glyphs[line][start : start + len(written)] = written

    def trace(self, points: tuple[Point, ...]) -> dict[Cursor, str]:
        """The characters of an arrow through `points`."""
        drawn: dict[Cursor, str] = {}
        head = ""
        for (line, start), (last_line, end) in pairwise(map(self.cursor, points)):
            down, across = last_line - line, end - start
            if not (steps := max(abs(down), abs(across))):
                continue
            shaft = "─" if not down else "│" if not across else "·"
            for step in range(steps + 1):
                cursor = (line + round(down * step / steps), start + round(across * step / steps))
                drawn[cursor] = shaft if drawn.get(cursor, shaft) == shaft else "+"
            head = "←→"[across > 0] if abs(across) > 2 * abs(down) else "↑↓"[down > 0]
        return drawn | {self.cursor(points[-1]): head} if head else {}
