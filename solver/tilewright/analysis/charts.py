"""From a game's charts to the renderer's."""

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
    )


def _bar(value: float | Estimate) -> Bar:
    if not isinstance(value, Estimate):
        return Bar(value)
    if value.low is None or value.high is None:
        return Bar(value.mean)
    return Bar(value.mean, (value.low, value.high))
