"""Scenes and charts as images that the page holds within itself."""

import base64
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...geometry import Shape
from ...protocol.analysis import Chart, HeatMap
from ...render.charts import Drawn, bars_svg, heat_colour, panel_svg
from ...render.composite import Composite
from ...render.palette import Palette
from ...scene import Panel, Patch, Scene
from ..charts import bar_chart

_PIXELS_PER_INCH = 96
_LARGEST_UNIT, _SMALLEST_UNIT = 26, 3
_ROOM, _AREA = 240, 125_000
"""In pixels: the longest side of any panel, and the area of them all."""
_ZOOM_FOR_MARKS = 1.75
_PREAMBLE = re.compile(rb"^.*?(?=<svg)", re.DOTALL)
_TAG = re.compile(rb"<[^>]*>\s*")
_NEEDLESS = re.compile(rb'(?<=\.\d\d)\d+| id="[a-zA-Z\d.]+_\d+"|(?<=[\s>:;])\s+')


class Image(NamedTuple):
    address: str
    width: int
    height: int
    title: str = ""
    caption: str = ""


class Picture(NamedTuple):
    """A scene: its panels as images, and its legend's colours."""

    scene: Scene
    images: Sequence[Image]
    legend: Sequence[tuple[str, str]]


def picture_of(scene: Scene) -> Picture:
    panels = [Composite(panel) for panel in scene.panels]
    palette, unit = Palette(panels), _unit_size(panels)
    images = [
        image_of(panel_svg(each, palette, unit), each.panel.title, each.panel.caption)
        for each in panels
    ]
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
    drawn = panel_svg(heated, Palette([]), _unit_size(list(map(Composite, scene.panels))))
    return image_of(drawn, "Traps", heat_map.caption)


def chart_image(chart: Chart) -> Image:
    return image_of(bars_svg(bar_chart(chart)), chart.title)


def image_of(drawn: Drawn, title: str = "", caption: str = "") -> Image:
    """An image runs no script, whatever text is in it."""
    svg = _TAG.sub(lambda tag: _NEEDLESS.sub(b"", tag[0]), _PREAMBLE.sub(b"", drawn.svg))
    address = "data:image/svg+xml;base64," + base64.b64encode(svg).decode()
    size = (round(inches * _PIXELS_PER_INCH) for inches in (drawn.width, drawn.height))
    return Image(address, next(size), next(size), title, caption)


def _unit_size(panels: Sequence[Composite]) -> float:
    """The size in inches at which to draw one unit of these panels."""
    sizes = [(b[2] - b[0], b[3] - b[1]) for b in (composite.bounds for composite in panels)]
    longest = max(map(max, sizes), default=1)
    area = sum(rows * columns for rows, columns in sizes) or 1
    pixels = min(_LARGEST_UNIT, _ROOM / longest, math.sqrt(_AREA / area))
    pixels = max(pixels, _SMALLEST_UNIT)
    if any(each.panel.marks for each in panels):
        pixels *= _ZOOM_FOR_MARKS
    return pixels / _PIXELS_PER_INCH
