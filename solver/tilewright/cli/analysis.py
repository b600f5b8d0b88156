"""`report`, `simulate` and `replay`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..answers import Status, plural, printable
from . import flags, printing
from .telling import tell
from .working import run_interruptibly

if TYPE_CHECKING:
    from ..analysis import ReportRow
    from ..protocol.analysis import Measure

_STOPPED = Status.UNKNOWN.exit_code
_MOST_ROWS_SHOWN = 40
_SECONDS_TO_DRAW = 60
"""After Ctrl-C, for the charts of the games that were finished."""


_out_flag = click.option("--out", required=True, metavar="DIR", help="The folder to write to.")
_common_flags = flags.together(flags.json_flag, flags.budget_flags, flags.position_flags)


@flags.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@_out_flag
@click.option("--strict", is_flag=True, help="Exit with 1 if there is any flag but a note.")
@flags.cluster_flag
@_common_flags
def report(paths: tuple[str, ...], out: str, strict: bool, as_json: bool, **options: Any) -> int:
    """How hard is each of these, and why?

    Each PATH is a file, a folder, a shipped puzzle or a family. Writes index.html,
    report.json and report.csv. The time limit is for each row: 60 s by default.
    """
    from ..api import analysing

    result = run_interruptibly(partial(analysing.report, paths, out, **flags.given(options)))
    if result is None or result.was_stopped:
        click.echo("Stopped. No report was written.", err=True)
        return _STOPPED
    for row in result.puzzles:
        if row.error:
            click.echo("\n".join(map(printable, f"Error: {row.error}".split("\n"))), err=True)
    ranked = sorted(result.puzzles, key=_most_pressing_first)
    lines = tuple(
        (
            row.name,
            "" if row.difficulty is None else f"{row.difficulty:.2f}",
            row.grade or ("not graded" if row.is_ungraded else row.status),
            ", ".join(dict.fromkeys(flag.kind for flag in row.flags)),
        )
        for row in ranked[:_MOST_ROWS_SHOWN]
    )
    note = f"The report on {plural(len(ranked), 'puzzle')} is {Path(out, 'index.html')}"
    tell(
        result, as_json, ("name", "difficulty", "grade", "flags"), lines, [*_reasons(ranked), note]
    )
    return result.exit_code or int(strict and not result.is_sound)


@flags.command()
@click.argument("file")
@click.option("--games", type=int, metavar="N", help="How many to play. Default: 100.")
@flags.game_flags(lambda game: game.simulate_options)
@click.option("--log", metavar="FILE", help="Keep every step, for `replay`.")
@flags.picture_flag
@flags.cluster_flag
@_common_flags
def simulate(file: str, as_json: bool, **options: Any) -> int:
    """How do whole games go?"""
    from ..api import analysing

    work = partial(analysing.simulate, file, **flags.given(options))
    result = run_interruptibly(work, _SECONDS_TO_DRAW if options["picture"] else 0)
    if result is None:
        click.echo("Stopped before any game was finished.", err=True)
        return _STOPPED
    verdict = "Played" if result.status is Status.SOLVED else "Stopped after"
    notes = [f"{verdict} {plural(result.games, 'game')}. Brackets hold 95% intervals."]
    notes += [flag.text for flag in result.findings.flags]
    lines = tuple(line for measure in result.findings.measures for line in _lines(measure))
    tell(result, as_json, ("measure", "value"), lines, notes)
    return result.status.exit_code


@flags.command()
@click.argument("log")
@flags.json_flag
def replay(log: str, as_json: bool) -> int:
    """Is every step in a log from `simulate` legal?"""
    from ..api import analysing

    answer = analysing.replay(log)
    legal = f"Legal: every step of {plural(answer.games, 'game')}."
    tell(answer, as_json, (), (), [f"Illegal: {answer.reason.text}." if answer.reason else legal])
    return answer.status.exit_code


VERBS = (report, simulate, replay, *printing.VERBS)


def _most_pressing_first(row: ReportRow) -> tuple[bool, bool, float]:
    return all(flag.kind == "note" for flag in row.flags), not row.flags, -(row.difficulty or 0)


def _reasons(ranked: Sequence[ReportRow]) -> Iterator[str]:
    flagged = [row for row in ranked if row.flags or row.is_ungraded]
    for row in flagged[:_MOST_ROWS_SHOWN]:
        flags_in_words = [f"{flag.kind.capitalize()}: {flag.text}" for flag in row.flags]
        cures = [f"Cure: {cure}" for cure in row.cures]
        why = [row.why] if row.is_ungraded else []
        yield " ".join([f"{row.name} ·", *why, *flags_in_words, *cures])
    if (more := len(flagged) - _MOST_ROWS_SHOWN) > 0:
        yield f"The report has {plural(more, 'more flagged row')}."


def _lines(measure: Measure) -> Iterator[tuple[str, str]]:
    from ..analysis.values import to_text

    if not measure.label:
        return
    if isinstance(measure.value, Mapping) and measure.value:
        yield measure.label, ""
        yield from ((f"· {key}", to_text(value)) for key, value in measure.value.items())
    else:
        yield measure.label, to_text(measure.value)
