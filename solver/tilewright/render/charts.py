"""Charts and heat maps, by matplotlib. Sizes are inches."""

import math
import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_hex
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from matplotlib.transforms import Affine2D

from ..answers import printable
from .composite import Composite
from .palette import HUES, INK, MUTED, PAPER, Palette, mixed
from .picture import figure_bytes, house_style
from .picture.panels import MARGIN, paint_panel

HEAT = ("#fdf6d8", "#f9d36b", "#f09a3a", "#d1502a", "#7f1620")
GRADE_COLOURS = ("#dff1e4", "#cde6f7", "#fbf0b8", "#fbd3a6", "#f0b0b0")

_HEAT_SCALE = LinearSegmentedColormap.from_list("heat", HEAT)
_SERIES_COLOURS = (HUES["blue"], HUES["orange"], HUES["green"], HUES["purple"], HUES["grey"])
_LEGEND: dict[str, Any] = {"frameon": False, "borderpad": 0, "handlelength": 1}
_WIDTH = 4.2
_TEXT = 8.5
_LETTER = 0.072
_LONGEST_LABEL = 22
_MOST_NAMED_DOTS = 6


class Bar(NamedTuple):
    length: float
    interval: tuple[float, float] | None = None


class BarChart(NamedTuple):
    title: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[Bar]]
    is_share: bool = False


class Dot(NamedTuple):
    at: float
    name: str = ""
    """A dot with a name stands out."""


class Drawn(NamedTuple):
    svg: bytes
    width: float
    height: float


def panel_svg(composite: Composite, palette: Palette, unit: float) -> Drawn:
    top, left, bottom, right = composite.bounds
    to_inches = Affine2D().translate(MARGIN - left, -MARGIN - bottom).scale(unit, -unit)
    with house_style():
        figure = Figure(((right - left + 2 * MARGIN) * unit, (bottom - top + 2 * MARGIN) * unit))
        # Straight on the figure: making axes takes longer than drawing a panel.
        paint_panel(figure, to_inches + figure.dpi_scale_trans, 72 * unit, composite, palette)
        return _drawn(figure)


def bars_svg(chart: BarChart) -> Drawn:
    """A bar chart as SVG, without its title."""
    with house_style():
        figure = Figure((_WIDTH, _height(chart)))
        _draw_bars(figure, chart, 0)
        return _drawn(figure)


def bars_bytes(charts: Sequence[BarChart], format: str) -> bytes:
    """Bar charts one under another, with their titles."""
    heading = 0.45
    with house_style():
        figure = Figure((_WIDTH + 2, sum(_height(chart) + heading for chart in charts) + 0.1))
        top = 0.0
        for chart in charts:
            top += heading
            place = 0.02, 1 - (top - 0.08) / figure.get_figheight()
            figure.text(*place, printable(chart.title), fontsize=10, fontweight="bold")
            _draw_bars(figure, chart, top)
            top += _height(chart)
        return figure_bytes(figure, format)


def spread_svg(
    groups: Mapping[str, Sequence[Dot]], cuts: Sequence[float], bands: Sequence[str]
) -> Drawn:
    """A line of dots for each group, over the bands of a scale."""
    places = [dot.at for dots in groups.values() for dot in dots]
    band = cuts[1] - cuts[0]
    edges = [min(cuts[0] - band, min(places) - band / 4), *cuts]
    edges.append(max(cuts[-1] + band, max(places) + band / 4))
    labels = [_short(label) for label in groups]
    height = 0.55 + max(0.5 * len(groups), 0.9)
    with house_style():
        figure = Figure((_WIDTH, height))
        axes = _axes(figure, labels, top=0.24, bottom=height - 0.31)
        for low, high, name, colour in zip(edges, edges[1:], bands, GRADE_COLOURS, strict=False):
            axes.axvspan(low, high, color=mixed(colour, PAPER, 0.3), linewidth=0)
            above = axes.get_xaxis_transform()
            axes.text((low + high) / 2, 1.03, name, transform=above, ha="center", size=_TEXT - 1)
        for line, dots in enumerate(groups.values()):
            _draw_dots(axes, line, dots)
        axes.set_xlim(edges[0], edges[-1])
        return _drawn(figure)


def _drawn(figure: Figure) -> Drawn:
    figure.patch.set_visible(False)
    return Drawn(figure_bytes(figure, "svg"), figure.get_figwidth(), figure.get_figheight())


def heat_colour(share: float) -> str:
    """Most shares crowd towards 1, so the scale is logarithmic: 90% is halfway, and 99% the top."""
    return to_hex(_HEAT_SCALE(-math.log10(max(1 - share, 0.01)) / 2))


def _height(chart: BarChart) -> float:
    series = len(chart.series)
    return 0.5 + len(chart.labels) * (0.08 + 0.11 * series)


def _draw_bars(figure: Figure, chart: BarChart, top: float) -> None:
    has_legend = len(chart.series) > 1
    top, bottom = (
        top + 0.2 * has_legend + 0.03,
        top + _height(chart) - 0.25 - 0.2 * (not has_legend),
    )
    axes = _axes(figure, [_short(label) for label in chart.labels], top, bottom)
    thickness = 0.76 / max(len(chart.series), 1)
    handles = []
    for number, bars in enumerate(chart.series.values()):
        lines = [line - 0.38 + (number + 0.5) * thickness for line in range(len(bars))]
        colour = _SERIES_COLOURS[number % len(_SERIES_COLOURS)]
        lengths = [bar.length for bar in bars]
        handles.append(axes.barh(lines, lengths, thickness, color=mixed(colour, PAPER, 0.25)))
        spans = [
            (line, *bar.interval) for line, bar in zip(lines, bars, strict=True) if bar.interval
        ]
        if spans:
            axes.hlines(*zip(*spans, strict=True), color=INK, linewidth=1)
    names = [printable(name) for name in chart.series]
    if has_legend:
        axes.legend(handles, names, loc=(0, 1.01), ncols=len(names), fontsize=_TEXT, **_LEGEND)
    else:
        axes.set_xlabel("".join(names), fontsize=_TEXT, color=MUTED, labelpad=2)
    lengths = [bar.length for bars in chart.series.values() for bar in bars]
    if not any(lengths):
        axes.set_xlim(0, max(axes.get_xlim()[1], 0.1 if chart.is_share else 1))
    if chart.is_share:
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    is_whole = not chart.is_share and all(length == int(length) for length in lengths)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=is_whole))
    axes.grid(axis="x", color="#e3e5e9", linewidth=0.6)


def _draw_dots(axes: Axes, line: int, dots: Sequence[Dot]) -> None:
    jitter = random.Random(0)
    plain = [dot.at for dot in dots if not dot.name]
    heights = [line + jitter.uniform(-0.28, 0.28) for _ in plain]
    axes.plot(plain, heights, "o", markersize=5, color=INK, alpha=0.6, markeredgewidth=0)
    named = sorted(dot for dot in dots if dot.name)
    axes.plot([dot.at for dot in named], [line] * len(named), "D", ms=5, color=HUES["red"])
    for number, dot in enumerate(named if len(named) <= _MOST_NAMED_DOTS else ()):
        place = dot.at, line + (0.3 if number % 2 else -0.3)
        axes.text(*place, _short(dot.name), ha="center", va="center", size=7, color=HUES["red"])


def _axes(figure: Figure, labels: Sequence[str], top: float, bottom: float) -> Axes:
    """Axes at a fixed place, with a line for each label. Fitting the margins would be slow."""
    width, height = figure.get_size_inches()
    left = 0.15 + _LETTER * max(map(len, labels), default=0)
    box = left / width, 1 - bottom / height, (width - left - 0.2) / width, (bottom - top) / height
    axes = figure.add_axes(box, axisbelow=True, facecolor="none")
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(length=0, labelsize=_TEXT, labelcolor=MUTED)
    axes.spines[:].set_visible(False)
    return axes


def _short(label: str) -> str:
    label = printable(label)
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
