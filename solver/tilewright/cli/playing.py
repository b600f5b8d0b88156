"""The verb that makes a move."""

import json
import threading
from pathlib import Path
from typing import Any

import click

from ..answers import Answer, Status, printable
from ..api import pictures, verbs
from ..api.playing import Move, Moved, MoveError, make_move, sort_play_options
from ..files import Outputs, Puzzle, load, load_answer
from ..files.outputs import is_same_file
from ..files.saving import bytes_for, check_takes_toml, text_for
from ..input import InputError
from ..input.document import STANDARD_INPUT
from . import flags
from .working import run_interruptibly

_REFUSALS = {Status.ILLEGAL: "Illegal", Status.INFEASIBLE: "No move", Status.UNKNOWN: "Stopped"}


@flags.command()
@click.argument("file")
@click.option("--move", metavar="MOVE", help="A placement, as a file would give it.")
@click.option("--answer", metavar="A.json", help="Follow this answer, saved from --json.")
@click.option("--undo", is_flag=True, help="Take the last placement back.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write it here, which may be FILE itself. Default: standard output.",
)
@click.option("--force", is_flag=True, help="Let --out replace a file other than FILE.")
@flags.json_flag
@flags.picture_flag
@flags.engine_flag
@flags.budget_flags
@flags.file_flags
@flags.game_flags(lambda game: (*game.options, *game.play_options))
def play(
    file: str,
    move: str | None,
    answer: str | None,
    undo: bool,
    out: Path | None,
    force: bool,
    as_json: bool,
    picture: Path | None,
    **options: Any,
) -> int:
    """Make a move, and give me the next position.

    With no --move, --answer or --undo, it makes the move that `hint` gives.
    """
    if (move is not None) + (answer is not None) + undo > 1:
        raise InputError("--move, --answer and --undo each say what to do", "Give one of them.")
    if out == Path("-"):
        out = None
    if out is not None:
        check_takes_toml(out)
    chosen: Move | None = move if answer is None else {"status": "solved"} | load_answer(answer)
    request = sort_play_options(flags.given(options))
    puzzle, options = load(file, **request.reading), request.settings | request.for_verb
    outputs = _outputs(puzzle, file, answer, out, picture, force)

    def work(stop: threading.Event, **watching: Any) -> Moved | None:
        moved = make_move(puzzle, chosen, undo=undo, stop=stop, **watching, **options)
        return None if stop.is_set() else moved

    try:
        if (moved := run_interruptibly(work)) is None:
            raise click.Abort
    except MoveError as error:
        return _refuse(error, as_json)
    contents = {}
    if picture is not None:
        contents[picture] = pictures.drawn(verbs.scene_of(moved.puzzle), picture)
    if out is not None:
        contents[out] = bytes_for(moved.puzzle, out)
    outputs.write(contents)
    _tell(moved, out, as_json)
    return 0


def _outputs(
    puzzle: Puzzle,
    file: str,
    answer: str | None,
    out: Path | None,
    picture: Path | None,
    force: bool,
) -> Outputs:
    """`--out` may be FILE itself, though not a shipped puzzle that FILE gives by its name."""
    inputs = puzzle.files
    if out is not None and is_same_file(STANDARD_INPUT if file == "-" else file, out):
        inputs, force = list(puzzle.document.included), True
    return Outputs(positions=[out], others=[picture], inputs=[*inputs, answer], force=force)


def _refuse(error: MoveError, as_json: bool) -> int:
    if as_json:
        click.echo(json.dumps(Answer(error.status, reason=error.reason).to_json()))
    else:
        click.echo(printable(f"{_REFUSALS[error.status]}: {error}. Nothing is written."), err=True)
    return error.status.exit_code


def _tell(moved: Moved, out: Path | None, as_json: bool) -> None:
    details = {"summary": moved.said}
    if out is None:
        details["position"] = text_for(moved.puzzle, Path())
    if as_json:
        click.echo(json.dumps(Answer(Status.LEGAL, details=details).to_json()))
        return
    if out is None:
        click.echo(details["position"].encode(), nl=False)
    click.echo(printable(moved.said), err=out is None)
