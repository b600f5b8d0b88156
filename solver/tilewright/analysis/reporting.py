"""From paths to a report: find the rows, measure each, compare them, and write the files."""

import json
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from ..answers import Answer, Budget, Foul, Status, off_the_clock
from ..api.verbs import verified
from ..families import MemberPuzzle, Unreadable, puzzle_or_family, puzzles_in, seeded
from ..files import Outputs, Puzzle, PuzzleLike, Source
from ..input import InputError
from ..input.settings import read_budget
from ..jobs import run_jobs
from ..protocol import AnyGame, Position, Question
from ..protocol.analysis import Findings, Flag, Row, Subject
from .comparing import flag_likenesses, flag_outliers
from .rows import Deck, Report, ReportRow

SECONDS_FOR_A_ROW = 60


class _Task(NamedTuple):
    game: AnyGame
    position: Position
    is_survey: bool = False


def report(
    paths: PuzzleLike | Iterable[PuzzleLike],
    out: Source | None = None,
    *,
    cluster: str | None = None,
    **options: Any,
) -> Report:
    """Grade every puzzle in these files, folders, shipped names and families.

    Writes `index.html`, `report.json` and `report.csv` to the folder `out`, if it is given and
    the work is not stopped. `time_limit` is for each row, and is 60 s unless given.
    """
    budget, position_options = _read_options(options)
    loaded = puzzles_in(paths, position_options)
    if out is not None:
        written = [Path(out, name) for name in ("index.html", "report.json", "report.csv")]
        outputs = Outputs(others=written, inputs=_files_of(loaded))
    result = _measured(loaded, budget, cluster, with_surveys=True)
    result = _mended(result, budget)
    if out is None or result.was_stopped:
        return result
    with off_the_clock():
        from .page import page_of

    page = page_of(result, budget.restarted(math.inf))
    if page is None:
        return replace(result, was_stopped=True)
    data = json.dumps(result.to_json(), indent=1) + "\n"
    outputs.write(dict(zip(written, (page, data, result.to_csv()), strict=True)))
    return result


def graded(
    paths: PuzzleLike | Iterable[PuzzleLike],
    *,
    out: Path | None = None,
    cluster: str | None = None,
    **options: Any,
) -> Report:
    """The rows of `report`, with no files and nothing on decks as a whole.

    `out` is a file that the caller will write. If it may not, that is said before the grading.
    """
    budget, position_options = _read_options(options)
    loaded = puzzles_in(paths, position_options)
    if out is not None:
        Outputs(others=[out], inputs=_files_of(loaded))
    return _measured(loaded, budget, cluster, with_surveys=False)


def difficulty(puzzle: PuzzleLike, **options: Any) -> Report:
    """The rows of one puzzle or family, with no files. Unlike `report`, it raises `InputError`."""
    budget, position_options = _read_options(options)
    named = puzzle_or_family(puzzle, position_options)
    loaded = [named] if isinstance(named, Puzzle) else list(map(named.make, named.members))
    return _mended(_measured(loaded, budget, None, with_surveys=False), budget)


def _files_of(loaded: Iterable[Puzzle | Unreadable]) -> set[Path]:
    return {
        file
        for item in loaded
        for file in (item.files if isinstance(item, Puzzle) else [Path(item.file)])
    }


def _mended(result: Report, budget: Budget) -> Report:
    with off_the_clock():
        from .mending import add_cures

    add_cures(result.puzzles, budget.time_limit, budget.restarted(math.inf))
    return replace(result, was_stopped=result.was_stopped or budget.is_stopped)


def _read_options(options: Mapping[str, Any]) -> tuple[Budget, dict[str, Any]]:
    limit = options.get("time_limit")
    limit = SECONDS_FOR_A_ROW if limit is None else limit
    return read_budget(seeded(options) | {"time_limit": limit})


def _measured(
    loaded: Sequence[Puzzle | Unreadable],
    budget: Budget,
    cluster: str | None,
    *,
    with_surveys: bool,
) -> Report:
    rows = [row for item in loaded for row in _rows_of(item)]
    surveys = [
        _row(item, Subject("", item.position))
        for item in loaded
        if with_surveys and isinstance(item, Puzzle) and item.definition.analysis.survey
    ]
    waiting = [*surveys, *(row for row in rows if row.definition)]
    tasks = [
        _Task(row.definition, row.position, is_survey=index < len(surveys))
        for index, row in enumerate(waiting)
        if row.definition and row.position
    ]
    job = partial(_run, budget.time_limit)
    budget = budget.restarted(math.inf)
    decks = {}
    for done, (index, result) in enumerate(run_jobs(job, tasks, budget, cluster), 1):
        row = waiting[index]
        if isinstance(result, Findings):
            decks[index] = Deck(row.file, row.name, tasks[index].game.name, result)
        elif isinstance(result, str):
            row.error = result
        elif result is not None:
            row.measured, row.flags = result, [*_broken(result), *result.flags]
        budget.report(f"Measured {done:,} of {len(tasks):,}", done / len(tasks))
    rows += [survey for survey in surveys if survey.error]
    flag_likenesses(rows)
    flag_outliers(rows)
    return Report(rows, [decks[index] for index in sorted(decks)], budget.expired)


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
        return None if task.is_survey else Row(Answer(Status.UNKNOWN))
    try:
        if task.is_survey and (survey := task.game.analysis.survey):
            return survey(task.position, budget)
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
    return replace(row, difficulty=None) if row.answer.status is Status.INFEASIBLE else row


def _broken(row: Row) -> list[Flag]:
    if row.answer.status is not Status.INFEASIBLE or not row.answer.reason:
        return []
    return [Flag("broken", f"Impossible: {row.answer.reason.text}.")]
