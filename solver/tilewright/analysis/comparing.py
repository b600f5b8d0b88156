"""The flags that only show between rows: too alike, and unfair. Both take linear time."""

import statistics
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import islice

from ..answers import listed
from ..protocol.analysis import Flag, Row
from .rows import ReportRow
from .values import in_tenths

_MOST_NAMED = 3
FEWEST_PEERS = 5
_OUTLYING_DEVIATIONS = 3.7
"""Median absolute deviations; about 2.5 standard deviations of a normal spread."""


def flag_likenesses(rows: Sequence[ReportRow]) -> None:
    twins = _grouped(rows, lambda row: [] if row.identity is None else [row.identity])
    cousins = _grouped(rows, lambda row: row.likenesses)
    flagged: set[int] = set()
    for groups, relation in ((twins, "The same puzzle as"), (cousins, "Very like")):
        for group in groups:
            for row in group if len(group) > 1 else ():
                if id(row) not in flagged:
                    flagged.add(id(row))
                    row.flags.append(Flag("alike", f"{relation} {_others(row, group)}."))


def flag_outliers(rows: Sequence[ReportRow]) -> None:
    graded = [row for row in rows if row.difficulty is not None]
    for group in _grouped(graded, lambda row: [row.group] if row.group else []):
        if len(group) < FEWEST_PEERS:
            continue
        assert group[0].definition
        cuts = group[0].definition.analysis.scale.cuts
        difficulties = [row.difficulty or 0.0 for row in group]
        median, leeway = usual_range(difficulties, cuts)
        for row, difficulty in zip(group, difficulties, strict=True):
            assert row.measured
            if abs(difficulty - median) > leeway:
                way = "harder" if difficulty > median else "easier"
                figures = f"{in_tenths(difficulty, cuts)} against {in_tenths(median, cuts)}"
                text = f"Markedly {way} than the usual {row.measured.group} here: {figures}."
                row.flags.append(Flag("unfair", text))


def usual_range(difficulties: Sequence[float], cuts: Sequence[float]) -> tuple[float, float]:
    """The median, and the distance from it beyond which a difficulty is an outlier.

    That distance is several median absolute deviations, but at least half a grade.
    """
    median = statistics.median(difficulties)
    spread = statistics.median(abs(difficulty - median) for difficulty in difficulties)
    return median, max(_OUTLYING_DEVIATIONS * spread, (cuts[2] - cuts[1]) / 2)


def _grouped(
    rows: Sequence[ReportRow], keys: Callable[[Row], Iterable[Hashable]]
) -> list[list[ReportRow]]:
    groups = defaultdict(list)
    for row in rows:
        for key in dict.fromkeys(keys(row.measured)) if row.measured else ():
            groups[row.game, key].append(row)
    order = {id(row): number for number, row in enumerate(rows)}
    return sorted(groups.values(), key=lambda group: [order[id(row)] for row in group])


def _others(row: ReportRow, group: Sequence[ReportRow]) -> str:
    others = islice((other for other in group if other is not row), _MOST_NAMED)
    names = [
        f"{other.name} in {other.file}" if other.name == row.name else other.name
        for other in others
    ]
    more = len(group) - 1 - len(names)
    return listed([*names, f"{more:,} more"] if more else names)
