"""One panel on a matplotlib figure, in the scene's units."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, FancyArrowPatch, PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import Transform

from ...answers import printable
from ...geometry import Point
from ...scene import Arrow
from ..composite import Composite
from ..outline import outline_of
from ..palette import GRID, INK, LINES, MUTED, PAPER, Inscription, Palette, edge_on, ink_on, mixed

MARGIN = 0.12
"""The margin round a panel, which leaves room for its outermost lines."""

_LEAST_TEXT_POINTS = 3.5
_LEAST_STUD_POINTS = 6


def draw_panel(axes: Axes, composite: Composite, palette: Palette) -> None:
    """Fill `axes`, which should have its final size, with the panel but for title and caption."""
    top, left, bottom, right = composite.bounds
    axes.set(xlim=(left - MARGIN, right + MARGIN), ylim=(bottom + MARGIN, top - MARGIN))
    axes.set_aspect("equal")
    axes.set_axis_off()
    axes.apply_aspect()
    unit = axes.bbox.width * 72 / axes.figure.dpi / (right - left + 2 * MARGIN)
    paint_panel(axes, axes.transData, unit, composite, palette)


def paint_panel(
    canvas: Axes | Figure, transform: Transform, unit: float, composite: Composite, palette: Palette
) -> None:
    """`transform` places the scene's `(across, down)`, and makes each unit so many points long."""
    painter = _Painter(canvas, transform, unit, composite, palette)
    painter.patches()
    painter.studs()
    painter.outlines()
    for arrow in composite.arrows:
        painter.arrow(arrow)
    for inscription in palette.inscriptions(composite):
        painter.write(inscription)
    for number in composite.rulers:
        painter.write(Inscription(number.at, number.text, number.size, MUTED), "normal")


class _Painter:
    def __init__(
        self,
        canvas: Axes | Figure,
        transform: Transform,
        unit: float,
        composite: Composite,
        palette: Palette,
    ) -> None:
        self.canvas, self.transform, self.unit = canvas, transform, unit
        self.composite, self.palette = composite, palette
        self.fills = palette.fills(composite)
        self.pen = min(self.unit, 30)
        """The length that line widths are in proportion to. It is capped for large scales."""

    def add(self, artist: Any) -> None:
        """Add an artist on top of all that came before."""
        artist.set_zorder(1)
        artist.set_clip_on(False)
        artist.set_transform(self.transform)
        self.canvas.add_artist(artist)

    def patches(self) -> None:
        patches = zip(self.composite.panel.patches, self.fills, strict=True)
        shown = [(patch, fill) for patch, fill in patches if patch.polygons]
        for style, group in groupby(shown, lambda pair: pair[0].style):
            if style == "outline":
                continue
            run = [(outline_of(patch), fill) for patch, fill in group]
            edge, width = LINES[style]
            self.add(
                PathCollection(
                    [_path(outline.rings, closed=True) for outline, _ in run],
                    facecolors=[fill for _, fill in run],
                    edgecolors=[edge_on(fill) for _, fill in run] if style == "piece" else edge,
                    linewidths=width * self.pen,
                    linestyles="dotted" if style == "optional" else "solid",
                    joinstyle="round",
                )
            )
            if style in ("ground", "optional"):
                lines = [line for outline, _ in run for line in outline.grid_lines]
                self.stroke(_path(lines), GRID, 0.02)

    def stroke(self, path: Path, colour: str, width: float) -> None:
        pen = {"linewidth": width * self.pen, "joinstyle": "round", "capstyle": "round"}
        self.add(PathPatch(path, fill=False, edgecolor=colour, **pen))

    def studs(self) -> None:
        if self.unit < _LEAST_STUD_POINTS:
            return
        by_fill: dict[str, list[Point]] = defaultdict(list)
        for index, fill in enumerate(self.fills):
            for stud in self.composite.studs(index):
                by_fill[fill].append(stud)
        for fill, studs in by_fill.items():
            circles = Line2D(
                [across for _, across in studs],
                [down for down, _ in studs],
                linestyle="none",
                marker="o",
                markersize=0.52 * self.unit,
                markerfacecolor=mixed(fill, PAPER, 0.16),
                markeredgecolor=mixed(fill, INK, 0.22),
                markeredgewidth=0.028 * self.pen,
            )
            self.add(circles)

    def outlines(self) -> None:
        for patch, fill in zip(self.composite.panel.patches, self.fills, strict=True):
            if patch.style == "outline" and patch.polygons:
                path = _path(outline_of(patch).rings, closed=True)
                self.stroke(path, ink_on(fill) if fill == PAPER else PAPER, 0.2)
                self.stroke(path, fill, 0.12)

    def arrow(self, arrow: Arrow) -> None:
        self.add(
            FancyArrowPatch(
                path=_path([arrow.points]),
                arrowstyle="-|>,head_length=0.26,head_width=0.13",
                mutation_scale=self.pen,
                color=self.palette[arrow.colour],
                linewidth=0.07 * self.pen,
                joinstyle="round",
                path_effects=[withStroke(linewidth=0.13 * self.pen, foreground=PAPER)],
            )
        )

    def write(self, inscription: Inscription, weight: str = "bold") -> None:
        at, text, size, ink, disc, radius = inscription
        if disc:
            self.add(Circle(at[::-1], radius, facecolor=disc, edgecolor=INK, lw=0.025 * self.pen))
        if not text or size * self.unit < _LEAST_TEXT_POINTS:
            return
        words = Text(
            at[1],
            at[0] + 0.36 * size,
            printable(text),
            color=ink,
            fontsize=size * self.unit,
            fontweight=weight,
            horizontalalignment="center",
            parse_math=False,
        )
        self.add(words)


def _path(lines: Iterable[Sequence[Point]], *, closed: bool = False) -> Path:
    vertices: list[Point] = []
    codes = []
    for line in lines:
        vertices += [(across, down) for down, across in (*line, *line[:closed])]
        codes += [Path.MOVETO, *[Path.LINETO] * (len(line) - 1), *[Path.CLOSEPOLY] * closed]
    return Path(vertices or [(0, 0)], codes or [Path.MOVETO])
