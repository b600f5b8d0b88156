"""From paths to a report: find the rows, measure each, compare them, and write the files."""

import json
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from ..answers import Answer, Budget, Foul, Status, off_the_clock
from ..disk import write_atomically
from ..files import Puzzle, Source, as_puzzle
from ..files.formats import readers
from ..input import InputError
from ..input.settings import read_budget
from ..jobs import run_jobs
from ..protocol import AnyGame, Position, Question
from ..protocol.analysis import Findings, Flag, Row, Subject
from ..verbs import prepare, verified
from .comparing import flag_likenesses, flag_outliers
from .rows import Deck, Report, ReportRow
from .support import check_folder

SECONDS_FOR_A_ROW = 60


class _Task(NamedTuple):
    game: AnyGame
    position: Position
    is_survey: bool = False


def report(
    paths: Puzzle | Source | Iterable[Puzzle | Source],
    out: Source | None = None,
    *,
    cluster: str | None = None,
    **options: Any,
) -> Report:
    """Grade every puzzle in these files, folders and shipped names.

    Writes `index.html`, `report.json` and `report.csv` to the folder `out`, if it is given and
    the work is not stopped. `time_limit` is for each row, and is 60 s unless given.
    """
    if out is not None:
        check_folder(Path(out))
    budget, position_options = read_budget(_with_time_limit(options))
    sources = [paths] if isinstance(paths, Puzzle | str | os.PathLike) else list(paths)
    loaded = [_loaded(source, position_options) for source in _expanded(sources)]
    result = _measured(loaded, budget, cluster, with_surveys=True)
    if out is None or result.was_stopped:
        return result
    with off_the_clock():
        from .page import page_of

    page = page_of(result, budget.restarted(math.inf))
    if page is None:
        return replace(result, was_stopped=True)
    files = {
        "index.html": page,
        "report.json": json.dumps(result.to_json(), indent=1) + "\n",
        "report.csv": result.to_csv(),
    }
    _write_together(Path(out), files)
    return result


def difficulty(puzzle: Puzzle | Source, **options: Any) -> Report:
    """The rows of one puzzle, with no files. Unlike `report`, it raises `InputError`."""
    puzzle, budget = prepare(puzzle, _with_time_limit(options))
    return _measured([puzzle], budget, None, with_surveys=False)


def _write_together(folder: Path, files: Mapping[str, str]) -> None:
    """No file of an earlier report is replaced until all the new ones are on disk."""
    drafts = {name: folder / f".{os.getpid()}.{name}" for name in files}
    try:
        for name, content in files.items():
            write_atomically(drafts[name], content)
        for name, draft in drafts.items():
            draft.replace(folder / name)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _with_time_limit(options: Mapping[str, Any]) -> dict[str, Any]:
    limit = options.get("time_limit")
    return {**options, "time_limit": SECONDS_FOR_A_ROW if limit is None else limit}


def _expanded(sources: Iterable[Puzzle | Source]) -> Iterator[Puzzle | str]:
    """A folder stands for the puzzles in and under it; one with none is left to fail as a file."""
    seen = set()
    for source in sources:
        if isinstance(source, Puzzle):
            yield source
            continue
        for file in _puzzles_under(os.fspath(source)) or [os.fspath(source)]:
            if file not in seen:
                seen.add(file)
                yield file


def _puzzles_under(folder: str) -> list[str]:
    """Text files count only where there are no others, since they are mostly notes."""
    found = []
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [str(Path(parent, name)) for name in sorted(files) if not name.startswith(".")]
    if not found:
        return []
    suffixes = (".toml", *readers())
    puzzles = [file for file in found if file.lower().endswith(suffixes)]
    return puzzles or [file for file in found if file.lower().endswith(".txt")]


def _loaded(source: Puzzle | str, options: Mapping[str, Any]) -> Puzzle | ReportRow:
    """The puzzle under the name that it was asked for by, or else the row with its error."""
    file = source.document.name if isinstance(source, Puzzle) else source
    try:
        puzzle = as_puzzle(source, options)
    except InputError as error:
        if isinstance(source, str) and os.path.isdir(source):  # noqa: PTH112 - never raises
            error.cause, error.cure = "there is no puzzle in this folder", "Name another."
        return ReportRow(file, PurePath(file).stem or file, str(error))
    return replace(puzzle, document=replace(puzzle.document, name=file))


def _measured(
    loaded: list[Puzzle | ReportRow], budget: Budget, cluster: str | None, *, with_surveys: bool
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


def _rows_of(item: Puzzle | ReportRow) -> list[ReportRow]:
    if isinstance(item, ReportRow):
        return [item]
    split = item.definition.analysis.subjects
    subjects = split(item.position) if split else [Subject("", item.position)]
    return [_row(item, subject) for subject in subjects]


def _row(puzzle: Puzzle, subject: Subject[Position]) -> ReportRow:
    file, name = puzzle.document.name, subject.name or puzzle.name
    return ReportRow(file, name, definition=puzzle.definition, position=subject.position)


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
