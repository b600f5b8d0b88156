"""`print` and `generate`."""

from collections import Counter
from functools import partial
from typing import Any

import click

from ..answers import Status, plural, printable
from . import flags
from .telling import tell
from .working import run_interruptibly

_STOPPED = Status.UNKNOWN.exit_code
_SECONDS_TO_SAVE = 120
"""After Ctrl-C, for the sheet of what has been generated. A second Ctrl-C ends that too."""

_design_flags = flags.together(
    click.option("--title", metavar="TEXT", help="For the cover. Default: the source's name."),
    click.option("--paper", metavar="a4|letter", help="Default: a4."),
    click.option(
        "--pitch",
        type=float,
        metavar="MM",
        help="Print at true size: the side of a cell. City Blox cards are 8 unless told.",
    ),
)
_common_flags = flags.together(flags.json_flag, flags.budget_flags, flags.file_flags)


@flags.command("print")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--out", required=True, metavar="FILE.pdf", help="The booklet to write.")
@_design_flags
@click.option("--hints", type=int, metavar="N", help="Add hints: N pieces of each answer.")
@click.option("--as-played", is_flag=True, help="Print each position, with the moves made so far.")
@flags.cluster_flag
@_common_flags
@flags.game_flags(lambda game: game.options)
def print_booklet(paths: tuple[str, ...], out: str, as_json: bool, **options: Any) -> int:
    """Print these as a booklet, from easy to hard.

    Each PATH is a file, a folder, a family or a shipped puzzle. The answers are at the back. The
    time limit is for grading each puzzle: 60 s by default. A mosaic is printed as its list of
    parts, and pages to build from.
    """
    from ..api import analysing

    result = run_interruptibly(partial(analysing.booklet, paths, out, **flags.given(options)))
    for error in result.errors if result else ():
        click.echo("\n".join(map(printable, f"Error: {error}".split("\n"))), err=True)
    if result is None or not (result.file or result.errors):
        click.echo("Stopped. No booklet was written.", err=True)
        return _STOPPED
    graded = () if result.is_instructions else result.puzzles
    grades = Counter(puzzle.grade or "no grade" for puzzle in graded)
    lines = tuple((grade, f"{number:,}") for grade, number in grades.items())
    noun = "mosaic" if result.is_instructions else "puzzle"
    size = f"{plural(len(result.puzzles), noun)} on {plural(result.pages, 'page')}"
    note = f"The booklet, with {size}, is {result.file}" if result.file else "Nothing was printed."
    tell(result, as_json, ("grade", "puzzles"), lines, [note])
    return result.exit_code


@flags.command()
@click.argument("file")
@click.option("--number", type=int, metavar="N", help="How many to make, unless --grade says.")
@click.option(
    "--out", required=True, metavar="DIR", help="The folder to write to, or DECK.toml for a deck."
)
@click.option("--force", is_flag=True, help="Replace positions that are in the folder already.")
@click.option(
    "--grade",
    metavar="GRADE[=N],...",
    help="starter, easy, medium, hard or expert; or a whole set: easy=12,hard=6.",
)
@_design_flags
@_common_flags
@flags.game_flags(lambda game: (*game.options, *game.generate_options))
def generate(file: str, as_json: bool, **options: Any) -> int:
    """Make more like this, with a booklet to print."""
    from ..api import analysing

    work = partial(analysing.generate, file, **flags.given(options))
    result = run_interruptibly(work, _SECONDS_TO_SAVE)
    if result is None:
        click.echo("Stopped before anything was written.", err=True)
        return _STOPPED
    for notice in result.notices:
        click.echo(printable(notice), err=True)
    is_deck = len({new.file for new in result.puzzles}) < len(result.puzzles)
    lines = tuple(
        (new.name if is_deck else new.file, f"{new.difficulty:.2f}", new.grade)
        for new in result.puzzles
    )
    notes = [f"The deck is {result.puzzles[0].file}"] if is_deck else []
    notes += [f"The sheet to print is {result.sheet}"] if result.sheet else []
    tell(result, as_json, ("card" if is_deck else "file", "difficulty", "grade"), lines, notes)
    return result.status.exit_code


VERBS = (generate, print_booklet)
