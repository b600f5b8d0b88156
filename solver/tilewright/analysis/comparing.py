"""Flagging the rows that are too alike, in linear time."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import islice

from ..answers import listed
from ..protocol.analysis import Flag, Row
from .rows import ReportRow

_MOST_NAMED = 3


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
