"""A report as the page shows it: each deck's verdict, and then each puzzle's grade."""

from collections.abc import Iterable

from ..analysis.rows import Deck, Report, ReportRow
from ..analysis.values import in_tenths, to_text
from ..answers import Json
from ..estimates import Estimate
from ..protocol.analysis import Flag


def ratings_of(report: Report) -> list[Json]:
    judged = [deck for deck in report.decks if deck.findings.verdict]
    flagged_first = sorted(report.puzzles, key=lambda row: not row.flags)
    return [*map(_of_deck, judged), *map(_of_row, flagged_first)]


def _of_deck(deck: Deck) -> Json:
    findings = deck.findings
    return {
        "is_deck": True,
        "remarks": [findings.verdict],
        "flags": _flags(findings.flags),
        "measures": [(each.label, to_text(each.value)) for each in findings.measures if each.label],
    }


def _of_row(row: ReportRow) -> Json:
    cuts = row.definition.analysis.scale.cuts if row.definition else ()
    return {
        "name": row.name,
        "grade": row.grade,
        "difficulty": None if row.difficulty is None else in_tenths(row.difficulty, cuts),
        "wins": _wins(row),
        "remarks": [row.why] if row.why else [],
        "flags": _flags(row.flags),
        "measures": row.described(),
    }


def _wins(row: ReportRow) -> Json | None:
    """How often a card's holder wins, if games were played."""
    values = {each.key: each.value for each in row.measured.measures} if row.measured else {}
    if not isinstance(share := values.get("win_share"), Estimate):
        return None
    return {"share": share.mean, "fair": values["fair_share"], "text": to_text(share)}


def _flags(flags: Iterable[Flag]) -> list[Json]:
    return [{"kind": it.kind, "text": it.text, "cure": it.cure and it.cure.text} for it in flags]
