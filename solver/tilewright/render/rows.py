"""Setting panels in rows, with those of one drawing kept together."""

from collections.abc import Sequence

from ..scene import Panel


def runs_of(panels: Sequence[Panel]) -> list[list[int]]:
    """The panels' indices in runs: a panel, and then those that continue its drawing."""
    runs: list[list[int]] = []
    for number, panel in enumerate(panels):
        if panel.continues and runs:
            runs[-1].append(number)
        else:
            runs.append([number])
    return runs


def in_rows(panels: Sequence[Panel], widths: Sequence[float], room: float) -> list[list[int]]:
    """The panels' numbers, row by row. A run that is too wide for one row has rows of its own."""
    rows: list[list[int]] = []
    left = -1.0
    for run in runs_of(panels):
        width = sum(widths[number] for number in run)
        if width > left:
            left = -1
        for number in run:
            if widths[number] > left:
                rows.append([])
                left = room
            rows[-1].append(number)
            left -= widths[number]
        if width > room:
            left = -1
    return rows


def in_columns(panels: Sequence[Panel], columns: int) -> list[list[int]]:
    return in_rows(panels, [1] * len(panels), columns)
