"""From puzzles to a report: measure each row, compare the rows, and write the files."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple

from ..answers import Answer, Budget, Foul, Status, off_the_clock
from ..checking import is_played_out, verified
from ..families import MemberPuzzle, Unreadable
from ..files import Outputs, Puzzle, Source
from ..input import InputError
from ..jobs import run_jobs
from ..protocol import AnyGame, Position, Question
from ..protocol.analysis import Findings, Flag, Row, Subject
from ..protocol.review import GAME_OVER
from .comparing import flag_likenesses, flag_outliers
from .rows import Deck, Report, ReportRow

SECONDS_FOR_A_ROW = 60


class _Task(NamedTuple):
    game: AnyGame
    position: Position
    is_survey: bool = False


def full_report(
    loaded: Sequence[Puzzle | Unreadable], out: Source | None, budget: Budget, cluster: str | None
) -> Report:
    """Grade the puzzles, survey each deck, find cures, and write the files to the folder `out`."""
    names = ("index.html", "report.json", "report.csv")
    written = [] if out is None else [Path(out, name) for name in names]
    outputs = outputs_for(loaded, written)
    result = with_cures(graded(loaded, budget, cluster, with_surveys=True), budget)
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


def outputs_for(loaded: Iterable[Puzzle | Unreadable], written: Sequence[Path | None]) -> Outputs:
    """Refuses, before any work, to write over a file that the puzzles were read from."""
    inputs = {
        file
        for item in loaded
        for file in (item.files if isinstance(item, Puzzle) else [Path(item.file)])
    }
    return Outputs(others=written, inputs=inputs if any(written) else ())


def with_cures(result: Report, budget: Budget) -> Report:
    with off_the_clock():
        from .mending import add_cures

    add_cures(result.puzzles, budget.time_limit, budget.restarted(math.inf))
    return replace(result, was_stopped=result.was_stopped or budget.is_stopped)


def graded(
    loaded: Sequence[Puzzle | Unreadable],
    budget: Budget,
    cluster: str | None = None,
    *,
    with_surveys: bool = False,
) -> Report:
    """Measure each row, with the time limit for each. A survey measures a deck as a whole."""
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
    if is_played_out(game, position, row.answer):
        return replace(row, difficulty=None, why=GAME_OVER)
    return replace(row, difficulty=None) if row.answer.status is Status.INFEASIBLE else row


def _broken(row: Row) -> list[Flag]:
    if row.answer.status is not Status.INFEASIBLE or not row.answer.reason:
        return []
    return [Flag("broken", f"Impossible: {row.answer.reason.text}.")]
