"""From puzzles to a booklet: grade them, put them in order, and have each game draw its own."""

from __future__ import annotations

import logging
import math
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count
from operator import or_
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..answers import Answer, Budget, Json, Status, off_the_clock, plural, printable
from ..families.gathering import Unreadable, puzzles_in
from ..files import Puzzle, PuzzleLike
from ..grading import GRADES, Grade
from ..input import InputError
from ..input.families import RANGE, names_sizes
from ..input.settings import read_positive
from ..input.words import choose
from ..protocol import AnyGame, Position
from ..protocol.printing import Printout
from ..scene import Scene
from .reporting import SECONDS_FOR_A_ROW
from .rows import Report

if TYPE_CHECKING:
    from ..render.booklet import Chapter, Entry, TrueSize

PAPERS = ("a4", "letter")
_PITCHES = (2, 100)
_NOTICES = logging.getLogger("tilewright")

_PLAY_LEFT_OUT = "printed as before any move was made. To print the position, add --as-played."

Loaded = Puzzle | Unreadable
Sources = PuzzleLike | Iterable[PuzzleLike]


class Printed(NamedTuple):
    """A puzzle in a booklet, with the number that it is printed under."""

    number: int
    file: str
    name: str
    difficulty: float | None
    grade: Grade | None


@dataclass(frozen=True)
class Booklet:
    """The result of `booklet`."""

    file: str | None
    """None if nothing could be read, or if the work was stopped."""
    pages: int = 0
    puzzles: Sequence[Printed] = ()
    errors: Sequence[str] = ()
    """One for each file that was left out."""
    is_instructions: bool = False
    """It holds mosaics to build, and not puzzles to solve."""

    @property
    def exit_code(self) -> int:
        return 2 if self.errors else 0 if self.file else Status.UNKNOWN.exit_code

    def to_json(self) -> Json:
        puzzles = [puzzle._asdict() for puzzle in self.puzzles]
        return {"file": self.file, "pages": self.pages, "puzzles": puzzles, "errors": self.errors}


class Sheet(NamedTuple):
    """A puzzle to print, with what is known of it."""

    game: AnyGame
    position: Position
    file: str
    name: str
    difficulty: float | None
    answer: Answer
    front: Scene | None = None

    @property
    def grade(self) -> Grade | None:
        return None if self.difficulty is None else self.game.analysis.scale.grade(self.difficulty)

    @property
    def span(self) -> float:
        return self.game.analysis.printing.span(self.position)


class Design(NamedTuple):
    title: str
    paper: str
    pitch: float | None
    hints: int | None = None
    """How many pieces of each answer a section of hints shows."""

    @classmethod
    def read(cls, title: object, paper: object, pitch: object, hints: object = None) -> Design:
        if pitch is not None and not (
            isinstance(pitch, int | float) and _PITCHES[0] <= pitch <= _PITCHES[1]
        ):
            raise InputError(f"the pitch is {pitch!r}", "Give from {} to {} mm.".format(*_PITCHES))
        paper = choose(paper, PAPERS, "paper")
        return cls(str(title or ""), paper, pitch, read_positive(hints, "hints"))


class Bound(NamedTuple):
    pdf: bytes
    pages: int
    puzzles: Sequence[Printed]
    is_instructions: bool = False


def painted(item: Loaded, options: Json) -> Loaded:
    """A deck without its cards that were never painted, if only those kept it from being read."""
    if isinstance(item, Puzzle) or item.error.kind != "unpainted" or item.file in ("", "-"):
        return item
    for name in item.error.data["left_out"]:
        _NOTICES.warning(printable(f"{item.file}: {name} was never painted, and is left out."))
    return puzzles_in(item.file, options | item.error.data["options"])[0]


def unplayed(puzzles: Sequence[Loaded]) -> list[Loaded]:
    """The puzzles as they were set, since a booklet is for someone who has yet to play them."""
    clean = [_unplayed(each) if isinstance(each, Puzzle) else each for each in puzzles]
    pairs = zip(puzzles, clean, strict=True)
    if changed := [new.name for old, new in pairs if new is not old and isinstance(new, Puzzle)]:
        which = changed[0] + (f" and {len(changed) - 1:,} more" if changed[1:] else "")
        _NOTICES.warning(printable(f"{which}: {_PLAY_LEFT_OUT}"))
    return clean


def _unplayed(puzzle: Puzzle) -> Puzzle:
    position = puzzle.definition.analysis.printing.unplayed(puzzle.position)
    return puzzle if position == puzzle.position else replace(puzzle, position=position)


def bind_report(
    report: Report, paths: Sources, design: Design, budget: Budget
) -> tuple[Bound | None, list[str]]:
    """The booklet of a report's puzzles, unless it is stopped or empty, and the rows' errors."""
    if not report.puzzles:
        raise InputError("there is nothing to print", "Name a file or a folder.")
    errors = [row.error for row in report.puzzles if row.error]
    sheets = [
        Sheet(game, row.position, row.file, row.name, row.difficulty, own.answer, own.front)
        for row in report.puzzles
        if (game := row.definition) and (own := row.measured) and row.position
    ]
    if report.was_stopped or not sheets:
        return None, errors
    for row in report.puzzles:
        if row.is_ungraded:
            _NOTICES.warning(printable(f"{row.name}: {row.why}"))
        for flag in row.flags:
            if flag.kind == "island":  # better known before the scissors than after
                _NOTICES.warning(printable(f"{row.name}: {flag.text}"))
    design = design._replace(title=design.title or _title(paths, sheets))
    return bind(sheets, design, budget.restarted(math.inf)), errors


def bind(sheets: Sequence[Sheet], design: Design, budget: Budget) -> Bound | None:
    """Lay the sheets out as a PDF. Returns None if the work is stopped."""
    with off_the_clock():
        from ..render import booklet as render

    chapters, printed = [], list[Printed]()
    for own in _by_chapter(sheets, design):
        own.sort(key=lambda sheet: math.inf if sheet.difficulty is None else sheet.difficulty)
        chapter, shown = chapter_of(own, design, budget, first=len(printed) + 1)
        chapters.append(chapter)
        for entry, sheet in zip(chapter.entries, shown, strict=True):
            printed.append(
                Printed(entry.number, sheet.file, sheet.name, sheet.difficulty, sheet.grade)
            )
            if sheet.grade is None:
                why = entry.rank.name.lower()
                _NOTICES.warning(printable(f"Number {entry.number}, {sheet.name}, is {why}."))
    if design.hints and (bare := sum(not e.hint for each in chapters for e in each.entries)):
        _NOTICES.warning(f"No hint could be given for {plural(bare, 'puzzle')}.")
    noun = sheets[0].game.analysis.printing.noun if len(chapters) == 1 else "puzzle"
    contents = render.Contents(design.title, _subtitle(printed, noun), chapters)
    result = render.booklet_bytes(contents, render.PAPERS[design.paper], budget)
    return result and Bound(*result, printed)


def _by_chapter(sheets: Sequence[Sheet], design: Design) -> Iterable[list[Sheet]]:
    """The sheets of each game. At true size, sheets that differ in scale are split further."""
    chapters = defaultdict(list)
    for sheet in sheets:
        chapters[sheet.game.name, design.pitch and sheet.span].append(sheet)
    return chapters.values()


def chapter_of(
    sheets: Sequence[Sheet], design: Design, budget: Budget, first: int = 1
) -> tuple[Chapter, list[Sheet]]:
    """The chapter for one game's sheets, and the sheets in it. Refuses too large a pitch."""
    with off_the_clock():
        from ..render.booklet import Chapter

    game, printing = sheets[0].game, sheets[0].game.analysis.printing
    if printing.matched:
        matched = zip(sheets, printing.matched([sheet.position for sheet in sheets]), strict=True)
        sheets = [sheet._replace(position=position) for sheet, position in matched]
    shown = [(sheet, each) for sheet in sheets if (each := _printout(sheet, budget))]
    draw_pieces = (design.pitch and printing.cutouts) or printing.pieces or game.scene.draw_pieces
    pieces = _merged([draw_pieces(sheet.position) for sheet, _ in shown])
    tasks = [each.task for _, each in shown]
    shared = [said for said in tasks[0] if all(said in task for task in tasks)]
    entries = [_entry(number, *pair, pieces, shared) for number, pair in zip(count(first), shown)]
    if design.hints:
        hints = [_hint(sheet, design.hints, budget) for sheet, _ in shown]
        entries = [entry._replace(hint=hint) for entry, hint in zip(entries, hints, strict=True)]
    size = _true_size(sheets[0], design, [pieces, *(entry.front for entry in entries)])
    return Chapter(game.title, " ".join(shared), pieces, entries, size), [
        sheet for sheet, _ in shown
    ]


def _printout(sheet: Sheet, budget: Budget) -> Printout | None:
    if printout := sheet.game.analysis.printing.printout:
        return printout(sheet.position, sheet.answer, budget.restarted(SECONDS_FOR_A_ROW).quiet())
    draw = sheet.game.scene.draw
    front, back = sheet.front or draw(sheet.position, None), draw(sheet.position, sheet.answer)
    return Printout(front, back, task=[f"Find the best play, by the rules of {sheet.game.title}."])


def _hint(sheet: Sheet, pieces: int, budget: Budget) -> Scene | None:
    hints = sheet.game.analysis.printing.hints
    if hints is None or not sheet.answer.status.has_layout:
        return None
    unlaid = hints.unlaid(sheet.position, sheet.answer)
    if (shown := min(pieces, len(unlaid) - 1)) < 1:  # never the whole answer
        return None
    return hints.draw(sheet.position, unlaid, shown, budget.restarted(SECONDS_FOR_A_ROW).quiet())


def _entry(
    number: int, sheet: Sheet, printout: Printout, pieces: Scene, said: Sequence[str]
) -> Entry:
    from ..render.booklet import Entry, Rank

    if sheet.grade:
        rank = Rank(sheet.grade.capitalize(), GRADES.index(sheet.grade) + 1)
    else:
        rank = Rank("Impossible" if sheet.answer.status is Status.INFEASIBLE else "Ungraded", 0)
    trays, kinds = printout.trays, len({panel.title for panel in pieces.panels})
    if len(trays) == 1 and not trays[0].title and len(trays[0].panels) == kinds:
        trays = ()  # it would only repeat the page of pieces
    unsaid = " ".join(sentence for sentence in printout.task if sentence not in said)
    front = replace(printout.front, notes=tuple(filter(None, (*printout.front.notes, unsaid))))
    return Entry(number, sheet.name, rank, front, trays, printout.back)


def _merged(scenes: Sequence[Scene]) -> Scene:
    """One scene with every panel, repeated as often as in the scene that has most of it."""
    fullest_first = sorted(scenes, key=lambda scene: -len(scene.panels))
    panels = reduce(or_, (Counter(scene.panels) for scene in fullest_first))
    merged = replace(scenes[0], panels=tuple(panels.elements()))
    if all((scene.table, scene.notes) == (merged.table, merged.notes) for scene in scenes):
        return merged
    return replace(merged, table=None, notes=())


def _true_size(sheet: Sheet, design: Design, scenes: Sequence[Scene]) -> TrueSize | None:
    from ..render import booklet as render

    printing = sheet.game.analysis.printing
    if (pitch := design.pitch or printing.pitch) is None:
        return None
    largest = render.largest_scale(scenes, render.PAPERS[design.paper]) * sheet.span
    if pitch > largest:
        largest = math.floor(10 * largest) / 10 or largest
        cause = f"at {pitch:g} mm a {printing.pitch_of}, a {printing.noun} is larger than the page"
        if design.pitch:
            raise InputError(cause, f"Use a pitch of {largest:g} or less.")
        _NOTICES.warning(f"{cause.capitalize()}. Printing at {largest:g} mm.")
        pitch = largest
    return render.TrueSize(pitch / sheet.span, f"{pitch:g} mm a {printing.pitch_of}")


def _title(paths: Sources, sheets: Sequence[Sheet]) -> str:
    """The name of the one folder or file, or else of the one game."""
    source = paths[0] if isinstance(paths, list | tuple) and len(paths) == 1 else paths
    if isinstance(source, str | os.PathLike) and os.path.isdir(source):  # noqa: PTH112 - never raises
        return as_title(Path(source).resolve().name)
    if len({sheet.file for sheet in sheets}) == 1:
        file = Path(sheets[0].file)
        if names_sizes(str(file)):
            return as_title(str(file).replace(RANGE, "–"))
        if name := sheets[0].position.name or (file.stem if file.suffix[1:].isalpha() else ""):
            return as_title(name)
    titles = {sheet.game.title for sheet in sheets}
    return titles.pop() if len(titles) == 1 else "Puzzles"


def as_title(name: str) -> str:
    """A name such as `pentominoes-6x10` in words. One with capitals or spaces keeps them."""
    if name == name.lower() and " " not in name:
        name = re.sub("[-_]+", " ", name).strip().capitalize()
    return re.sub(r"(?<=\d)x(?=\d)", "×", name)


def _subtitle(printed: Sequence[Printed], noun: str) -> str:
    grades = [grade for grade in GRADES if any(puzzle.grade == grade for puzzle in printed)]
    if len(grades) > 1:
        return f"{plural(len(printed), noun)}, from {grades[0]} to {grades[-1]}"
    if grades and all(puzzle.grade for puzzle in printed):
        return plural(len(printed), f"{grades[0]} {noun}")
    return plural(len(printed), noun)
