"""`report`, `simulate` and `replay`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..answers import Status, plural, printable
from . import flags, printing
from .telling import Line, tell
from .working import run_interruptibly

if TYPE_CHECKING:
    from ..analysis import ReportRow, Simulation
    from ..protocol.analysis import Measure, Value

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
@click.option("--mend", metavar="OUT.toml", help="Write the deck with every cure applied.")
@click.option("--force", is_flag=True, help="Replace the file that --mend names.")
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
    lines: tuple[Line, ...] = tuple(
        (
            row.name,
            "" if row.difficulty is None else f"{row.difficulty:.2f}",
            row.grade or ("not graded" if row.is_ungraded else row.status),
            ", ".join(dict.fromkeys(flag.kind for flag in row.flags)),
        )
        for row in ranked[:_MOST_ROWS_SHOWN]
    )
    note = f"The report on {plural(len(ranked), 'puzzle')} is {Path(out, 'index.html')}"
    verdicts = [f"{it.name} · {it.findings.verdict}" for it in result.decks if it.findings.verdict]
    notes = [*_reasons(ranked), *verdicts, note]
    if options["mend"]:
        notes.append(_mending_note(ranked, options["mend"]))
    headings: tuple[str, ...] = ("name", "difficulty", "grade", "flags")
    wins = [row.measures.get("win_share") for row in ranked[:_MOST_ROWS_SHOWN]]
    if any(wins):
        shares = (f"{share['mean']:.0%}" if share else "" for share in wins)
        headings = (*headings[:-1], "wins", "flags")
        lines = tuple((*it[:-1], share, it[-1]) for it, share in zip(lines, shares, strict=True))
    tell(result, as_json, headings, lines, notes)
    return result.exit_code or int(strict and not result.is_sound)


@flags.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--games", type=int, metavar="N", help="How many to play. Default: 100.")
@flags.game_flags(lambda game: game.simulate_options)
@click.option("--log", metavar="FILE", help="Keep every step, for `replay`.")
@flags.picture_flag
@flags.cluster_flag
@_common_flags
def simulate(files: tuple[str, ...], as_json: bool, **options: Any) -> int:
    """How do whole games go?

    Several files are played on the same seeds, and set side by side.
    """
    from ..analysis import Comparison
    from ..api import analysing

    work = partial(analysing.simulate, files if files[1:] else files[0], **flags.given(options))
    result = run_interruptibly(work, _SECONDS_TO_DRAW if options["picture"] else 0)
    if result is None:
        click.echo("Stopped before any game was finished.", err=True)
        return _STOPPED
    runs = result.members if isinstance(result, Comparison) else {"value": result}
    notes = [
        f"{name} · {note}" if files[1:] else note
        for name, run in runs.items()
        for note in _notes(run)
    ]
    lines = tuple(_side_by_side([run.findings.measures for run in runs.values()]))
    tell(result, as_json, ("measure", *runs), lines, ["Brackets hold 95% intervals.", *notes])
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


def _mending_note(rows: Sequence[ReportRow], file: str) -> str:
    changed = sum(bool(row.cures) for row in rows)
    note = f"The deck, with {plural(changed, 'cure')} applied, is {file}"
    uncured = [row for row in rows if any(it.kind != "note" and not it.cure for it in row.flags)]
    return f"No cure was found for {plural(len(uncured), 'row')}. {note}" if uncured else note


def _notes(run: Simulation) -> Iterator[str]:
    played = "Played" if run.status is Status.SOLVED else "Stopped after"
    yield from (flag.text for flag in run.findings.flags)
    yield f"{played} {plural(run.games, 'game')}. {run.findings.verdict}".strip()


def _side_by_side(runs: Sequence[Sequence[Measure]]) -> Iterator[Line]:
    """A line for each measure, or for each part of one, with a column for each run."""
    from ..analysis.values import to_text

    for label in dict.fromkeys(each.label for run in runs for each in run if each.label):
        values = [next((it.value for it in run if it.label == label), None) for run in runs]
        parts = list(map(_parts, values))
        if not any(parts):
            yield label, *map(to_text, values)
            continue
        yield label, *("" for _ in runs)
        for key in dict.fromkeys(key for own in parts for key in own):
            yield f"· {key}", *(to_text(own.get(key)) for own in parts)


def _parts(value: Value) -> Mapping[str, Value]:
    if isinstance(value, Sequence) and not all(isinstance(item, str) for item in value):
        return {str(number): item for number, item in enumerate(value, 1)}
    return value if isinstance(value, Mapping) else {}
