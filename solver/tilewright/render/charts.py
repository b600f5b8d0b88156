"""Bar charts, by matplotlib. Sizes are inches."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..answers import printable
from .palette import HUES, INK, MUTED, PAPER, mixed
from .picture import figure_bytes, house_style

_BAND_COLOUR = "#dff1e4"
_SERIES_COLOURS = (HUES["blue"], HUES["orange"], HUES["green"], HUES["purple"], HUES["grey"])
_LEGEND: dict[str, Any] = {"frameon": False, "borderpad": 0, "handlelength": 1}
_WIDTH = 4.2
_TEXT = 8.5
_LETTER = 0.072
_LONGEST_LABEL = 22


class Bar(NamedTuple):
    length: float
    interval: tuple[float, float] | None = None


class BarChart(NamedTuple):
    title: str
    labels: Sequence[str]
    series: Mapping[str, Sequence[Bar]]
    is_share: bool = False
    band: tuple[float, float] | None = None
    """The range in which the bars ought to end. A bar that is clear of it stands out."""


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
    if chart.band:
        axes.axvspan(*chart.band, color=_BAND_COLOUR, linewidth=0, zorder=0)
    for number, bars in enumerate(chart.series.values()):
        lines = [line - 0.38 + (number + 0.5) * thickness for line in range(len(bars))]
        colour = _SERIES_COLOURS[number % len(_SERIES_COLOURS)]
        lengths = [bar.length for bar in bars]
        colours = [
            mixed(HUES["red"] if not has_legend and _is_clear(bar, chart) else colour, PAPER, 0.25)
            for bar in bars
        ]
        handles.append(axes.barh(lines, lengths, thickness, color=colours))
        spans = [
            (line, *bar.interval) for line, bar in zip(lines, bars, strict=True) if bar.interval
        ]
        if spans:
            axes.hlines(*zip(*spans, strict=True), color=INK, linewidth=1)
    names = [printable(name) for name in chart.series]
    if has_legend:
        axes.legend(handles, names, loc=(0, 1.01), ncols=len(names), fontsize=_TEXT, **_LEGEND)
    else:
        label = "".join(names) + ("; the green band is fair" if chart.band else "")
        axes.set_xlabel(label, fontsize=_TEXT, color=MUTED, labelpad=2)
    lengths = [bar.length for bars in chart.series.values() for bar in bars]
    if not any(lengths):
        axes.set_xlim(0, max(axes.get_xlim()[1], 0.1 if chart.is_share else 1))
    if chart.is_share:
        axes.xaxis.set_major_formatter(
            PercentFormatter(1, decimals=0 if max(lengths, default=0) > 0.05 else None)
        )
    is_whole = not chart.is_share and all(length == int(length) for length in lengths)
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=is_whole))
    axes.grid(axis="x", color="#e3e5e9", linewidth=0.6)


def _is_clear(bar: Bar, chart: BarChart) -> bool:
    low, high = bar.interval or (bar.length, bar.length)
    return chart.band is not None and (high < chart.band[0] or low > chart.band[1])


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
