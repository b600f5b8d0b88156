"""The verbs that answer a question about a position, or about each of a family."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

import click

from ..answers import Answer, Status, printable
from ..api import pictures, verbs
from ..api.options import SearchOptions, sort_options
from ..catalog import GAMES
from ..families import FamilyAnswer, PuzzleFamily, puzzle_or_family
from ..families.drawing import gallery_of, plan_gallery, table_of
from ..families.records import flattened, to_csv
from ..files import Outputs, Puzzle
from ..files.pages import PageError
from ..input import InputError
from ..input.pictures import PHOTOGRAPHS
from ..input.stopping import ReadingStoppedError
from ..scene import Scene
from . import flags
from .playing import play
from .telling import print_result
from .working import run_interruptibly

_WINDING_UP_SECONDS = 60
_LEAST_SECONDS = 0.001
_MOST_IN_A_GALLERY = 100
_GOALS = "; ".join(
    f"{game.name}: {', '.join(game.verbs['best'].goals)}"
    for game in GAMES.values()
    if "best" in game.verbs
)

_question = flags.together(
    click.argument("file"),
    flags.json_flag,
    flags.picture_flag,
    flags.engine_flag,
    flags.budget_flags,
    flags.position_flags,
)
_at_most = click.option("--at-most", type=int, metavar="N", help="Stop at N.")
_family_flags = flags.together(
    click.option(
        "--csv",
        "table",
        type=click.Path(path_type=Path),
        metavar="OUT",
        help="Also write a tiling's list of parts, or a row for each member of a family.",
    ),
    flags.cluster_flag,
)


@flags.command()
@click.option("--all", "every", is_flag=True, help="List every solution; JSON Lines with --json.")
@click.option("--distinct", is_flag=True, help="With --all, leave out turned and mirrored copies.")
@_at_most
@_family_flags
@_question
def solve(every: bool, distinct: bool, at_most: int | None, **options: Any) -> int:
    """Can it be completed? Show how, or say why not."""
    if every:
        return _list_solutions(distinct, at_most, **options)
    if distinct or at_most is not None:
        flag = "--distinct" if distinct else "--at-most"
        raise InputError(f"{flag} limits a list of solutions", "Add --all.")
    return _answer(verbs.solve, **options)


@flags.command()
@click.option("--distinct", is_flag=True, help="Also count up to symmetry.")
@click.option("--by-pieces", is_flag=True, help="Count for each choice of pieces.")
@_at_most
@click.option("--checkpoint", metavar="FILE", help="Save progress here, and resume from it.")
@_family_flags
@_question
def count(
    distinct: bool, by_pieces: bool, at_most: int | None, checkpoint: str | None, **options: Any
) -> int:
    """In how many ways can it be completed?"""
    asked = partial(
        verbs.count, distinct=distinct, by_pieces=by_pieces, at_most=at_most, checkpoint=checkpoint
    )
    return _answer(asked, checkpoint=checkpoint, lays_pieces=False, **options)


@flags.command()
@click.option("--goal", metavar="GOAL", help=f"Each game's default comes first. {_GOALS}.")
@_family_flags
@_question
def best(goal: str | None, **options: Any) -> int:
    """What is the best completion, and how sure is that?"""
    return _answer(partial(verbs.best, goal=goal), **options)


@flags.command()
@_question
def hint(**options: Any) -> int:
    """What should I do next?"""
    return _answer(verbs.hint, **options)


@flags.command()
@click.option("--answer", metavar="A.json", help="Judge this answer, saved from --json.")
@_question
def score(answer: str | None, **options: Any) -> int:
    """Is this position legal, and what is it worth?"""
    return _answer(partial(verbs.score, answer=answer), answer_file=answer, **options)


@flags.command()
@click.argument("file")
@flags.together(flags.json_flag, flags.picture_flag, flags.budget_flags, flags.position_flags)
def review(**options: Any) -> int:
    """Which of my moves cost most, and what was better?

    For Tangram City, City Blox, tilings and tangrams. The time limit is 20 s by default.
    """
    return _answer(verbs.review, **options)


VERBS = (solve, count, best, hint, play, score, review)


def _answer(
    verb: Callable[..., Answer],
    file: str,
    as_json: bool,
    picture: Path | None,
    table: Path | None = None,
    checkpoint: str | None = None,
    answer_file: str | None = None,
    lays_pieces: bool = True,
    **options: Any,
) -> int:
    try:
        puzzle, settings = _load(file, options, picture)
    except ReadingStoppedError as stopped:
        return _give_unread(stopped, as_json)
    if table and isinstance(puzzle, Puzzle) and not (lays_pieces and _lists_parts(puzzle)):
        cause = "--csv writes the table of a family, or the parts of a tiling's layout"
        raise InputError(cause, "Name a family, or use --json.")
    first = puzzle if isinstance(puzzle, Puzzle) else puzzle.make(puzzle.members[0])
    outputs = Outputs(others=[table, picture, checkpoint], inputs=[*first.files, answer_file])
    winds_up = checkpoint or "cluster" in settings or isinstance(puzzle, PuzzleFamily)
    winding_up = _WINDING_UP_SECONDS if winds_up else 0
    shown = _MOST_IN_A_GALLERY
    if picture and isinstance(puzzle, PuzzleFamily) and "time_limit" in settings:
        shown, seconds = plan_gallery(puzzle, settings["time_limit"])
        settings["time_limit"] -= seconds
    work, stop = partial(verb, puzzle, **settings), Event()
    answer = run_interruptibly(work, winding_up, stop) or Answer(Status.UNKNOWN)
    if isinstance(puzzle, PuzzleFamily):
        if stop.is_set():
            table, picture = _unless_earlier(table), _unless_earlier(picture)
        _give_family(puzzle, answer, as_json, outputs, table, picture, shown)
        return answer.status.exit_code
    _print(puzzle, answer, as_json)
    if table is not None and "parts" in answer.details:
        outputs.write({table: to_csv(flattened(answer.parts))})
    elif table is not None:
        click.echo(printable(f"There is no layout, so {table} was not written."), err=True)
    if picture is not None:
        outputs.write({picture: pictures.drawn(verbs.scene_of(puzzle, answer), picture)})
    return answer.status.exit_code


def _lists_parts(puzzle: Puzzle) -> bool:
    return "parts" in puzzle.definition.file.Details.__annotations__


def _unless_earlier(path: Path | None) -> Path | None:
    """None if the file exists, so that a stopped run does not replace a finished run's file."""
    if path is None or not path.exists():
        return path
    click.echo(printable(f"Stopped. The earlier {path} was not replaced."), err=True)
    return None


def _give_family(
    family: PuzzleFamily,
    answer: Answer,
    as_json: bool,
    outputs: Outputs,
    table: Path | None,
    picture: Path | None,
    shown: int,
) -> None:
    if not isinstance(answer, FamilyAnswer):
        click.echo("Stopped. Nothing was written.", err=True)
        return
    contents: dict[Path, str | bytes] = {}
    try:
        if table is not None:
            contents[table] = to_csv(answer.records)
        if picture is not None:
            contents[picture] = pictures.drawn(gallery_of(family, answer, shown), picture)
        outputs.write(contents)
    finally:  # a file that cannot be written must not cost the answer too
        print_result(answer, as_json, lambda: table_of(family, answer))


def _list_solutions(
    distinct: bool,
    at_most: int | None,
    file: str,
    as_json: bool,
    picture: Path | None,
    table: Path | None,
    **options: Any,
) -> int:
    try:
        puzzle, settings = _load(file, options, picture)
    except ReadingStoppedError as stopped:
        return _give_unread(stopped, as_json)
    if isinstance(puzzle, PuzzleFamily) or table or "cluster" in settings:
        cause = "--all lists the solutions of one puzzle, with no family, --csv or --cluster"
        raise InputError(cause, "Leave one or the other out.")
    outputs = Outputs(others=[picture], inputs=puzzle.files)
    answer, total = None, 0
    gallery: list[Answer] = []
    for answer in verbs.solutions(puzzle, distinct=distinct, at_most=at_most, **settings):
        _print(puzzle, answer, as_json)
        total += answer.status.has_layout
        if answer.status.has_layout and total <= _MOST_IN_A_GALLERY:
            gallery.append(answer)
    if answer is None:
        answer = verbs.solve(puzzle, **settings)
        _print(puzzle, answer, as_json)
    if picture is not None:
        if gallery:
            scene = pictures.gallery_of(puzzle, gallery, total)
        else:
            scene = verbs.scene_of(puzzle, answer)
        outputs.write({picture: pictures.drawn(scene, picture)})
    return answer.status.exit_code


def _load(
    file: str, options: dict[str, Any], picture: Path | None
) -> tuple[Puzzle | PuzzleFamily, dict[str, Any]]:
    """The puzzle or family, and the settings for the search."""
    given = flags.given(options)
    cluster = {"cluster": given.pop("cluster")} if "cluster" in given else {}
    request = sort_options(given, SearchOptions)
    try:
        named, budget = verbs.read_in_time(puzzle_or_family, file, request)
    except KeyboardInterrupt:
        if Path(file).suffix.lower() in (*PHOTOGRAPHS, ".svg"):
            raise ReadingStoppedError from None
        raise
    except PageError as error:
        if picture is not None:
            scene = Scene("What was seen", notes=(str(error),), sources=(error.seen,))
            outputs = Outputs(others=[picture], inputs=[file])
            outputs.write({picture: pictures.drawn(scene, picture)})
        raise
    settings = request.settings | cluster
    if "time_limit" in settings and isinstance(named, Puzzle) and named.seen:
        settings["time_limit"] = max(budget.remaining, _LEAST_SECONDS)
    return named, settings


def _give_unread(stopped: ReadingStoppedError, as_json: bool) -> int:
    answer = stopped.answer()
    print_result(answer, as_json, lambda: Scene(notes=(f"Unknown: {stopped.text}.",)))
    return answer.status.exit_code


def _print(puzzle: Puzzle, answer: Answer, as_json: bool) -> None:
    print_result(answer, as_json, lambda: verbs.scene_of(puzzle, answer))
