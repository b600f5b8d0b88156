"""From a game's charts to the renderer's."""

from collections.abc import Mapping, Sequence

from ..estimates import Estimate
from ..protocol.analysis import Chart
from ..render.charts import Bar, BarChart


def bar_chart(chart: Chart) -> BarChart:
    values = [value for series in chart.series.values() for value in series]
    return BarChart(
        chart.title,
        chart.labels,
        {name: list(map(_bar, series)) for name, series in chart.series.items()},
        is_share=any(isinstance(value, Estimate) and value.is_share for value in values),
        band=chart.band,
    )


def side_by_side(charts: Mapping[str, Sequence[Chart]]) -> list[Chart]:
    """Charts of one title as one, with a series for each source and the labels that all have."""
    by_title: dict[str, dict[str, Chart]] = {}
    for source, own in charts.items():
        for chart in own:
            by_title.setdefault(chart.title, {})[source] = chart
    merged = []
    for title, alike in by_title.items():
        first, *others = alike.values()
        labels = [label for label in first.labels if all(label in it.labels for it in others)]
        series = {
            source if len(chart.series) == 1 else f"{source}: {name}": [
                values[chart.labels.index(label)] for label in labels
            ]
            for source, chart in alike.items()
            for name, values in chart.series.items()
        }
        merged += [Chart(title, labels, series, first.band)] if labels else []
    return merged


def _bar(value: float | Estimate) -> Bar:
    if not isinstance(value, Estimate):
        return Bar(value)
    if value.low is None or value.high is None:
        return Bar(value.mean)
    return Bar(value.mean, (value.low, value.high))
