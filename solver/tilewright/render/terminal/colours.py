"""A panel's patches as blocks of colour."""

from functools import cache

from ...scene import Patch
from ..composite import Composite
from ..palette import INK, PAPER, ink_on, mixed
from .canvas import Canvas, Glyph

_SHADES = ((INK, 0.28), (PAPER, 0.45), (INK, 0.52), (PAPER, 0.72), (INK, 0.72))
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"


def shaded(composite: Composite, fills: list[str]) -> list[str]:
    """The fills, with touching pieces of one colour shaded apart, since no line parts them."""
    shades = list(fills)
    if len(set(fills)) == len(fills):
        return shades
    for index, others in composite.touching.items():
        taken = {shades[other] for other in others if other < index}
        if fills[index] in taken:
            choices = (mixed(fills[index], *shade) for shade in _SHADES)
            shades[index] = next((shade for shade in choices if shade not in taken), fills[index])
    return shades


def draw_colours(canvas: Canvas, fills: list[str], *, unicode: bool) -> None:
    colours = [*fills, None]  # `NOBODY` is -1, and so picks the None

    @cache
    def block(owners: tuple[int, ...]) -> Glyph:
        """One character for four quadrants. It has two colours, and only paper may be unset."""
        shown = [colours[owner] for owner in owners]
        common = sorted(dict.fromkeys(shown), key=shown.count, reverse=True)[:2]
        if len(common) == 1 or not unicode:
            return Glyph(" ", None, common[0])
        paper, ink = common if common[1] else common[::-1]
        inked = sum((colour == ink) << quadrant for quadrant, colour in enumerate(shown))
        return Glyph(_QUADRANTS[inked], ink, paper)

    canvas.glyphs = [list(map(block, line)) for line in canvas.quadrants()]


def texture(patch: Patch, fill: str) -> Glyph:
    """What stands in the middle of each cell."""
    dots = {"optional": "·" if patch.letter else "?", "ground": "·"}
    dot = "•" if patch.studs else dots.get(patch.style, " ")
    return Glyph(dot, mixed(fill, ink_on(fill), 0.35), fill)
