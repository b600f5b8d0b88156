"""Cures for a report's flags, found one file after another so that they can all be applied."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from ..answers import Budget
from ..files import Puzzle
from ..protocol.analysis import Flagged, Likenesses
from .rows import FileRows


def add_cures(files: Sequence[FileRows], budget: Budget) -> list[Puzzle]:
    """Give the rows their cures, with the time limit for each. Returns each puzzle, mended."""
    taken: dict[str, Likenesses] = defaultdict(Likenesses)
    for puzzle, rows in files:
        for measured in (row.measured for row in rows if row.measured):
            taken[puzzle.game].update({measured.identity, *measured.likenesses} - {None})
    return [_mended(file, taken[file.puzzle.game], replace(budget, threads=1)) for file in files]


def _mended(file: FileRows, taken: Likenesses, budget: Budget) -> Puzzle:
    puzzle, rows = file
    mend = puzzle.definition.analysis.mend
    if mend is None or budget.is_stopped or not any(row.flags for row in rows):
        return puzzle
    flagged = [
        Flagged(row.position, row.flags, row.measured.measures if row.measured else ())
        for row in rows
        if row.position
    ]
    flags, position = mend(puzzle.position, flagged, taken, budget)
    for row, own in zip(rows, flags, strict=True):
        row.flags = own
    return replace(puzzle, position=position, origin=puzzle.origin or puzzle.document)
