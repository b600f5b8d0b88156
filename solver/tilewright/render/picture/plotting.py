"""A scene on a user's own matplotlib axes."""

import math

from matplotlib.axes import Axes

from ...answers import printable
from ...input import InputError, quoted
from ...scene import Scene
from ..composite import composites_of
from ..palette import Palette
from ..rows import in_columns
from .panels import draw_panel

_GAP = 0.06
"""The gap between panels, as a share of one panel's room."""


def plot_scene(scene: Scene, axes: Axes | None) -> Axes:
    """Several panels share the axes, in rows."""
    if axes is None:
        from matplotlib import pyplot

        _, axes = pyplot.subplots()
    if not isinstance(axes, Axes):
        raise InputError(f"{quoted(axes)} is not matplotlib's axes", "Give one from subplots().")
    panels = composites_of(scene.panels)
    palette = Palette(panels)
    axes.set_axis_off()
    if len(panels) == 1:
        draw_panel(axes, panels[0], palette)
        return axes
    columns = scene.columns or math.ceil(math.sqrt(len(panels))) or 1
    lines = in_columns(scene.panels, columns)
    rows = len(lines)
    places = ((row, column) for row, line in enumerate(lines) for column in range(len(line)))
    for (row, column), composite in zip(places, panels, strict=True):
        corner = (column + _GAP / 2) / columns, (rows - 1 - row) / rows
        inset = axes.inset_axes((*corner, (1 - _GAP) / columns, (1 - 3 * _GAP) / rows))
        draw_panel(inset, composite, palette)
        inset.set_title(printable(composite.panel.title), fontsize="small", parse_math=False)
    return axes
