"""A grid of characters, onto which a panel's squares, arrows and words are laid."""

import math
from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len

from ...scene import Point
from ..layers import Layers


class Cell(NamedTuple):
    char: str = " "
    """Empty in the second column of a wide character."""
    ink: str | None = None
    paper: str | None = None


class Zoom(NamedTuple):
    """The lines and characters that one square takes."""

    lines: int
    characters: int


Place = tuple[int, int]
"""A line and a character."""


class Canvas:
    def __init__(self, layers: Layers, zoom: Zoom, *, is_plain: bool) -> None:
        top, left, bottom, right = layers.bounds
        self.zoom = zoom
        self.is_ruled = is_plain and zoom.lines > 1
        """If so, a square's first line and character belong to the rules."""
        self._origin = (math.floor(top + 0.5) - 0.5, math.floor(left + 0.5) - 0.5)
        self._nudge = 1e-6 if self.is_ruled or zoom.lines == 1 else -1e-6
        self.height = math.ceil((bottom - self._origin[0]) * zoom.lines) + self.is_ruled
        self.width = math.ceil((right - self._origin[1]) * zoom.characters) + 1
        self.cells = [[Cell()] * self.width for _ in range(self.height)]

    def corner(self, row: int, column: int) -> Place:
        """The first character of a square."""
        line = (row - 0.5 - self._origin[0]) * self.zoom.lines
        return round(line), round((column - 0.5 - self._origin[1]) * self.zoom.characters)

    def place(self, point: Point) -> Place:
        line = math.floor((point[0] - self._origin[0]) * self.zoom.lines + self._nudge)
        start = math.floor((point[1] - self._origin[1]) * self.zoom.characters + 1e-6)
        return min(line, self.height - 1), min(start, self.width - 1)

    def span(self, point: Point, text: str) -> list[Place]:
        """The characters that `text` takes when it is centred on `point`."""
        line, middle = self.place(point)
        start = max(0, middle - cell_len(text) // 2)
        return [(line, start + step) for step in range(cell_len(text))]

    def put(self, place: Place, char: str, ink: str | None = None) -> None:
        line, at = place
        self.cells[line][at] = Cell(char, ink, self.cells[line][at].paper)

    def paper_at(self, place: Place) -> str | None:
        return self.cells[place[0]][place[1]].paper

    def write(self, point: Point, text: str, ink: str | None, paper: str | None) -> None:
        if not (span := self.span(point, text)):
            return
        line, start = span[0]
        written: list[Cell] = []
        for char in text:
            if width := cell_len(char):
                written += [Cell(char, ink, paper), Cell("", ink, paper)][:width]
        self.cells[line][start : start + len(written)] = written

    def trace(self, points: tuple[Point, ...]) -> dict[Place, str]:
        """The characters of an arrow through `points`."""
        drawn: dict[Place, str] = {}
        head = ""
        for (line, start), (last_line, end) in pairwise(map(self.place, points)):
            down, across = last_line - line, end - start
            if not (steps := max(abs(down), abs(across))):
                continue
            shaft = "─" if not down else "│" if not across else "·"
            for step in range(steps + 1):
                place = (line + round(down * step / steps), start + round(across * step / steps))
                drawn[place] = shaft if drawn.get(place, shaft) == shaft else "+"
            head = "←→"[across > 0] if abs(across) > 2 * abs(down) else "↑↓"[down > 0]
        return drawn | {self.place(points[-1]): head} if head else {}
