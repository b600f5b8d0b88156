"""A puzzle at the size of a fingernail: only its outlines, in full colour."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...render.composite import Composite
from ...render.outline import outline_of
from ...render.palette import Palette
from ...render.rows import runs_of
from ...scene import Scene
from .svg import path_of

_PLAIN_GROUND = "#a9b6c9"
_LEFT_OUT = ("outline", "tint")


class Thumbnail(NamedTuple):
    view_box: str
    shapes: Sequence[tuple[str, str]]
    """An SVG path, and its colour."""


def thumbnail_of(scene: Scene) -> Thumbnail | None:
    """A thumbnail of the scene's first drawing. One of several levels is seen from above."""
    if not scene.panels:
        return None
    first, *higher = (scene.panels[at] for at in runs_of(scene.panels)[0])
    on_top = (patch for panel in higher for patch in panel.patches if patch.style == "piece")
    composite = Composite(replace(first, patches=(*first.patches, *on_top)))
    palette = Palette([composite])
    shapes = []
    for patch, fill in zip(composite.panel.patches, palette.fills(composite), strict=True):
        if patch.style == "ground":
            fill = _PLAIN_GROUND if patch.colour is None else palette[patch.colour]
        if patch.style not in _LEFT_OUT:
            shapes.append((path_of(outline_of(patch).rings, closed=True), fill))
    top, left, bottom, right = composite.extent
    return Thumbnail(f"{left:g} {top:g} {right - left:g} {bottom - top:g}", shapes)
