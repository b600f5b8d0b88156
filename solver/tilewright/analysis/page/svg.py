"""A panel as SVG within the page, in the scene's units.

It looks as `render.picture` draws it. matplotlib would take most of a report's time to do the same.
"""

from collections.abc import Iterable, Iterator, Sequence

from markupsafe import Markup, escape

from ...answers import printable
from ...geometry import Point
from ...render.composite import Composite
from ...render.outline import outline_of
from ...render.palette import (
    GRID,
    INK,
    LINES,
    MUTED,
    PAPER,
    Inscription,
    Palette,
    edge_on,
    ink_on,
    mixed,
)
from ...scene import Arrow, Patch

_LEAST_TEXT_PIXELS = 4.5
_LEAST_STUD_PIXELS = 8
_WIDEST_PEN_PIXELS = 40


def path_of(lines: Iterable[Sequence[Point]], *, closed: bool = False) -> str:
    points = ("L".join(f"{across:.5g} {down:.5g}" for down, across in line) for line in lines)
    return "".join(f"M{line}{'Z' * closed}" for line in points)


def panel_svg(composite: Composite, palette: Palette, unit: float) -> Markup:
    """The panel's elements, for a picture in which a unit is so many pixels long."""
    fills, pen = palette.fills(composite), min(1, _WIDEST_PEN_PIXELS / unit)
    patches = [
        pair for pair in zip(composite.panel.patches, fills, strict=True) if pair[0].polygons
    ]
    parts = [it for patch, fill in patches for it in _patch(patch, fill, pen)]
    for index, fill in enumerate(fills if unit >= _LEAST_STUD_PIXELS else ()):
        if dots := "".join(f"M{x:.5g} {y:.5g}h0" for y, x in composite.studs(index)):
            parts.append(_stroke(dots, mixed(fill, INK, 0.22), 0.55))
            parts.append(_stroke(dots, mixed(fill, PAPER, 0.16), 0.49))
    for patch, fill in patches:
        if patch.style == "outline":
            path = path_of(outline_of(patch).rings, closed=True)
            parts.append(_stroke(path, ink_on(fill) if fill == PAPER else PAPER, 0.2 * pen))
            parts.append(_stroke(path, fill, 0.12 * pen))
    for arrow in composite.arrows:
        parts += _arrow(arrow, palette[arrow.colour], pen)
    for inscription in palette.inscriptions(composite):
        parts += _inscription(inscription, "bold", unit, pen)
    for number in composite.rulers:
        parts += _inscription(
            Inscription(number.at, number.text, number.size, MUTED), "", unit, pen
        )
    return Markup().join(parts)


def _stroke(path: str, colour: str, width: float, fill: str = "none", dashes: str = "") -> Markup:
    """`path` and `dashes` hold only numbers and letters. `Markup.format` would be slow."""
    paint = f'fill="{escape(fill)}" stroke="{escape(colour)}" stroke-width="{width:.3g}"'
    dashed = f' stroke-dasharray="{dashes}"' if dashes else ""
    return Markup(f'<path d="{path}" {paint}{dashed}/>')


def _patch(patch: Patch, fill: str, pen: float) -> Iterator[Markup]:
    if patch.style == "outline":
        return
    outline, (edge, width) = outline_of(patch), LINES[patch.style]
    edge = edge_on(fill) if patch.style == "piece" else edge
    dashes = f"0 {3 * width * pen:.3g}" if patch.style == "optional" else ""
    yield _stroke(path_of(outline.rings, closed=True), edge, width * pen, fill, dashes)
    if patch.style in ("ground", "optional") and outline.grid_lines:
        yield _stroke(path_of(outline.grid_lines), GRID, 0.02 * pen)


def _arrow(arrow: Arrow, colour: str, pen: float) -> Iterator[Markup]:
    before, tip = (complex(*point) for point in arrow.points[-2:])
    back = (before - tip) / (abs(before - tip) or 1) * pen
    corners = tip, tip + back * (0.26 + 0.13j), tip + back * (0.26 - 0.13j)
    path = path_of([arrow.points])
    head = path_of([[(corner.real, corner.imag) for corner in corners]], closed=True)
    yield _stroke(path + head, PAPER, 0.13 * pen)
    yield _stroke(path, colour, 0.07 * pen)
    yield _stroke(head, colour, 0.07 * pen, colour)


def _inscription(words: Inscription, style: str, unit: float, pen: float) -> Iterator[Markup]:
    (down, across), text, size, ink, disc, radius = words
    if disc:
        circle = (
            '<circle cx="{:.5g}" cy="{:.5g}" r="{:.3g}" fill="{}" stroke="{}" stroke-width="{}"/>'
        )
        yield Markup(circle).format(across, down, radius, disc, INK, round(0.025 * pen, 4))
    if text and size * unit >= _LEAST_TEXT_PIXELS:
        # Browsers set very small type badly, so it is set at ten units and scaled down.
        place = f"translate({across:.5g} {down + 0.36 * size:.5g}) scale({size / 10:.3g})"
        element = Markup('<text transform="{}" fill="{}" class="{}">{}</text>')
        yield element.format(place, ink, style, printable(text))
