"""How large to draw a panel, and where its letters stand, as its polygons suggest."""

import math
from collections.abc import Iterable
from itertools import chain, islice, pairwise, product

from ...geometry import Point
from ...scene import box_round, middle_of
from ..composite import Composite, centre_of
from .canvas import Canvas, Zoom

_CELL_SIZES = ((1, 2), (2, 4), (3, 6), (4, 8), (5, 12))
"""The sizes at which a cell may be drawn, in lines and characters."""
_LEAST_CELL, _LARGEST_CELL = 0.5, 1.8
_MOST_CORNERS = 12
_PERSPECTIVE_LINES = 2.5
_FREE_LINES, _MOST_FREE_LINES = 6, 20
"""The lines that one unit of free polygons takes, and the most that a whole panel takes."""


class Spacing:
    """How a panel's polygons are spaced: as "cells" if small and of one size, or else "free"."""

    def __init__(self, composite: Composite) -> None:
        self.composite = composite
        polygons = chain.from_iterable(patch.polygons for patch in composite.panel.patches)
        self.polygons = [*islice(polygons, 1), *composite.raster.odd_polygons]
        """The first polygon, and all that are not whole squares. Those are many, and all alike."""
        total = sum(len(patch.polygons) for patch in composite.panel.patches)
        self.has_squares = total > len(composite.raster.odd_polygons)
        boxes = list(map(box_round, self.polygons)) or [composite.frame]
        sizes = {(round(b[2] - b[0], 6), round(b[3] - b[1], 6)) for b in boxes}
        sizes |= {(1, 1)} if self.has_squares else set()
        self.height, self.width = max(sizes)
        self.has_cells = (
            len(sizes) == 1
            and all(_LEAST_CELL <= side <= _LARGEST_CELL for side in max(sizes))
            and not composite.panel.is_perspective
        )
        self.is_round = self.has_cells and any(len(each) > _MOST_CORNERS for each in self.polygons)
        top, left, bottom, _ = boxes[0]
        gaps = [b - a for a, b in pairwise(sorted({round(box[0], 6) for box in boxes}))]
        self.pitch = min([self.height, *(gap for gap in gaps if gap > 0.6 * self.height)])
        """The distance between rows of cells. Rows of hexagons overlap, so it may be less."""
        self.anchor = (
            ((top + bottom - self.pitch) / 2, left) if self.has_cells else composite.frame[:2]
        )

    def zooms(self, room: int, *, is_plain: bool) -> list[Zoom]:
        """The zooms that fit in `room` characters, smallest first; or else the smallest legible."""
        top, left, bottom, right = self.composite.extent
        if not self.has_cells:
            lines = max(min(_FREE_LINES, _MOST_FREE_LINES / (bottom - top)), 3 / self.height)
            lines = _PERSPECTIVE_LINES if self.composite.panel.is_perspective else lines
            lines = min(lines, (room - 4) / (2 * (right - left)))
            return [Zoom(lines, 2 * lines, is_plain)]
        zooms = [
            Zoom(
                lines / self.pitch,
                characters / self.width,
                is_plain and lines > 1 and not self.is_round,
            )
            for lines, characters in _CELL_SIZES
        ]
        least = zooms[0] if is_plain else zooms[0]._replace(characters=1 / self.width)
        fitting = [zoom for zoom in zooms if (right - left) * zoom.characters < room] or [least]
        is_fine = not is_plain and (self.pitch != 1 or any(len(p) > 4 for p in self.polygons[:1]))
        return fitting[is_fine:] or fitting  # blocks follow odd angles and curves only coarsely

    def letter_points(self, canvas: Canvas) -> Iterable[tuple[Point, int]]:
        """The points at which letters stand, each with the index of the patch that shows there."""
        raster = self.composite.raster
        if self.composite.panel.is_perspective:
            return ()
        if raster.is_squared:
            return (
                ((raster.top + row + 0.5, raster.left + column + 0.5), owner)
                for row, owners in enumerate(raster.rows)
                for column, owner in enumerate(owners)
            )
        if self.has_cells:  # a part of a cell may leave the opposite part of the cell below in view
            centres = [(centre_of(each), middle_of(each)) for each in self.polygons]
            points = [(2 * y - down, 2 * x - across) for (down, across), (y, x) in centres]
            points += [centre for centre, _ in centres]
            if self.has_squares:
                top, left, bottom, right = map(math.ceil, self.composite.frame)
                points += product(range(top, bottom), range(left, right))
        else:
            lines, characters = range(canvas.height), range(0, canvas.width, 2)
            points = [canvas.point(line + 0.5, at + 0.5) for line in lines for at in characters]
        return ((point, raster.at(point)) for point in points)
