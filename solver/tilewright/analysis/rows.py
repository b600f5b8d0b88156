"""A report as data, and as JSON and CSV."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..answers import Json
from ..families.records import flattened, to_csv
from ..files import Puzzle
from ..grading import MODEL, Grade
from ..protocol import AnyGame, Position
from ..protocol.analysis import Findings, Flag, Row
from ..protocol.family import Member
from .values import measures_to_json, to_text

_COLUMNS = ("file", "name", "game", "status", "difficulty", "grade", "why")
_UNFINISHED = "It has no score: the model ran out of time, or of steps, before it had finished."


@dataclass
class ReportRow:
    """One puzzle. Its JSON keys are attributes."""

    file: str
    name: str
    error: str | None = None
    flags: list[Flag] = field(default_factory=list)
    definition: AnyGame | None = field(default=None, repr=False)
    position: Position | None = field(default=None, repr=False)
    measured: Row | None = field(default=None, repr=False)
    member: Member | None = field(default=None, repr=False)

    @property
    def game(self) -> str | None:
        return self.definition.name if self.definition else None

    @property
    def status(self) -> str:
        return self.measured.answer.status.value if self.measured else "error"

    @property
    def difficulty(self) -> float | None:
        return self.measured.difficulty if self.measured else None

    @property
    def grade(self) -> Grade | None:
        if self.definition is None or self.difficulty is None:
            return None
        return self.definition.analysis.scale.grade(self.difficulty)

    @property
    def reason(self) -> Json | None:
        reason = self.measured.answer.reason if self.measured else None
        return reason.to_json() if reason else None

    @property
    def why(self) -> str:
        if self.measured is None:
            return ""
        if self.measured.why or self.difficulty is not None:
            return self.measured.why
        if (reason := self.measured.answer.reason) is None:
            return _UNFINISHED
        return f"It has no score: {reason.text}." if self.is_ungraded else ""

    @property
    def is_ungraded(self) -> bool:
        """Whether it has no score though it may be solvable. `why` then gives the cause."""
        is_open = self.reason is None or self.status == "unknown"
        return self.measured is not None and self.difficulty is None and is_open

    @property
    def measures(self) -> Json:
        return measures_to_json(self.measured.measures) if self.measured else {}

    @property
    def cures(self) -> list[str]:
        """The changes that would clear the flags, in words. One may clear several."""
        return list(dict.fromkeys(flag.cure.text for flag in self.flags if flag.cure))

    def described(self) -> list[tuple[str, str]]:
        """Each measure's label, and its value in words."""
        measures = self.measured.measures if self.measured else ()
        return [(measure.label, to_text(measure.value)) for measure in measures if measure.label]

    def to_json(self) -> Json:
        row = {key: getattr(self, key) for key in (*_COLUMNS, "measures")}
        row["flags"] = [flag.to_json() for flag in self.flags]
        return row | {key: said for key in ("reason", "error") if (said := getattr(self, key))}


class FileRows(NamedTuple):
    puzzle: Puzzle
    rows: Sequence[ReportRow]


@dataclass(frozen=True)
class Deck:
    """What was found of a file as a whole."""

    file: str
    name: str
    game: str
    findings: Findings

    def to_json(self) -> Json:
        return {
            "file": self.file,
            "name": self.name,
            "game": self.game,
            "measures": measures_to_json(self.findings.measures),
            "flags": [flag.to_json() for flag in self.findings.flags],
            "why": self.findings.verdict,
        }


@dataclass(frozen=True)
class Report:
    """The result of `report` and `difficulty`: a row for each puzzle, and one for each deck."""

    puzzles: Sequence[ReportRow]
    decks: Sequence[Deck] = ()
    was_stopped: bool = False
    """If so, no file was written."""
    model: int = MODEL
    files: Sequence[FileRows] = field(default=(), repr=False, compare=False)
    """The rows again, by the puzzle that they came from."""

    @property
    def exit_code(self) -> int:
        return 3 if self.was_stopped else 2 * any(row.error for row in self.puzzles)

    @property
    def is_sound(self) -> bool:
        """Whether it has no flag but notes."""
        flags = [flag for row in self.puzzles for flag in row.flags]
        flags += [flag for deck in self.decks for flag in deck.findings.flags]
        return all(flag.kind == "note" for flag in flags)

    def to_json(self) -> Json:
        return {
            "model": self.model,
            "puzzles": [row.to_json() for row in self.puzzles],
            "decks": [deck.to_json() for deck in self.decks],
        }

    @property
    def records(self) -> list[Json]:
        """A flat row for each puzzle, with a key for each part of each measure."""
        records = zip(flattened(map(_record, self.puzzles)), self.puzzles, strict=True)
        return [record | {"cure": " ".join(row.cures)} for record, row in records]

    def to_csv(self) -> str:
        return to_csv(self.records)


def _record(row: ReportRow) -> Json:
    record = {key: getattr(row, key) for key in _COLUMNS}
    flags = " ".join(f"{flag.kind.capitalize()}: {flag.text}" for flag in row.flags)
    return record | {"flags": flags, "error": row.error} | row.measures
