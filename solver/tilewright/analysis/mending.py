"""Cures for a report's flags, found one row after another so that they can all be applied."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ..answers import Budget
from ..bitboard import OutOfTimeError
from ..input import InputError
from .comparing import FEWEST_PEERS, usual_range
from .rows import ReportRow


def add_cures(rows: Sequence[ReportRow], seconds_for_a_row: float, budget: Budget) -> None:
    rows = [row for row in rows if row.measured and row.definition and row.definition.analysis.mend]
    taken = Counter(key for row in rows for key in _keys(row))
    flagged = [row for row in rows if row.flags]
    for done, row in enumerate(flagged):
        if budget.expired:
            return
        budget.report(f"Mended {done:,} of {len(flagged):,}", done / len(flagged))
        mend = row.definition and row.definition.analysis.mend
        assert mend and row.position
        share = replace(budget.quiet().restarted(seconds_for_a_row), threads=1)
        with suppress(OutOfTimeError, InputError):
            row.flags, likenesses = mend(row.position, row.flags, _Peers(row, rows, taken), share)
            taken.update((row.game, key) for key in likenesses)


@dataclass(frozen=True)
class _Peers:
    row: ReportRow
    rows: Sequence[ReportRow]
    taken: Counter[Hashable]

    def are_alike(self, likenesses: Collection[Hashable]) -> bool:
        own, keys = _keys(self.row), ((self.row.game, key) for key in likenesses)
        return any(self.taken[key] > (key in own) for key in keys)

    def can_judge(self, group: str) -> bool:
        return len(self._difficulties(group)) + 1 >= FEWEST_PEERS

    def is_fair(self, group: str, difficulty: float) -> bool:
        assert self.row.definition
        cuts = self.row.definition.analysis.scale.cuts
        median, leeway = usual_range([*self._difficulties(group), difficulty], cuts)
        return abs(difficulty - median) <= leeway

    def _difficulties(self, group: str) -> list[float]:
        return [
            row.difficulty
            for row in self.rows
            if row is not self.row and row.game == self.row.game and row.difficulty is not None
            if row.measured and row.measured.group == group
        ]


def _keys(row: ReportRow) -> set[Hashable]:
    assert row.measured
    keys = (row.measured.identity, *row.measured.likenesses)
    return {(row.game, key) for key in keys if key is not None}
