"""From puzzles to a report: measure each row, compare the rows, and write the files."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial, reduce
from operator import add
from pathlib import Path, PurePath
from typing import NamedTuple

from ..answers import Answer, Budget, Foul, Status, off_the_clock
from ..checking import is_played_out, verified
from ..disk import Content
from ..families import MemberPuzzle, Unreadable
from ..files import Outputs, Puzzle, Source
from ..files.saving import bytes_for, check_takes_toml
from ..input import InputError
from ..jobs import run_jobs
from ..protocol import AnyGame, Position, Question
from ..protocol.analysis import Findings, Flag, Row, Subject
from ..protocol.review import GAME_OVER
from .comparing import flag_likenesses
from .mending import add_cures
from .rows import Deck, FileRows, Report, ReportRow

SECONDS_FOR_A_ROW = 60


class _Task(NamedTuple):
    game: AnyGame
    position: Position
    survey: int | None = None
    """Its number among the game's surveys, if the task is not a row."""


def full_report(
    loaded: Sequence[Puzzle | Unreadable],
    out: Source | None,
    budget: Budget,
    cluster: str | None,
    *,
    mend: Source | None = None,
    force: bool = False,
) -> Report:
    """Grade the puzzles, survey each deck, find cures, and write the files to the folder `out`.

    `mend` names a file for the one puzzle, with every cure applied.
    """
    names = ("index.html", "report.json", "report.csv")
    written = [] if out is None else [Path(out, name) for name in names]
    if mend is not None:
        _check_mendable(loaded, Path(mend))
    outputs = outputs_for(loaded, written, mend, force)
    result, mended = with_cures(graded(loaded, budget, cluster, with_surveys=True), budget)
    if result.was_stopped:
        return result
    contents: dict[Path, Content] = {}
    if out is not None:
        with off_the_clock():
            from .page import page_of

        if (page := page_of(result, budget.restarted(math.inf))) is None:
            return replace(result, was_stopped=True)
        data = json.dumps(result.to_json(), indent=1) + "\n"
        contents |= zip(written, (page, data, result.to_csv()), strict=True)
    if mend is not None:
        contents[Path(mend)] = bytes_for(mended[0], Path(mend))
    outputs.write(contents)
    return result


def _check_mendable(loaded: Sequence[Puzzle | Unreadable], out: Path) -> None:
    check_takes_toml(out)
    if len(loaded) != 1:
        cause = f"one file can be mended at a time, and there are {len(loaded):,}"
        raise InputError(cause, "Name one deck. The import verb makes one from loose cards.")
    if isinstance(loaded[0], Unreadable):
        raise loaded[0].error
    if loaded[0].definition.analysis.mend is None:
        raise InputError(f"there are no cures for a {loaded[0].game} file", "Leave --mend out.")


def outputs_for(
    loaded: Iterable[Puzzle | Unreadable],
    written: Sequence[Path | None],
    mend: Source | None = None,
    force: bool = False,
) -> Outputs:
    """Refuses, before any work, to write over a file that the puzzles were read from."""
    inputs = {
        file
        for item in loaded
        for file in (item.files if isinstance(item, Puzzle) else [Path(item.file)])
        if mend or any(written)
    }
    return Outputs(positions=[mend], others=written, inputs=inputs, force=force)


def with_cures(result: Report, budget: Budget) -> tuple[Report, list[Puzzle]]:
    """The report with its cures, and each of its puzzles with them applied."""
    mended = add_cures(result.files, budget)
    return replace(result, was_stopped=result.was_stopped or budget.is_stopped), mended


def graded(
    loaded: Sequence[Puzzle | Unreadable],
    budget: Budget,
    cluster: str | None = None,
    *,
    with_surveys: bool = False,
) -> Report:
    """Measure each row, with the time limit for each. A survey measures a deck as a whole."""
    by_item = [(item, _rows_of(item)) for item in loaded]
    rows = [row for _, own in by_item for row in own]
    files = [FileRows(item, own) for item, own in by_item if isinstance(item, Puzzle)]
    surveyed = [file for file in files if with_surveys and file.puzzle.definition.analysis.surveys]
    wholes = [_row(puzzle, Subject("", puzzle.position)) for puzzle, _ in surveyed]
    waiting = _tasks_of(wholes, rows)
    findings: dict[int, Findings] = {}
    job = partial(_run, budget.time_limit)
    budget = budget.restarted(math.inf)
    results = run_jobs(job, [task for _, task in waiting], budget, cluster, known_long=len(wholes))
    for done, (index, result) in enumerate(results, 1):
        row = waiting[index][0]
        if isinstance(result, Findings):
            findings[index] = result
        elif isinstance(result, str):
            row.error = result
        elif result is not None:
            row.measured, row.flags = result, [*_broken(result), *result.flags]
        budget.report(f"Measured {done:,} of {len(waiting):,}", done / len(waiting))
    rows += [whole for whole in wholes if whole.error]
    flag_likenesses(rows)
    decks = []
    for file, whole in zip(surveyed, wholes, strict=True):
        if own := [findings[index] for index in sorted(findings) if waiting[index][0] is whole]:
            decks.append(Deck(whole.file, whole.name, file.puzzle.game, reduce(add, own)))
            _add_findings(file.rows, decks[-1].findings)
    return Report(rows, decks, budget.expired, files=files)


def _tasks_of(
    wholes: Sequence[ReportRow], rows: Sequence[ReportRow]
) -> list[tuple[ReportRow, _Task]]:
    """Each task, with the row that it is for. Every deck's first survey leads, as it is long."""
    tasks = []
    for whole in wholes:
        assert whole.definition and whole.position
        for number in range(len(whole.definition.analysis.surveys)):
            tasks.append((whole, _Task(whole.definition, whole.position, number)))
    tasks.sort(key=lambda pair: pair[1].survey or 0)
    for row in rows:
        if row.definition and row.position:
            tasks.append((row, _Task(row.definition, row.position)))
    return tasks


def _add_findings(rows: Sequence[ReportRow], survey: Findings) -> None:
    for row in rows:
        if row.measured and (own := survey.of_rows.get(row.name)):
            row.measured = replace(row.measured, measures=[*own.measures, *row.measured.measures])
            row.flags += own.flags


def _rows_of(item: Puzzle | Unreadable) -> list[ReportRow]:
    if isinstance(item, Unreadable):
        return [ReportRow(item.file, PurePath(item.file).stem or item.file, str(item.error))]
    split = item.definition.analysis.subjects
    subjects = split(item.position) if split else [Subject("", item.position)]
    return [_row(item, subject) for subject in subjects]


def _row(puzzle: Puzzle, subject: Subject[Position]) -> ReportRow:
    file, name = puzzle.document.name, subject.name or puzzle.name
    member = puzzle.member if isinstance(puzzle, MemberPuzzle) else None
    game, position = puzzle.definition, subject.position
    return ReportRow(file, name, definition=game, position=position, member=member)


def _run(seconds: float, task: _Task, budget: Budget) -> Row | Findings | str | None:
    """One row or survey, or its error: no fault may cost the rest of the report."""
    budget = budget.restarted(seconds)
    if budget.is_stopped:
        return Row(Answer(Status.UNKNOWN)) if task.survey is None else None
    try:
        if task.survey is not None:
            return task.game.analysis.surveys[task.survey](task.position, budget)
        return _measure(task.game, task.position, budget)
    except InputError as error:
        return str(error)
    except Exception as fault:
        return f"Internal fault: {fault!r}. Please report it, with your file."


def _measure(game: AnyGame, position: Position, budget: Budget) -> Row:
    try:
        game.rules.check_start(position, Question("solve"))
    except Foul as foul:
        return Row(Answer(Status.INFEASIBLE, reason=foul.reason))
    row = game.analysis.measure(position, budget)
    row = replace(row, answer=verified(game, position, row.question, row.answer))
    if is_played_out(game, position, row.answer):
        return replace(row, difficulty=None, why=GAME_OVER)
    return replace(row, difficulty=None) if row.answer.status is Status.INFEASIBLE else row


def _broken(row: Row) -> list[Flag]:
    if row.answer.status is not Status.INFEASIBLE or not row.answer.reason:
        return []
    return [Flag("broken", f"Impossible: {row.answer.reason.text}.")]
