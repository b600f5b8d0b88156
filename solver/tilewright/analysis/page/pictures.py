"""Scenes as pictures that the page holds within itself."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from markupsafe import Markup

from ...geometry import Shape
from ...protocol.analysis import HeatMap
from ...render.composite import Composite
from ...render.palette import Palette
from ...scene import Panel, Patch, Scene
from .colours import heat_colour
from .svg import panel_svg

_LARGEST_UNIT, _SMALLEST_UNIT = 26, 3
_ROOM, _AREA = 240, 125_000
"""In pixels: the longest side of any panel, and the area of them all."""
_ZOOM_FOR_MARKS = 1.75
_MARGIN = 0.12


class Image(NamedTuple):
    elements: Markup
    view_box: str
    width: int
    title: str
    caption: str


class Picture(NamedTuple):
    """A scene: its panels as images, and its legend's colours."""

    scene: Scene
    images: Sequence[Image]
    legend: Sequence[tuple[str, str]]


def picture_of(scene: Scene) -> Picture:
    panels = [Composite(panel) for panel in scene.panels]
    palette, unit = Palette(panels), _unit_size(panels)
    images = [_image(each, palette, unit, each.panel.title, each.panel.caption) for each in panels]
    return Picture(scene, images, [(name, palette[colour]) for name, colour in scene.legend])


def heat_image(scene: Scene, heat_map: HeatMap) -> Image:
    """Over the first panel, in grey so that its colours do not read as heat."""
    greyed = tuple(
        replace(patch, style="faint", colour=None, label="", studs=False)
        if patch.style == "piece"
        else replace(patch, colour=None, studs=False)
        for patch in scene.panels[0].patches
    )
    heat = (
        Patch.of(Shape.from_squares([place]), "tint", heat_colour(share), lattice=heat_map.lattice)
        for place, share in heat_map.heat.items()
    )
    heated = Composite(Panel((*greyed, *heat), rulers=scene.panels[0].rulers))
    unit = _unit_size(list(map(Composite, scene.panels)))
    return _image(heated, Palette([]), unit, "Traps", heat_map.caption)


def _image(panel: Composite, palette: Palette, unit: float, title: str, caption: str) -> Image:
    top, left, bottom, right = panel.bounds
    width, height = right - left + 2 * _MARGIN, bottom - top + 2 * _MARGIN
    view_box = f"{left - _MARGIN:g} {top - _MARGIN:g} {width:g} {height:g}"
    return Image(panel_svg(panel, palette, unit), view_box, round(width * unit), title, caption)


def _unit_size(panels: Sequence[Composite]) -> float:
    """The size in pixels at which to draw one unit of these panels."""
    sizes = [(b[2] - b[0], b[3] - b[1]) for b in (composite.bounds for composite in panels)]
    longest = max(map(max, sizes), default=1)
    area = sum(rows * columns for rows, columns in sizes) or 1
    pixels = min(_LARGEST_UNIT, _ROOM / longest, math.sqrt(_AREA / area))
    pixels = max(pixels, _SMALLEST_UNIT)
    if any(each.panel.marks for each in panels):
        pixels *= _ZOOM_FOR_MARKS
    return pixels
