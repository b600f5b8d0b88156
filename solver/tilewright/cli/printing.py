"""`generate`."""

from functools import partial
from typing import Any

import click

from ..answers import Status
from . import flags
from .telling import tell
from .working import run_interruptibly

_STOPPED = Status.UNKNOWN.exit_code
_SECONDS_TO_SAVE = 30
"""After Ctrl-C, for the sheet of what has been generated. A second Ctrl-C ends that too."""


@flags.command()
@click.argument("file")
@click.option("--number", type=int, required=True, metavar="N", help="How many to make.")
@click.option("--out", required=True, metavar="DIR", help="The folder to write to.")
@click.option("--grade", metavar="GRADE", help="starter, easy, medium, hard or expert.")
@flags.game_flags(lambda game: game.generate_options)
@flags.json_flag
@flags.budget_flags
@flags.position_flags
def generate(file: str, number: int, as_json: bool, **options: Any) -> int:
    """Make more like this, with a sheet to print."""
    from .. import analysis

    work = partial(analysis.generate, file, number, **flags.given(options))
    result = run_interruptibly(work, _SECONDS_TO_SAVE)
    if result is None:
        click.echo("Stopped before the sheet was written.", err=True)
        return _STOPPED
    if result.status is not Status.SOLVED:
        shortfall = f"Made only {len(result.puzzles):,} of {number:,}"
        click.echo(f"{shortfall}: the time ran out, or no more could be found.", err=True)
    lines = tuple((new.file, f"{new.difficulty:.2f}", new.grade) for new in result.puzzles)
    notes = [f"The sheet to print is {result.sheet}"] if result.sheet else []
    tell(result, as_json, ("file", "difficulty", "grade"), lines, notes)
    return result.status.exit_code


VERBS = (generate,)
