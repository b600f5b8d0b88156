"""Instructions for building, as a PDF: each scene starts a page, under its title."""

import io
import math
from collections.abc import Iterator, Sequence

from matplotlib.backends.backend_pdf import PdfPages

from ...answers import Budget, printable
from ...input import InputError
from ...scene import Scene
from ..picture import house_style
from .paper import ASIDE, FOOT, HEAD, HEADING, SIDE, SMALL, Page, Paper
from .strips import Picture, Strip, draw_all, paragraph, scene_strips

_LARGEST_SCALE = 14
_PICTURE_SHARE = 0.7
"""Of a page's height. The rest is for the parts beneath it."""
_GAP = 6


def manual_bytes(
    scenes: Sequence[tuple[str, Scene]], paper: Paper, scale: float | None, budget: Budget
) -> tuple[bytes, int] | None:
    """The PDF and its number of pages, or None if the work is stopped.

    Each scene comes with its running head. `scale` is for true size, in millimetres to a unit. It
    holds for the drawings that have rulers, which are the ones to build on.
    """
    content, number = io.BytesIO(), 0
    undated = dict.fromkeys(("Creator", "Producer", "CreationDate"))
    metadata = {"Title": printable(scenes[0][0])} | undated
    with house_style(), PdfPages(content, metadata=metadata) as pdf:
        for done, (head, scene) in enumerate(scenes):
            budget.report("Drawing the pages", done / len(scenes))
            for strips in _pages(scene, paper, scale):
                if budget.is_stopped:
                    return None
                page, right, number = Page(paper), paper.width - SIDE, number + 1
                page.write(SIDE, HEAD - 8.5, ASIDE.shortened(head, paper.body_width), ASIDE)
                page.line((SIDE, HEAD - 6.5), (right, HEAD - 6.5))
                draw_all(strips, page, SIDE, HEAD)
                page.write(right, paper.height - FOOT + 9, str(number), SMALL, "right")
                pdf.savefig(page.figure)
    return content.getvalue(), number


def _pages(scene: Scene, paper: Paper, scale: float | None) -> Iterator[list[Strip]]:
    picture, width = Picture(scene), paper.body_width
    largest = picture.largest_scale(width, _PICTURE_SHARE * paper.body_height)
    if scale and scale > largest and any(panel.rulers for panel in scene.panels):
        cause = f"at {scale:g} mm a cell, a section is larger than the page"
        raise InputError(cause, f"Use a pitch of {math.floor(10 * largest) / 10:g} or less.")
    strips = [*paragraph(scene.title, HEADING, width), Strip(3)]
    strips += scene_strips(picture, min(scale or _LARGEST_SCALE, largest), width, _GAP)
    page: list[Strip] = []
    room = paper.body_height
    for strip in strips:
        if strip.height > room and strip.draw:
            yield page
            page, room = [], paper.body_height
        page.append(strip)
        room -= strip.height
    yield page
