"""Charts, worked out for the template to set in HTML. Every place is a percentage of the width."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from ...estimates import Estimate
from ...grading import GRADES, Scale
from ...protocol.analysis import Chart
from ..values import to_text

Span = tuple[float, float]
"""Where it starts, and its width."""


class Bar(NamedTuple):
    width: float
    interval: Span | None
    text: str
    is_outside: bool
    """Its whole interval is clear of the chart's band."""


class Bars(NamedTuple):
    title: str
    series: Sequence[str]
    lines: Sequence[tuple[str, Sequence[Bar]]]
    band: Span | None


class Dot(NamedTuple):
    difficulty: float
    name: str
    anchor: str
    is_flagged: bool


class Spread(NamedTuple):
    grades: Sequence[tuple[str, Span]]
    lines: Sequence[tuple[str, Sequence[tuple[float, float, Dot]]]]
    """For each group: its dots, each with its place across and down."""


def bars_of(chart: Chart) -> Bars:
    ends = [_ends(value)[1] for values in chart.series.values() for value in values]
    longest = max([0, *ends, *(chart.band or ())]) or 1

    def span(low: float, high: float) -> Span:
        low, high = max(low, 0), max(high, 0)
        return round(100 * low / longest, 1), round(100 * (high - low) / longest, 1)

    def bar(value: float | Estimate) -> Bar:
        (low, high), length = _ends(value), value.mean if isinstance(value, Estimate) else value
        is_outside = chart.band is not None and (high < chart.band[0] or low > chart.band[1])
        interval = span(low, high) if low < high else None
        return Bar(span(0, length)[1], interval, to_text(value, brief=True), is_outside)

    by_label = zip(chart.labels, *chart.series.values(), strict=True)
    lines = [(label, list(map(bar, values))) for label, *values in by_label]
    return Bars(chart.title, list(chart.series), lines, chart.band and span(*chart.band))


def spread_of(groups: Mapping[str, Sequence[Dot]], scale: Scale) -> Spread:
    """A line of dots for each group, over the grades."""
    places, cuts = [dot.difficulty for dots in groups.values() for dot in dots], scale.cuts
    band, jitter = cuts[1] - cuts[0], Random(0)
    first = min(cuts[0] - band, min(places) - band / 4)
    last = max(cuts[-1] + band, max(places) + band / 4)

    def across(difficulty: float) -> float:
        return round(100 * (difficulty - first) / (last - first), 1)

    edges = pairwise(map(across, (first, *cuts, last)))
    return Spread(
        [(grade, (a, round(b - a, 1))) for grade, (a, b) in zip(GRADES, edges, strict=True)],
        [
            (group, [(across(dot.difficulty), jitter.randint(20, 80), dot) for dot in dots])
            for group, dots in groups.items()
        ],
    )


def _ends(value: float | Estimate) -> tuple[float, float]:
    if not isinstance(value, Estimate):
        return value, value
    if value.low is None or value.high is None:
        return value.mean, value.mean
    return value.low, value.high
