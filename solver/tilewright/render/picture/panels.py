"""One panel on a matplotlib `Axes`, whose units are squares."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.patches import Circle, FancyArrowPatch, PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke

from ...geometry import Square
from ...scene import Arrow, Mark, Panel, Point, Style
from ..layers import Layers
from ..palette import INK, PAPER, Palette, ink_on, mixed
from ..text import one_line
from .outline import grid_lines, rings

MARGIN = 0.12
"""Squares left clear round a panel, for its outermost lines."""

_GRID = "#b9b5ab"
_LINES: dict[Style, tuple[str, float]] = {
    "ground": ("#8d897f", 0.03),
    "optional": ("#8d897f", 0.03),
    "faint": ("#9a9ea6", 0.035),
    "piece": (INK, 0.055),
}
_LEAST_TEXT_POINTS = 3.5
_LEAST_STUD_POINTS = 6


def draw_panel(axes: Axes, panel: Panel, palette: Palette | None = None) -> None:
    """Fill `axes`, which should have its final size, with the panel but for title and caption."""
    layers = Layers(panel)
    paint(axes, layers, palette or Palette([layers]))


def paint(axes: Axes, layers: Layers, palette: Palette) -> None:
    top, left, bottom, right = layers.bounds
    axes.set(xlim=(left - MARGIN, right + MARGIN), ylim=(bottom + MARGIN, top - MARGIN))
    axes.set_aspect("equal")
    axes.set_axis_off()
    painter = _Painter(axes, layers, palette)
    painter.patches()
    painter.studs()
    painter.outlines()
    for arrow in layers.arrows:
        painter.arrow(arrow)
    painter.labels()
    for mark in layers.panel.marks:
        painter.mark(mark)


class _Painter:
    def __init__(self, axes: Axes, layers: Layers, palette: Palette) -> None:
        self.axes, self.layers, self.palette = axes, layers, palette
        self.fills = palette.fills(layers)
        axes.apply_aspect()
        left, right = axes.get_xlim()
        self.square = axes.bbox.width * 72 / axes.figure.dpi / (right - left)
        """Its side, in points."""
        self.pen = min(self.square, 30)
        """Lines grow with the squares only so far."""

    def add(self, artist: Any) -> None:
        """Each thing lies on all that came before."""
        artist.set(zorder=1, clip_on=False)
        self.axes.add_artist(artist)

    def patches(self) -> None:
        patches = zip(self.layers.panel.patches, self.fills, strict=True)
        shown = [(patch, fill) for patch, fill in patches if patch.shape]
        for style, group in groupby(shown, lambda pair: pair[0].style):
            if style == "outline":
                continue
            run = list(group)
            edge, width = _LINES[style]
            self.add(
                PathCollection(
                    [_path(rings(patch.shape), closed=True) for patch, _ in run],
                    facecolors=[fill for _, fill in run],
                    edgecolors=edge,
                    linewidths=width * self.pen,
                    linestyles="dotted" if style == "optional" else "solid",
                    joinstyle="round",
                )
            )
            if style in ("ground", "optional"):
                lines = [line for patch, _ in run for line in grid_lines(patch.shape)]
                self.stroke(_path(lines), _GRID, 0.02)

    def stroke(self, path: Path, colour: str, width: float) -> None:
        pen = {"linewidth": width * self.pen, "joinstyle": "round", "capstyle": "round"}
        self.add(PathPatch(path, fill=False, edgecolor=colour, **pen))

    def studs(self) -> None:
        if self.square < _LEAST_STUD_POINTS:
            return
        by_fill: dict[str, list[Square]] = defaultdict(list)
        for index, patch in enumerate(self.layers.panel.patches):
            if patch.studs:
                by_fill[self.fills[index]] += self.layers.squares_of[index]
        for fill, squares in by_fill.items():
            self.axes.plot(
                [column for _, column in squares],
                [row for row, _ in squares],
                "o",
                markersize=0.52 * self.square,
                markerfacecolor=mixed(fill, PAPER, 0.16),
                markeredgecolor=mixed(fill, INK, 0.22),
                markeredgewidth=0.028 * self.pen,
                zorder=1,
            )

    def outlines(self) -> None:
        for patch, fill in zip(self.layers.panel.patches, self.fills, strict=True):
            if patch.style == "outline" and patch.shape:
                path = _path(rings(patch.shape), closed=True)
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

    def labels(self) -> None:
        for index, patch in enumerate(self.layers.panel.patches):
            if patch.label and (spot := self.layers.label_spot(index)):
                ink = INK if patch.style == "outline" else ink_on(self.fills[index])
                self.write(spot.at, patch.label, spot.text_size(patch), ink)

    def mark(self, mark: Mark) -> None:
        if mark.colour is None:
            owner = self.layers.owner_at(mark.at)
            below = PAPER if owner is None else self.fills[owner]
        else:
            below, edge = self.palette[mark.colour], 0.025 * self.pen
            self.add(Circle(mark.at[::-1], mark.radius, facecolor=below, edgecolor=INK, lw=edge))
        self.write(mark.at, mark.text, mark.text_size, ink_on(below))

    def write(self, at: Point, text: str, size: float, ink: str) -> None:
        if not text or size * self.square < _LEAST_TEXT_POINTS:
            return
        self.axes.text(
            at[1],
            at[0] + 0.36 * size,
            one_line(text),
            color=ink,
            fontsize=size * self.square,
            fontweight="bold",
            horizontalalignment="center",
            parse_math=False,
            zorder=1,
        )


def _path(lines: Iterable[Sequence[Point]], *, closed: bool = False) -> Path:
    vertices: list[Point] = []
    codes = []
    for line in lines:
        vertices += [(column, row) for row, column in (*line, *line[:closed])]
        codes += [Path.MOVETO, *[Path.LINETO] * (len(line) - 1), *[Path.CLOSEPOLY] * closed]
    return Path(vertices or [(0, 0)], codes or [Path.MOVETO])
