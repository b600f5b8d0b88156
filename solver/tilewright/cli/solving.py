"""The verbs that answer a question about one position."""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from .. import verbs
from ..answers import Answer, Status
from ..catalog import GAMES
from ..files import Puzzle, load
from ..input import InputError
from . import flags
from .working import run_interruptibly

_SETTINGS = {"time_limit", "threads", "seed", "memory", "engine"}
_WINDING_UP_SECONDS = 60
_GOALS = "; ".join(
    f"{game.name}: {', '.join(game.verbs['best'].goals)}"
    for game in GAMES.values()
    if "best" in game.verbs
)

_question = flags.together(
    click.argument("file"),
    flags.json_flag,
    flags.picture_flag,
    click.option("--engine", metavar="auto|bitboard|cp-sat", help="Default: auto."),
    flags.budget_flags,
    flags.position_flags,
)
_at_most = click.option("--at-most", type=int, metavar="N", help="Stop at N.")


@click.command()
@click.option("--all", "every", is_flag=True, help="List every solution; JSON Lines with --json.")
@_at_most
@_question
def solve(every: bool, at_most: int | None, **options: Any) -> int:
    """Can it be completed? Show how, or say why not."""
    if every:
        return _list_solutions(at_most, **options)
    if at_most is not None:
        raise InputError("--at-most limits a list of solutions", "Add --all.")
    return _answer(verbs.solve, **options)


@click.command()
@click.option("--distinct", is_flag=True, help="Also count up to symmetry.")
@_at_most
@click.option("--checkpoint", metavar="FILE", help="Save progress here, and resume from it.")
@flags.cluster_flag
@_question
def count(
    distinct: bool, at_most: int | None, checkpoint: str | None, cluster: str | None, **options: Any
) -> int:
    """In how many ways can it be completed?"""
    asked = partial(
        verbs.count, distinct=distinct, at_most=at_most, checkpoint=checkpoint, cluster=cluster
    )
    return _answer(asked, winding_up=_WINDING_UP_SECONDS if checkpoint or cluster else 0, **options)


@click.command()
@click.option("--goal", metavar="GOAL", help=f"Each game's default comes first. {_GOALS}.")
@_question
def best(goal: str | None, **options: Any) -> int:
    """What is the best completion, and how sure is that?"""
    return _answer(partial(verbs.best, goal=goal), **options)


@click.command()
@_question
def hint(**options: Any) -> int:
    """What should I do next?"""
    return _answer(verbs.hint, **options)


@click.command()
@click.option("--answer", metavar="A.json", help="Judge this answer, saved from --json.")
@_question
def score(answer: str | None, **options: Any) -> int:
    """Is this position legal, and what is it worth?"""
    return _answer(partial(verbs.score, answer=answer), **options)


VERBS = (solve, count, best, hint, score)


def _answer(
    verb: Callable[..., Answer],
    file: str,
    as_json: bool,
    picture: Path | None,
    winding_up: float = 0,
    **options: Any,
) -> int:
    puzzle, settings = _load(file, options)
    work = partial(verb, puzzle, **settings)
    answer = run_interruptibly(work, winding_up) or Answer(Status.UNKNOWN)
    _print(puzzle, answer, as_json)
    if picture is not None:
        verbs.picture(puzzle, picture, answer)
    return answer.status.exit_code


def _list_solutions(
    at_most: int | None, file: str, as_json: bool, picture: Path | None, **options: Any
) -> int:
    if picture is not None:
        raise InputError("--picture draws one solution", "Leave out --all or --picture.")
    puzzle, settings = _load(file, options)
    answer = None
    for answer in verbs.solutions(puzzle, at_most=at_most, **settings):
        _print(puzzle, answer, as_json)
    if answer is None:
        answer = verbs.solve(puzzle, **settings)
        _print(puzzle, answer, as_json)
    return answer.status.exit_code


def _load(file: str, options: dict[str, Any]) -> tuple[Puzzle, dict[str, Any]]:
    """The puzzle, and the options that are not part of it."""
    options = flags.given(options)
    settings = {name: options.pop(name) for name in _SETTINGS & options.keys()}
    return load(file, **options), settings


def _print(puzzle: Puzzle, answer: Answer, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(answer.to_json()))
    else:
        from ..render.terminal import show

        show(verbs.scene_of(puzzle, answer), sys.stdout)
